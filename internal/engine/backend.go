package engine

import (
	"io"
	"math/rand/v2"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/engine/schema"
)

// Backend is what plays a Game: its Go types, or the referee of its folder.
type Backend interface {
	// Schema describes the game's JSON. The model is shared, and not to be changed.
	Schema() (*schema.Model, error)
	// NewRules returns a fresh copy of one of the game's presets.
	NewRules(preset string) RuleSet
	// Check reports what would keep the game from playing on this machine. It starts a folder's referee.
	Check() error
	// Close ends a folder's referees, and so fails any match under way.
	Close()
}

// RuleSet is a Backend's form of the rules.
type RuleSet interface {
	// Decode merges JSON into the rules. Its error is codec's.
	Decode(data []byte, options codec.Options) error
	// DecodePublic merges the rules that a bot was sent, in which secret ones may be out of range.
	DecodePublic(data []byte) error
	// Value and Public return all the rules, and those that bots are shown, to be encoded.
	Value() any
	Public() any
	Clock() game.Clock
	// ContestClock returns nil if the game suggests no clock. Otherwise the function may change the rules.
	ContestClock() func() game.Clock
	// SetMap returns nil if the game has no maps.
	SetMap() func(text string) error
	// NewState's error is a refusal of the rules.
	NewState(seats int, rng rand.PCG) (State, error)
	// WithoutPosition returns a state that is good only for its seats.
	WithoutPosition(seats int) State
	// Export is called only for a game whose Legacy can export.
	Export(w io.Writer, rng rand.PCG, record Record) error
}
