package house

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon"
)

var seeds = flag.Int("seeds", 20, "the number of seeds that TestScoreBySeat plays")

func standard() dungeon.Rules { return dungeon.Def().Presets["standard"]() }

// table is a match between copies of one bot.
type table struct {
	state   *dungeon.State
	bots    []bot
	turn    game.Turn
	view    dungeon.View
	actions []dungeon.Action
	log     game.Log
}

func newTable(t testing.TB, rules dungeon.Rules, teams, seed int, newBot func(setup) bot) *table {
	state, err := dungeon.New(rules, teams, *rand.NewPCG(uint64(seed), 0))
	if err != nil {
		t.Fatal(err)
	}
	m := &table{state: state, actions: make([]dungeon.Action, teams)}
	for seat := range teams {
		m.bots = append(m.bots, newBot(setup{Seat: seat, Rules: dungeon.Def().Public(rules), Seed: int64(4*seed + seat)}))
	}
	return m
}

func (m *table) over() bool { return len(m.state.ToAct()) == 0 }

// step adds to the log, and returns the action played.
func (m *table) step(t testing.TB) *dungeon.Action {
	seat := m.state.ToAct()[0]
	m.state.View(seat, &m.view)
	m.actions[seat] = dungeon.Action{}
	if err := m.bots[seat].Act(&m.turn, &m.view, &m.actions[seat]); err != nil {
		t.Fatal(err)
	}
	m.state.Step(m.actions, &m.log)
	return &m.actions[seat]
}

// TestScoreBySeat gives the rulebook's table, with -v -seeds 1000.
func TestScoreBySeat(t *testing.T) {
	rules := standard()
	for teams := 2; teams <= 4; teams++ {
		sums, squares := make([]float64, teams), make([]float64, teams)
		banked, escapes := 0, 0
		for seed := 1; seed <= *seeds; seed++ {
			m := newTable(t, rules, teams, seed, newGreedy)
			m.log.Watched = true
			for !m.over() {
				m.step(t)
				if turn := m.view.GameState.Turn; turn == rules.MaxTurns {
					t.Fatalf("%d teams, seed %d: a round ran to turn %d", teams, seed, turn)
				}
			}
			for _, e := range m.log.Events {
				if e.Type == "escape" {
					escapes++
				}
			}
			scores := m.state.Result().Scores
			if slices.Max(scores) > float64(rules.StartingGold) {
				banked++
			}
			for seat, score := range scores {
				sums[seat] += score
				squares[seat] += score * score
			}
		}
		n, starts := float64(*seeds), *seeds*teams*rules.NbRounds
		cells := make([]string, 4)
		for seat, sum := range sums {
			mean := sum / n
			cells[seat] = fmt.Sprintf("%.1f ± %.1f", mean, 1.96*math.Sqrt((squares[seat]/n-mean*mean)/(n-1)))
		}
		t.Logf("| %d | %s | %.1f%% | %.1f%% |", teams, strings.Join(cells, " | "), 100*float64(escapes)/float64(starts), 100*float64(banked)/n)
		if banked < *seeds*9/10 || escapes < starts*85/100 {
			t.Errorf("%d teams: gold was banked in %d of %d matches, and %d of %d adventurers escaped", teams, banked, *seeds, escapes, starts)
		}
	}
}

func BenchmarkGreedyMatch(b *testing.B) {
	for teams := 2; teams <= 4; teams++ {
		b.Run(fmt.Sprint(teams, "teams"), func(b *testing.B) {
			for seed := 0; b.Loop(); seed++ {
				for m := newTable(b, standard(), teams, seed%50, newGreedy); !m.over(); {
					m.step(b)
				}
			}
		})
	}
}
