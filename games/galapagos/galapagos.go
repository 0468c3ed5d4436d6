// Package galapagos is the evolution game of MegaMinerAI 10: two tribes of creatures graze, fight
// and breed on an island, and the larger tribe wins. rulebook.md has the rules.
//
// A Go bot can use State as its forward model: LoadView takes the turn's view, Apply tries one order,
// Step plays a turn and CopyFrom branches. None of them allocates in the steady state.
package galapagos

import (
	"embed"
	"math/rand/v2"
	"time"

	"github.com/bout-arena/bout/game"
)

//go:embed rulebook.md renderer.js renderer starter
var files embed.FS

const seatCount = 2

// Def describes the game to the platform.
func Def() game.Def[Rules, View, Action] {
	return game.Def[Rules, View, Action]{
		Name:     "galapagos",
		Summary:  "Graze, fight and breed a tribe of evolving creatures",
		Version:  1,
		MinSeats: seatCount,
		MaxSeats: seatCount,
		Presets:  map[string]func() Rules{"standard": standard, "original": original},
		Clock:    clock,
		New: func(r Rules, seats int, rng rand.PCG) (game.State[View, Action], error) {
			return New(r, seats, rng)
		},
		FromView: func(r Rules, view *View, rng rand.PCG) (game.State[View, Action], error) {
			return FromView(r, view, rng)
		},
		Decode:       decode,
		Files:        files,
		Events:       eventTypes(),
		Copy:         game.CopyState[View, Action, State],
		ClockRules:   game.ClockRules{Bank: "startTime", Increment: "timeInc"},
		NewEncoder:   newEncoder,
		ContestClock: contestClock,
	}
}

func clock(r Rules) game.Clock {
	return game.Clock{
		Startup:   10 * time.Second,
		Bank:      time.Duration(r.StartTime) * time.Second,
		Increment: time.Duration(r.TimeInc) * time.Second,
	}
}

// contestSeconds is the most time that a contest's clock gives a seat in a match.
const contestSeconds = 60

// contestClock puts all of a seat's time in its bank, since the smallest timeInc, 1, adds up to minutes.
func contestClock(r *Rules) game.Clock {
	if turns := r.TurnLimit/seatCount + 1; r.StartTime+turns*r.TimeInc > contestSeconds {
		r.StartTime, r.TimeInc = contestSeconds, 0
	}
	return clock(*r)
}
