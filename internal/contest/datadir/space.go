package datadir

import (
	"cmp"
	"io/fs"
	"math"
	"os"
	"path/filepath"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/bot/cache"
	"github.com/bout-arena/bout/internal/fileio"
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
func (d *Dir) FreeSpace() (int64, error) { return fileio.FreeSpace(d.Root) }

// LowOnSpace reports whether the reserve has been reached. If that cannot be told, writing will show.
func (d *Dir) LowOnSpace() bool {
	free, err := d.FreeSpace()
	reserve, _ := d.reserve()
	return err == nil && free < reserve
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
func (d *Dir) wanted() int64 {
	reserve, headroom := d.reserve()
	return reserve + headroom
}

// SetReserve replaces Reserve and Headroom.
func (d *Dir) SetReserve(reserve, headroom int64) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.Reserve, d.Headroom = reserve, headroom
}

func (d *Dir) reserve() (reserve, headroom int64) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.Reserve, d.Headroom
}

// TrimCache has the build cache leave the room that the folder tries to keep.
func (d *Dir) TrimCache() { cache.TrimLeaving(d.wanted()) }

// TeamShare returns how many bytes of pushed files a team may have, given that the newest is on the disk
// already. No team may take more than it leaves, or it could push out the replays and the other teams.
func (d *Dir) TeamShare() int64 {
	free, err := d.FreeSpace()
	if err != nil {
		return math.MaxInt64
	}
	// There is always room for an entry, an active version and a new one.
	_, headroom := d.reserve()
	return max(3*headroom, free-d.wanted())
}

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
	reserve, headroom := d.reserve()
	for _, target := range []int64{reserve + headroom, reserve} {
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
		if free, err := fileio.FreeSpace(root); err == nil && free < d.wanted() {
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
