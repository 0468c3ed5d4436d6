// Package dungeon is the game of the Ostibot contest: two to four teams of adventurers loot a dungeon
// under fog of war, and leave by a portal before it burns. The file rulebook.md has the rules.
package dungeon

import (
	"embed"
	"math/rand/v2"
	"time"

	"github.com/bout-arena/bout/game"
)

//go:embed rulebook.md renderer.js renderer maps starter
var files embed.FS

const (
	minTeams = 2
	maxTeams = 4
)

// Def describes the game to the platform.
func Def() game.Def[Rules, View, Action] {
	return game.Def[Rules, View, Action]{
		Name:     "dungeon",
		Summary:  "Loot a dungeon under fog of war, and reach a portal before the fire",
		Version:  1,
		MinSeats: minTeams,
		MaxSeats: maxTeams,
		Presets: map[string]func() Rules{
			"standard":  preset(2),
			"semifinal": preset(3),
			"final":     preset(4),
		},
		Clock: clock,
		New: func(rules Rules, seats int, rng rand.PCG) (game.State[View, Action], error) {
			s, err := New(rules, seats, rng)
			if err != nil {
				return nil, err
			}
			return s, nil
		},
		Files:      files,
		Decode:     decodeAction,
		Public:     func(rules Rules) Rules { return Rules{PublicRules: rules.PublicRules} },
		Map:        readMap,
		Events:     eventTypes(),
		Copy:       game.CopyState[View, Action, State],
		ClockRules: game.ClockRules{Step: "timeout"},
		NewEncoder: newEncoder,
		Finals: []game.Stage{
			{Name: "Semifinal", Format: "heats", Preset: "semifinal", Seats: maxTeams, Advance: 2},
			{Name: "Final", Format: "heats", Preset: "final", Entrants: maxTeams, Seats: maxTeams},
		},
		ContestClock: func(rules *Rules) game.Clock {
			rules.Timeout = 1
			return clock(*rules)
		},
	}
}

func clock(rules Rules) game.Clock {
	return game.Clock{Startup: 10 * time.Second, Step: time.Duration(rules.Timeout) * time.Second}
}
