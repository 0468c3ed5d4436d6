package datadir

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/bot/archive"
	"github.com/bout-arena/bout/internal/match/replay"
)

// Used reports whether a contest has been started in the folder, whatever has become of its database.
func (d *Dir) Used() bool {
	bots, botsErr := os.ReadDir(d.Path(botsFolder))
	replays, replaysErr := os.ReadDir(d.Path(replaysFolder))
	return botsErr == nil && replaysErr == nil || len(bots)+len(replays) > 0
}

// UnpackedSize returns what a pushed file comes to once unpacked. That is 0 for one that is not a
// sound archive, since its build unpacks nothing, and tells its team why.
func UnpackedSize(path string) (int64, error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return 0, err
	}
	size, _ := archive.UnpackedSize(file, info.Size())
	return size, nil
}

// SetAsideReplays renames the replays of matches that the database does not know, as when an older
// copy of it has been put back. New matches would otherwise take their numbers and overwrite them.
func (d *Dir) SetAsideReplays(known func(api.MatchID) bool, suffix string) error {
	folders, err := d.numbered(replaysFolder, "")
	if err != nil {
		return err
	}
	for _, folder := range folders {
		ids, err := d.numbered(replaysFolder+"/"+strconv.FormatInt(folder, 10), replay.Extension)
		if err != nil {
			return err
		}
		// Numbers rise, so a folder's unknown matches are its last.
		for _, id := range slices.Backward(ids) {
			if known(api.MatchID(id)) {
				break
			}
			path := d.Path(ReplayFile(api.MatchID(id)))
			if err := os.Rename(path, path+suffix); err != nil {
				return err
			}
			d.Log.Warn("set aside the replay of a match that the database does not have; is the database an older copy?", "file", path+suffix)
		}
	}
	return nil
}

// numbered lists, in rising order, the numbers of a subfolder's entries that are named by one.
func (d *Dir) numbered(folder, extension string) (numbers []int64, err error) {
	entries, err := os.ReadDir(d.Path(folder))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		stem, found := strings.CutSuffix(entry.Name(), extension)
		if n, err := strconv.ParseInt(stem, 10, 64); found && err == nil {
			numbers = append(numbers, n)
		}
	}
	slices.Sort(numbers)
	return numbers, err
}
