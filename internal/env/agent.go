package env

import (
	"context"
	"fmt"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
)

// agent is the match.Player of one of the caller's seats: it plays what is in its row of the arrays.
type agent struct {
	env *Env
	row int
	// These are the row.
	observation    []float32
	mask           []bool
	action, advice []int64

	seat    match.Seat
	encoder engine.Encoder
	// expert is nil if there is none. Its actions are never played.
	expert  engine.Actor
	turn    game.Turn
	choices []int
	// margin is what the rewards of this episode add up to.
	margin float64
}

func newAgent(e *Env, row int) *agent {
	l, heads := e.Layout, len(e.Layout.Choices)
	return &agent{
		env: e, row: row, choices: make([]int, heads),
		observation: rowOf(e.Observations, row, l.ObservationSize), mask: rowOf(e.Masks, row, l.MaskSize),
		action: rowOf(e.Actions, row, heads), advice: rowOf(e.Expert, row, heads),
	}
}

func rowOf[T any](array []T, row, width int) []T { return array[row*width:][:width:width] }

func (*agent) Inline() bool                 { return true }
func (*agent) ObservesItself()              {}
func (*agent) End(*match.Turn, game.Result) {}
func (*agent) Close()                       {}

func (a *agent) Start(_ context.Context, seat match.Seat, _ *match.Turn) (err error) {
	a.seat, a.encoder, a.margin = seat, engine.NewEncoder(seat.Seat, seat.Setup), 0
	clear(a.observation)
	if name := a.env.config.Expert; name != "" {
		a.expert, err = seat.House(name, seat.Setup)
	}
	return err
}

func (a *agent) Act(*match.Turn) error {
	for head, choice := range a.action {
		a.choices[head] = int(choice)
	}
	a.env.Layout.Allow(a.choices, a.mask)
	a.encoder.Act(a.choices)
	return nil
}

func (a *agent) observe() {
	a.seat.Observe()
	a.env.Layout.Observe(a.encoder, a.observation, a.mask)
}

// ask fills the row for a step in which the seat acts.
func (a *agent) ask(step int) error {
	a.env.ToAct[a.row] = true
	if a.observe(); a.expert == nil {
		return nil
	}
	a.seat.Clear()
	a.turn = game.Turn{Step: step, Time: a.seat.Clock.Step + a.seat.Clock.Bank}
	if err := a.expert.Act(&a.turn); err != nil {
		return fmt.Errorf("the expert: %w", err)
	}
	// A house bot may have changed its view.
	a.seat.Observe()
	clear(a.choices)
	a.encoder.Imitate(a.choices)
	a.env.Layout.Allow(a.choices, a.mask)
	for head, choice := range a.choices {
		a.advice[head] = int64(choice)
	}
	return nil
}

// wait fills the row for a step in which the seat does not act.
func (a *agent) wait() {
	a.env.ToAct[a.row] = false
	a.env.Layout.Forbid(a.mask)
	clear(a.advice)
}

// outcome is 1 for a win, -1 for a loss, and in between by the share of rivals beaten.
func outcome(ranks []int, seat int) float64 {
	net := 0
	for _, rank := range ranks {
		net += min(max(rank-ranks[seat], -1), 1)
	}
	return float64(net) / float64(max(len(ranks)-1, 1))
}

// margin is the seat's score less the best of its rivals', if it has any.
func margin(scores []float64, seat int) float64 {
	best, found := 0.0, false
	for other, score := range scores {
		if other != seat && (!found || score > best) {
			best, found = score, true
		}
	}
	return scores[seat] - best
}
