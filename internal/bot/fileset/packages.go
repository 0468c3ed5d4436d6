package fileset

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	json "github.com/go-json-experiment/json/v1"
)

const (
	packagesName = "node_modules"
	// maxLockFile bounds npm's record of what it has installed.
	maxLockFile = 32 << 20
)

// InPackages reports whether a path is, or leads into, a node_modules.
func InPackages(name string) bool { return slices.Contains(strings.Split(name, "/"), packagesName) }

// AddPackages adds a node_modules, whatever a .gitignore says. Unless dev is set, it leaves out what npm
// has installed only for development.
func (s *Set) AddPackages(name string, dev bool) error {
	// Bundlers write to .cache as they run, and addPackageLink finds what is needed of .pnpm.
	skip := map[string]bool{path.Join(name, ".cache"): true, path.Join(name, ".pnpm"): true}
	var lock struct{ Packages map[string]struct{ Dev bool } }
	if !dev && json.Unmarshal(Start(s.Path(name+"/.package-lock.json"), maxLockFile), &lock) == nil {
		for place, p := range lock.Packages {
			if p.Dev {
				skip[path.Join(name, "..", place)] = true
			}
		}
	}
	return s.start(name, walk{vendored: true, unhashed: true, skip: skip})
}

// Packages lists a node_modules of any size, to be hashed in place.
func Packages(dir string, dev bool) (*Set, error) {
	s := New(filepath.Dir(dir))
	s.AnySize, s.anyCount, s.SkipUnreadable = true, true, true
	return s, s.AddPackages(filepath.Base(dir), dev)
}

// addPackageLink adds a link that a package manager has made. Node looks for a file's imports around its
// real place, so a plain copy would not find them.
func (s *Set) addPackageLink(name string, info fs.FileInfo, w walk) error {
	if target, err := os.Readlink(s.Path(name)); err == nil && !info.IsDir() {
		if script := BinScript(name, filepath.ToSlash(target)); script != "" {
			s.addFile(name, file{info: info, unhashed: true, script: script})
			return nil
		}
	}
	if slices.ContainsFunc(w.ancestors, func(a fs.FileInfo) bool { return os.SameFile(a, info) }) {
		return nil
	}
	if err := s.add(name, info, w); err != nil {
		return err
	}
	return s.addPnpmDependencies(name, info, w)
}

// addPnpmDependencies nests in a package the links to its dependencies, which pnpm keeps beside it.
func (s *Set) addPnpmDependencies(name string, info fs.FileInfo, w walk) error {
	actual, _ := filepath.EvalSymlinks(s.Path(name))
	store, rest, inStore := strings.Cut(filepath.ToSlash(actual), "/.pnpm/")
	if !inStore {
		return nil
	}
	version, _, _ := strings.Cut(rest, "/")
	beside := filepath.Join(store, ".pnpm", version, packagesName)
	plain, _ := fs.Glob(os.DirFS(beside), "[^@.]*")
	scoped, _ := fs.Glob(os.DirFS(beside), "@*/*")
	w.ancestors = append(w.ancestors, info)
	for _, dependency := range append(plain, scoped...) {
		nested := path.Join(name, packagesName, dependency)
		s.aliases[nested] = filepath.Join(beside, dependency)
		if info, err := os.Stat(s.Path(nested)); err == nil && !s.linksOut(nested) {
			if err := s.addPackageLink(nested, info, w); err != nil {
				return err
			}
		}
	}
	return nil
}

// BinScript returns a script that does the work of a link in node_modules/.bin, or "" for any other link.
func BinScript(name, target string) string {
	if !strings.HasSuffix("/"+path.Dir(name), "/"+packagesName+"/.bin") || !strings.HasPrefix(target, "../") {
		return ""
	}
	return fmt.Sprintf("#!/bin/sh\nexec \"$(dirname \"$0\")\"/'%s' \"$@\"\n", strings.ReplaceAll(target, "'", `'\''`))
}
