// Package dataset writes a corpus of matches as a table, for pandas or DuckDB. It holds one frame in
// memory at a time. docs/stats.md describes the columns.
package dataset

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bout-arena/bout/internal/batch/corpus"
	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/replay"
)

// Table names a table.
type Table string

// The tables, by what a row of each is.
const (
	Matches   Table = "matches"
	Seats     Table = "seats"
	Steps     Table = "steps"
	Events    Table = "events"
	Decisions Table = "decisions"
)

// Tables lists the tables' names.
func Tables() []string {
	return []string{string(Matches), string(Seats), string(Steps), string(Events), string(Decisions)}
}

// Export is a table to write.
type Export struct {
	Corpus *corpus.Corpus
	Table  Table
	Format Format
	// Games are needed for Decisions, since a replay holds no views and has to be played again.
	Games engine.Games
}

// CheckOutput refuses a file that is a replay or a part of a run, as "-o RUN/matches.jsonl" would be.
func CheckOutput(path string) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		own := []string{runfolder.MatchesName, runfolder.DescriptionName, runfolder.StandingsName}
		if strings.EqualFold(filepath.Ext(target), replay.Extension) ||
			slices.Contains(own, strings.ToLower(filepath.Base(target))) && runfolder.IsRun(filepath.Dir(target)) {
			return fmt.Errorf("-o %s would overwrite a replay or a run's own results; choose another name", path)
		}
	}
	return nil
}

// Write writes the table, and returns the number of rows. It fails rather than leave a match out.
func (e *Export) Write(ctx context.Context, out io.Writer) (rows int, err error) {
	survey, err := e.Corpus.Survey(ctx)
	if err != nil {
		return 0, err
	}
	if survey.Incomplete != nil && e.Table != Matches && e.Table != Seats {
		return 0, survey.Incomplete
	}
	var columns []string
	var write rowsFunc
	switch e.Table {
	case Matches:
		seats, err := e.maxSeats(ctx)
		if err != nil {
			return 0, err
		}
		columns, write = matchColumns(seats), fromResult(writeMatch)
	case Seats:
		columns, write = seatColumns, fromResult(writeSeats)
	case Steps:
		columns, write = stepColumns, fromReplay(writeSteps)
	case Events:
		columns, write = eventColumns, fromReplay(writeEvents)
	case Decisions:
		columns, write = decisionColumns, fromReplay(func(w *writer, id string, r *replay.Reader) error { return writeDecisions(ctx, e.Games, w, id, r) })
	default:
		return 0, fmt.Errorf("there is no table %q", e.Table)
	}
	w, err := newWriter(out, e.Format, columns)
	if err == nil {
		err = e.Corpus.Each(ctx, func(m *corpus.Match) error { return write(w, m) })
	}
	if err != nil {
		return 0, err
	}
	return w.rows, w.flush()
}

// rowsFunc writes the rows of one match.
type rowsFunc func(*writer, *corpus.Match) error

func fromResult(write func(*writer, *corpus.Match, *match.Result) error) rowsFunc {
	return func(w *writer, m *corpus.Match) error {
		result, err := m.Result()
		if err != nil {
			return err
		}
		return write(w, m, result)
	}
}

func fromReplay(write func(w *writer, id string, r *replay.Reader) error) rowsFunc {
	return func(w *writer, m *corpus.Match) error {
		if m.Replay == "" {
			return nil // The survey has found that it has no steps.
		}
		reader, err := replay.Open(m.Replay)
		if err != nil {
			return err
		}
		defer reader.Close()
		return write(w, m.ID, reader)
	}
}

func (e *Export) maxSeats(ctx context.Context) (seats int, err error) {
	err = e.Corpus.Each(ctx, func(m *corpus.Match) error {
		result, err := m.Result()
		if err == nil {
			seats = max(seats, len(result.Players))
		}
		return err
	})
	return seats, err
}

func matchColumns(seats int) []string {
	columns := []string{"match", "replay", "game", "gameVersion", "preset", "seed", "varied", "steps", "fingerprint", "seats", "winner"}
	for seat := range seats {
		for _, name := range []string{"bot", "score", "rank", "status"} {
			columns = append(columns, name+strconv.Itoa(seat))
		}
	}
	return columns
}

