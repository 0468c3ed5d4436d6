package sim

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/match"
)

// Limits on one line's playouts. The tags of Playouts repeat the first two.
const (
	maxPlayouts     = 100_000
	maxPlayoutSteps = 100_000
	maxPlayoutBytes = 64 << 20
)

// Playouts asks for the match to be played on from its position, many times, by house bots.
type Playouts struct {
	// Count is for each of First. It defaults to 1.
	Count int `json:"count" bout:"range=1..100000"`
	// Steps defaults to the limit.
	Steps int `json:"steps" bout:"range=1..100000"`
	// Bots holds, by seat, a house bot or null, which passes. The default is house:random for all.
	Bots []*string `json:"bots"`
	// Seed defaults to the match's.
	Seed *int64 `json:"seed"`
	// First holds candidates for the first step. Each has, by seat, an action or null, which leaves it to the bot.
	First [][]json.RawMessage `json:"first"`
	Want  []PlayoutKey        `json:"want"`
}

// PlayoutKey names a part of a playout's last position that may be wanted as well.
type PlayoutKey Key

// Choices makes the decoder refuse any other key.
func (PlayoutKey) Choices() []string { return texts([]Key{keyState, keyViews}) }

// outcome is where one playout ended.
type outcome struct {
	Scores []float64 `json:"scores"`
	Ranks  []int     `json:"ranks"`
	Steps  int       `json:"steps"`
	Over   bool      `json:"over"`
	First  int       `json:"first"`
	// Errors is nil unless some of the candidate was ignored.
	Errors [][]string `json:"errors,omitempty"`
	State  any        `json:"state,omitempty"`
	Views  []any      `json:"views,omitempty"`
}

// playout plays one after another. It needs no match loop, since house bots have no clock and cannot forfeit.
type playout struct {
	from, state engine.State
	setup       engine.Setup
	// house names each seat's bot, or is "".
	house    []string
	actors   []engine.Actor
	maxSteps int
	turn     game.Turn
}

// playOut appends the JSON list of outcomes to list.
func (s *Simulator) playOut(ctx context.Context, ask *Playouts, list []byte) ([]byte, error) {
	p, err := s.newPlayout(ask)
	if err != nil {
		return nil, err
	}
	seed := *cmp.Or(ask.Seed, &s.now.seed)
	if err := engine.CheckSeed(seed); err != nil {
		return nil, err
	}
	candidates := ask.First
	if len(candidates) == 0 {
		candidates = [][]json.RawMessage{nil}
	}
	var out outcome
	list = append(list, '[')
	for i, first := range candidates {
		out.First = i
		// Every candidate meets the same luck, so that what differs between them is their own doing.
		luck := rand.NewPCG(uint64(seed), 0)
		for range cmp.Or(ask.Count, 1) {
			if err := cmp.Or(ctx.Err(), p.play(luck, first, &out)); err != nil {
				return nil, err
			}
			if list, err = p.appendOutcome(list, &out, ask.Want); err != nil {
				return nil, err
			}
		}
	}
	return append(list, ']'), nil
}

func (s *Simulator) newPlayout(ask *Playouts) (p *playout, err error) {
	if total := len(ask.First) * cmp.Or(ask.Count, 1); total > maxPlayouts {
		return nil, fmt.Errorf("count times the candidates in first is %d, and a line may have %d playouts", total, maxPlayouts)
	}
	for i, first := range ask.First {
		if err := s.checkBySeat(fmt.Sprintf("first[%d]", i), len(first)); err != nil {
			return nil, err
		}
	}
	p = &playout{from: s.match.State(), setup: engine.Setup{Players: s.names, Clock: s.rules.Clock()}, maxSteps: cmp.Or(ask.Steps, maxPlayoutSteps)}
	if p.house, err = s.houseBots(ask.Bots); err != nil {
		return nil, err
	}
	if s.scratch == nil {
		s.scratch, err = p.from.Clone()
	}
	p.state, p.actors = s.scratch, make([]engine.Actor, len(s.names))
	p.turn.Time = p.setup.Clock.Step + p.setup.Clock.Bank
	return p, err
}

