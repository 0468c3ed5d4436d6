package engine

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math/rand/v2"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine/codec"
)

// State is a match in progress, with a slot for each seat's next action. Its methods run the game's
// code, so their caller defers Recover.
type State interface {
	// ToAct lists the seats that decide now. It is empty once the match is over.
	ToAct() []int
	Seat(n int) Seat
	// Step plays the actions that the seats hold, and returns the events if they are wanted. The
	// actions and their rejections stay with the seats until those are cleared.
	Step(wantEvents bool) []game.Event
	Result() game.Result
	// Position returns the whole position, to be encoded at once.
	Position() any
	Load(position []byte) error
	// LoadView replaces the position with the one that a seat's view implies.
	LoadView(view []byte) error
}

// Checksum identifies a position, private fields aside.
func Checksum(s State) (string, error) {
	position, err := codec.AppendPublic(make([]byte, 0, 4<<10), s.Position())
	if err != nil {
		return "", fmt.Errorf("encode the position: %w", err)
	}
	sum := sha256.Sum256(position)
	return hex.EncodeToString(sum[:16]), nil
}

type state[R, V, A any] struct {
	game.State[V, A]
	rules   *rules[R, V, A]
	rng     rand.PCG
	seats   []seat[R, V, A]
	actions []A
	log     game.Log
}

func (r *rules[R, V, A]) newState(seats int, rng rand.PCG) (State, error) {
	opening, err := r.def.New(r.value, seats, rng)
	if err != nil {
		return nil, err
	}
	s := &state[R, V, A]{State: opening, rules: r, rng: rng, seats: make([]seat[R, V, A], seats), actions: make([]A, seats)}
	for n := range s.seats {
		s.seats[n] = seat[R, V, A]{state: s, number: n, action: &s.actions[n]}
		s.seats[n].reject = s.seats[n].Reject
	}
	return s, nil
}

func (s *state[R, V, A]) Seat(n int) Seat { return &s.seats[n] }

func (s *state[R, V, A]) Step(wantEvents bool) []game.Event {
	s.log.Reset()
	s.log.Watched = wantEvents
	s.State.Step(s.actions, &s.log)
	for _, r := range s.log.Rejections {
		s.seats[r.Seat].rejections = append(s.seats[r.Seat].rejections, r)
	}
	return s.log.Events
}

func (s *state[R, V, A]) LoadView(data []byte) error {
	def := &s.rules.def
	if def.FromView == nil {
		return fmt.Errorf(`a view of %s does not imply a position; load one with "state" instead`, def.Name)
	}
	var view V
	if err := codec.Decode(data, &view, codec.Options{}); err != nil {
		return err
	}
	// Each load gets fresh draws, or every look-ahead would see the same luck.
	implied, err := def.FromView(s.rules.value, &view, *rand.NewPCG(s.rng.Uint64(), s.rng.Uint64()))
	if err == nil {
		s.State = implied
	}
	return err
}
