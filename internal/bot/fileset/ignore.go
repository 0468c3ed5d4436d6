package fileset

import (
	"bytes"
	"io"
	"path/filepath"
	"strings"

	"github.com/git-pkgs/gitignore"

	"github.com/bout-arena/bout/internal/fileio"
)

// ignorer applies the .gitignore files of a repository. It reads none of a user's own settings, so that
// every clone gives the same files. A nil ignorer ignores nothing.
type ignorer struct {
	// top is the folder that patterns are relative to.
	top      string
	patterns *gitignore.Matcher
	// paths holds only the patterns that name a place, such as vendor/docs. They alone reach into vendored
	// code, where a pattern such as "target" or "dist" would take out sources.
	paths *gitignore.Matcher
}

func emptyIgnorer(top string) *ignorer { return &ignorer{top, gitignore.New(""), gitignore.New("")} }

// newIgnorer returns one that has read the .gitignore files above dir in its repository.
func newIgnorer(dir string) *ignorer {
	top := dir
	for ; !fileio.Exists(filepath.Join(top, ".git")); top = filepath.Dir(top) {
		if top == filepath.Dir(top) {
			return emptyIgnorer(dir)
		}
	}
	i := emptyIgnorer(top)
	for part := range strings.FieldsFuncSeq(i.name(dir), func(r rune) bool { return r == '/' }) {
		i.read(top)
		if top = filepath.Join(top, part); i.ignores(top, true, false) {
			return emptyIgnorer(dir) // The bot is no part of that repository.
		}
	}
	return i
}

// name returns the place of a path below the top, which is "" for the top itself.
func (i *ignorer) name(file string) string {
	return strings.TrimPrefix(filepath.ToSlash(strings.TrimPrefix(file, i.top)), "/")
}

// read takes in the patterns of a folder. As for git, they need not be UTF-8.
func (i *ignorer) read(dir string) {
	if i == nil {
		return
	}
	text, _ := io.ReadAll(fileio.NewTextReader(bytes.NewReader(Start(filepath.Join(dir, ".gitignore"), maxText))))
	i.patterns.AddPatterns(text, i.name(dir))
	for line := range bytes.Lines(text) {
		pattern := bytes.TrimRight(line, "/ \r\n")
		if bytes.HasPrefix(pattern, []byte("!")) || bytes.Contains(pattern, []byte("/")) && !bytes.HasPrefix(pattern, []byte("**")) {
			i.paths.AddPatterns(line, i.name(dir))
		}
	}
}

func (i *ignorer) ignores(file string, isDir, vendored bool) bool {
	if i == nil {
		return false
	}
	name := i.name(file)
	if isDir {
		name += "/"
	}
	if vendored {
		return i.paths.Match(name)
	}
	return i.patterns.Match(name)
}
