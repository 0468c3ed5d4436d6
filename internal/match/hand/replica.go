package hand

import (
	"fmt"
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/match"
)

// replica is a state that repeats the actions which the match has played. Engines are pure, so it
// stays the same as the match's.
type replica struct {
	engine.State
	steps int
	// acted lists the seats that acted in the last step.
	acted []int
}

func newReplica(c *Config) (*replica, error) {
	state, err := c.Rules.NewState(len(c.Names), c.Seed)
	return &replica{State: state}, err
}

func (r *replica) toAct(seat int) bool { return slices.Contains(r.ToAct(), seat) }

func (r *replica) step(actions [][]byte) ([]game.Event, error) {
	r.acted = append(r.acted[:0], r.ToAct()...)
	for _, n := range r.acted {
		r.Seat(n).Clear()
		r.Seat(n).Decode(actions[n])
	}
	r.steps++
	return r.Step(true)
}

func (r *replica) view(seat int) ([]byte, error) {
	r.Seat(seat).Observe()
	return codec.Append(nil, r.Seat(seat).View())
}

// adviser is a house bot that follows a seat. It is shown each of the seat's views once, in order, so
// that it remembers all that it would if it had played.
type adviser struct {
	replica *replica
	actor   engine.Actor
	// undos is the table's count when the adviser was made.
	undos int
	// asked is the last step that it has answered, and action its answer.
	asked  int
	action []byte
}

func newAdviser(c *Config, seat int, name string, undos int) (*adviser, error) {
	r, err := newReplica(c)
	if err != nil {
		return nil, err
	}
	actor, err := r.Seat(seat).House(name, engine.Setup{Players: c.Names, Seed: engine.BotSeed(c.Seed, seat), Clock: c.Clock})
	return &adviser{replica: r, actor: actor, undos: undos, asked: match.BeforeFirstStep}, err
}

// advise returns the action that the bot would play after these steps.
func (a *adviser) advise(seat int, history [][][]byte) (action []byte, err error) {
	r, s := a.replica, a.replica.Seat(seat)
	for r.steps <= len(history) {
		if a.asked < r.steps && r.toAct(seat) {
			s.Clear()
			s.Observe()
			if err := a.actor.Act(&game.Turn{Step: r.steps, Time: match.NoClock.Step}); err != nil {
				return nil, err
			}
			if a.action, err = codec.Append(nil, s.Action()); err != nil {
				return nil, fmt.Errorf("encode its action: %w", err)
			}
			a.asked = r.steps
		}
		if r.steps == len(history) {
			return a.action, nil
		}
		if _, err := r.step(history[r.steps]); err != nil {
			return nil, err
		}
	}
	return nil, ErrStale
}
