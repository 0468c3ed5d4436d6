package cgroup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// Group is one set of processes, with a folder in each tree of its layout.
type Group struct {
	Layout
	Name string
}

// Limits are a group's limits.
type Limits struct {
	MemoryBytes int64
	Tasks       int
	CPUs        float64
}

// period, in microseconds, is the longest that a program is throttled for having used up its share.
// The kernel's default would cost a threaded bot up to 100 ms of one turn.
const period = 20_000

type setting struct {
	parent, file, value string
	// ignored is an error that does no harm.
	ignored error
}

// Create makes the group. After an error too, the caller must Remove it.
func (g Group) Create(limits Limits) error {
	for _, parent := range g.parents() {
		if err := os.Mkdir(path.Join(parent, g.Name), 0o755); err != nil {
			return err
		}
	}
	for _, s := range g.settings(limits) {
		if err := write(path.Join(s.parent, g.Name, s.file), s.value); err != nil && !errors.Is(err, s.ignored) {
			return err
		}
	}
	return nil
}

func (g Group) settings(limits Limits) (all []setting) {
	memory, quota := strconv.FormatInt(limits.MemoryBytes, 10), strconv.Itoa(int(limits.CPUs*period))
	// A kernel that does not count swap has no file for it.
	switch g.Memory {
	case "":
	case g.Unified:
		all = append(all, setting{g.Memory, "memory.max", memory, nil},
			setting{g.Memory, "memory.swap.max", "0", fs.ErrNotExist},
			setting{g.Memory, "memory.oom.group", "1", fs.ErrNotExist})
	default:
		all = append(all, setting{g.Memory, "memory.limit_in_bytes", memory, nil},
			setting{g.Memory, "memory.memsw.limit_in_bytes", memory, fs.ErrNotExist},
			setting{g.Memory, "memory.swappiness", "0", fs.ErrNotExist})
	}
	switch g.CPU {
	case "":
	case g.Unified:
		all = append(all, setting{g.CPU, "cpu.max", quota + " " + strconv.Itoa(period), nil})
	default:
		// Version 1 refuses a share above the parent's, which then is the cap.
		all = append(all, setting{g.CPU, "cpu.cfs_period_us", strconv.Itoa(period), nil},
			setting{g.CPU, "cpu.cfs_quota_us", quota, syscall.EINVAL})
	}
	if g.Pids != "" {
		all = append(all, setting{g.Pids, "pids.max", strconv.Itoa(limits.Tasks), nil})
	}
	return all
}

func write(name, value string) error {
	file, err := os.OpenFile(name, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.WriteString(value)
	return errors.Join(err, file.Close())
}

// Within calls fork on a thread that is in the group's version 1 trees for that long, so that its child
// never runs outside them. fork must give the child the folder in the version 2 tree, unless that is nil.
func (g Group) Within(fork func(unified *os.File) error) (err error) {
	var unified *os.File
	if g.Unified != "" {
		if unified, err = os.Open(path.Join(g.Unified, g.Name)); err != nil {
			return err
		}
		defer unified.Close()
	}
	// The runtime starts no thread from a locked one, so none is left behind in the group.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	for _, parent := range g.v1Parents() {
		// 0 is this thread, which moves without the wait for every core that a whole process needs.
		if err := write(path.Join(parent, g.Name, "tasks"), "0"); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, write(path.Join(parent, "tasks"), "0")) }()
	}
	return fork(unified)
}

// OOMKilled reports whether the kernel has killed a member for want of memory.
func (g Group) OOMKilled() bool {
	if g.Memory == g.Unified {
		return g.hasEvent(g.Memory, "memory.events", "oom_kill")
	}
	return g.hasEvent(g.Memory, "memory.oom_control", "oom_kill")
}

// HitMemoryLimit tells an OOM kill that the group's own limit has caused from one for the whole machine's sake.
func (g Group) HitMemoryLimit() bool {
	if g.Memory == g.Unified {
		return g.hasEvent(g.Memory, "memory.events", "oom")
	}
	peak, _ := strconv.ParseFloat(g.read(g.Memory, "memory.max_usage_in_bytes"), 64)
	limit, _ := strconv.ParseFloat(g.read(g.Memory, "memory.limit_in_bytes"), 64)
	// The charge that failed is not in the peak.
	return peak >= 0.9*limit
}

// HitTaskLimit reports whether a member has been refused a process or a thread.
func (g Group) HitTaskLimit() bool { return g.hasEvent(g.Pids, "pids.events", "max") }

func (g Group) hasEvent(parent, file, key string) bool {
	for line := range strings.Lines(g.read(parent, file)) {
		if count, found := strings.CutPrefix(strings.TrimSpace(line), key+" "); found {
			return count != "0"
		}
	}
	return false
}

func (g Group) read(parent, file string) string {
	if parent == "" {
		return ""
	}
	text, _ := os.ReadFile(path.Join(parent, g.Name, file))
	return strings.TrimSpace(string(text))
}

// Freezer opens the file to which "1" pauses the group and "0" lets it go on. The layout must have Unified.
func (g Group) Freezer() (*os.File, error) {
	return os.OpenFile(path.Join(g.Unified, g.Name, "cgroup.freeze"), os.O_WRONLY, 0)
}

// Pressure is a group's record of waiting for a core.
type Pressure struct{ *os.File }

// Pressure opens it. Its File is nil without version 2, or where the kernel keeps no such record.
func (g Group) Pressure() (p Pressure) {
	if g.Unified != "" {
		p.File, _ = os.Open(path.Join(g.Unified, g.Name, "cpu.pressure"))
	}
	return p
}

// Stalled returns the time so far in which some member was ready to run, and none ran.
func (p Pressure) Stalled() time.Duration {
	var buffer [256]byte
	n, _ := p.ReadAt(buffer[:], 0)
	_, full, _ := strings.Cut(string(buffer[:n]), "full ")
	_, total, _ := strings.Cut(full, "total=")
	micros, _ := strconv.ParseInt(strings.TrimSpace(total), 10, 64)
	return time.Duration(micros) * time.Microsecond
}

// Remove kills any members, where the kernel can, and removes what there is of the group.
func (g Group) Remove() error {
	if g.Unified != "" {
		_ = write(path.Join(g.Unified, g.Name, "cgroup.kill"), "1")
	}
	var failures error
	deadline := time.Now().Add(2 * time.Second)
	for _, parent := range g.parents() {
		dir := path.Join(parent, g.Name)
		err := syscall.Rmdir(dir)
		for ; errors.Is(err, syscall.EBUSY) && time.Now().Before(deadline); err = syscall.Rmdir(dir) {
			time.Sleep(time.Millisecond)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			failures = errors.Join(failures, fmt.Errorf("remove %s: %w", dir, err))
		}
	}
	return failures
}
