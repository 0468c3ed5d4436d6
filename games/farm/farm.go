// Package farm is MechMania 27's game: two farmers follow a band of fertile soil down a field, and
// the richer one wins. The rules are in rulebook.md.
package farm

import (
	"embed"
	"math/rand/v2"
	"time"

	"github.com/bout-arena/bout/game"
)

//go:embed rulebook.md renderer.js renderer starter
var files embed.FS

const numSeats = 2

// Def describes the game to the platform.
func Def() game.Def[Rules, View, Action] {
	return game.Def[Rules, View, Action]{
		Name:     "farm",
		Summary:  "Grow, steal and sell crops as a fertile band sweeps down the field (MechMania 27)",
		Version:  1,
		MinSeats: numSeats,
		MaxSeats: numSeats,
		Presets:  map[string]func() Rules{"standard": standardRules, "original": originalRules, "draft": draftRules},
		Clock: func(Rules) game.Clock {
			return game.Clock{Startup: 10 * time.Second, Step: time.Second, Bank: 50 * time.Second}
		},
		New: func(rules Rules, seats int, rng rand.PCG) (game.State[View, Action], error) {
			return New(rules, seats, rng)
		},
		FromView: func(rules Rules, view *View, rng rand.PCG) (game.State[View, Action], error) {
			return FromView(rules, view, rng)
		},
		Files:                   files,
		Achievements:            achievementTitles(),
		AchievementDescriptions: achievementDescriptions(),
		Events:                  eventTypes(),
		Copy:                    game.CopyState[View, Action, State],
		NewEncoder:              newEncoder,
		// As in MechMania 27.
		Finals: []game.Stage{{Format: "round-robin", Games: 1}},
		ContestClock: func(*Rules) game.Clock {
			return game.Clock{Startup: 10 * time.Second, Step: 100 * time.Millisecond, Bank: 10 * time.Second}
		},
	}
}
