package engine

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"

	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/text/program"
	"github.com/bout-arena/bout/internal/text/suggest"
)

// Rules are a game's constants for a match. Once they are no longer changed, many matches may share them.
type Rules struct {
	Game *Game
	// Preset is what they started from.
	Preset string
	typed  RuleSet
}

// Rules returns a fresh copy of a preset, named in any letter case. "" and "default" stand for the
// standard one.
func (g *Game) Rules(preset string) (*Rules, error) {
	if preset == "" || strings.EqualFold(preset, "default") {
		preset = StandardPreset
	}
	if !slices.Contains(g.Presets, preset) {
		i := slices.IndexFunc(g.Presets, func(name string) bool { return strings.EqualFold(name, preset) })
		if i < 0 {
			return nil, suggest.Unknown("preset", preset, g.Presets)
		}
		preset = g.Presets[i]
	}
	return &Rules{Game: g, Preset: preset, typed: g.NewRules(preset)}, nil
}

// RestoreRules reads what Rules.JSON wrote. A rule that is newer than the data takes the preset's value.
func (g *Game) RestoreRules(preset string, data []byte) (*Rules, error) {
	base := preset
	if !slices.Contains(g.Presets, preset) {
		base = StandardPreset
	}
	r := &Rules{Game: g, Preset: preset, typed: g.NewRules(base)}
	return r, r.decode(data, codec.Options{Closed: true})
}

// Merge sets the rules that a user's JSON object names. It refuses one that is given twice, or as null.
// Its error wraps codec's.
func (r *Rules) Merge(data []byte) error {
	return r.decode(data, codec.Options{Closed: true, Strict: true})
}

func (r *Rules) decode(data []byte, options codec.Options) error {
	err := r.typed.Decode(data, options)
	if bad, ok := errors.AsType[*codec.Error](err); ok {
		switch {
		case bad.Path == "":
			return fmt.Errorf("rules: %w", err)
		case bad.UnknownKey:
			return fmt.Errorf("rule %w (to list them: %s %s --json)", err, program.Command("rules"), r.Game.Arg())
		}
		return fmt.Errorf("rule %w", err)
	}
	return err
}

// TakesMap reports whether SetMap can work.
func (r *Rules) TakesMap() bool { return r.typed.SetMap() != nil }

// SetMap puts the text of a map file into the rules of a game that takes one.
func (r *Rules) SetMap(text string) (err error) {
	defer Recover(&err)
	return r.typed.SetMap()(text)
}

// JSON returns every rule, secret ones included.
func (r *Rules) JSON() ([]byte, error) { return codec.Append(nil, r.typed.Value()) }

// PublicJSON returns the rules as bots are shown them.
func (r *Rules) PublicJSON() ([]byte, error) { return codec.Append(nil, r.typed.Public()) }

// NewState returns the opening position of the match with this seed. The caller should Close it.
func (r *Rules) NewState(seats int, seed int64) (state State, err error) {
	defer Recover(&err)
	if err := r.Game.CheckSeats(seats); err != nil {
		return nil, err
	}
	if state, err = r.typed.NewState(seats, generator(seed)); err != nil {
		return nil, fmt.Errorf("these rules cannot be played: %w", err)
	}
	return state, nil
}

// CheckPlayable refuses rules by which so many seats cannot play.
func (r *Rules) CheckPlayable(seats int) error { return r.CheckPlayableWith(seats, 0) }

// CheckPlayableWith is CheckPlayable for the match with this seed.
func (r *Rules) CheckPlayableWith(seats int, seed int64) error {
	state, err := r.NewState(seats, seed)
	if err == nil {
		state.Close()
	}
	return err
}

// Seats returns places to decode actions in, with no position behind them. It runs none of a folder's code.
func (r *Rules) Seats(n int) []Seat {
	state, seats := r.typed.WithoutPosition(n), make([]Seat, n)
	for i := range seats {
		seats[i] = state.Seat(i)
	}
	return seats
}

// Record is a finished match with its actions in JSON.
type Record struct {
	Seed    int64
	Players []string
	// Actions holds, for each step, an action for each seat. An empty one passes.
	Actions  [][][]byte
	Result   game.Result
	Forfeits []string
}

// ExportLegacy writes a match in the original contest's log format.
func (r *Rules) ExportLegacy(w io.Writer, record Record) (err error) {
	defer Recover(&err)
	if r.Game.Legacy == nil || !r.Game.Legacy.CanExport {
		return fmt.Errorf("%s has no original log format; export it as jsonl instead", r.Game.Name)
	}
	return r.typed.Export(w, generator(record.Seed), record)
}

type rules[R, V, A any] struct {
	*parts[R, V, A]
	value R
}

func (r *rules[R, V, A]) Decode(data []byte, options codec.Options) error {
	return codec.Decode(data, &r.value, options)
}

func (r *rules[R, V, A]) DecodePublic(data []byte) error { return jsonv1.Unmarshal(data, &r.value) }

func (r *rules[R, V, A]) Value() any        { return &r.value }
func (r *rules[R, V, A]) Public() any       { return new(r.publicValue()) }
func (r *rules[R, V, A]) Clock() game.Clock { return r.def.Clock(r.value) }

func (r *rules[R, V, A]) publicValue() R {
	if r.def.Public == nil {
		return r.value
	}
	return r.def.Public(r.value)
}

func (r *rules[R, V, A]) ContestClock() func() game.Clock {
	if r.def.ContestClock == nil {
		return nil
	}
	return func() game.Clock { return r.def.ContestClock(&r.value) }
}

func (r *rules[R, V, A]) SetMap() func(string) error {
	if r.def.Map == nil {
		return nil
	}
	return func(text string) error { return r.def.Map(&r.value, text) }
}

func (r *rules[R, V, A]) Export(w io.Writer, rng rand.PCG, record Record) error {
	opening, err := r.def.New(r.value, len(record.Players), rng)
	if err != nil {
		return err
	}
	steps := make([][]A, len(record.Actions))
	for step, actions := range record.Actions {
		steps[step] = make([]A, len(actions))
		for seat, data := range actions {
			r.decode(data, &steps[step][seat], func(string, int, string) {})
		}
	}
	return r.legacy.Export(w, game.Record[R, V, A]{
		Rules: r.value, Players: record.Players, State: opening, Actions: steps, Result: record.Result, Forfeits: record.Forfeits,
	})
}
