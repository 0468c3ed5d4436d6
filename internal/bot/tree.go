package bot

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Limits on what a bot's folder holds.
const (
	maxTreeBytes = 256 << 20
	maxTreeFiles = 20_000
)

// leftOut are folders that are no part of a bot.
var leftOut = []string{".git", ".hg", ".svn", ".idea", ".vscode", ".gradle", ".venv", "__pycache__", "__MACOSX"}

// tree lists a bot's files, with links followed.
type tree struct {
	files []treeFile
	bytes int64
}

type treeFile struct {
	// name is the slash-separated path within the tree.
	name, source string
	mode         fs.FileMode
}

// add lists the folder dir under the name prefix.
func (t *tree) add(prefix, dir string, ancestors []fs.FileInfo) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	self, err := os.Stat(dir)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(ancestors, func(a fs.FileInfo) bool { return os.SameFile(a, self) }) {
		return nil // A link back up the tree would never end.
	}
	t.files = append(t.files, treeFile{name: prefix, mode: fs.ModeDir})
	for _, entry := range entries {
		name, source := path.Join(prefix, entry.Name()), filepath.Join(dir, entry.Name())
		info, err := os.Stat(source)
		switch {
		case err != nil, slices.Contains(leftOut, entry.Name()), strings.HasSuffix(name, ".bout"):
			// Editors leave dangling links as locks, and a replay saved here must not cause a new build.
		case info.IsDir():
			if err := t.add(name, source, append(ancestors, self)); err != nil {
				return err
			}
		case info.Mode().IsRegular():
			t.files = append(t.files, treeFile{name: name, source: source, mode: info.Mode() & 0o100})
			t.bytes += info.Size()
		}
		if len(t.files) > maxTreeFiles || t.bytes > maxTreeBytes {
			return fmt.Errorf("its folder holds more than %d files or %d MiB; give the bot a folder of its own", maxTreeFiles, maxTreeBytes>>20)
		}
	}
	return nil
}

// digest identifies the tree's content. With a folder, it also copies the tree there in the same
// pass, so that the digest is that of the copy even if the user is saving a file.
func (t *tree) digest(copyTo string) ([]byte, error) {
	sum := sha256.New()
	// One time for all files keeps make from remaking generated ones that came with the bot.
	stamp := time.Now().Add(-time.Minute)
	for _, f := range t.files {
		fmt.Fprintf(sum, "%q %o\n", f.name, f.mode)
		target := ""
		if copyTo != "" {
			target = filepath.Join(copyTo, filepath.FromSlash(f.name))
		}
		var err error
		if !f.mode.IsDir() {
			err = f.digest(sum, target, stamp)
		} else if target != "" {
			err = os.MkdirAll(target, 0o755)
		}
		if err != nil {
			return nil, err
		}
	}
	return sum.Sum(nil), nil
}

func (f treeFile) digest(sum hash.Hash, target string, stamp time.Time) error {
	file, err := os.Open(f.source)
	if err != nil {
		return err
	}
	defer file.Close()
	content := bufio.NewReader(file)
	if target == "" {
		size, err := io.Copy(sum, content)
		fmt.Fprintln(sum, size)
		return err
	}
	mode := fs.FileMode(0o644)
	// Archives and Windows lose a script's execute bit.
	if start, _ := content.Peek(2); f.mode != 0 || string(start) == "#!" {
		mode = 0o755
	}
	out, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	size, err := io.Copy(io.MultiWriter(sum, out), content)
	fmt.Fprintln(sum, size)
	return errors.Join(err, out.Close(), os.Chtimes(target, stamp, stamp))
}
