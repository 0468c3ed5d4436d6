// Package runfolder keeps the folder of a comparison, a tuning or a tournament: what the run is, in run.json,
// and its results, in matches.jsonl. Whenever its process dies, the folder is fit to resume from.
package runfolder

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	json "github.com/go-json-experiment/json/v1"
	"github.com/gofrs/flock"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/text/program"
	"github.com/bout-arena/bout/internal/tournament"
)

// What a folder holds.
const (
	DescriptionName = "run.json"
	MatchesName     = "matches.jsonl"
	ReplaysName     = "replays"
	StandingsName   = "standings.csv"
	ReportName      = "report.html"
	botsName        = "bot-files.json"
	lockName        = ".lock"
)

const (
	// lockTimeout lets a bout that has just been killed release its lock.
	lockTimeout = 500 * time.Millisecond
	// shownChanges keeps a refusal short when, say, a preset changes fifty rules.
	shownChanges = 12
)

// Folder is a run's folder, which no other bout can open meanwhile.
type Folder struct {
	dir  string
	lock *flock.Flock
	// stored is nil in a new folder.
	stored *Description
	bots   map[string]Bot
	game   map[string]string
	log    *matchLog
}

// Open makes the folder if need be, and locks it. The caller must Close it.
func Open(ctx context.Context, dir string) (*Folder, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("cannot keep the run in %s: %w; choose another --out", dir, fileio.Cause(err))
	}
	f := &Folder{dir: dir, lock: flock.New(filepath.Join(dir, lockName), flock.SetPermissions(0o666))}
	waiting, cancel := context.WithTimeout(ctx, lockTimeout)
	defer cancel()
	switch _, err := f.lock.TryLockContext(waiting, 20*time.Millisecond); {
	case errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil:
		return nil, fmt.Errorf("%s is in use: another bout is already running there; wait for it, or choose another --out", dir)
	case err != nil:
		return nil, fmt.Errorf("cannot keep the run in %s: %w", dir, fileio.Cause(err))
	}
	if err := f.readDescription(); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// Path returns the path of something in the folder, given with slashes.
func (f *Folder) Path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

func (f *Folder) readDescription() error {
	path := f.Path(DescriptionName)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		for _, name := range []string{MatchesName, StandingsName, ReportName} {
			if f.holds(name) {
				return fmt.Errorf("%s already has a %s, but no %s to say what run it is of; choose another --out", f.dir, name, DescriptionName)
			}
		}
		return nil
	} else if err != nil {
		return err
	}
	var file descriptionFile
	switch err := json.Unmarshal(data, &file); {
	case file.Format == formatName && file.FormatVersion > formatVersion:
		return fmt.Errorf("%s has format version %d, and this %s reads up to %d; upgrade bout", path, file.FormatVersion, program.Name(), formatVersion)
	case err != nil || file.Format != formatName || file.FormatVersion < 1:
		return fmt.Errorf("%s is damaged, or is not bout's; restore it, or choose another --out", path)
	}
	f.stored = &file.Description
	return nil
}

func (f *Folder) holds(name string) bool {
	info, err := os.Stat(f.Path(name))
	return err == nil && info.Size() > 0
}

// Seed returns the seed of the run in the folder, if there is one.
func (f *Folder) Seed() (seed int64, ok bool) {
	if f.stored == nil {
		return 0, false
	}
	return f.stored.Seed, true
}

// Scoring returns the rules by which the folder's tournament is scored: the current ones if it has no results.
func (f *Folder) Scoring() tournament.Scoring {
	if f.stored == nil || f.stored.Tournament == nil || !f.holds(MatchesName) {
		return tournament.CurrentScoring
	}
	return f.stored.Tournament.Scoring
}

// TunedValues returns those that the folder's tuning started from, and those that it last wrote into the
// bot's manifest. Both are nil if it has written none.
func (f *Folder) TunedValues() (start, written game.Params) {
	if d := f.stored; d != nil && d.Tuning != nil && d.Tuning.Written != nil && len(d.Bots) == 1 && f.holds(MatchesName) {
		return d.Bots[0].Params, d.Tuning.Written
	}
	return nil, nil
}

// Resume makes the folder that of the described run, and passes each result that it has to visit, in
// the order written. It refuses, naming what changed, if there are results of another run. After it,
// the folder takes Append.
func (f *Folder) Resume(ctx context.Context, d *Description, visit func(*Entry) error) (err error) {
	if f.stored != nil && f.holds(MatchesName) {
		if c := f.stored.changesTo(d); len(c) > 0 {
			return Refusal(f.dir, c)
		}
	}
	f.removeTemporaries(f.dir)
	f.removeTemporaries(f.Path(ReplaysName))
	if f.log, err = openLog(ctx, f.Path(MatchesName), visit); err != nil {
		return err
	}
	if err := f.writeBots(); err != nil {
		return err
	}
	return f.Describe(d)
}

// Describe writes run.json.
func (f *Folder) Describe(d *Description) error {
	return f.Write(DescriptionName, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(descriptionFile{formatName, d.version(), *d})
	})
}

// Refusal is the error for a run that has changed in these ways.
func Refusal(dir string, c []string) error {
	if more := len(c) - shownChanges; more > 1 {
		c = append(c[:shownChanges], fmt.Sprintf("and %d more", more))
	}
	return fmt.Errorf("cannot resume the run in %s, because it is not the same run:\n  %s\nUndo that to resume, or choose another --out to start a new run.", //nolint:revive,staticcheck // It ends a paragraph.
		dir, strings.Join(c, "\n  "))
}

// removeTemporaries clears away the files that a killed bout was writing. It is best effort.
func (f *Folder) removeTemporaries(dir string) {
	listing, err := os.Open(dir)
	if err != nil {
		return
	}
	defer listing.Close()
	for err == nil {
		var names []string
		names, err = listing.Readdirnames(1024)
		for _, name := range names {
			if strings.HasPrefix(name, ".bout-") && strings.HasSuffix(name, ".tmp") {
				_ = os.Remove(filepath.Join(dir, name))
			}
		}
	}
}

// Append records a result. Once it returns, only a power cut within a second can lose the result.
// After an error the file is as it was. It is for one goroutine at a time.
func (f *Folder) Append(e *Entry) error { return f.log.append(e) }

// Write replaces a file in the folder, whole or not at all.
func (f *Folder) Write(name string, write func(io.Writer) error) error {
	return fileio.WriteAtomic(f.Path(name), write)
}

// Close syncs the results, and unlocks the folder.
func (f *Folder) Close() (err error) {
	if f.log != nil {
		err = f.log.close()
	}
	return errors.Join(err, f.lock.Close())
}
