package sandbox

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bout-arena/bout/internal/sandbox/cgroup"
	"github.com/bout-arena/bout/internal/sandbox/ferry"
)

// systemSettings are the parts of /etc that toolchains need. The rest may hold the organiser's secrets.
var systemSettings = []string{"/etc/ld.so.cache", "/etc/alternatives", "/etc/java", "/etc/java-*", "/etc/java[0-9]*", "/etc/crypto-policies"}

// ownSettings stand in for the machine's.
var ownSettings = []struct{ name, text string }{
	{"/etc/hosts", "127.0.0.1 localhost bout\n"},
	{"/etc/passwd", "bot:x:1000:1000::" + insideHome + ":/bin/sh\n"},
	{"/etc/group", "bot:x:1000:\n"},
}

const (
	// A match sees a few files of this size read-only, to spare it the time that a copy would take.
	largeFile, maxLargeFiles = 4 << 20, 32
	// insideSeed is where a Confinement's Home is bound.
	insideSeed = "/bout/home"
	// ownTasks are bubblewrap's two processes.
	ownTasks = 2
)

// blueprint is all that is worked out before a sandbox is made.
type blueprint struct {
	*machine
	*Confinement
	orders keeperOrders
	// copied are the files that the shim receives, and copiedBytes what they take of its file system.
	copied      []ferry.Entry
	copiedBytes int64
	large       []ferry.Entry
}

func (m *machine) draw(c *Confinement) (*blueprint, error) {
	b := &blueprint{machine: m, Confinement: c}
	self, err := os.Executable()
	if err == nil {
		err = b.listFiles()
	}
	if err != nil {
		return nil, err
	}
	b.orders = keeperOrders{
		Group: cgroup.Group{Layout: m.cgroups, Name: cgroup.NewName()}, Filter: m.filter, DropRoot: m.root,
		Caps: cgroup.Caps{MemoryBytes: int64(c.MemoryMiB)<<20 + b.copiedBytes, Tasks: c.Processes + ownTasks, CPUs: c.CPUs},
	}
	b.add(m.bwrap, "--unshare-all", "--unshare-user", "--die-with-parent", "--new-session", "--clearenv", "--cap-drop", "ALL",
		"--uid", "1000", "--gid", "1000", "--hostname", "bout", "--seccomp", strconv.Itoa(filterFD))
	if m.disablesUserns {
		b.add("--disable-userns")
	}
	scratch := int64(c.ScratchMiB) << 20
	b.add("--proc", "/proc", "--dev", "/dev", "--size", fmt.Sprint(scratch), "--tmpfs", "/dev/shm",
		"--size", fmt.Sprint(scratch+b.copiedBytes), "--tmpfs", "/tmp", "--dir", insideFiles, "--dir", insideHome)
	b.showSystem()
	for _, name := range c.ReadOnly {
		if err := b.showReadOnly(path.Clean(name)); err != nil {
			return nil, err
		}
	}
	b.bind(self, insideBout)
	if c.Home != "" {
		b.bind(c.Home, insideSeed)
	}
	for _, file := range b.large {
		b.bind(filepath.Join(c.Files, file.Name), path.Join(insideFiles, file.Name))
	}
	b.add("--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/", "--", insideBout, shimFlag)
	return b, nil
}

func (b *blueprint) add(words ...string) { b.orders.Argv = append(b.orders.Argv, words...) }

func (b *blueprint) listFiles() error {
	if b.Files == "" {
		return nil
	}
	entries, err := ferry.List(b.Files)
	page := int64(os.Getpagesize())
	for _, entry := range entries {
		switch {
		case entry.IsDir():
		case b.bindsInstead(entry):
			b.large = append(b.large, entry)
			continue
		default:
			b.copiedBytes += (entry.Size() + page - 1) / page * page
		}
		b.copied = append(b.copied, entry)
	}
	return err
}

func (b *blueprint) bindsInstead(file ferry.Entry) bool {
	// The name goes into the keeper's one argument, as JSON.
	plainName := len(file.Name) <= 200 && fs.ValidPath(file.Name)
	return !b.Keep && file.Size() >= largeFile && len(b.large) < maxLargeFiles && plainName && b.canBind(file.FileInfo) && (b.stages || !b.root)
}

// canBind reports whether the sandbox's user may read and run a file just as its owner may.
func (m *machine) canBind(info fs.FileInfo) bool { return !m.root || isPublic(info) }

func isPublic(info fs.FileInfo) bool {
	owners := info.Mode().Perm() >> 6 & 0o5
	return info.Mode().Perm()&owners == owners
}

func (b *blueprint) bind(source, target string) {
	if b.stages {
		b.orders.Staged = append(b.orders.Staged, source)
		source = stagedPath(len(b.orders.Staged) - 1)
	}
	b.add("--ro-bind", source, target)
}

func (b *blueprint) showSystem() {
	for _, dir := range systemFolders {
		if target, err := os.Readlink(dir); err == nil {
			b.add("--symlink", target, dir)
		} else {
			b.add("--ro-bind-try", dir, dir)
			b.hideWithin(dir)
		}
	}
	for _, pattern := range systemSettings {
		names, _ := filepath.Glob(pattern)
		for _, name := range names {
			b.add("--ro-bind-try", name, name)
		}
	}
	for i, setting := range ownSettings {
		b.add("--file", strconv.Itoa(filterFD+1+i), setting.name)
	}
}

func (b *blueprint) showReadOnly(name string) error {
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return fmt.Errorf("a read-only folder is missing on this machine: %w", err)
	case !b.canBind(info):
		return fmt.Errorf("bots run as the user nobody, who may not read %s; if they should, try: chmod -R o+rX %[1]q", name)
	case !(Policy{}).Shows(name):
		b.bind(name, name)
		b.hideWithin(name)
	}
	return nil
}

// hideWithin covers the hidden folders that lie in one that has been bound.
func (b *blueprint) hideWithin(shown string) {
	source, err := filepath.EvalSymlinks(shown)
	if err != nil {
		return
	}
	var covered []string
	for _, dir := range hiddenFolders() {
		if !holds(source, dir) || slices.ContainsFunc(covered, func(outer string) bool { return holds(outer, dir) }) {
			continue
		}
		// Bubblewrap cannot mount beneath a folder that its user may not enter.
		for above := path.Dir(dir); above != source && holds(source, above); above = path.Dir(above) {
			if info, err := os.Stat(above); err == nil && !b.canBind(info) {
				dir = above
			}
		}
		covered = append(covered, dir)
		target := path.Join(shown, strings.TrimPrefix(dir, source))
		b.add("--tmpfs", target, "--remount-ro", target)
	}
}

// hiddenFolders lists the real paths of those that exist, each before any within it.
func hiddenFolders() (dirs []string) {
	hidden.Lock()
	defer hidden.Unlock()
	for _, dir := range hidden.dirs {
		if dir, err := filepath.EvalSymlinks(dir); err == nil {
			dirs = append(dirs, dir)
		}
	}
	slices.Sort(dirs)
	return dirs
}
