// Package workspace keeps private copies of a built bot, so that what one match writes reaches no other.
package workspace

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/bout-arena/bout/internal/bot/cache"
	"github.com/bout-arena/bout/internal/fileio"
)

// backdate is taken from every time in a copy, so that a write shows however coarse the file system's clock is.
const backdate = time.Minute

// Copy is a writable copy of a folder, for one goroutine at a time.
type Copy struct {
	Dir string

	source string
	links  map[string]string
	lock   *flock.Flock
	// versions holds each file and folder as Restore left it.
	versions map[string]version
	folders  []string
	size     int64
	watch    watch
	// checked means that Changed has looked at every file since Restore.
	checked bool
}

// Root returns the folder that holds the copies of all running bouts.
func Root() (string, error) {
	builds, err := cache.Root()
	if err != nil {
		return "", err
	}
	root := filepath.Join(filepath.Dir(builds), "workspaces")
	return root, os.MkdirAll(root, 0o700)
}

// New copies source, which must not change, and adds links, given as names in the copy with their
// targets. The caller must Close it.
func New(source string, links map[string]string) (*Copy, error) {
	root, err := Root()
	if err != nil {
		return nil, err
	}
	removeAbandoned(root)
	c := &Copy{Dir: filepath.Join(root, rand.Text()), source: source, links: links, versions: map[string]version{}}
	c.lock = flock.New(c.Dir + ".lock")
	if err = c.lock.Lock(); err == nil {
		_, err = c.Restore()
	}
	if err != nil {
		c.Close()
		return nil, fmt.Errorf("copy the bot for a match: %w", err)
	}
	return c, nil
}

// removeAbandoned removes the copies of bouts that were killed. A folder is made only once its lock is held.
func removeAbandoned(root string) {
	entries, _ := os.ReadDir(root)
	for _, entry := range entries {
		if !entry.IsDir() {
			continue
		}
		dir := filepath.Join(root, entry.Name())
		lock := flock.New(dir + ".lock")
		if locked, _ := lock.TryLock(); locked {
			remove(dir, lock)
		}
	}
}

// Close deletes the copy.
func (c *Copy) Close() {
	c.watch.stop()
	remove(c.Dir, c.lock)
}

func remove(dir string, lock *flock.Flock) {
	_ = fileio.RemoveAll(dir)
	_ = lock.Close()
	_ = os.Remove(lock.Path())
}

// Changed reports whether anything was written to the copy since it was made or restored.
func (c *Copy) Changed() bool {
	if c.watch.unchanged() {
		return false
	}
	// A watch pays only for a copy that is used again and again.
	if c.watch.stop(); c.checked {
		c.watch.start(c.folders)
	}
	c.checked = true
	for name := range c.versions {
		if !c.intact(name) {
			c.watch.stop()
			return true
		}
	}
	return false
}

// Size returns the bytes that the copy held when it was last restored.
func (c *Copy) Size() int64 { return c.size }

func (c *Copy) intact(name string) bool {
	info, err := os.Lstat(filepath.Join(c.Dir, name))
	return err == nil && versionOf(info) == c.versions[name]
}

// Restore makes the copy as its source is, and names the files that had been added, changed or removed.
func (c *Copy) Restore() (undone []string, err error) {
	c.watch.stop()
	c.folders, c.checked = nil, false
	r := restoration{Copy: c}
	err = r.restore(".")
	c.size = 0
	for _, v := range c.versions {
		c.size += v.size
	}
	return r.undone, err
}

type restoration struct {
	*Copy
	undone []string
}

func (r *restoration) restore(name string) error {
	from, to := filepath.Join(r.source, name), filepath.Join(r.Dir, name)
	info, err := os.Lstat(from)
	switch {
	case err == nil && info.IsDir():
		err = r.restoreFolder(name, info)
	case r.intact(name):
		return nil
	case errors.Is(err, fs.ErrNotExist) && r.links[name] != "":
		// Windows may refuse links. The bot's interpreter is found without one.
		if err = r.discard(name); err == nil && os.Symlink(r.links[name], to) != nil {
			return nil
		}
	case err == nil:
		if err = r.discard(name); err == nil {
			err = copyFile(from, to, info)
		}
	}
	if err == nil {
		info, err = os.Lstat(to)
	}
	if err == nil {
		r.versions[name] = versionOf(info)
	}
	return err
}

func (r *restoration) discard(name string) error {
	r.undone = append(r.undone, name)
	return fileio.RemoveAll(filepath.Join(r.Dir, name))
}

func (r *restoration) restoreFolder(name string, source fs.FileInfo) error {
	to := filepath.Join(r.Dir, name)
	if info, err := os.Lstat(to); err != nil || !info.IsDir() {
		if err := errors.Join(r.discard(name), os.Mkdir(to, 0o755)); err != nil {
			return err
		}
	}
	r.folders = append(r.folders, to)
	chmodErr := os.Chmod(to, 0o755)
	wanted, sourceErr := entryNames(r.source, name)
	present, copyErr := entryNames(r.Dir, name)
	if err := errors.Join(chmodErr, sourceErr, copyErr); err != nil {
		return err
	}
	for link := range r.links {
		if filepath.Dir(link) == name {
			wanted[link] = true
		}
	}
	maps.Copy(present, wanted)
	for _, child := range slices.Sorted(maps.Keys(present)) {
		step := r.discard
		if wanted[child] {
			step = r.restore
		}
		if err := step(child); err != nil {
			return err
		}
	}
	return os.Chtimes(to, time.Time{}, source.ModTime().Add(-backdate))
}

func entryNames(top, folder string) (map[string]bool, error) {
	entries, err := os.ReadDir(filepath.Join(top, folder))
	names := make(map[string]bool, len(entries))
	for _, entry := range entries {
		names[filepath.Join(folder, entry.Name())] = true
	}
	return names, err
}

func copyFile(from, to string, info fs.FileInfo) error {
	if info.Mode()&fs.ModeSymlink != 0 {
		target, err := os.Readlink(from)
		if err != nil {
			return err
		}
		return os.Symlink(target, to)
	}
	// A build may leave a pipe, whose opening would block.
	var content io.Reader = strings.NewReader("")
	if info.Mode().IsRegular() {
		in, err := os.Open(from)
		if err != nil {
			return err
		}
		defer in.Close()
		content = in
	}
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(out, content)
	return errors.Join(err, out.Close(), os.Chtimes(to, time.Time{}, info.ModTime().Add(-backdate)))
}

// version tells the states of a file apart without reading it.
type version struct {
	size, modified, changed int64
	mode                    fs.FileMode
}

// versionOf returns the state that a file was in.
func versionOf(info fs.FileInfo) version {
	return version{info.Size(), info.ModTime().UnixNano(), changeTime(info), info.Mode()}
}
