// Package toy is a very small game for the platform's tests, written against the public contract
// alone. In each step every seat takes up to three coins, and keeps them.
package toy

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing/fstest"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/game/wire"
)

// Rules include switches that provoke the platform.
type Rules struct {
	Turns int `json:"turns" bout:"range=1..100000" doc:"steps in a match"`
	// Alternate makes the seats take turns.
	Alternate bool `json:"alternate" doc:"one seat acts at a time"`
	// Padding makes views larger than a pipe holds.
	Padding int `json:"padding" bout:"range=0..500000" doc:"characters of filler in a view"`
	// Buggy makes the third step panic.
	Buggy bool `json:"buggy" doc:"the engine panics"`
}

// View is what a seat is shown.
type View struct {
	Turn    int    `json:"turn" doc:"steps played"`
	Coins   []int  `json:"coins" doc:"by seat"`
	Die     int    `json:"die" doc:"a random number from 1 to 6"`
	Padding string `json:"padding" doc:"filler"`
}

// Action is a seat's answer.
type Action struct {
	Take int `json:"take,omitempty" doc:"coins to take, from 0 to 3"`
	// Wishes are all rejected.
	Wishes []int  `json:"wishes,omitempty" doc:"never granted"`
	Note   string `json:"note,omitempty" bout:"private" doc:"for the sender alone"`
}

type position struct {
	Turn  int   `json:"turn" bout:"required,range=0..100000"`
	Coins []int `json:"coins" bout:"required,range=0..1000000"`
	Die   int   `json:"die" bout:"range=0..6"`
}

type state struct {
	position
	rules Rules
	rng   rand.PCG
	seats []int
}

// Def describes the game.
func Def() game.Def[Rules, View, Action] {
	return game.Def[Rules, View, Action]{
		Name: "toy", Summary: "Take coins.", Version: 1, MinSeats: 2, MaxSeats: 4,
		Presets: map[string]func() Rules{
			"standard": func() Rules { return Rules{Turns: 5} },
			"original": func() Rules { return Rules{Turns: 6, Alternate: true} },
		},
		Clock: func(Rules) game.Clock {
			return game.Clock{Startup: time.Minute, Step: time.Second, Bank: time.Minute}
		},
		New: func(rules Rules, seats int, rng rand.PCG) (game.State[View, Action], error) {
			s := &state{position: position{Coins: make([]int, seats)}, rules: rules, rng: rng, seats: []int{0, 1, 2, 3}[:seats]}
			s.roll()
			return s, nil
		},
		Files:                   fstest.MapFS{"rulebook.md": {Data: []byte("# Toy\n\nTake up to three coins a turn.\n")}},
		Achievements:            map[string]string{"hoarder": "Hoarder"},
		AchievementDescriptions: map[string]string{"hoarder": "Gather many coins."},
	}
}

// Copy is a Copy for the Def, which has none, like a game from before there was such a field.
func Copy(_, src game.State[View, Action]) game.State[View, Action] {
	s := *src.(*state)
	s.Coins = slices.Clone(s.Coins)
	return &s
}

func (s *state) roll() { s.Die = 1 + int(s.rng.Uint64()%6) }

func (s *state) ToAct() []int {
	switch {
	case s.Turn >= s.rules.Turns:
		return nil
	case s.rules.Alternate:
		return s.seats[s.Turn%len(s.seats):][:1]
	}
	return s.seats
}

func (s *state) View(_ int, into *View) {
	*into = View{Turn: s.Turn, Coins: append(into.Coins[:0], s.Coins...), Die: s.Die, Padding: strings.Repeat(".", s.rules.Padding)}
}

func (s *state) Step(actions []Action, log *game.Log) {
	if s.rules.Buggy && s.Turn == 2 {
		panic("the toy broke")
	}
	for _, seat := range s.ToAct() {
		for i := range actions[seat].Wishes {
			log.Reject(seat, "wishes", i, "wishes are not granted")
		}
		if take := actions[seat].Take; take < 0 || take > 3 {
			log.Reject(seat, "take", game.Whole, "take from 0 to 3")
		} else if s.Coins[seat] += take; take == 3 {
			log.Emit(game.Event{Type: "grab", Seat: seat, Headline: "takes three"})
		}
	}
	s.Turn++
	s.roll()
}

func (s *state) Result() game.Result {
	r := game.Result{
		Ranks:        game.Ranks(len(s.Coins), func(a, b int) bool { return s.Coins[a] > s.Coins[b] }),
		Achievements: make([][]string, len(s.Coins)),
	}
	for seat, coins := range s.Coins {
		r.Scores = append(r.Scores, float64(coins))
		if coins >= 15 {
			r.Achievements[seat] = []string{"hoarder"}
		}
	}
	return r
}

func (s *state) Position() any { return position{s.Turn, slices.Clone(s.Coins), s.Die} }

func (s *state) Load(data []byte) error {
	var p position
	if err := wire.Unmarshal(data, &p); err != nil {
		return err
	}
	if len(p.Coins) != len(s.seats) {
		return errors.New("coins needs one item for each seat")
	}
	s.position = p
	return nil
}

// House lists the toy's bots: idle takes nothing, random from 0 to 3, and greedy 3.
func House() game.House[Rules, View, Action] {
	taker := func(name string, take func(*rand.Rand) int) game.HouseBot[Rules, View, Action] {
		return game.HouseBot[Rules, View, Action]{Name: name, Summary: "Is " + name + ".", New: func(setup game.Setup[Rules]) game.Bot[View, Action] {
			rng := rand.New(rand.NewPCG(uint64(setup.Seed), 0))
			return game.BotFunc[View, Action](func(_ *game.Turn, _ *View, into *Action) error {
				into.Take = take(rng)
				return nil
			})
		}}
	}
	return game.House[Rules, View, Action]{
		taker("idle", func(*rand.Rand) int { return 0 }),
		taker("random", func(rng *rand.Rand) int { return rng.IntN(4) }),
		taker("greedy", func(*rand.Rand) int { return 3 }),
	}
}
