// Package cgroup makes and removes control groups, of version 1, version 2 or both. Of the groups that
// it has not made, it changes only one that is delegated to this process.
package cgroup

import (
	"crypto/rand"
	"fmt"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
)

// Layout names the existing groups beneath which new ones go. An empty name means that there is none.
type Layout struct {
	// Memory, Pids and CPU have those controllers. One that equals Unified is of version 2.
	Memory, Pids, CPU string
	// Unified is of version 2, and can freeze its members even with no controller.
	Unified string
}

func (l Layout) withUnifiedControllers() Layout {
	if l.Unified == "" {
		return l
	}
	enabled, _ := os.ReadFile(path.Join(l.Unified, "cgroup.subtree_control"))
	for name, parent := range l.controllers() {
		if slices.Contains(strings.Fields(string(enabled)), name) {
			*parent = l.Unified
		}
	}
	return l
}

func (l *Layout) controllers() map[string]*string {
	return map[string]*string{"memory": &l.Memory, "pids": &l.Pids, "cpu": &l.CPU}
}

// own finds a process's groups from its cgroup and mountinfo files.
func own(membership, mounts string) (l Layout) {
	for line := range strings.Lines(membership) {
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), ":", 3)
		if len(fields) < 3 {
			continue
		}
		if fields[1] == "" {
			l.Unified = mounted(mounts, "cgroup2", "", fields[2])
		}
		for name := range strings.SplitSeq(fields[1], ",") {
			if parent := l.controllers()[name]; parent != nil {
				*parent = mounted(mounts, "cgroup", name, fields[2])
			}
		}
	}
	return l
}

// mounted returns the folder of a group, or "". In a container, only a part of the tree is mounted.
func mounted(mounts, kind, controller, group string) string {
	for line := range strings.Lines(mounts) {
		before, after, _ := strings.Cut(line, " - ")
		place, system := strings.Fields(before), strings.Fields(after)
		if len(place) < 5 || len(system) < 3 || system[0] != kind || strings.HasPrefix(group, "/..") ||
			controller != "" && !slices.Contains(strings.Split(system[2], ","), controller) {
			continue
		}
		if rest, within := strings.CutPrefix(group+"/", strings.TrimSuffix(place[3], "/")+"/"); within {
			return path.Join(place[4], rest)
		}
	}
	return ""
}

// Version is "v1", "v2", "v1 and v2" or "".
func (l Layout) Version() string {
	var versions []string
	if len(l.v1Parents()) > 0 {
		versions = append(versions, "v1")
	}
	if l.Unified != "" {
		versions = append(versions, "v2")
	}
	return strings.Join(versions, " and ")
}

// parents lists each group once: controllers may share a tree.
func (l Layout) parents() []string {
	all := []string{l.Memory, l.Pids, l.CPU, l.Unified}
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(dir string) bool { return dir == "" })
}

func (l Layout) v1Parents() []string {
	return slices.DeleteFunc(l.parents(), func(dir string) bool { return dir == l.Unified })
}

const prefix = "bout-"

// NewName returns a name for a group, which says that this process owns it.
func NewName() string { return fmt.Sprintf("%s%d-%s", prefix, os.Getpid(), rand.Text()[:10]) }

// Sweep removes the groups whose owner has died. The kernel refuses to remove one that has members.
func (l Layout) Sweep() {
	for _, parent := range l.parents() {
		entries, _ := os.ReadDir(parent)
		for _, entry := range entries {
			rest, ours := strings.CutPrefix(entry.Name(), prefix)
			owner, random, _ := strings.Cut(rest, "-")
			if _, err := strconv.Atoi(owner); !ours || err != nil || len(random) != 10 {
				continue
			}
			if _, err := os.Stat("/proc/" + owner); os.IsNotExist(err) {
				_ = os.Remove(path.Join(parent, entry.Name()))
			}
		}
	}
}

// WithoutUnified returns what the layout has of version 1.
func (l Layout) WithoutUnified() Layout {
	for _, parent := range l.controllers() {
		if *parent == l.Unified {
			*parent = ""
		}
	}
	l.Unified = ""
	return l
}
