package hand

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/replay"
)

// maxSnapshotBytes bounds the snapshots that are kept for a person. The oldest go first.
const maxSnapshotBytes = 64 << 20

// maxErrors is how many of an action's rejections are spelt out.
const maxErrors = 20

// Snapshot is what a person is shown before a step. There is one for the opening, for each of the
// seat's steps and for the end. In a game that hides nothing, there is one for every step.
type Snapshot struct {
	Step int             `json:"step"`
	View json.RawMessage `json:"view"`
	// Action is what the seat has played since the last snapshot, and Errors what was ignored of it.
	Action json.RawMessage `json:"action,omitempty"`
	Errors []string        `json:"errors,omitempty"`

	// The rest is for a game that hides nothing. Position and Scores are made from the view alone.
	Position json.RawMessage `json:"position,omitempty"`
	Scores   []float64       `json:"scores,omitempty"`
	Events   json.RawMessage `json:"events,omitempty"`
}

// look notes what the seat may know after a step with these events.
func (p *Person) look(events []game.Event) (err error) {
	t, next := p.Table, &p.next
	r := t.replica
	if slices.Contains(r.acted, p.Seat) {
		next.Action, next.Errors = t.history[r.steps-1][p.Seat], errorsOf(r.Seat(p.Seat))
	}
	open := t.Rules.Game.ViewImpliesPosition
	if !open && r.steps > 0 && !r.toAct(p.Seat) && len(r.ToAct()) > 0 {
		return nil
	}
	next.Step = r.steps
	if next.View, err = r.view(p.Seat); err != nil {
		return fmt.Errorf("encode a view: %w", err)
	}
	if open {
		var encoder match.Snapshot
		if next.Events, err = encoder.Events(events); err != nil {
			return err
		}
		implied, err := t.implied(next.View)
		if err != nil {
			return err
		}
		defer implied.Close()
		if next.Position, err = encoder.State(implied); err != nil {
			return err
		}
		next.Scores = implied.Result().Scores
	}
	encoded, err := codec.Append(nil, next)
	*next = Snapshot{}
	p.snapshots, p.bytes = append(p.snapshots, encoded), p.bytes+len(encoded)
	for p.bytes > maxSnapshotBytes && len(p.snapshots) > 1 {
		p.snapshots, p.bytes, p.dropped = p.snapshots[1:], p.bytes-len(p.snapshots[0]), p.dropped+1
	}
	return err
}

// blank returns an opening position that owes nothing to the match's seed.
func (t *Table) blank() (engine.State, error) { return t.Rules.NewState(len(t.Names), 0) }

// implied returns the position that a view implies.
func (t *Table) implied(view []byte) (engine.State, error) {
	state, err := t.blank()
	if err != nil {
		return nil, err
	}
	if err := state.LoadView(view); err != nil {
		state.Close()
		return nil, fmt.Errorf("the game cannot load its own view: %w", err)
	}
	return state, nil
}

func errorsOf(seat engine.Seat) (words []string) {
	rejections := seat.Rejections()
	for _, r := range rejections[:min(len(rejections), maxErrors)] {
		words = append(words, r.String())
	}
	return words
}

// Cursor says how much of a match a reader has. Its zero value is nothing.
type Cursor struct {
	Version   int `json:"version"`
	Undos     int `json:"undos"`
	Snapshots int `json:"snapshots"`
}

// Status is all that a person may know. Until the match has ended it holds no seed, no other seat's
// action and no bot's log.
type Status struct {
	Cursor Cursor `json:"cursor"`
	// Snapshots follows those that the reader has, or replaces them if Reset is true.
	Snapshots []json.RawMessage `json:"snapshots"`
	Reset     bool              `json:"reset"`
	// Step is the next to be played, and Waiting lists the seats that have yet to answer in it.
	Step    int   `json:"step"`
	Waiting []int `json:"waiting"`
	// House names the house bot that is playing for the person, if one is, and HouseFailure why it gave up.
	House        string `json:"house,omitempty"`
	HouseFailure string `json:"houseFailure,omitempty"`
	CanUndo      bool   `json:"canUndo"`
	// WantUndo lists the seats of those who have asked to undo.
	WantUndo []int `json:"wantUndo"`
	// Forfeits is by seat.
	Forfeits []match.Status `json:"forfeits"`
	// Result is set once the match has ended, or else Failure says why it will not.
	Result  *replay.Header `json:"result,omitempty"`
	Failure string         `json:"failure,omitempty"`
}

// Status waits until there is something that the reader lacks, or the context ends.
func (p *Person) Status(ctx context.Context, has Cursor) Status {
	t := p.Table
	t.mu.Lock()
	defer t.mu.Unlock()
	if has.Snapshots > 0 && has.Version == t.version {
		t.wait(ctx)
	}
	s := Status{
		Cursor: Cursor{Version: t.version, Undos: t.undos, Snapshots: p.dropped + len(p.snapshots)},
		Step:   len(t.history), Waiting: []int{}, WantUndo: []int{}, House: p.house, HouseFailure: p.houseFailure,
		CanUndo: !t.ended && len(p.decisions) > 0, Forfeits: slices.Clone(t.forfeits), Failure: t.failure,
	}
	from := has.Snapshots - p.dropped
	if s.Reset = has.Undos != t.undos || from <= 0 || from > len(p.snapshots); s.Reset {
		from = 0
	}
	s.Snapshots = slices.Clone(p.snapshots[from:])
	for _, seat := range t.replica.ToAct() {
		answered := slices.ContainsFunc(t.People, func(q *Person) bool { return q.Seat == seat && q.answered() })
		if !t.ended && !answered && t.forfeits[seat] == "" {
			s.Waiting = append(s.Waiting, seat)
		}
	}
	for _, q := range t.People {
		if q.wantsUndo {
			s.WantUndo = append(s.WantUndo, q.Seat)
		}
	}
	if t.result != nil {
		s.Result = replay.NewHeader(t.result)
	}
	return s
}

// wait gives up the lock until the next change, or the end of the context.
func (t *Table) wait(ctx context.Context) {
	changed := t.changed
	t.mu.Unlock()
	defer t.mu.Lock()
	select {
	case <-changed:
	case <-ctx.Done():
	}
}
