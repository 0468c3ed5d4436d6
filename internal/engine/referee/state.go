package referee

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
)

// maxSteps fails a match that would never end.
const maxSteps = 1_000_000

// state is a position that a referee holds. A step's reply has all that the next step needs, so that a
// match costs one round trip a step.
type state struct {
	rules *rules
	// handle is nil in a state without a position.
	handle *handle
	// dependents are its house bots and encoders.
	dependents []*handle
	seats      []seat
	rng        rand.PCG
	status
	actions []byte
}

// status is what is known of a position. What it points to is never changed, so copies share it.
type status struct {
	toAct  []int
	views  []json.RawMessage
	result game.Result
	why    string
	// position is nil until it is needed.
	position json.RawMessage
	steps    int
}

func (r *rules) WithoutPosition(seats int) engine.State { return r.wrap(seats, rand.PCG{}) }

func (r *rules) wrap(seats int, rng rand.PCG) *state {
	s := &state{rules: r, rng: rng, seats: make([]seat, seats)}
	for n := range s.seats {
		s.seats[n] = seat{state: s, number: n}
	}
	return s
}

func (r *rules) NewState(seats int, rng rand.PCG) (engine.State, error) {
	s := r.wrap(seats, rng)
	s.moveTo(nil)
	opened := false
	defer func() {
		if !opened {
			s.Close()
		}
	}()
	if err := s.replace(&request{Type: "new", Rules: r.all, Seats: seats, Seed: seedFrom(&s.rng)}); err != nil {
		return nil, err
	}
	opened = true
	return s, nil
}

func seedFrom(rng *rand.PCG) *int64 { return new(int64(rng.Uint64() & engine.MaxSeed)) }

// moveTo gives the state a new handle, in the same process as near unless that is nil.
func (s *state) moveTo(near *handle) {
	if s.handle != nil {
		s.handle.close()
	}
	s.handle = s.rules.open(near)
	runtime.AddCleanup(s, (*handle).close, s.handle)
}

// addDependent opens a handle that is closed with the state, or once its owner is garbage.
func addDependent[T any](s *state, owner *T) *handle {
	h := s.rules.open(s.handle)
	runtime.AddCleanup(owner, (*handle).close, h)
	if len(s.dependents) == cap(s.dependents) {
		s.dependents = slices.DeleteFunc(s.dependents, (*handle).isClosed)
		s.dependents = slices.Grow(s.dependents, len(s.dependents))
	}
	s.dependents = append(s.dependents, h)
	return h
}

func (s *state) Close() {
	for _, h := range s.dependents {
		h.close()
	}
	if s.handle != nil {
		s.handle.close()
	}
}

// ask is for the methods that can fail only by panicking.
func (s *state) ask(r *request) *reply {
	defer runtime.KeepAlive(s)
	return s.handle.must(r)
}

// replace sends a request that the referee answers with a new position, or refuses.
func (s *state) replace(r *request) error {
	r.refusable = true
	answer := s.ask(r)
	if answer.Refused != nil {
		return errors.New(clipTraceback(*answer.Refused))
	}
	s.steps = 0
	if err := s.take(answer); err != nil {
		engine.Fail(err)
	}
	return nil
}

// take checks the status in a reply, and makes it the state's.
func (s *state) take(answer *reply) error {
	if err := s.check(answer); err != nil {
		return s.rules.misfit(answer, err)
	}
	result := game.Result{Scores: answer.Scores, Ranks: answer.Ranks, Achievements: answer.Achievements}
	if result.Ranks == nil {
		result.Ranks = game.Ranks(len(s.seats), func(a, b int) bool { return result.Scores[a] > result.Scores[b] })
	}
	s.status = status{toAct: answer.ToAct, views: answer.Views, result: result, why: answer.Why, position: answer.Position, steps: s.steps}
	return nil
}

func (s *state) ToAct() []int           { return s.toAct }
func (s *state) Seat(n int) engine.Seat { return &s.seats[n] }
func (s *state) Result() game.Result    { return s.result }
func (s *state) Explain() string        { return s.why }

func (s *state) Step(wantEvents bool) ([]game.Event, error) {
	defer runtime.KeepAlive(s)
	if s.steps++; s.steps > maxSteps {
		return nil, s.rules.bug("step", fmt.Sprintf("has not ended the match after %d steps, as an empty toAct does", maxSteps), "")
	}
	s.actions = append(s.actions[:0], '[')
	for n := range s.seats {
		if slices.Contains(s.toAct, n) {
			s.actions = append(s.actions, s.seats[n].action.forReferee()...)
		} else {
			s.actions = append(s.actions, null...)
		}
		s.actions = append(s.actions, ',')
	}
	s.actions[len(s.actions)-1] = ']'
	answer, err := s.handle.call(&request{Type: "step", Actions: s.actions, Watch: &wantEvents})
	if err == nil {
		err = s.take(answer)
	}
	if err != nil {
		return nil, err
	}
	for _, r := range answer.Rejections {
		s.seats[r.Seat].Reject(r.Field, valueOr(r.Index, game.Whole), r.Reason)
	}
	var events []game.Event
	for i := 0; wantEvents && i < len(answer.Events); i++ {
		events = append(events, answer.Events[i].convert())
	}
	return events, nil
}

func (s *state) Position() any {
	if s.position == nil {
		answer := s.ask(&request{Type: "position"})
		if err := checkPosition(answer.Position); err != nil {
			engine.Fail(s.rules.misfit(answer, err))
		}
		s.position = answer.Position
	}
	return new(s.position)
}

func (s *state) Load(position []byte) error {
	var valid json.RawMessage
	if err := codec.Decode(position, &valid, codec.Options{}); err != nil {
		return err
	}
	if err := checkPosition(valid); err != nil {
		return err
	}
	return s.replace(&request{Type: "load", Position: valid})
}

func (s *state) LoadView(data []byte) error {
	if !s.rules.game.ViewImpliesPosition {
		return fmt.Errorf(`a view of %s does not imply a position; load one with "state" instead`, s.rules.game.Name)
	}
	view, err := s.rules.readView(data)
	if err != nil {
		return err
	}
	// Each load gets fresh draws, or every look-ahead would see the same luck.
	return s.replace(&request{Type: "fromView", View: view, Seed: seedFrom(&s.rng)})
}

func (s *state) Clone() (engine.State, error) {
	clone := s.rules.wrap(len(s.seats), s.rng)
	if err := clone.CopyFrom(s); err != nil {
		clone.Close()
		return nil, err
	}
	return clone, nil
}

func (s *state) CopyFrom(src engine.State) error {
	from, sameGame := src.(*state)
	switch {
	case !s.rules.game.CanCopy:
		return fmt.Errorf(`a state of %s cannot be copied, since the features in its game.toml lack "copy"`, s.rules.game.Name)
	case !sameGame || from.rules != s.rules || len(from.seats) != len(s.seats):
		return errors.New("a state can be copied only from one with the same rules and number of seats")
	case from != s:
		defer runtime.KeepAlive(from)
		if s.handle == nil || s.handle.process != from.handle.process {
			s.moveTo(from.handle)
		}
		if _, err := s.handle.call(&request{Type: "copy", From: from.handle.id}); err != nil {
			return err
		}
		s.status, s.rng = from.status, from.rng
	}
	for n := range s.seats {
		s.seats[n].Clear()
	}
	return nil
}

func (s *state) Reseed(rng rand.PCG) {
	if s.rules.game.CanCopy {
		s.ask(&request{Type: "reseed", Seed: seedFrom(&rng)})
	}
}
