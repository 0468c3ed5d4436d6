package champion_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/game/wire"
	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/farm/house"
)

type (
	setup = game.Setup[farm.Rules]
	bot   = game.Bot[farm.View, farm.Action]
	maker = func(setup) bot
)

func houseBot(name string) maker {
	all := house.Bots()
	return all[slices.IndexFunc(all, func(b game.HouseBot[farm.Rules, farm.View, farm.Action]) bool { return b.Name == name })].New
}

func rulesOf(tb testing.TB, preset, override string) farm.Rules {
	rules := farm.Def().Presets[preset]()
	if err := wire.Unmarshal([]byte(override), &rules); err != nil {
		tb.Fatal(err)
	}
	return rules
}

// table plays the champion against a rival. The seed's parity is the champion's seat.
type table struct {
	*farm.State
	tb      testing.TB
	seat    int
	bots    [2]bot
	views   [2]farm.View
	log     game.Log
	watched bool
	// observe, if set, is shown each of the champion's steps.
	observe func(*game.Turn, *farm.View, *farm.Action)
}

func newTable(tb testing.TB, rules farm.Rules, seed int64, rival maker) *table {
	state, err := farm.New(rules, 2, *rand.NewPCG(uint64(seed), 0))
	if err != nil {
		tb.Fatal(err)
	}
	t := &table{State: state, tb: tb, seat: int(seed % 2)}
	t.bots[t.seat] = houseBot("champion")(setup{Seat: t.seat, Rules: rules, Seed: seed})
	t.bots[1-t.seat] = rival(setup{Seat: 1 - t.seat, Rules: rules, Seed: seed})
	return t
}

func (t *table) play(steps int) *table {
	for ; steps > 0 && len(t.ToAct()) > 0; steps-- {
		var actions [2]farm.Action
		for seat, b := range t.bots {
			turn := game.Turn{Watched: t.watched}
			t.View(seat, &t.views[seat])
			if err := b.Act(&turn, &t.views[seat], &actions[seat]); err != nil {
				t.tb.Fatal(err)
			}
			if seat == t.seat && t.observe != nil {
				t.observe(&turn, &t.views[seat], &actions[seat])
			}
		}
		t.Step(actions[:], &t.log)
	}
	return t
}

func (t *table) finish() *table { return t.play(1 << 20) }

func (t *table) money() (champion, rival float64) {
	scores := t.Result().Scores
	return scores[t.seat], scores[1-t.seat]
}

func (t *table) champion() farm.Farmer { return t.Position().(*farm.Position).Farmers[t.seat] }

func (t *table) rejections() (own []game.Rejection) {
	for _, r := range t.log.Rejections {
		if r.Seat == t.seat {
			own = append(own, r)
		}
	}
	return own
}
