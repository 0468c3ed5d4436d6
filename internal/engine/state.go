package engine

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine/codec"
)

// State is a match in progress, with a slot for each seat's next action. Its methods run the game's
// code, so the caller of any but Step defers Recover.
type State interface {
	// ToAct lists the seats that decide now. It is empty once the match is over.
	ToAct() []int
	Seat(n int) Seat
	// Step plays the actions that the seats hold, and returns the events if they are wanted. The
	// actions and their rejections stay with the seats until those are cleared. An error is the
	// game's failure, never a bot's, and the state is of no further use.
	Step(wantEvents bool) ([]game.Event, error)
	Result() game.Result
	// Explain says why a match that is over has its result, or is empty if the game cannot.
	Explain() string
	// Position returns the whole position, to be encoded at once.
	Position() any
	Load(position []byte) error
	// LoadView replaces the position with the one that a seat's view implies.
	LoadView(view []byte) error
	// Clone returns an independent copy, random generator included, with empty seats.
	Clone() (State, error)
	// CopyFrom makes this a copy of a state that has the same rules and number of seats, reusing its
	// memory. Its seats are cleared, and the bots that are bound to them stay so.
	CopyFrom(src State) error
	// Close frees what a folder's referee holds for the state, with its house bots and encoders. Until then
	// the next match may need another process. One that is forgotten is closed when it is collected.
	Close()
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

func (r *rules[R, V, A]) NewState(seats int, rng rand.PCG) (State, error) {
	opening, err := r.def.New(r.value, seats, rng)
	if err != nil {
		return nil, err
	}
	return r.wrap(opening, seats, rng), nil
}

func (r *rules[R, V, A]) wrap(position game.State[V, A], seats int, rng rand.PCG) *state[R, V, A] {
	s := &state[R, V, A]{State: position, rules: r, rng: rng, seats: make([]seat[R, V, A], seats), actions: make([]A, seats)}
	for n := range s.seats {
		s.seats[n] = seat[R, V, A]{state: s, number: n, action: &s.actions[n]}
		s.seats[n].reject = s.seats[n].Reject
	}
	return s
}

func (s *state[R, V, A]) Seat(n int) Seat { return &s.seats[n] }
func (*state[R, V, A]) Close()            {}

func (s *state[R, V, A]) Step(wantEvents bool) (_ []game.Event, err error) {
	defer Recover(&err)
	s.log.Reset()
	s.log.Watched = wantEvents
	s.State.Step(s.actions, &s.log)
	for _, r := range s.log.Rejections {
		s.seats[r.Seat].rejections = append(s.seats[r.Seat].rejections, r)
	}
	for i := range s.log.Events {
		s.log.Events[i].Data = codec.Addressable(s.log.Events[i].Data)
	}
	return s.log.Events, nil
}

func (s *state[R, V, A]) Explain() string {
	if explainer, ok := s.State.(game.Explainer); ok {
		return explainer.Explain()
	}
	return ""
}

func (s *state[R, V, A]) Position() any { return codec.Addressable(s.State.Position()) }

// Load holds the loaded position to its struct tags, however the game has read it.
func (s *state[R, V, A]) Load(position []byte) error {
	before, err := codec.Append(nil, s.Position())
	if err != nil {
		return fmt.Errorf("encode the position: %w", err)
	}
	if err := s.State.Load(position); err != nil {
		return err
	}
	if err := codec.Check(s.Position()); err != nil {
		return errors.Join(err, s.State.Load(before))
	}
	return nil
}

func (s *state[R, V, A]) Clone() (State, error) {
	clone := s.rules.wrap(nil, len(s.seats), s.rng)
	if err := clone.CopyFrom(s); err != nil {
		return nil, err
	}
	return clone, nil
}

func (s *state[R, V, A]) CopyFrom(src State) error {
	def := &s.rules.def
	from, sameGame := src.(*state[R, V, A])
	switch {
	case def.Copy == nil:
		return fmt.Errorf("a state of %s cannot be copied, since the game's definition has no Copy", def.Name)
	case !sameGame || from.rules != s.rules || len(from.seats) != len(s.seats):
		return errors.New("a state can be copied only from one with the same rules and number of seats")
	case from != s:
		s.State, s.rng = def.Copy(s.State, from.State), from.rng
	}
	for n := range s.seats {
		s.seats[n].Clear()
	}
	return nil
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

// Reseed replaces the generator of a state whose game is a [game.Reseeder].
func Reseed(s State, rng rand.PCG) { s.(game.Reseeder).Reseed(rng) }

func (s *state[R, V, A]) Reseed(rng rand.PCG) {
	if position, ok := s.State.(game.Reseeder); ok {
		position.Reseed(rng)
	}
}
