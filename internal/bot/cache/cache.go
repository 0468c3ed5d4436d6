// Package cache keeps folders that are costly to make, by key, for any number of bouts at once.
package cache

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	// layout is the version of the cache's format.
	layout = "builds-1"
	// doneMark is made last, and touched at each use.
	doneMark = ".done"
	// unusedLife is how long a build is kept after its last use.
	unusedLife = 30 * 24 * time.Hour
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

// Folder returns the cache's folder for a key, calling fill on an empty one if it has none. Builds may
// hold their own path, so fill works in the final place, under a lock that other bouts respect.
// waiting, which may be nil, is called if another holds that lock.
func Folder(ctx context.Context, key string, waiting func(), fill func(dir string) error) (string, error) {
	root, err := Root()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(root, key)
	if touchDone(dir) {
		return dir, nil
	}
	lock := flock.New(dir + ".lock")
	locked, err := lock.TryLock()
	if err == nil && !locked {
		if waiting != nil {
			waiting()
		}
		_, err = lock.TryLockContext(ctx, 25*time.Millisecond)
	}
	if err != nil {
		return "", fmt.Errorf("lock the build: %w", err)
	}
	defer lock.Close()
	if touchDone(dir) {
		return dir, nil
	}
	prune(root)
	// A bout that was killed may have left half a build.
	if err = os.RemoveAll(dir); err == nil {
		err = os.Mkdir(dir, 0o755)
	}
	if err == nil {
		err = fill(dir)
	}
	if err == nil {
		// Making a folder follows no link that a build may have left in its place.
		err = os.Mkdir(filepath.Join(dir, doneMark), 0o755)
	}
	if err != nil {
		_ = os.RemoveAll(dir)
		return "", err
	}
	return dir, nil
}

func touchDone(dir string) bool {
	now := time.Now()
	return os.Chtimes(filepath.Join(dir, doneMark), now, now) == nil
}

// prune removes what has not been used for long. It is best effort.
func prune(root string) {
	locks, _ := os.ReadDir(root)
	for _, entry := range locks {
		key, isLock := strings.CutSuffix(entry.Name(), ".lock")
		dir := filepath.Join(root, key)
		if isLock && !usedWithin(dir+".lock", unusedLife) && !usedWithin(filepath.Join(dir, doneMark), unusedLife) {
			remove(dir)
		}
	}
}

// remove leaves an entry that is being made.
func remove(dir string) (removed bool) {
	lock := flock.New(dir + ".lock")
	if removed, _ = lock.TryLock(); removed {
		_ = os.Remove(filepath.Join(dir, doneMark))
		_ = os.RemoveAll(dir)
		_ = os.Remove(lock.Path())
		_ = lock.Close()
	}
	return removed
}

func usedWithin(path string, d time.Duration) bool {
	info, err := os.Stat(path)
	return err == nil && time.Since(info.ModTime()) < d
}

// Key makes a key of everything that an entry depends on. kind starts it, for those who look in the cache.
func Key(kind string, parts ...any) string {
	sum := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(sum, "%q\n", fmt.Sprintf("%#v", part))
	}
	return fmt.Sprintf("%s-%x", kind, sum.Sum(nil)[:16])
}
