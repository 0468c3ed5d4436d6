package fileset

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/fileio"
)

// walk is what holds for a folder and all below it.
type walk struct {
	ancestors []fs.FileInfo
	// ignorer is nil where .gitignore files do not count.
	ignorer            *ignorer
	vendored, unhashed bool
	// skip holds the names of installed packages that are not needed.
	skip map[string]bool
}

// Add adds a file, or a folder less what is no part of a bot. It ignores a name that is neither.
func (s *Set) Add(name string) error {
	var w walk
	if s.Gitignore {
		w.ignorer = newIgnorer(s.Path(name))
	}
	return s.start(name, w)
}

// Include is Add for what the user has named: it may be a link to anywhere, and no .gitignore applies.
func (s *Set) Include(name string) error {
	s.Allow(name)
	return s.start(name, walk{})
}

// Allow lets a Contained set take from a file or folder.
func (s *Set) Allow(name string) { s.included = append(s.included, s.Path(name)) }

func (s *Set) start(name string, w walk) error {
	name = s.shortest(name)
	info, err := os.Stat(s.Path(name))
	if err != nil {
		return nil
	}
	if s.linksOut(name) {
		s.Omit(name, LinksOut)
		return nil
	}
	w.vendored = w.vendored || IsVendored(name+"/")
	return s.add(name, info, w)
}

// shortest gives a file one name, even if it was reached by leaving the folder and coming back.
func (s *Set) shortest(name string) string {
	if name = path.Clean(name); strings.HasPrefix(name, "..") {
		name, _ = s.Name(s.Path(name)) // Both are on one drive.
	}
	return name
}

func (s *Set) linksOut(name string) bool {
	return s.Contained && !slices.ContainsFunc(s.included, func(top string) bool { return Within(top, s.Path(name)) })
}

// Within reports whether a file or folder is dir or lies below it, once all links are followed.
func Within(dir, file string) bool {
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return false
	}
	if file, err = filepath.EvalSymlinks(file); err != nil {
		return false
	}
	relative, err := filepath.Rel(dir, file)
	return err == nil && filepath.IsLocal(relative)
}

// Nearest returns the path of what has this name in dir, or in the closest folder above it, or "".
func Nearest(dir, name string) string {
	for last := ""; dir != last; dir, last = filepath.Dir(dir), dir {
		if fileio.Exists(filepath.Join(dir, name)) {
			return filepath.Join(dir, name)
		}
	}
	return ""
}

func (s *Set) add(name string, info fs.FileInfo, w walk) (err error) {
	same := func(other fs.FileInfo) bool { return os.SameFile(info, other) }
	switch {
	case info.Mode().IsRegular():
		s.addFile(name, file{info: info, unhashed: w.unhashed})
	// A link back up the tree would never end.
	case info.IsDir() && !slices.ContainsFunc(w.ancestors, same):
		w.ancestors = append(w.ancestors, info)
		err = s.addFolder(name, w)
	}
	if err == nil && (max(len(s.files), len(s.folders)) > MaxFiles && !s.anyCount || s.bytes > MaxBytes && !s.AnySize) {
		return ErrTooLarge
	}
	return err
}

func (s *Set) addFile(name string, f file) {
	_, listed := s.Only[name]
	switch {
	case s.Has(name):
		f.unhashed = f.unhashed && s.files[name].unhashed
		s.files[name] = f
	case s.Only != nil && !listed:
		s.Omit(name, Unlisted)
	case s.SkipUnreadable && f.info.Mode()&0o004 == 0 && !canOpen(s.Path(name)):
		s.Omit(name, Unreadable)
	default:
		s.files[name] = f
		s.bytes += f.info.Size()
	}
}

func canOpen(file string) bool {
	f, err := os.Open(file)
	return err == nil && f.Close() == nil
}

func (s *Set) addFolder(name string, w walk) error {
	entries, err := os.ReadDir(s.Path(name))
	if err != nil && s.SkipUnreadable {
		s.Omit(name, Unreadable)
		return nil
	} else if err != nil {
		return err
	}
	here := make(folder, len(entries))
	for _, entry := range entries {
		here[entry.Name()] = true
	}
	if len(w.ancestors) > 1 {
		if !s.keeps(name, here.kind(), &w) {
			return nil
		}
		w.vendored = w.vendored || here.isVendored(path.Base(name))
	}
	s.folders[name] = true
	if here[".gitignore"] && !w.vendored {
		w.ignorer.read(s.Path(name))
	}
	installed := s.pipInstalled(name, here, w)
	for _, entry := range entries {
		w := w
		w.vendored = w.vendored || installed[entry.Name()]
		if err := s.addEntry(s.shortest(path.Join(name, entry.Name())), entry, here, w); err != nil {
			return err
		}
	}
	return nil
}

// pipInstalled returns the names in a folder that pip's records say it has put there, among the bot's own files.
func (s *Set) pipInstalled(name string, here folder, w walk) folder {
	installed := folder{}
	for entry := range here {
		if w.vendored || !strings.HasSuffix(entry, ".dist-info") {
			continue
		}
		for line := range strings.Lines(string(s.Text(path.Join(name, entry, "RECORD")))) {
			if end := strings.IndexAny(line, "/,"); end > 0 {
				installed[line[:end]] = true
			}
		}
	}
	return installed
}

func (s *Set) addEntry(name string, entry fs.DirEntry, parent folder, w walk) error {
	info, err := os.Stat(s.Path(name))
	// Editors leave dangling links as locks.
	if err != nil || w.skip[name] || !s.keeps(name, parent.kindOf(entry.Name(), info.IsDir()), &w) {
		return nil
	}
	// Windows has junctions too, which are irregular.
	isLink := entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0
	switch {
	case slices.ContainsFunc(s.Skip, func(other fs.FileInfo) bool { return os.SameFile(info, other) }):
	case w.ignorer.ignores(s.Path(name), info.IsDir(), w.vendored):
		s.Omit(name, Ignored)
	case isLink && s.linksOut(name):
		s.Omit(name, LinksOut)
	case isLink && InPackages(name):
		return s.addPackageLink(name, info, w)
	default:
		return s.add(name, info, w)
	}
	return nil
}

// keeps decides on something of a kind, and changes w to suit what lies below it.
func (s *Set) keeps(name string, k kind, w *walk) bool {
	switch {
	case k == content:
		return true
	case k == metadata:
	case w.vendored, k == output && s.KeepOutput:
		w.unhashed = true
		return true
	case k == environment:
		s.Omit(name, Environment)
	case k != clutter:
		s.Omit(name, Generated)
	}
	return false
}