func (s *Simulator) houseBots(args []*string) ([]string, error) {
	if args == nil {
		args = slices.Repeat([]*string{new("house:random")}, len(s.names))
	}
	if err := s.checkBySeat("bots", len(args)); err != nil {
		return nil, err
	}
	names := make([]string, len(args))
	for seat, arg := range args {
		if arg == nil {
			continue
		}
		name, isHouse := strings.CutPrefix(*arg, "house:")
		if !isHouse {
			return nil, fmt.Errorf(`bots[%d] must be a house bot, such as "house:random", or null to pass, not %.60q`, seat, *arg)
		}
		if err := s.rules.Game.CheckHouse(name); err != nil {
			return nil, fmt.Errorf("bots[%d]: %w", seat, err)
		}
		names[seat] = name
	}
	return names, nil
}

// play plays once, with new bots.
func (p *playout) play(luck *rand.PCG, first []json.RawMessage, out *outcome) (err error) {
	if err := p.state.CopyFrom(p.from); err != nil {
		return err
	}
	engine.Reseed(p.state, *rand.NewPCG(luck.Uint64(), luck.Uint64()))
	for n, name := range p.house {
		if p.setup.Seed = int64(luck.Uint64() >> 33); name != "" {
			if p.actors[n], err = p.state.Seat(n).House(name, p.setup); err != nil {
				return err
			}
		}
	}
	toAct := p.state.ToAct()
	out.Errors = nil
	for p.turn.Step = 0; p.turn.Step < p.maxSteps && len(toAct) > 0; p.turn.Step++ {
		if err := p.step(toAct, first); err != nil {
			return err
		}
		if first != nil {
			out.Errors = p.ignored(first)
		}
		toAct, first = p.state.ToAct(), nil
	}
	result := p.state.Result()
	out.Scores, out.Ranks, out.Steps, out.Over = result.Scores, result.Ranks, p.turn.Step, len(toAct) == 0
	return nil
}

func (p *playout) step(toAct []int, given []json.RawMessage) error {
	for _, n := range toAct {
		seat := p.state.Seat(n)
		switch seat.Clear(); {
		case given != nil && string(given[n]) != "null":
			seat.Decode(given[n])
		case p.actors[n] != nil:
			seat.Observe()
			if err := p.actors[n].Act(&p.turn); err != nil {
				return fmt.Errorf("house:%s: %w", p.house[n], err)
			}
		}
	}
	_, err := p.state.Step(false)
	return err
}

// ignored says by seat why orders of a candidate that has just been played were ignored, or is nil.
func (p *playout) ignored(candidate []json.RawMessage) (all [][]string) {
	for n, action := range candidate {
		var why []string
		switch {
		case string(action) == "null":
		case slices.Contains(p.from.ToAct(), n):
			why = match.AppendErrors(nil, p.state.Seat(n).Rejections())
		default:
			why = []string{outOfTurn}
		}
		if why != nil {
			if all == nil {
				all = slices.Repeat([][]string{{}}, len(candidate))
			}
			all[n] = why
		}
	}
	return all
}

func (p *playout) appendOutcome(list []byte, out *outcome, want []PlayoutKey) (_ []byte, err error) {
	if slices.Contains(want, PlayoutKey(keyViews)) {
		out.Views = views(p.state, len(p.house))
	}
	if slices.Contains(want, PlayoutKey(keyState)) {
		out.State = p.state.Position()
	}
	if len(list) > len("[") {
		list = append(list, ',')
	}
	if list, err = codec.Append(list, out); err == nil && len(list) > maxPlayoutBytes {
		err = fmt.Errorf("the answer would pass %d MiB; ask for fewer, or want less of each", maxPlayoutBytes>>20)
	}
	return list, err
}
