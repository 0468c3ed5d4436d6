package cache

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// InUse is how long an entry is safe from Trim after it was asked for. Whoever relies on one for
// longer asks again.
const InUse = time.Hour

// remade are the kinds of entry that are made again when they are missed. A frozen bot is not.
var remade = []string{"pushed", "archive", "build"}

// Trim removes the entries that were used longest ago, until those that can be made again fit in
// limit bytes or the rest are in use. It is best effort.
func Trim(limit int64) {
	root, err := Root()
	if err != nil {
		return
	}
	type entry struct {
		dir  string
		used time.Time
		size int64
	}
	var entries []entry
	var total int64
	listed, _ := os.ReadDir(root)
	for _, e := range listed {
		dir := filepath.Join(root, e.Name())
		kind, _, _ := strings.Cut(e.Name(), "-")
		if done, err := os.Stat(filepath.Join(dir, doneMark)); err == nil && slices.Contains(remade, kind) {
			entries = append(entries, entry{dir, done.ModTime(), sizeOf(dir)})
			total += entries[len(entries)-1].size
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return a.used.Compare(b.used) })
	for _, e := range entries {
		if total > limit && !usedWithin(filepath.Join(e.dir, doneMark), InUse) && remove(e.dir) {
			total -= e.size
		}
	}
}

func sizeOf(dir string) (size int64) {
	_ = filepath.WalkDir(dir, func(_ string, e fs.DirEntry, err error) error {
		if err == nil {
			if info, err := e.Info(); err == nil && info.Mode().IsRegular() {
				size += info.Size()
			}
		}
		return nil
	})
	return size
}
