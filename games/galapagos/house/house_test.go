package house

import (
	"math/rand/v2"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/galapagos"
	"github.com/bout-arena/bout/games/internal/alloctest"
)

// match holds all the memory that playing needs.
type match struct {
	opening, state galapagos.State
	bots           [2]bot
	turn           game.Turn
	view           galapagos.View
	actions        [2]galapagos.Action
	log            game.Log
}

func newMatch(tb testing.TB, rules galapagos.Rules, seed uint64, first, second func(setup) bot) *match {
	tb.Helper()
	s, err := galapagos.New(rules, 2, *rand.NewPCG(seed, 0))
	if err != nil {
		tb.Fatal(err)
	}
	m := &match{bots: [2]bot{first(setup{Rules: rules, Seed: int64(seed)}), second(setup{Seat: 1, Rules: rules, Seed: int64(seed) + 1})}}
	m.opening.CopyFrom(s)
	m.state.CopyFrom(s)
	return m
}

func (m *match) step(tb testing.TB) {
	seat := m.state.ToAct()[0]
	m.state.View(seat, &m.view)
	m.actions = [2]galapagos.Action{}
	if err := m.bots[seat].Act(&m.turn, &m.view, &m.actions[seat]); err != nil {
		tb.Fatal(err)
	}
	m.state.Step(m.actions[:], &m.log)
}

func (m *match) play(tb testing.TB) {
	for m.state.CopyFrom(&m.opening); len(m.state.ToAct()) > 0; {
		m.step(tb)
	}
	if len(m.log.Rejections) > 0 {
		tb.Fatalf("%d illegal orders, the first being %v", len(m.log.Rejections), m.log.Rejections[0])
	}
}

func standard() galapagos.Rules { return galapagos.Def().Presets["standard"]() }

func TestGreedyBeatsTheOthersFromEitherSeat(t *testing.T) {
	for _, other := range Bots()[:2] {
		wins := 0
		for seed := range uint64(20) {
			seat, bots := seed%2, [2]func(setup) bot{other.New, other.New}
			bots[seat] = newGreedy
			m := newMatch(t, standard(), seed, bots[0], bots[1])
			if m.play(t); m.state.Result().Ranks[seat] == 1 {
				wins++
			}
		}
		if wins < 19 {
			t.Errorf("greedy won %d of 20 against %s, want 19 or more", wins, other.Name)
		}
	}
}

func TestGreedyGrazesBreedsAndAttacks(t *testing.T) {
	m := newMatch(t, standard(), 1, newGreedy, newGreedy)
	m.log.Watched = true
	m.play(t)
	count := map[string]int{}
	for _, e := range m.log.Events {
		count[e.Type]++
	}
	if count["graze"] < 100 || count["hatch"] < 10 || count["bite"] < 10 || count["trample"] > 0 {
		t.Errorf("events = %v, want plenty of grazing, hatching and biting, and no trampling", count)
	}
}

func TestBotsFollowOddRules(t *testing.T) {
	for name, change := range map[string]func(*galapagos.Rules){
		"a crowded strip":    func(r *galapagos.Rules) { r.MapWidth, r.MapHeight = 14, 1 },
		"everything is free": func(r *galapagos.Rules) { r.HealthPerMove, r.HealthPerTurn, r.HealthPerBreed = 0, 0, 0 },
		"a move is fatal":    func(r *galapagos.Rules) { r.HealthPerMove = 1000 },
		"a jungle":           func(r *galapagos.Rules) { r.PlantModifier = 100 },
		"giants":             func(r *galapagos.Rules) { r.MaxStartStat, r.TotalStartStats = 1000, 5000 },
		"stats below the minimum": func(r *galapagos.Rules) {
			r.MinStat, r.StatLimit, r.HealthPerBreed = 5, galapagos.StatLimitNextBest, 0
		},
	} {
		t.Run(name, func(t *testing.T) {
			rules := standard()
			rules.TurnLimit = 100
			change(&rules)
			newMatch(t, rules, 1, newGreedy, newRandom).play(t)
		})
	}
}

func TestAWarmGreedyAllocatesNothing(t *testing.T) {
	m := newMatch(t, standard(), 1, newGreedy, newGreedy)
	for range 8 {
		m.play(t)
	}
	if n := alloctest.Count(4, func() { m.play(t) }); n != 0 {
		t.Errorf("a match allocated %v times, want 0", n)
	}
}

// BenchmarkGreedy times a view, the bot's thinking and the step.
func BenchmarkGreedy(b *testing.B) {
	m := newMatch(b, standard(), 1, newGreedy, newGreedy)
	b.ReportAllocs()
	for b.Loop() {
		if len(m.state.ToAct()) == 0 {
			m.state.CopyFrom(&m.opening)
		}
		m.step(b)
	}
}
