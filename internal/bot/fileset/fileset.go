// Package fileset lists the files that make up a bot, and hashes and copies them.
package fileset

import (
	"fmt"
	"io/fs"
	"maps"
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

// Options decide what is added to a set from then on.
type Options struct {
	// AnySize lifts the limit on bytes, for a set that will not be copied.
	AnySize bool
	// Contained omits whatever, once links are followed, lies outside all that Allow and Include were given.
	Contained bool
	// Gitignore omits what .gitignore files name.
	Gitignore bool
	// KeepOutput keeps build output, for a bot that is not built again.
	KeepOutput bool
	// SkipUnreadable omits what cannot be read, where it would otherwise be an error.
	SkipUnreadable bool
	// Skip holds files and folders that walks pass over.
	Skip []fs.FileInfo
	// Only, unless it is nil, holds the names of all the files that may be added.
	Only map[string]string
}

// Set is some of the files in and around a folder, with links followed. Their names are relative to
// that folder, with slashes, and start with ../ for those outside it.
type Set struct {
	Dir string
	Options
	// Omitted lists what walks of folders have passed over, except for clutter. A folder stands for its content.
	Omitted []Omission

	files map[string]file
	// folders holds those that were walked, so that a copy has the empty ones too.
	folders map[string]bool
	// included holds the paths of what Allow was given.
	included []string
	// aliases gives the paths of the packages that are not where their names say.
	aliases  map[string]string
	bytes    int64
	anyCount bool
}

type file struct {
	info     fs.FileInfo
	unhashed bool
	// script, if set, is the content that stands in for a link in node_modules/.bin.
	script string
}

// Omission is a file or folder that is not in a set, and why.
type Omission struct {
	Name   string
	Reason Reason
}

// Reason says why something is not in a set.
type Reason int

// The reasons.
const (
	// Generated is a log, a replay, a tool's cache, build output or a run's folder.
	Generated Reason = iota + 1
	// Environment is a virtual environment or a node_modules.
	Environment
	// Ignored is named by a .gitignore.
	Ignored
	// LinksOut is a link that leads outside a Contained set.
	LinksOut
	// Unreadable is what SkipUnreadable omits.
	Unreadable
	// Unlisted is missing from Only.
	Unlisted
	// Neighbour lies beside a file that is taken alone.
	Neighbour
	// NotIncluded is named by an "include" that is not honoured.
	NotIncluded
	// Outside is used by the bot or its build, but not named by the user.
	Outside
)

// New returns an empty set around an absolute folder.
func New(dir string) *Set {
	return &Set{Dir: dir, files: map[string]file{}, folders: map[string]bool{}, aliases: map[string]string{}}
}

// Path returns where a file is on this machine.
func (s *Set) Path(name string) string {
	for end := len(name); len(s.aliases) > 0 && end > 0; end = strings.LastIndexByte(name[:end], '/') {
		if dir, ok := s.aliases[name[:end]]; ok {
			return filepath.Join(dir, filepath.FromSlash(name[end:]))
		}
	}
	return filepath.Join(s.Dir, filepath.FromSlash(name))
}

// Name is the inverse of Path. It fails for a path on another drive.
func (s *Set) Name(file string) (string, error) {
	relative, err := filepath.Rel(s.Dir, file)
	return filepath.ToSlash(relative), err
}

// Has reports whether a file is in the set.
func (s *Set) Has(name string) bool { return s.files[name].info != nil }

// HasFolder reports whether a folder has been walked.
func (s *Set) HasFolder(name string) bool { return s.folders[name] }

// Size returns the size that a file had when it was added.
func (s *Set) Size(name string) int64 { return s.files[name].info.Size() }

// Hashed reports whether a bot's hash covers a file. It does not cover packages, build output, and what
// is kept only for being in vendored code: stored runs hold hashes that were made without them.
func (s *Set) Hashed(name string) bool { return !s.files[name].unhashed }

// Names lists the files in order: all of them, or those with the given extensions.
func (s *Set) Names(extensions ...string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.files)), func(name string) bool {
		return len(extensions) > 0 && !slices.Contains(extensions, Ext(name))
	})
}

// OmittedFor lists, in order, what was omitted for a reason and has not been added since.
func (s *Set) OmittedFor(reason Reason) (names []string) {
	for _, o := range s.Omitted {
		if o.Reason == reason && !s.Has(o.Name) && !s.HasFolder(o.Name) {
			names = append(names, o.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// InOmitted reports whether a name lies in a folder that was omitted for a reason.
func (s *Set) InOmitted(name string, reason Reason) bool {
	return slices.ContainsFunc(s.OmittedFor(reason), func(folder string) bool { return strings.HasPrefix(name, folder+"/") })
}

// Omit records that something is not in the set.
func (s *Set) Omit(name string, reason Reason) { s.Omitted = append(s.Omitted, Omission{name, reason}) }

// Ext returns a name's extension in lower case.
func Ext(name string) string { return strings.ToLower(path.Ext(name)) }

// RemoveOutput takes out what a build makes again. In vendored code it is kept, and not hashed.
func (s *Set) RemoveOutput(isOutput func(name string) bool) {
	for name, f := range s.files {
		switch {
		case !isOutput(name):
		case IsVendored(name):
			f.unhashed = true
			s.files[name] = f
		default:
			delete(s.files, name)
			s.Omit(name, Generated)
		}
	}
}

// At returns the same names around another folder, which holds a copy. The two sets share nothing.
func (s *Set) At(dir string) *Set {
	c := *s
	c.Dir, c.files, c.folders = dir, maps.Clone(s.files), maps.Clone(s.folders)
	c.Omitted, c.included = slices.Clone(s.Omitted), slices.Clone(s.included)
	if c.aliases = map[string]string{}; dir == s.Dir {
		maps.Copy(c.aliases, s.aliases)
	}
	return &c
}

// Home returns the place of the set's folder in a copy: deep enough that what lies outside it fits too.
func (s *Set) Home() string {
	depth := 0
	// A Python package may import itself by its folder's name.
	if s.Has("__main__.py") {
		depth = 1
	}
	for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(s.folders)), maps.Keys(s.files)) {
		ups := 0
		for rest, up := strings.CutPrefix(name+"/", "../"); up; rest, up = strings.CutPrefix(rest, "../") {
			ups++
		}
		depth = max(depth, ups)
	}
	// With real names, a way out of the folder and back in still works, as in a Go import path.
	parts := strings.Split(filepath.ToSlash(s.Dir), "/")
	return path.Join("bot", path.Join(parts[max(1, len(parts)-depth):]...))
}
