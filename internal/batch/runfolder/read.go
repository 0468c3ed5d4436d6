package runfolder

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"os"

	"github.com/bout-arena/bout/internal/fileio"
)

// IsRun reports whether a folder has the results of a run.
func IsRun(dir string) bool {
	f := &Folder{dir: dir}
	return f.holds(DescriptionName) && f.holds(MatchesName)
}

// GameOf returns the name of the game that the run in dir played, or "" if dir describes no run.
func GameOf(dir string) string {
	f := &Folder{dir: dir}
	if f.readDescription() != nil || f.stored == nil {
		return ""
	}
	return f.stored.Game
}

// Read passes each result of the run in dir to visit, in the order written. It takes no lock and
// changes nothing, so the run may be under way, or on a read-only disk.
func Read(ctx context.Context, dir string, visit func(*Description, *Entry) error) error {
	f := &Folder{dir: dir}
	if err := f.readDescription(); err != nil {
		return err
	}
	path := f.Path(MatchesName)
	file, err := os.Open(path)
	if err != nil {
		return fileio.Unreadable(path, err)
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, maxLine)
	lines.Split(wholeLines)
	// As in resuming, only the last line may be half written.
	var damaged error
	for number := 1; lines.Scan() && ctx.Err() == nil; number++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		if damaged != nil {
			return damaged
		}
		if e, err := parseEntry(lines.Bytes()); err != nil {
			damaged = fmt.Errorf("%s, line %d: %w; delete that line", path, number, err)
		} else if err := visit(f.stored, e); err != nil {
			return err
		}
	}
	if err := lines.Err(); err != nil {
		return fileio.Unreadable(path, err)
	}
	return ctx.Err()
}
