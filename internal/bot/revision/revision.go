// Package revision copies a git commit into the cache. It changes nothing in the repository, its index or
// its work tree.
package revision

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bout-arena/bout/internal/bot/cache"
	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/fileio"
)

// Copy is a commit's files. They must not be changed, and last until this process ends.
type Copy struct {
	// Top is the copy of WorkTree, and Path that of what was asked for.
	Top, WorkTree, Path string
	// Partial means that it holds only Path, since the whole commit is past the limits of a bot.
	Partial bool
}

// Open copies the commit that rev names, in the repository that holds path. It takes more than path, since
// a bot may use what lies around it.
func Open(ctx context.Context, path, rev string) (*Copy, error) {
	if rev == "" {
		return nil, errors.New("a git revision must follow the @, as in @HEAD or @v1")
	}
	workTree, name, err := locate(ctx, path)
	if err != nil {
		return nil, err
	}
	commit, err := git(ctx, workTree, "rev-parse", "--verify", "--quiet", "--end-of-options", rev+"^{commit}")
	if err != nil || strings.HasPrefix(commit, "^") {
		return nil, fmt.Errorf("unknown revision %q in the git repository %s; `git log --oneline` and `git tag` list its revisions", rev, workTree)
	}
	all, err := list(ctx, workTree, commit)
	if err != nil {
		return nil, err
	}
	own := slices.DeleteFunc(slices.Clone(all), func(e entry) bool { return name != "." && !strings.HasPrefix(e.name+"/", name+"/") })
	c := &Copy{WorkTree: workTree, Partial: tooLarge(all)}
	switch {
	case len(own) == 0:
		return nil, fmt.Errorf("the revision %q has no %s; commit it, or name a revision that has it", rev, path)
	case tooLarge(own):
		return nil, fmt.Errorf("it is past the limits of %d files and %d MiB", fileset.MaxFiles, fileset.MaxBytes>>20)
	case c.Partial:
		all = own
	}
	key := cache.Key("revision", workTree, commit, all, checkedOutModules(workTree, all))
	dir, err := cache.Folder(ctx, key, nil, func(dir string) error {
		return checkOut(ctx, workTree, commit, all, filepath.Join(dir, "files", filepath.Base(workTree)), filepath.Join(dir, "index"))
	})
	c.Top = filepath.Join(dir, "files", filepath.Base(workTree))
	c.Path = filepath.Join(c.Top, filepath.FromSlash(name))
	return c, err
}

// locate returns the top of the work tree that holds path, which need not exist, and the name of path in it.
func locate(ctx context.Context, path string) (workTree, name string, err error) {
	dir, err := filepath.Abs(path)
	if err != nil {
		return "", "", err
	}
	for info, err := os.Stat(dir); (err != nil || !info.IsDir()) && dir != filepath.Dir(dir); info, err = os.Stat(dir) {
		dir, name = filepath.Dir(dir), filepath.Join(filepath.Base(dir), name)
	}
	answer, err := git(ctx, dir, "rev-parse", "--show-toplevel", "--show-prefix")
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", "", errors.New("a revision needs git, which is not installed")
	case err != nil:
		return "", "", fmt.Errorf("there is no such file or folder, and %s is in no git repository that could have revisions of it (%w)", path, err)
	}
	workTree, prefix, _ := strings.Cut(answer, "\n")
	return filepath.FromSlash(workTree), filepath.ToSlash(filepath.Join(".", prefix, name)), nil
}

// entry is a file of a commit, or a submodule and its commit.
type entry struct {
	name, module string
	size         int64
}

func list(ctx context.Context, workTree, commit string) (entries []entry, err error) {
	listing, err := git(ctx, workTree, "ls-tree", "-r", "-l", "-z", commit)
	for line := range strings.SplitSeq(listing, "\x00") {
		// The fields are the mode, the type, the hash and the size.
		about, name, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(about); len(fields) == 4 && fields[1] == "commit" {
			entries = append(entries, entry{name: name, module: fields[2]})
		} else if len(fields) == 4 {
			size, _ := strconv.ParseInt(fields[3], 10, 64)
			entries = append(entries, entry{name: name, size: size})
		}
	}
	return entries, err
}

func tooLarge(entries []entry) bool {
	var size int64
	for _, e := range entries {
		size += e.size
	}
	return len(entries) > fileset.MaxFiles || size > fileset.MaxBytes
}

// checkedOutModules picks the submodules that the work tree has. The others stay empty, as they are there.
func checkedOutModules(workTree string, entries []entry) []entry {
	return slices.DeleteFunc(slices.Clone(entries), func(e entry) bool {
		return e.module == "" || !fileio.Exists(filepath.Join(workTree, e.name, ".git"))
	})
}

// checkOut writes entries as a checkout would, through an index of its own. `git archive` would leave out
// submodules, and whatever is marked export-ignore.
func checkOut(ctx context.Context, workTree, commit string, entries []entry, to, index string) error {
	var names bytes.Buffer
	for _, e := range entries {
		names.WriteString(e.name + "\x00")
	}
	if err := os.MkdirAll(to, 0o755); err != nil {
		return err
	}
	defer os.Remove(index)
	for _, args := range [][]string{{"read-tree", commit}, {"checkout-index", "-z", "--stdin", "--prefix=" + filepath.ToSlash(to) + "/"}} {
		cmd := command(ctx, workTree, args...)
		cmd.Env, cmd.Stdin = append(cmd.Environ(), "GIT_INDEX_FILE="+index), bytes.NewReader(names.Bytes())
		if _, err := output(cmd); err != nil {
			return err
		}
	}
	for _, e := range checkedOutModules(workTree, entries) {
		module := filepath.Join(workTree, e.name)
		files, err := list(ctx, module, e.module)
		if err == nil {
			err = checkOut(ctx, module, e.module, files, filepath.Join(to, e.name), index)
		}
		if err != nil {
			return fmt.Errorf("the submodule %s: %w", e.name, err)
		}
	}
	return nil
}

func git(ctx context.Context, dir string, args ...string) (string, error) {
	return output(command(ctx, dir, args...))
}

// command turns off the settings under which git would write beside its index, or leave files out.
func command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	settings := []string{"-C", dir, "-c", "core.splitIndex=false", "-c", "core.fsmonitor=", "-c", "core.sparseCheckout=false", "-c", "core.hooksPath=" + os.DevNull}
	return exec.CommandContext(ctx, "git", append(settings, args...)...)
}

func output(cmd *exec.Cmd) (string, error) {
	out, err := cmd.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		line, _, _ := bytes.Cut(bytes.TrimSpace(failed.Stderr), []byte("\n"))
		err = fmt.Errorf("git: %s", bytes.TrimPrefix(line, []byte("fatal: ")))
	}
	return strings.TrimSuffix(string(out), "\n"), err
}
