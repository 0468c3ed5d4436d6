package engine

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine/codec"
)

// Seat holds one player's view and action. Observe touches the shared state; the other methods
// touch only the seat, so that seats can be served at the same time.
type Seat interface {
	// Observe takes the seat's view of the position.
	Observe()
	// View returns what Observe took, to be encoded.
	View() any
	// Clear makes the action a pass and forgets its rejections.
	Clear()
	// Decode reads the action from valid JSON. Nothing, like null, passes.
	Decode(data []byte)
	// Action returns the action, to be encoded, or nil for a pass.
	Action() any
	// HashAction folds the action, private fields aside, into a hash.
	HashAction(hash uint64) uint64
	// PublicSize returns the size of the valid JSON that was last decoded, less its private values.
	PublicSize(action []byte) int
	Reject(field string, index int, reason string)
	// Rejections lists what has been ignored of the action, in reading it and in playing it.
	Rejections() []game.Rejection

	// House makes the house bot that will play this seat.
	House(name string, setup Setup) (Actor, error)
	// Encoder makes the encoder of the seat, in a game that has one.
	Encoder(setup Setup) Encoder
	// Legacy does the handshake with the legacy bot that will play this seat.
	Legacy(conn game.Conn, setup Setup) (LegacyActor, error)
}

// Setup is a game.Setup without the parts that a Seat knows.
type Setup struct {
	Players []string
	Seed    int64
	Clock   game.Clock
	Params  game.Params
}

// Actor is a typed bot, bound to its seat's view and action.
type Actor interface {
	Act(turn *game.Turn) error
}

// LegacyActor is an Actor that is told the end.
type LegacyActor interface {
	Actor
	End(result game.Result) error
}

type seat[R, V, A any] struct {
	state      *state[R, V, A]
	number     int
	view       V
	action     *A
	rejections []game.Rejection
	// reject is the method value, made once.
	reject func(field string, index int, reason string)
}

func (s *seat[R, V, A]) Observe()                     { s.state.View(s.number, &s.view) }
func (s *seat[R, V, A]) View() any                    { return &s.view }
func (s *seat[R, V, A]) Decode(data []byte)           { s.state.rules.decode(data, s.action, s.reject) }
func (s *seat[R, V, A]) Rejections() []game.Rejection { return s.rejections }

func (s *seat[R, V, A]) Clear() {
	var pass A
	*s.action = pass
	s.rejections = s.rejections[:0]
}

func (s *seat[R, V, A]) Action() any {
	if isPass(s.action) {
		return nil
	}
	return s.action
}

func (s *seat[R, V, A]) HashAction(hash uint64) uint64 {
	return codec.MixValue(hash, s.action)
}

func (s *seat[R, V, A]) PublicSize(action []byte) int {
	return codec.PublicSize(action, reflect.TypeFor[A]())
}

// dropUntypedPrivate follows a bot that fills the action in directly. A replay is redacted by decoding
// its actions, which cannot tell what type a value in an interface had.
func (s *seat[R, V, A]) dropUntypedPrivate() {
	if s.state.rules.untypedActions {
		codec.DropUntypedPrivate(s.action)
	}
}

func (s *seat[R, V, A]) Reject(field string, index int, reason string) {
	// One rejection already covers all the orders past the limit.
	if index < game.MaxOrders {
		s.rejections = append(s.rejections, game.Rejection{Seat: s.number, Field: field, Index: index, Reason: reason})
	}
}

func (s *seat[R, V, A]) setup(setup Setup) game.Setup[R] {
	return game.Setup[R]{Seat: s.number, Players: setup.Players, Rules: s.state.rules.publicValue(), Seed: setup.Seed, Clock: setup.Clock, Params: setup.Params}
}

func (s *seat[R, V, A]) House(name string, setup Setup) (Actor, error) {
	for _, bot := range s.state.rules.house {
		if bot.Name == name {
			return &houseActor[R, V, A]{seat: s, bot: bot.New(s.setup(setup))}, nil
		}
	}
	return nil, fmt.Errorf("there is no house bot %q", name)
}

func (s *seat[R, V, A]) Legacy(conn game.Conn, setup Setup) (LegacyActor, error) {
	if s.state.rules.legacy == nil {
		return nil, errors.New("the game has no legacy protocol")
	}
	bot, err := s.state.rules.legacy.Open(conn, s.setup(setup))
	if err != nil {
		return nil, err
	}
	return &legacyActor[R, V, A]{seat: s, bot: bot}, nil
}

type houseActor[R, V, A any] struct {
	seat *seat[R, V, A]
	bot  game.Bot[V, A]
}

func (a *houseActor[R, V, A]) Act(turn *game.Turn) error {
	err := a.bot.Act(turn, &a.seat.view, a.seat.action)
	a.seat.dropUntypedPrivate()
	return err
}

type legacyActor[R, V, A any] struct {
	seat *seat[R, V, A]
	bot  game.LegacyBot[V, A]
}

func (a *legacyActor[R, V, A]) Act(turn *game.Turn) error {
	s := a.seat
	turn.Rejections = turn.Rejections[:0]
	if err := a.bot.Act(turn, &s.view, s.action); err != nil {
		return err
	}
	for _, r := range turn.Rejections {
		s.Reject(r.Field, r.Index, r.Reason)
	}
	s.state.rules.limitOrders(s.action, s.reject)
	s.dropUntypedPrivate()
	return nil
}

func (a *legacyActor[R, V, A]) End(result game.Result) error { return a.bot.End(&a.seat.view, result) }
