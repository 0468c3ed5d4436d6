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
)

// systemEtc are the parts of /etc that toolchains need. The rest may hold the organiser's secrets.
var systemEtc = []string{"/etc/ld.so.cache", "/etc/alternatives", "/etc/java", "/etc/java-*", "/etc/java[0-9]*", "/etc/crypto-policies"}

// generatedEtc stand in for the machine's.
var generatedEtc = []struct{ name, text string }{
	{"/etc/hosts", "127.0.0.1 localhost bout\n"},
	{"/etc/passwd", "bot:x:1000:1000::" + insideHome + ":/bin/sh\n"},
	{"/etc/group", "bot:x:1000:\n"},
}

const (
	// A match sees a few files of this size read-only, to spare it the time that a copy would take.
	largeFile, maxLargeFiles = 4 << 20, 32
	// insideSeed is where a Confinement's Home is bound.
	insideSeed = "/bout/home"
	insideShm  = "/dev/shm"
	// bwrapTasks are bubblewrap's two processes.
	bwrapTasks = 2
)

// spec is all that is worked out before a sandbox is made.
type spec struct {
	*host
	*Confinement
	config supervisorConfig
	// copied are the files that the shim receives, and copiedBytes what they take of its file system.
	copied      []fileEntry
	copiedBytes int64
	large       []fileEntry
}

func (h *host) newSpec(c *Confinement) (*spec, error) {
	s := &spec{host: h, Confinement: c}
	self, err := os.Executable()
	if err == nil {
		err = s.listFiles()
	}
	if err != nil {
		return nil, err
	}
	filter, err := seccompFilter(h.cgroups.Unified != "")
	if err != nil {
		return nil, err
	}
	s.config = supervisorConfig{
		Group: cgroup.Group{Layout: h.cgroups, Name: cgroup.NewName()}, Filter: filter, DropRoot: h.root,
		Limits: cgroup.Limits{MemoryBytes: int64(c.MemoryMiB)<<20 + s.copiedBytes, Tasks: c.Processes + bwrapTasks, CPUs: c.CPUs},
	}
	s.add(h.bwrap, "--unshare-all", "--unshare-user", "--die-with-parent", "--new-session", "--cap-drop", "ALL",
		"--uid", "1000", "--gid", "1000", "--hostname", "bout", "--seccomp", strconv.Itoa(filterFD))
	if h.disablesUserns {
		s.add("--disable-userns")
	}
	s.add("--proc", "/proc", "--dev", "/dev")
	s.tmpfs(insideShm, s.scratchBytes())
	s.tmpfs("/tmp", s.scratchBytes()+s.copiedBytes)
	s.add("--dir", insideFiles, "--dir", insideHome)
	s.bindSystem()
	for _, name := range c.ReadOnly {
		if err := s.bindReadOnly(path.Clean(name)); err != nil {
			return nil, err
		}
	}
	s.bind(self, insideBout)
	if c.Home != "" {
		s.bind(c.Home, insideSeed)
	}
	for _, file := range s.large {
		s.bind(filepath.Join(c.Files, file.Name), path.Join(insideFiles, file.Name))
	}
	s.add("--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/", "--", insideBout, shimFlag)
	return s, nil
}

func (s *spec) add(words ...string) { s.config.Argv = append(s.config.Argv, words...) }

func (s *spec) scratchBytes() int64 { return int64(s.ScratchMiB) << 20 }

func (s *spec) tmpfs(target string, size int64) {
	if s.sizesTmpfs {
		s.add("--size", fmt.Sprint(size))
	}
	s.add("--tmpfs", target)
}

func (s *spec) listFiles() error {
	if s.Files == "" {
		return nil
	}
	entries, err := listTree(s.Files)
	page := int64(os.Getpagesize())
	for _, entry := range entries {
		switch {
		case entry.IsDir():
		case s.bindsInstead(entry):
			s.large = append(s.large, entry)
			continue
		default:
			s.copiedBytes += (entry.Size() + page - 1) / page * page
		}
		s.copied = append(s.copied, entry)
	}
	return err
}

func (s *spec) bindsInstead(file fileEntry) bool {
	// The name goes into the supervisor's one argument, as JSON.
	plainName := len(file.Name) <= 200 && fs.ValidPath(file.Name)
	return !s.Keep && file.Size() >= largeFile && len(s.large) < maxLargeFiles && plainName && s.canBind(file.FileInfo) && (s.stagesBinds || !s.root)
}

// canBind reports whether the sandbox's user may read and run a file just as its owner may.
func (h *host) canBind(info fs.FileInfo) bool { return !h.root || isPublic(info) }

func isPublic(info fs.FileInfo) bool {
	owners := info.Mode().Perm() >> 6 & 0o5
	return info.Mode().Perm()&owners == owners
}

func (s *spec) bind(source, target string) {
	if s.stagesBinds {
		s.config.Staged = append(s.config.Staged, source)
		source = stagedPath(len(s.config.Staged) - 1)
	}
	s.add("--ro-bind", source, target)
}

func (s *spec) bindSystem() {
	for _, dir := range systemFolders {
		if target, err := os.Readlink(dir); err == nil {
			s.add("--symlink", target, dir)
		} else {
			s.add("--ro-bind-try", dir, dir)
			s.hideWithin(dir)
		}
	}
	for _, pattern := range systemEtc {
		names, _ := filepath.Glob(pattern)
		for _, name := range names {
			s.add("--ro-bind-try", name, name)
		}
	}
	for i, setting := range generatedEtc {
		s.add("--file", strconv.Itoa(filterFD+1+i), setting.name)
	}
}

func (s *spec) bindReadOnly(name string) error {
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return fmt.Errorf("a read-only folder is missing on this machine: %w", err)
	case !s.canBind(info):
		return fmt.Errorf("bots run as the user nobody, who may not read %s; if they should, try: chmod -R o+rX %[1]q", name)
	case !(Policy{}).Shows(name):
		s.bind(name, name)
		s.hideWithin(name)
	}
	return nil
}

// hideWithin covers the hidden folders that lie in one that has been bound.
func (s *spec) hideWithin(shown string) {
	source, err := filepath.EvalSymlinks(shown)
	if err != nil {
		return
	}
	var covered []string
	for _, dir := range hiddenFolders() {
		if !contains(source, dir) || slices.ContainsFunc(covered, func(outer string) bool { return contains(outer, dir) }) {
			continue
		}
		// Bubblewrap cannot mount beneath a folder that its user may not enter.
		for above := path.Dir(dir); above != source && contains(source, above); above = path.Dir(above) {
			if info, err := os.Stat(above); err == nil && !s.canBind(info) {
				dir = above
			}
		}
		covered = append(covered, dir)
		target := path.Join(shown, strings.TrimPrefix(dir, source))
		s.add("--tmpfs", target, "--remount-ro", target)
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
