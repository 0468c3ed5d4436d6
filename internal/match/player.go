package match

import (
	"context"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
)

// Player plays one seat of one match: a house bot, a process or a legacy bot. Start and Act return
// a *Fault if the bot is to blame; any other error is ours, and voids the match. The match calls
// one player at a time, so a player starts its clock when it is called.
type Player interface {
	// Inline reports whether the player only computes. Such a player is timed by the match, and
	// never runs out of time, so that its matches do not depend on the machine.
	Inline() bool
	// Start readies the bot within turn.Time. Once ctx ends, every call returns promptly.
	Start(ctx context.Context, seat Seat, turn *Turn) error
	// Act asks about the view that the seat has observed, within turn.Time, and leaves the action with the seat.
	Act(turn *Turn) error
	// End tells a bot that has not forfeited the result, and gives it a moment to finish.
	End(turn *Turn, result game.Result)
	// Close ends whatever the player started. It may be called at any point, and again.
	Close()
}

// SelfObserver is a Player that calls its seat's Observe before each of its steps, so the match need not.
type SelfObserver interface {
	Player
	ObservesItself()
}

// Seat is a player's place in a match.
type Seat struct {
	engine.Seat
	engine.Setup
	Number int
	// ID names this seat in this match, unlike any other, even one with the same seed.
	ID    string
	Rules *engine.Rules
	// Echo takes the log of a player that is not inline, as it is written.
	Echo *Echo
}

// Turn is a game.Turn with what the match needs to know about the answer.
type Turn struct {
	game.Turn
	// RawDrawing is a drawing that is already a JSON list.
	RawDrawing []byte
	// Took is the time that a player that is not inline has used.
	Took time.Duration
	// Late is true if the step passed for want of a reply.
	Late bool
	// ActionSize is the size of the action in JSON, private fields aside.
	ActionSize int
}
