// Package game is the contract between a game and the platform.
//
// A game has three types of its own: R, its rules; V, what a seat is shown; and A, what a seat
// answers. They cross the wire as JSON, shaped by the struct tags that package wire describes.
//
// An engine is pure: rules, seed and actions fix every bit of a match on every CPU. So it uses no
// clock, I/O, goroutine, global randomness or map order; it wraps each float product that is then
// added in float64(...), which forbids a fused multiply-add; and from package math it takes only
// what is exact, such as Sqrt, Abs, Floor and Mod. Package gametest checks a game against all this.
//
// Structs here may gain fields, so write their literals with keys. Interfaces gain no methods.
package game

import (
	"io/fs"
	"math/rand/v2"
	"time"
)

// Def describes a game. Fields are required unless they say otherwise.
type Def[R, V, A any] struct {
	// Name is one word of lower-case letters and digits, as typed on the command line.
	Name string
	// Summary is one line for the list of games.
	Summary string
	// Version rises whenever the same rules, seed and actions would play differently.
	Version int
	// MinSeats and MaxSeats bound the number of players.
	MinSeats, MaxSeats int
	// Presets are the named rule sets. One is called "standard". Each call returns fresh memory.
	Presets map[string]func() R
	// Clock gives the default time limits under the rules.
	Clock func(rules R) Clock
	// New returns the opening position. The rules satisfy their struct tags and seats is within
	// bounds; New refuses, by name, any combination of rules that cannot be played.
	New func(rules R, seats int, rng rand.PCG) (State[V, A], error)
	// Files holds the rulebook, rulebook.md. It may hold the viewer's renderer.js, maps/NAME.txt, and
	// the starters' strategies: any of bot.py, bot.js, bot.ts, bot.go, Bot.java, bot.cpp, main.rs and
	// Bot.cs, in starter/.
	Files fs.FS

	// Achievements, optional, maps each id that a Result can hold to its title.
	Achievements map[string]string
	// AchievementDescriptions, optional, says in a sentence for each id how it is earned.
	AchievementDescriptions map[string]string
	// Decode, optional, reads an action so that only its bad parts are ignored. data is valid JSON
	// other than null, and is not to be kept; into is zero. Without Decode, an action of the wrong
	// shape passes. Encoding into and decoding it again must give an action that plays the same.
	Decode func(data []byte, into *A, reject func(field string, index int, reason string))
	// Public, optional, returns the rules that bots are shown, if some are secret.
	Public func(rules R) R
	// FromView, optional, builds the position that a view implies, in a game that hides nothing.
	FromView func(rules R, view *V, rng rand.PCG) (State[V, A], error)
	// Map, optional, puts the text of a map file into the rules. The text is UTF-8 with LF line ends.
	Map func(rules *R, text string) error
	// Events, optional, declares every type of event that Step emits.
	Events []EventType
	// Copy, optional, returns an independent copy of src, random generator included. dst is nil, or a
	// state of this game that is no longer needed and whose memory may be reused. CopyState serves any
	// state that has a CopyFrom method.
	Copy func(dst, src State[V, A]) State[V, A]
	// ContestClock, optional, suggests shorter time limits for a contest, which plays many matches. It
	// also changes any rules that state the clock, so that they agree with the one it returns.
	ContestClock func(rules *R) Clock
	// Finals, optional, suggests the stages of a contest's finals, in order.
	Finals []Stage
	// ClockRules, optional, names the rules that state a part of the clock.
	ClockRules ClockRules
	// PassWhenLate, optional, makes a bot that runs out of time pass that step and play on. Without it
	// the bot forfeits, as one that speaks a Legacy protocol always does.
	PassWhenLate bool
	// NewEncoder, optional, makes one seat's Encoder for one match, which lets bots be trained from Python.
	NewEncoder func(Setup[R]) Encoder[V, A]
}

// CopyState is a Def.Copy for a game whose states are of type *S, where the zero S is ready for
// CopyFrom. Write it as CopyState[View, Action, S].
func CopyState[V, A, S any, P interface {
	*S
	State[V, A]
	CopyFrom(src *S)
}](dst, src State[V, A]) State[V, A] {
	into, reusable := dst.(P)
	if !reusable {
		into = new(S)
	}
	into.CopyFrom(src.(P))
	return into
}

// State is a match in progress. A step is any point at which some seats must decide, which covers
// simultaneous turns, alternating turns and set-up choices alike. A State is used by one goroutine
// at a time.
type State[V, A any] interface {
	// ToAct lists the seats that decide in this step, in rising order, and is empty once the match
	// is over. The caller does not change the slice, nor keep it past the next Step.
	ToAct() []int
	// View overwrites into with what the seat may know, and may reuse into's memory. Lists are never
	// nil. House bots get the view itself, so it shares with the State nothing that either changes.
	View(seat int, into *V)
	// Step plays one action for each seat, ignoring those of seats that are not to act. The zero A
	// passes. Step neither changes the actions nor keeps memory that they point to. log may be nil.
	Step(actions []A, log *Log)
	// Result gives the standings if the match ended now. It draws no random number.
	Result() Result
	// Position returns the whole position, but for the random generator, as a value that encodes to
	// JSON. The caller is done with it before the next call on the State.
	Position() any
	// Load replaces the position with one in the form that Position gives, and keeps the generator.
	// It refuses, naming the field, a position that is not well formed, and then changes nothing.
	// The platform refuses one that breaks the range, len or Choices of its type, so Load checks only
	// what a tag cannot say.
	Load(position []byte) error
}

// Result holds the standings, by seat.
type Result struct {
	Scores []float64 `json:"scores"`
	// Ranks start at 1. Tied seats share a rank.
	Ranks []int `json:"ranks"`
	// Achievements holds ids from Def.Achievements. It may be nil.
	Achievements [][]string `json:"-"`
}

// Ranks gives each of n seats the rank 1 plus the number of seats that are ahead of it.
func Ranks(n int, ahead func(a, b int) bool) []int {
	ranks := make([]int, n)
	for seat := range ranks {
		ranks[seat] = 1
		for other := range n {
			if other != seat && ahead(other, seat) {
				ranks[seat]++
			}
		}
	}
	return ranks
}

// Clock holds a bot's time limits. A step may take Step plus what is in the bank, and what it takes
// beyond Step is drawn from the bank.
type Clock struct {
	// Startup is the time from starting a bot until it is ready.
	Startup time.Duration
	// Step is the allowance for each step. What is not used is lost.
	Step time.Duration
	// Bank is the reserve at the start of the match.
	Bank time.Duration
	// Increment joins the bank as each of the seat's steps begins.
	Increment time.Duration
}

// ClockRules holds, for each part of a Clock, the JSON key of the rule that states it, or "".
type ClockRules struct {
	Startup, Step, Bank, Increment string
}

// MaxOrders is the length at which the platform cuts each list at the top of an action.
const MaxOrders = 10000
