package sandbox

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Confinement is the sandbox of one command.
type Confinement struct {
	Limits
	// Files is the folder of which the program gets a throw-away copy. It holds the command's Dir, and
	// its path is translated wherever it stands in the command's words. It may be empty.
	Files string
	// Keep makes Run replace Files with the copy, if the program succeeds.
	Keep bool
	// ReadOnly holds what the program sees at its own path, beside the system's folders.
	ReadOnly []string
	// Home, if set, is a folder whose files the program finds in its home folder, as links that it cannot write through.
	Home string
	// Path lists where the program looks for others.
	Path []string
	// AnyCore is for a program that has no clock and is never paused: while it idles it must not hold a core that a bot needs.
	AnyCore bool

	variables map[string]string
}

// ForMatch returns the sandbox for a bot with these files.
func (p Policy) ForMatch(files string) *Confinement {
	return &Confinement{Limits: p.WithDefaults().Match, Files: files, ReadOnly: slices.Clone(p.ReadOnly), Path: p.Path(), variables: p.Env}
}

// ForBuild returns the sandbox for a build that changes these files.
func (p Policy) ForBuild(files string) *Confinement {
	c := p.ForMatch(files)
	c.Limits, c.Keep = p.WithDefaults().Build, true
	return c
}

// Path lists the folders of programs that a confined bot has: the policy's, then those of bout's own
// PATH that are the system's, then the usual ones.
func (p Policy) Path() (dirs []string) {
	for _, dir := range slices.Concat(filepath.SplitList(p.Env["PATH"]), filepath.SplitList(os.Getenv("PATH")), usualPath) {
		if dir = path.Clean(dir); p.Shows(dir) && !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// Shows reports whether a confined bot sees a path of this machine.
func (p Policy) Shows(name string) bool {
	return slices.ContainsFunc(slices.Concat(systemFolders, p.ReadOnly), func(dir string) bool { return contains(path.Clean(dir), path.Clean(name)) })
}

var (
	systemFolders = []string{"/usr", "/bin", "/sbin", "/lib", "/lib64"}
	usualPath     = []string{"/usr/local/bin", "/usr/bin", "/bin", "/usr/local/go/bin"}
)

// Inside translates the paths in a word to those that the program sees.
func (c *Confinement) Inside(word string) string {
	if self, _ := os.Executable(); word == self {
		return insideBout
	}
	if c.Files == "" {
		return word
	}
	return strings.ReplaceAll(word, c.Files, insideFiles)
}
