// Package fileset lists the files that make up a bot, and hashes and copies them.
package fileset

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Limits on what a bot holds.
const (
	MaxBytes = 256 << 20
	MaxFiles = 20_000
)

// ErrTooLarge is for a set that has passed a limit.
var ErrTooLarge = fmt.Errorf("it has more than %d files or %d MiB; give the bot a folder of its own, with only what it needs", MaxFiles, MaxBytes>>20)

// Set is some of the files in and around a folder, with links followed. Their names are relative to
// that folder, with slashes, and start with ../ for those outside it.
type Set struct {
	Dir string
	// AnySize lifts the limit on bytes, for a set that will not be read or copied.
	AnySize bool

	ignorer *ignorer
	files   map[string]fs.FileInfo
	// folders holds those that were walked, so that a copy has the empty ones too.
	folders []string
	bytes   int64
}

// New returns an empty set around an absolute folder.
func New(dir string) *Set { return &Set{Dir: dir, files: map[string]fs.FileInfo{}} }

// Path returns where a file is on this machine.
func (s *Set) Path(name string) string { return filepath.Join(s.Dir, filepath.FromSlash(name)) }

// Has reports whether a file is in the set.
func (s *Set) Has(name string) bool { return s.files[name] != nil }

// Names lists the files in order: all of them, or those with the given extensions.
func (s *Set) Names(extensions ...string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.files)), func(name string) bool {
		return len(extensions) > 0 && !slices.Contains(extensions, Ext(name))
	})
}

// LinkedIn lists the files that seem to be in the folder, but that a link brings from outside it.
func (s *Set) LinkedIn() []string {
	dir, err := filepath.EvalSymlinks(s.Dir)
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(s.Names(), func(name string) bool {
		actual, err := filepath.EvalSymlinks(s.Path(name))
		if err != nil || !filepath.IsLocal(name) {
			return true
		}
		relative, err := filepath.Rel(dir, actual)
		return err == nil && filepath.IsLocal(relative)
	})
}

// Ext returns a name's extension in lower case.
func Ext(name string) string { return strings.ToLower(path.Ext(name)) }

// Remove takes out the files and folders for which unwanted is true.
func (s *Set) Remove(unwanted func(name string) bool) {
	maps.DeleteFunc(s.files, func(name string, _ fs.FileInfo) bool { return unwanted(name) })
	s.folders = slices.DeleteFunc(s.folders, unwanted)
}

// At returns the same names around another folder, which holds a copy.
func (s *Set) At(dir string) *Set {
	return &Set{Dir: dir, files: maps.Clone(s.files), folders: slices.Clone(s.folders), bytes: s.bytes}
}

// Add adds a file, or a folder less what is no part of a bot. It ignores a name that is neither.
func (s *Set) Add(name string) error {
	name = path.Clean(name)
	info, err := os.Stat(s.Path(name))
	if err != nil {
		return nil
	}
	return s.add(name, info, nil)
}

func (s *Set) add(name string, info fs.FileInfo, ancestors []fs.FileInfo) error {
	switch {
	case info.Mode().IsRegular() && !s.Has(name):
		s.files[name] = info
		s.bytes += info.Size()
	// A link back up the tree would never end.
	case info.IsDir() && !slices.ContainsFunc(ancestors, func(a fs.FileInfo) bool { return os.SameFile(a, info) }):
		if err := s.addFolder(name, append(ancestors, info)); err != nil {
			return err
		}
	}
	if len(s.files) > MaxFiles || len(s.folders) > MaxFiles || s.bytes > MaxBytes && !s.AnySize {
		return ErrTooLarge
	}
	return nil
}

func (s *Set) addFolder(name string, ancestors []fs.FileInfo) error {
	entries, err := os.ReadDir(s.Path(name))
	if err != nil {
		return err
	}
	here := make(folder, len(entries))
	for _, entry := range entries {
		here[entry.Name()] = true
	}
	if len(ancestors) > 1 && here.isGenerated() {
		return nil
	}
	s.folders = append(s.folders, name)
	if here[".gitignore"] {
		s.ignorer.read(s.Path(name), name)
	}
	for _, entry := range entries {
		child := path.Join(name, entry.Name())
		// Editors leave dangling links as locks.
		if info, err := os.Stat(s.Path(child)); err == nil && !here.leavesOut(entry.Name(), info.IsDir()) && !s.ignorer.ignores(child, info.IsDir()) {
			if err := s.add(child, info, ancestors); err != nil {
				return err
			}
		}
	}
	return nil
}

// Home returns the place of the set's folder in a copy: deep enough that what lies outside it fits too.
func (s *Set) Home() string {
	depth := 0
	for name := range s.files {
		depth = max(depth, strings.Count(name, "../"))
	}
	// With real names, a way out of the folder and back in still works, as in a Go import path.
	parts := strings.Split(filepath.ToSlash(s.Dir), "/")
	return path.Join("bot", path.Join(parts[max(1, len(parts)-depth):]...))
}