func writeMatch(w *writer, m *corpus.Match, r *match.Result) error {
	winner := ""
	var seats []any
	for seat, p := range r.Players {
		if seats = append(seats, p.Name, p.Score, p.Rank, string(p.Status)); r.Outcome(seat) == match.Win {
			winner = p.Name
		}
	}
	// A run that is under way may have gained a match with more seats than there are columns for.
	cells := make([]any, len(w.columns))
	copy(cells, slices.Concat([]any{m.ID, orNull(m.Replay), r.Game, r.GameVersion, r.Preset, r.Seed, m.Varied, r.Steps, r.Fingerprint, len(r.Players), orNull(winner)}, seats))
	return w.row(cells...)
}

var seatColumns = []string{
	"match", "game", "seed", "seat", "bot", "outcome", "score", "rank", "status", "reason", "rejected", "thinkMs", "slowestMs", "achievements", "params",
}

func writeSeats(w *writer, m *corpus.Match, r *match.Result) error {
	for seat, p := range r.Players {
		err := w.row(m.ID, r.Game, r.Seed, seat, p.Name, r.Outcome(seat).String(), p.Score, p.Rank, string(p.Status), orNull(p.Reason),
			p.Rejected, p.ThinkMs, p.SlowestMs, append([]string{}, p.Achievements...), p.Params)
		if err != nil {
			return err
		}
	}
	return nil
}

var stepColumns = []string{"match", "step", "seat", "bot", "score", "acted", "rejected", "thinkMs", "metrics"}

func writeSteps(w *writer, id string, r *replay.Reader) error {
	return r.Each(func(frame *match.Frame) error {
		if frame.Type != match.StepFrame || frame.State == nil {
			return nil
		}
		for seat, p := range r.Header.Players {
			d := new(match.Decision)
			i := slices.IndexFunc(frame.Seats, func(d match.Decision) bool { return d.Seat == seat })
			if i >= 0 {
				d = &frame.Seats[i]
			}
			if err := w.row(id, frame.Step, seat, p.Name, scoreAfter(frame, seat), i >= 0, d.Rejected, d.ThinkMs, d.Metrics); err != nil {
				return err
			}
		}
		return nil
	})
}

var eventColumns = []string{"match", "step", "seat", "bot", "type", "headline", "data"}

func writeEvents(w *writer, id string, r *replay.Reader) error {
	return r.Each(func(frame *match.Frame) error {
		events, err := r.Events(frame)
		if err != nil {
			return err
		}
		for _, e := range events {
			var name any
			if e.Seat >= 0 {
				name = r.Header.Players[e.Seat].Name
			}
			if err := w.row(id, frame.Step, e.Seat, name, e.Type, orNull(e.Headline), e.Data); err != nil {
				return err
			}
		}
		return nil
	})
}

var decisionColumns = []string{
	"match", "step", "seat", "bot", "view", "action", "errors", "forfeit", "metrics", "score", "finalScore", "rank", "outcome", "redacted",
}

func writeDecisions(ctx context.Context, games engine.Games, w *writer, id string, r *replay.Reader) error {
	h := &r.Header
	err := r.EachDecision(ctx, games, func(frame *match.Frame, d *match.Decision, view json.RawMessage) error {
		var forfeit any
		if d.Forfeit != nil {
			forfeit = string(d.Forfeit.Status)
		}
		p := &h.Players[d.Seat]
		return w.row(id, frame.Step, d.Seat, p.Name, view, d.Action, append([]string{}, d.Errors...), forfeit, d.Metrics,
			scoreAfter(frame, d.Seat), p.Score, p.Rank, h.Outcome(d.Seat).String(), h.IsRedacted(d.Seat))
	})
	if err != nil {
		return fmt.Errorf("match %s: %w", id, err)
	}
	return nil
}

func scoreAfter(frame *match.Frame, seat int) any {
	if seat >= len(frame.Scores) {
		return nil
	}
	return frame.Scores[seat]
}

func orNull(text string) any {
	if text == "" {
		return nil
	}
	return text
}
