package fileset

import (
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/git-pkgs/gitignore"

	"github.com/bout-arena/bout/internal/fileio"
)

// ignorer applies the .gitignore files of a repository. It reads none of a user's own settings, so that
// every clone gives the same files.
type ignorer struct {
	patterns *gitignore.Matcher
	// place is that of the set's folder in the repository.
	place string
}

// FollowGitignore makes later walks of folders leave out what .gitignore files name.
func (s *Set) FollowGitignore() {
	s.ignorer = &ignorer{patterns: gitignore.New("")}
	top := s.Dir
	for ; !isRepository(top); top = filepath.Dir(top) {
		if top == filepath.Dir(top) {
			return
		}
	}
	relative, _ := filepath.Rel(top, s.Dir)
	outer := &ignorer{patterns: gitignore.New("")}
	for part := range strings.SplitSeq(filepath.ToSlash(relative), "/") {
		outer.read(filepath.Join(top, outer.place), ".")
		if outer.ignores(part, true) {
			return // The bot is no part of that repository.
		}
		outer.place = path.Join(outer.place, part)
	}
	s.ignorer = outer
}

func isRepository(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, ".git"))
	return err == nil
}

// read takes in the patterns of the folder dir, which has this name in the set.
func (i *ignorer) read(dir, name string) {
	if i == nil {
		return
	}
	if text, err := fileio.ReadText(filepath.Join(dir, ".gitignore")); err == nil {
		scope := path.Join(i.place, name)
		if scope == "." {
			scope = ""
		}
		i.patterns.AddPatterns(text, scope)
	}
}

func (i *ignorer) ignores(name string, isDir bool) bool {
	if i == nil {
		return false
	}
	if name = path.Join(i.place, name); isDir {
		name += "/"
	}
	return i.patterns.Match(name)
}
