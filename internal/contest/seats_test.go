package contest_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

func TestSixSeatsOfWhichTheRulesCannotLeaveOneEmpty(t *testing.T) {
	def := toy.Def()
	def.MaxSeats = 8
	def.New = func(rules toy.Rules, seats int, rng rand.PCG) (game.State[toy.View, toy.Action], error) {
		if seats%2 == 1 {
			return nil, errors.New("the seats play in pairs")
		}
		return toy.Def().New(rules, 2, rng)
	}
	f := alphabet(t, "")
	f.games = engine.Games{engine.New(def, toy.House(), nil)}
	f.restart("seats = 6\n[ladder]\nmatches = 6\n")
	for name := 'a'; name < 'a'+10; name++ {
		f.team(string(name), 1)
	}
	f.playFinals()
	equal(t, "seats on the ladder", len(f.matches(f.admin, api.MatchQuery{Kind: api.LadderMatch})[0].Players), 6)
	// Not two heats of five: 10 teams are a heat and 4 byes, and the 7 left a heat and a bye.
	var sizes []int
	for _, round := range f.finals().Stages[0].Rounds {
		sizes = append(sizes, len(round.Pairings[0].Sides), len(round.Pairings)-1)
	}
	equal(t, "each round's heat and byes", fmt.Sprint(sizes, f.finals().Winner), "[6 4 6 1 6 0]a")
}
