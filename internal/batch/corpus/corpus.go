// Package corpus finds the matches under some paths: those of runs' folders, and loose replays.
package corpus

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/text/program"
)

// Corpus is a set of matches. It holds none of them in memory.
type Corpus struct {
	// Paths are replays, runs' folders, and folders with either at any depth.
	Paths []string
	// Select, if set, chooses among the matches of a run by their ids.
	Select func(id string) bool
}

// Match is one match of a corpus.
type Match struct {
	// ID is unique in the corpus. If that is one run, it is the match's id there.
	ID string
	// Replay is a file's path, or empty if the run kept none.
	Replay string
	// Varied holds the rules that its run drew from the seed.
	Varied map[string]float64

	// These are set for a match of a run.
	dir    string
	run    *runfolder.Description
	result *match.Result
}

// Result returns the match's result, from its run or else from its replay.
func (m *Match) Result() (*match.Result, error) {
	if m.result != nil {
		return m.result, nil
	}
	reader, err := replay.Open(m.Replay)
	if err != nil {
		return nil, err
	}
	reader.Close()
	return &reader.Header.Result, nil
}

// Each visits the matches: a run's in the order of its results, and the rest in that of their paths.
func (c *Corpus) Each(ctx context.Context, visit func(*Match) error) error {
	for _, root := range c.Paths {
		info, err := os.Stat(root)
		switch {
		case err != nil:
			err = fileio.Unreadable(root, err)
		case info.IsDir():
			err = c.walk(ctx, root, visit)
		case !info.Mode().IsRegular():
			err = fmt.Errorf("%s is neither a file nor a folder; save the replay first", root)
		default:
			err = visit(&Match{ID: filepath.ToSlash(root), Replay: root})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *Corpus) walk(ctx context.Context, root string, visit func(*Match) error) error {
	return fs.WalkDir(os.DirFS(root), ".", func(name string, item fs.DirEntry, err error) error {
		path := filepath.Join(root, filepath.FromSlash(name))
		if err != nil {
			return fileio.Unreadable(path, err)
		}
		hidden := name != "." && strings.HasPrefix(item.Name(), ".")
		if len(c.Paths) > 1 {
			name = filepath.ToSlash(path)
		}
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case item.IsDir() && hidden:
			return fs.SkipDir
		case item.IsDir() && runfolder.IsRun(path):
			// A replay with no result, as a killed run may leave, is no part of the run.
			if err := c.readRun(ctx, path, strings.TrimPrefix(name+"/", "./"), visit); err != nil {
				return err
			}
			return fs.SkipDir
		case !hidden && strings.EqualFold(filepath.Ext(name), replay.Extension) && fileio.IsFile(path):
			return visit(&Match{ID: name, Replay: path})
		}
		return nil
	})
}

func (c *Corpus) readRun(ctx context.Context, dir, prefix string, visit func(*Match) error) error {
	return runfolder.Read(ctx, dir, func(run *runfolder.Description, e *runfolder.Entry) error {
		if c.Select != nil && !c.Select(e.ID) {
			return nil
		}
		m := &Match{ID: prefix + e.ID, Varied: e.Varied, dir: dir, run: run, result: &e.Result}
		if path := filepath.Join(dir, filepath.FromSlash(e.Replay)); filepath.IsLocal(e.Replay) && fileio.IsFile(path) {
			m.Replay = path
		}
		return visit(m)
	})
}

// Survey is what a corpus holds, as far as that shows without opening a replay.
type Survey struct {
	Matches int
	// Entrants names the bots that the first run is about, in its order.
	Entrants []string
	// Incomplete is not nil if a run lacks replays. Those that it has are then no fair sample: with
	// --replays faults, they are its forfeits.
	Incomplete error
}

// Survey counts the matches. It fails if there are none.
func (c *Corpus) Survey(ctx context.Context) (*Survey, error) {
	s := new(Survey)
	// The counts are of the first run that lacks a replay.
	var dir string
	var matches, lacking int
	err := c.Each(ctx, func(m *Match) error {
		if s.Matches++; m.run == nil {
			return nil
		}
		if s.Entrants == nil {
			for _, b := range m.run.Bots {
				s.Entrants = append(s.Entrants, b.Name)
			}
		}
		if m.dir != dir && lacking == 0 {
			dir, matches = m.dir, 0
		}
		// A match that ended before its first step has nothing that its result lacks.
		if m.dir == dir {
			if matches++; m.Replay == "" && m.result.Steps > 0 {
				lacking++
			}
		}
		return nil
	})
	switch {
	case err != nil:
		return nil, err
	case s.Matches == 0:
		return nil, fmt.Errorf("there are no replays (%s files) in %s; make some with %s, or fetch them with %s",
			replay.Extension, strings.Join(slices.Compact(slices.Clone(c.Paths)), ", "), program.Command("compare --out DIR"), program.Command("download"))
	case lacking == matches && lacking > 0:
		s.Incomplete = fmt.Errorf("the run in %s kept no replays; play it into a new folder with --replays all", dir)
	case lacking > 0:
		s.Incomplete = fmt.Errorf("the run in %s lacks the replays of %d of %d matches, and the rest are no fair sample; "+
			"play it into a new folder with --replays all, or to use just those name %s", dir, lacking, matches, filepath.Join(dir, runfolder.ReplaysName))
	}
	return s, nil
}
