package house

import (
	"math/rand/v2"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/game/wire"
	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/internal/alloctest"
)

// table plays a match without allocating on its own account.
type table struct {
	*farm.State
	bots    [2]bot
	views   [2]farm.View
	actions [2]farm.Action
	turn    game.Turn
	log     game.Log
}

func newTable(tb testing.TB, preset, override string, seed int64, first, second func(setup) bot) *table {
	rules := farm.Def().Presets[preset]()
	if err := wire.Unmarshal([]byte(override), &rules); err != nil {
		tb.Fatal(err)
	}
	state, err := farm.New(rules, 2, *rand.NewPCG(uint64(seed), 0))
	if err != nil {
		tb.Fatal(err)
	}
	return &table{State: state, bots: [2]bot{first(setup{Rules: rules, Seed: seed}), second(setup{Seat: 1, Rules: rules, Seed: seed})}}
}

func (t *table) play(steps int) *table {
	for ; steps > 0 && len(t.ToAct()) > 0; steps-- {
		for seat, b := range t.bots {
			t.View(seat, &t.views[seat])
			t.actions[seat] = farm.Action{}
			if err := b.Act(&t.turn, &t.views[seat], &t.actions[seat]); err != nil {
				panic(err)
			}
		}
		t.Step(t.actions[:], &t.log)
	}
	return t
}

const toTheEnd = 1 << 20

func TestGreedyProfitsAndKeepsTheRules(t *testing.T) {
	for preset := range farm.Def().Presets {
		for _, opponent := range Bots()[:3] {
			for seed := range int64(10) {
				seats := [2]func(setup) bot{opponent.New, opponent.New}
				seat := int(seed % 2)
				seats[seat] = newGreedy
				match := newTable(t, preset, "{}", seed, seats[0], seats[1]).play(toTheEnd)
				f := match.Position().(*farm.Position).Farmers[seat]
				if f.Money < 10_000 || len(f.Harvested) > 0 {
					t.Errorf("%s against %s, seed %d: ends with $%v and %d crops unsold", preset, opponent.Name, seed, f.Money, len(f.Harvested))
				}
				// Only seat 1 can be wrong-footed, by what seat 0 does in the same step.
				if n := len(match.log.Rejections); n > 0 && (n > 5 || match.log.Rejections[0].Seat == 0) {
					t.Errorf("%s against %s, seed %d: %v", preset, opponent.Name, seed, match.log.Rejections)
				}
			}
		}
	}
}

func TestGreedyReadsTheRules(t *testing.T) {
	for _, override := range []string{
		`{"turns":1800,"height":500,"width":300}`,
		`{"width":15,"height":14,"grassRows":2,"grocerWidth":3,"bandPeriod":4,"bandStart":2,"turns":91,"longerLegsMovement":7}`,
		`{"width":1}`, `{"plantRadius":0}`, `{"carryingCapacity":2}`, `{"startingMoney":5}`, `{"band":[2],"bandPeriod":20,"bandStart":3}`,
		`{"crops":{"goldenCorn":{"price":5000},"duchamFruit":{"price":500}}}`,
	} {
		for _, preset := range []string{"standard", "original"} {
			match := newTable(t, preset, override, 1, newGreedy, newIdle)
			start := match.Result().Scores[0]
			if end := match.play(toTheEnd).Result().Scores[0]; end <= start || len(match.log.Rejections) > 0 {
				t.Errorf("%s with %s: went from $%v to $%v, with rejections %v", preset, override, start, end, match.log.Rejections)
			}
		}
	}
}

func TestGreedyVariesWithItsSeed(t *testing.T) {
	scores := map[float64]bool{}
	for seed := range int64(10) {
		scores[newTable(t, "standard", "{}", seed, newGreedy, newIdle).play(toTheEnd).Result().Scores[0]] = true
	}
	if len(scores) < 3 {
		t.Errorf("ten seeds gave only the scores %v", scores)
	}
}

func TestGreedyAllocatesNothingOnceUnderWay(t *testing.T) {
	match := newTable(t, "standard", "{}", 1, newGreedy, newGreedy).play(140)
	if n := alloctest.Count(1, func() { match.play(100) }); n != 0 {
		t.Errorf("100 steps make %v allocations", n)
	}
}

func BenchmarkGreedyMatch(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		newTable(b, "standard", "{}", 1, newGreedy, newGreedy).play(toTheEnd)
	}
}
