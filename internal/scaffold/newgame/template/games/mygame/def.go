// Package mygame is a game of painters, who race to cover a floor and ambush each other with hidden
// balloons. rulebook.md has the rules.
//
// The engine is pure: rules, seed and actions fix the match. It reads no clock, never ranges over a
// map, and takes all its chance from the generator that it is given.
package mygame

import (
	"embed"
	"time"

	"github.com/bout-arena/bout/game"
)

//go:embed rulebook.md renderer.js starter
var files embed.FS

// Def describes the game to the platform.
func Def() game.Def[Rules, View, Action] {
	return game.Def[Rules, View, Action]{
		Name:     "mygame",
		Summary:  "Paint the most tiles, and ambush your rivals with hidden balloons",
		Version:  1,
		MinSeats: 2,
		MaxSeats: 4,
		Presets:  map[string]func() Rules{"standard": standard, "blitz": blitz},
		Clock: func(Rules) game.Clock {
			return game.Clock{Startup: 10 * time.Second, Step: 100 * time.Millisecond, Bank: 10 * time.Second}
		},
		New:   newState,
		Files: files,
		Copy:  game.CopyState[View, Action, state],
		// Optional: arrays and an action space, for training bots from Python.
		NewEncoder: newEncoder,
		// The tests check that Step emits no other events, and that the rulebook lists these.
		Events: []game.EventType{
			{Type: "burst", Data: Tile{}, Doc: "A balloon of the seat bursts on the tile."},
			{Type: "soak", Doc: "The seat's painter is soaked."},
		},
	}
}
