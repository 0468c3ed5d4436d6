package cache

import (
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"github.com/bout-arena/bout/internal/fileio"
)

const (
	// DefaultLimit is the size of the cache in bytes, until SetLimit changes it.
	DefaultLimit = 10 << 30
	// maxIdle is how long an entry is kept after its last use.
	maxIdle = 30 * 24 * time.Hour
	// blockSize is what a file's size is rounded up to, so that many small files count as they do on disk.
	blockSize = 4096
)

// Removal describes an entry that was evicted.
type Removal struct {
	Key      string
	Bytes    int64
	LastUsed time.Time
}

var settings = struct {
	sync.Mutex
	limit    int64
	onRemove func(Removal)
}{limit: DefaultLimit}

// overLimit is true while entries in use keep the cache above its limit.
var overLimit atomic.Bool

// SetLimit sets the size in bytes to which this process trims the cache whenever it adds to it.
func SetLimit(bytes int64) {
	settings.Lock()
	defer settings.Unlock()
	settings.limit = bytes
}

// OnRemove sets the function, or nil, that is told of each entry that this process evicts. It must not use the cache.
func OnRemove(report func(Removal)) {
	settings.Lock()
	defer settings.Unlock()
	settings.onRemove = report
}

// Size returns the bytes that the cache's complete entries take.
func Size() int64 {
	_, total := list()
	return total
}

// Trim evicts entries until the cache is within its limit and its share of the disk, or all that remain are in use.
func Trim() { trim(spareRoom(0)) }

// TrimLeaving is Trim for a disk on which so many bytes are to stay free. It costs nothing while there is ample room.
func TrimLeaving(reserve int64) {
	if spare := spareRoom(reserve); spare < DefaultLimit {
		trim(spare)
	}
}

func trim(spare int64) {
	settings.Lock()
	defer settings.Unlock()
	entries, total := list()
	limit := min(settings.limit, diskShare(total, spare))
	overLimit.Store(total-evict(entries, total-limit) > limit)
}

// diskShare is half of the room that a cache of this size could have, so that the other half is there for the next build.
func diskShare(size, spare int64) int64 { return max(0, size/2+spare/2) }

// spareRoom returns the bytes that are free on the cache's disk beyond a reserve, and is negative if it is short.
func spareRoom(reserve int64) int64 {
	if root, err := Root(); err == nil {
		if free, err := fileio.FreeSpace(root); err == nil {
			return free - reserve
		}
	}
	return math.MaxInt64
}

type listed struct {
	Removal
	dir string
}

// evict removes the least recently used entries until enough is freed, and any that have been idle too long.
func evict(entries []listed, want int64) (freed int64) {
	slices.SortFunc(entries, func(a, b listed) int { return a.LastUsed.Compare(b.LastUsed) })
	for _, e := range entries {
		if (freed < want || time.Since(e.LastUsed) > maxIdle) && remove(e.dir) {
			freed += e.Bytes
			if settings.onRemove != nil && e.Bytes > 0 {
				settings.onRemove(e.Removal)
			}
		}
	}
	return freed
}

// list returns every entry. An incomplete one counts as idle for ever: it is either leased or abandoned.
func list() (entries []listed, total int64) {
	root, err := Root()
	if err != nil {
		return nil, 0
	}
	names, _ := os.ReadDir(root)
	seen := map[string]bool{}
	for _, name := range names {
		key, extension, _ := strings.Cut(name.Name(), ".")
		if extension == "" || seen[key] {
			continue
		}
		seen[key] = true
		e := listed{Removal{Key: key}, filepath.Join(root, key)}
		if mark, err := os.Stat(filepath.Join(e.dir, doneMark)); err == nil {
			e.LastUsed, e.Bytes = mark.ModTime(), recordedSize(e.dir, mark.ModTime())
		}
		entries, total = append(entries, e), total+e.Bytes
	}
	return entries, total
}

func recordedSize(dir string, lastUsed time.Time) int64 {
	mark := filepath.Join(dir, doneMark)
	if names, _ := os.ReadDir(mark); len(names) == 1 {
		if size, err := strconv.ParseInt(names[0].Name(), 10, 64); err == nil {
			return size
		}
	}
	size := recordSize(dir)
	_ = os.Chtimes(mark, lastUsed, lastUsed)
	return size
}

func measure(dir string) (size int64) {
	_ = filepath.WalkDir(dir, func(_ string, e fs.DirEntry, err error) error {
		if err == nil {
			if info, err := e.Info(); err == nil {
				size += (info.Size() + blockSize - 1) / blockSize * blockSize
			}
		}
		return nil
	})
	return size
}

// remove deletes an entry with its locks, unless it is leased or being written.
func remove(dir string) bool {
	use, write := flock.New(dir+useLock), flock.New(dir+writeLock)
	defer use.Close()
	defer write.Close()
	if locked, _ := use.TryLock(); !locked || !isLinked(use) {
		return false
	}
	if locked, _ := write.TryLock(); !locked {
		return false
	}
	_ = os.RemoveAll(filepath.Join(dir, doneMark))
	if fileio.RemoveAll(dir) != nil {
		return false
	}
	_ = os.Remove(write.Path())
	_ = os.Remove(use.Path())
	return true
}
