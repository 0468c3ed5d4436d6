package language

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/bout-arena/bout/internal/bot/fileset"
)

const (
	// StateDir is where a build keeps its intermediate files, within the workspace.
	StateDir = "bout-build"
	// Executable is the program that a build makes. Windows needs the extension, and no other system minds it.
	Executable = "bout-bot.exe"
)

// Workspace is the folder in which a bot is built, with the means to run tools there.
type Workspace struct {
	// Files are the bot's, around the folder to build in.
	Files *fileset.Set
	// Main is the file that the user says starts the bot. If it is "", Build finds it among Candidates.
	Main       string
	Candidates []string
	// AmongOthers means that the user named a file, whose neighbours may have nothing to do with it.
	AmongOthers bool
	// Uploaded means that the bot is an untrusted upload, whose author is not there to fix it.
	Uploaded bool
	// FolderName is that of the user's own folder.
	FolderName string
	// Packages is the node_modules outside the workspace that Node finds from it, or "".
	Packages string
	// Exec runs a step in the workspace, and returns what it printed on both outputs.
	Exec func(Step) (string, error)
	// Has reports whether a program is installed.
	Has func(program string) bool

	// Notes tell the user where the build departed from the project as written.
	Notes []string
	// Inputs are the absolute paths that the build is known to have read, outside the workspace.
	Inputs []string
}

// Step is one run of a tool.
type Step struct {
	Argv, Env []string
	// Query means that it writes nothing that is needed later.
	Query bool
}

// Failure is the error of a step that ran.
type Failure interface {
	error
	// Rejected is true if the tool refused its input, and false if it was stopped by a limit.
	Rejected() bool
}

func rejected(err error) bool {
	failure, ran := errors.AsType[Failure](err)
	return ran && failure.Rejected()
}

// Program is the outcome of a build.
type Program struct {
	// Run is the command that starts the bot in its folder, and Env has variables for it.
	Run, Env []string
	// Product, if it is set instead of Run, is an executable within StateDir.
	Product string
	// Pinned means that Product holds the workspace's path, and so works only beside the files that it was built from.
	Pinned bool
}

func (w *Workspace) run(argv ...string) error {
	_, err := w.Exec(Step{Argv: argv})
	return err
}

func (w *Workspace) query(argv ...string) (string, error) {
	return w.Exec(Step{Argv: argv, Query: true})
}

func (w *Workspace) note(format string, args ...any) {
	w.Notes = append(w.Notes, fmt.Sprintf(format, args...))
}

// withRoot opens the workspace so that no link that a build has made leads out of it.
func (w *Workspace) withRoot(use func(root *os.Root) error) error {
	root, err := os.OpenRoot(w.Files.Dir)
	if err != nil {
		return err
	}
	defer root.Close()
	return use(root)
}

// write makes a file, and the folders above it.
func (w *Workspace) write(name, text string) error {
	return w.withRoot(func(root *os.Root) error {
		return errors.Join(root.MkdirAll(path.Dir(name), 0o755), root.WriteFile(name, []byte(text), 0o644))
	})
}

// read returns a file that a build has made, or nothing.
func (w *Workspace) read(name string) (content []byte) {
	_ = w.withRoot(func(root *os.Root) error {
		if info, err := root.Stat(name); err == nil && info.Mode().IsRegular() && info.Size() <= fileset.MaxBytes {
			content, _ = root.ReadFile(name)
		}
		return nil
	})
	return content
}

func (w *Workspace) glob(pattern string) (names []string) {
	_ = w.withRoot(func(root *os.Root) (err error) {
		names, err = fs.Glob(root.FS(), pattern)
		return err
	})
	return names
}

// find lists the files with an extension beneath a folder.
func (w *Workspace) find(dir, extension string) (names []string) {
	_ = w.withRoot(func(root *os.Root) error {
		return fs.WalkDir(root.FS(), dir, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() && path.Ext(name) == extension {
				names = append(names, name)
			}
			return nil
		})
	})
	return names
}

func (w *Workspace) removeAll(name string) error {
	return w.withRoot(func(root *os.Root) error { return root.RemoveAll(name) })
}

// nearest returns the file of the set with this base name in dir or the closest folder above it, or "".
func (w *Workspace) nearest(dir, base string) string {
	for range strings.Count(dir, "/") + strings.Count(w.Files.Home(), "/") + 2 {
		if name := path.Join(dir, base); w.Files.Has(name) {
			return name
		}
		dir = path.Join(dir, "..")
	}
	return ""
}

// above returns the path of the file of this name in the closest folder above the workspace that has one, or "".
func (w *Workspace) above(base string) string {
	return fileset.Nearest(filepath.Dir(w.Files.Dir), base)
}
