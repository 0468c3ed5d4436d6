// Package cache keeps folders that are costly to make, by key and within a size limit, for any number
// of processes at once.
//
// Beside each entry are two lock files. KEY.lock is held by whoever writes the entry. KEY.use is
// shared by all who use it, and taken exclusively to remove it.
package cache

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/bout-arena/bout/internal/fileio"
)

const (
	// layout is the version of the cache's format.
	layout = "builds-1"
	// doneMark is a folder that is made last and touched at each use. The one name in it is the entry's size.
	doneMark  = ".done"
	writeLock = ".lock"
	useLock   = ".use"
	lockRetry = 25 * time.Millisecond
)

// Root returns the folder of entries, making it if need be.
func Root() (string, error) {
	base := os.Getenv("BOUT_CACHE")
	if base == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("there is no folder for builds (%w); set BOUT_CACHE to one", err)
		}
		base = filepath.Join(user, "bout")
	}
	root, err := filepath.Abs(filepath.Join(base, layout))
	if err == nil {
		err = os.MkdirAll(root, 0o700)
	}
	if err != nil {
		return "", fmt.Errorf("cannot keep builds: %w; set BOUT_CACHE to a folder that you can write", err)
	}
	return root, nil
}

// Key makes a key of everything that an entry depends on. kind starts it, for those who look in the cache.
func Key(kind string, parts ...any) string {
	sum := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(sum, "%q\n", fmt.Sprintf("%#v", part))
	}
	return fmt.Sprintf("%s-%x", kind, sum.Sum(nil)[:16])
}

// Entry is a lease on a folder of the cache, which no process removes until the lease is closed or
// garbage-collected. Its methods accept nil.
type Entry struct {
	Dir   string
	lease *flock.Flock
}

// Open leases the entry for a key, calling fill on an empty folder if there is none. Builds may hold
// their own path, so fill works in the final place, under a lock. waiting, which may be nil, is called
// if another holds that lock.
func Open(ctx context.Context, key string, waiting func(), fill func(dir string) error) (*Entry, error) {
	root, err := Root()
	if err != nil {
		return nil, err
	}
	e, err := lease(ctx, filepath.Join(root, key))
	if err != nil || e.touch() {
		return e, err
	}
	err = e.Update(ctx, waiting, func() error {
		if e.touch() {
			return nil
		}
		// A process that was killed may have left half an entry.
		if err := fileio.RemoveAll(e.Dir); err != nil {
			return err
		}
		if err := os.Mkdir(e.Dir, 0o755); err != nil {
			return err
		}
		if err := fill(e.Dir); err != nil {
			_ = fileio.RemoveAll(e.Dir)
			return err
		}
		// Making a folder follows no link that a build may have left in its place.
		return os.Mkdir(filepath.Join(e.Dir, doneMark), 0o755)
	})
	if err != nil {
		e.Discard()
		return nil, err
	}
	return e, nil
}

// pinned holds the leases of Folder, by folder.
var pinned sync.Map

// Folder is Open with a lease that lasts until this process ends.
func Folder(ctx context.Context, key string, waiting func(), fill func(dir string) error) (string, error) {
	e, err := Open(ctx, key, waiting, fill)
	if err != nil {
		return "", err
	}
	if earlier, replaced := pinned.Swap(e.Dir, e); replaced {
		earlier.(*Entry).Close()
	}
	return e.Dir, nil
}

// Text caches a short answer that is slow to get.
func Text(ctx context.Context, key string, ask func() ([]byte, error)) (string, error) {
	e, err := Open(ctx, key, nil, func(dir string) error {
		answer, err := ask()
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, "answer"), answer, 0o644)
	})
	if err != nil {
		return "", err
	}
	defer e.Close()
	answer, err := os.ReadFile(filepath.Join(e.Dir, "answer"))
	return string(answer), err
}

func lease(ctx context.Context, dir string) (*Entry, error) {
	for {
		lock := flock.New(dir + useLock)
		if _, err := lock.TryRLockContext(ctx, lockRetry); err != nil {
			return nil, fmt.Errorf("lock the cache: %w", err)
		}
		if isLinked(lock) {
			return &Entry{Dir: dir, lease: lock}, nil
		}
		_ = lock.Close()
	}
}

// isLinked reports whether a lock's file is still the one at its path. Removing an entry unlinks it.
func isLinked(lock *flock.Flock) bool {
	held, heldErr := lock.Stat()
	current, err := os.Stat(lock.Path())
	return heldErr == nil && err == nil && os.SameFile(held, current)
}

// touch marks the entry as used now, and reports whether it is complete.
func (e *Entry) touch() bool {
	now := time.Now()
	return os.Chtimes(filepath.Join(e.Dir, doneMark), now, now) == nil
}

// Update calls change while no other process writes the entry. It then measures the entry again, and
// brings the cache within its limit.
func (e *Entry) Update(ctx context.Context, waiting func(), change func() error) error {
	lock := flock.New(e.Dir + writeLock)
	locked, err := lock.TryLock()
	if err == nil && !locked {
		if waiting != nil {
			waiting()
		}
		_, err = lock.TryLockContext(ctx, lockRetry)
	}
	if err != nil {
		return fmt.Errorf("lock the cache: %w", err)
	}
	err = change()
	recordSize(e.Dir)
	_ = lock.Close()
	Trim()
	return err
}

func recordSize(dir string) int64 {
	mark := filepath.Join(dir, doneMark)
	earlier, _ := os.ReadDir(mark)
	for _, name := range earlier {
		_ = os.Remove(filepath.Join(mark, name.Name()))
	}
	size := measure(dir)
	_ = os.WriteFile(filepath.Join(mark, strconv.FormatInt(size, 10)), nil, 0o644)
	return size
}

// Reopen takes another lease on an entry, open or closed. It fails if the entry has been removed.
func (e *Entry) Reopen(ctx context.Context) (*Entry, error) {
	if e == nil {
		return nil, nil
	}
	again, err := lease(ctx, e.Dir)
	if err == nil && !again.touch() {
		again.Close()
		return nil, fmt.Errorf("%s: %w", e.Dir, os.ErrNotExist)
	}
	return again, err
}

// Close ends the lease. If entries in use have kept the cache over its limit, it trims it.
func (e *Entry) Close() {
	if e == nil {
		return
	}
	_ = e.lease.Close()
	if overLimit.Load() {
		Trim()
	}
}

// Discard ends the lease, and removes the entry unless another has one. It is for a copy that has
// served its purpose, and is not reported to OnRemove.
func (e *Entry) Discard() (removed bool) {
	if e == nil {
		return false
	}
	_ = e.lease.Close()
	return remove(e.Dir)
}
