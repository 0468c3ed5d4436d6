package cgroup

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// leafName is the child to which a delegated group's processes move, since a group of version 2 with
// processes cannot give controllers to its children. See systemd's CGROUP_DELEGATION.md.
const leafName = "bout-main"

// Find returns the groups in which this process may make more, after getting what controllers it can.
// named, if not empty, is the group of version 2 to use, and only a fault in it is an error.
func Find(named string) (Layout, error) {
	l := groupsOf(os.Getpid())
	// A controller is in one version's tree at a time.
	pureV2 := l.Memory == "" && l.Pids == ""
	switch {
	case named != "":
		l.Unified = path.Clean(named)
		if err := adopt(l.Unified, pureV2); err != nil {
			return Layout{}, err
		}
	case pureV2 && l.Unified != "":
		l.Unified = acquire(l.Unified)
	}
	for parent, files := range map[*string][2]string{
		&l.Unified: {"cgroup.procs", "cgroup.freeze"}, &l.Memory: {"tasks", "memory.limit_in_bytes"},
		&l.Pids: {"tasks", "pids.max"}, &l.CPU: {"tasks", "cpu.cfs_quota_us"},
	} {
		if *parent != "" && checkUsable(*parent, files[0], files[1]) != nil {
			*parent = ""
		}
	}
	return l.withUnifiedControllers(), nil
}

func groupsOf(pid int) Layout {
	membership, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cgroup", pid))
	mounts, _ := os.ReadFile("/proc/self/mountinfo")
	return own(string(membership), string(mounts))
}

// adopt readies a group that the user has named.
func adopt(dir string, needControllers bool) error {
	var system unix.Statfs_t
	if err := unix.Statfs(dir, &system); err != nil {
		return err
	}
	if !path.IsAbs(dir) || system.Type != unix.CGROUP2_SUPER_MAGIC {
		return errors.New("it is not the absolute path of a group of cgroups v2")
	}
	if err := checkUsable(dir, "cgroup.procs", "cgroup.freeze"); err != nil || !needControllers {
		return err
	}
	return enableControllers(dir)
}

// acquire returns a group with controllers for its children if one can be had, and otherwise current.
func acquire(current string) string {
	dir := current
	// An earlier bout, or a unit's DelegateSubgroup, has made the leaf. The names of units have a dot.
	if parent, name := path.Split(current); name == leafName || !strings.Contains(name, ".") && markedDelegated(parent) {
		dir = path.Clean(parent)
	}
	if (dir != current || isDelegated(dir)) && enableControllers(dir) == nil {
		return dir
	}
	if underSystemd() {
		if scope, err := startScope(current); err == nil && enableControllers(scope) == nil {
			return scope
		}
	}
	return current
}

func isDelegated(dir string) bool {
	// The root of a cgroup namespace belongs to its container. Another bout may just have moved this one from it.
	membership := words("/proc/self", "cgroup")
	if markedDelegated(dir) || slices.Contains(membership, "0::/") || slices.Contains(membership, "0::/"+leafName) {
		return true
	}
	if underSystemd() {
		// A user owns every group of their own systemd, which manages them. Before release 251,
		// the owner is the only mark of delegation that a user can read.
		return ownedByUser(dir) && !ownedByUser(path.Dir(dir))
	}
	return ownedByUser(dir) || len(words(dir, "cgroup.procs")) == 1
}

func markedDelegated(dir string) bool {
	return slices.ContainsFunc([]string{"user.delegate", "trusted.delegate"}, func(name string) bool {
		_, err := unix.Getxattr(dir, name, nil)
		return err == nil
	})
}

// ownedByUser is false for root, who owns all that has not been given away.
func ownedByUser(dir string) bool {
	var stat unix.Stat_t
	return unix.Stat(dir, &stat) == nil && stat.Uid != 0 && int(stat.Uid) == os.Geteuid()
}

// enableControllers gives a group's children the memory and pids controllers, and cpu if it can.
func enableControllers(dir string) error {
	available := words(dir, "cgroup.controllers")
	for _, name := range []string{"memory", "pids"} {
		if !slices.Contains(available, name) {
			return fmt.Errorf("it lacks the %s controller, which its parent's cgroup.subtree_control must enable", name)
		}
	}
	control := path.Join(dir, "cgroup.subtree_control")
	err := write(control, "+memory +pids")
	// A member may fork while the others move.
	for tries := 0; errors.Is(err, syscall.EBUSY) && tries < 10; tries++ {
		if err = moveToLeaf(dir); err == nil {
			err = write(control, "+memory +pids")
		}
	}
	if err == nil {
		// Binding to cores does most of this one's job.
		_ = write(control, "+cpu")
	}
	return err
}

func moveToLeaf(dir string) error {
	leaf := path.Join(dir, leafName)
	if err := os.MkdirAll(leaf, 0o755); err != nil {
		return err
	}
	for _, pid := range words(dir, "cgroup.procs") {
		if err := write(path.Join(leaf, "cgroup.procs"), pid); err != nil && !errors.Is(err, syscall.ESRCH) {
			return err
		}
	}
	return nil
}

func words(dir, file string) []string {
	text, _ := os.ReadFile(path.Join(dir, file))
	return strings.Fields(string(text))
}

// checkUsable is nil if this process may move members from parent, and may make a group in it that has the needed file.
func checkUsable(parent, members, needed string) error {
	if err := unix.Access(path.Join(parent, members), unix.W_OK); err != nil {
		return fmt.Errorf("this user may not write to its %s: %w", members, err)
	}
	trial := path.Join(parent, NewName())
	if err := os.Mkdir(trial, 0o755); err != nil {
		return err
	}
	defer os.Remove(trial)
	_, err := os.Stat(path.Join(trial, needed))
	return err
}
