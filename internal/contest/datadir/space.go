package datadir

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/bot/cache"
)

// ErrFull is the refusal for a full disk.
var ErrFull = api.Errorf(api.ErrDiskFull, "the server's disk is full, so nothing was saved; tell the organiser, and try again once there is room")

// MapFull returns ErrFull for a failure for want of space, and any other error as it is.
func MapFull(err error) error {
	if isDiskFull(err) {
		return ErrFull
	}
	return err
}

// FreeSpace returns the bytes that are free on the folder's disk.
func (d *Dir) FreeSpace() (int64, error) { return freeSpace(d.Root) }

// LowOnSpace reports whether the reserve has been reached. If that cannot be told, writing will show.
func (d *Dir) LowOnSpace() bool {
	free, err := d.FreeSpace()
	return err == nil && free < d.Reserve
}

// CheckWritable returns the reason for which an upload could not be stored now, if there is one.
func (d *Dir) CheckWritable() error {
	if d.LowOnSpace() {
		return ErrFull
	}
	// Free space says nothing of a quota, of inodes or of a disk that has turned read-only.
	file, err := os.CreateTemp(d.Scratch(), "")
	if err == nil {
		_, err = file.Write(make([]byte, 4096))
		err = cmp.Or(err, file.Close(), os.Remove(file.Name()))
	}
	return MapFull(err)
}

// wanted is the free space that the folder tries to keep.
func (d *Dir) wanted() int64 { return d.Reserve + d.Headroom }

// TrimCache keeps the build cache within half of the room that its disk has to spare, so that the other
// half is there for the next build. Entries that are in use stay.
func (d *Dir) TrimCache() {
	root, err := cache.Root()
	if err != nil {
		return
	}
	free, err := freeSpace(root)
	if err != nil || free-d.wanted() >= cache.DefaultLimit {
		return
	}
	if size := cache.Size(); size > 0 {
		if excess := cacheExcess(size, free-d.wanted()); excess > 0 {
			cache.Free(excess)
		}
	}
}

// cacheExcess returns the bytes that a cache must give up. spare is negative on a disk that is short.
func cacheExcess(size, spare int64) int64 { return size - max(0, size+spare)/2 }

// ReplayExcess returns how many bytes of replays must go for want of disk, of the stored bytes that may.
// It first gives up the build cache, which can be made again.
func (d *Dir) ReplayExcess(stored int64) int64 {
	if free, err := d.FreeSpace(); err != nil || free >= d.wanted() || stored == 0 {
		return 0
	}
	d.TrimCache()
	// Measured on both sides of the walk, since a build that ends meanwhile is in neither figure otherwise.
	before, err := d.FreeSpace()
	transient := d.transientBytes()
	after, errAfter := d.FreeSpace()
	if err != nil || errAfter != nil {
		return 0
	}
	return d.replayExcess(stored, transient, max(before, after))
}

func (d *Dir) replayExcess(stored, transient, free int64) int64 {
	// A large bot or upload will give its room back, so no team can push the replays out with one.
	if transient >= stored {
		return 0
	}
	// Nor do replays go where that would not help.
	for _, target := range []int64{d.wanted(), d.Reserve} {
		if target-free <= stored {
			return max(0, target-free)
		}
	}
	return 0
}

// transientBytes measures the transfers under way, and what is left of a cache whose disk is short too.
func (d *Dir) transientBytes() int64 {
	size := treeSize(d.Scratch())
	if root, err := cache.Root(); err == nil {
		if free, err := freeSpace(root); err == nil && free < d.wanted() {
			size += treeSize(root)
		}
	}
	return size
}

func treeSize(root string) (size int64) {
	_ = filepath.WalkDir(root, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			if info, err := entry.Info(); err == nil {
				size += info.Size()
			}
		}
		return nil
	})
	return size
}
