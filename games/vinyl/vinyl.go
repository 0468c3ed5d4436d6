// Package vinyl is the engine of MechMania IV, The Vinyl Frontier: two fleets of four ships gather
// asteroids on a torus, under Newtonian physics. rulebook.md has the rules.
package vinyl

import (
	"embed"
	"math/rand/v2"
	"time"

	"github.com/bout-arena/bout/game"
)

//go:embed rulebook.md renderer.js renderer starter
var files embed.FS

// Def describes the game to the platform.
func Def() game.Def[Rules, View, Action] {
	return game.Def[Rules, View, Action]{
		Name:     "vinyl",
		Summary:  "Fly four ships through an asteroid field and bring home the most vinyl",
		Version:  1,
		MinSeats: seatCount,
		MaxSeats: seatCount,
		Presets:  map[string]func() Rules{"standard": standardRules, "original": originalRules},
		Clock: func(Rules) game.Clock {
			return game.Clock{Startup: 10 * time.Second, Step: time.Second, Bank: 300 * time.Second}
		},
		New: func(rules Rules, seats int, rng rand.PCG) (game.State[View, Action], error) {
			return New(rules, seats, rng)
		},
		FromView: func(rules Rules, view *View, rng rand.PCG) (game.State[View, Action], error) {
			return FromView(rules, view, rng)
		},
		Files:      files,
		Events:     eventTypes(),
		Copy:       game.CopyState[View, Action, State],
		NewEncoder: newEncoder,
		ContestClock: func(*Rules) game.Clock {
			return game.Clock{Startup: 10 * time.Second, Step: 100 * time.Millisecond, Bank: 10 * time.Second}
		},
	}
}
