package match_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/player"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

// puppet plays one action again and again, and claims whatever times it is told to.
type puppet struct {
	match.Script
	failAt  *int
	takes   []time.Duration
	allowed []time.Duration
	errors  [][]string
	ended   bool
}

func taking(coins int) *puppet {
	return &puppet{Script: match.Script{Next: fmt.Appendf(nil, `{"take":%d}`, coins)}}
}

func (p *puppet) failingAt(step int) *puppet {
	if p.failAt = &step; step == match.BeforeFirstStep {
		p.Fault = &match.Fault{Status: match.FailedToStart}
	}
	return p
}

func (*puppet) Inline() bool                   { return false }
func (p *puppet) End(*match.Turn, game.Result) { p.ended = true }

func (p *puppet) Act(turn *match.Turn) error {
	if len(p.allowed) < len(p.takes) {
		turn.Took = p.takes[len(p.allowed)]
	}
	p.allowed, p.errors = append(p.allowed, turn.Time), append(p.errors, slices.Clone(turn.Errors))
	if p.failAt != nil && turn.Step >= *p.failAt {
		p.Fault = &match.Fault{Status: match.Crashed}
	}
	return p.Script.Act(turn)
}

func config[P match.Player](t testing.TB, rules string, players ...P) match.Config {
	t.Helper()
	r, err := engine.New(toy.Def(), toy.House(), nil).RestoreRules("standard", []byte(rules))
	if err != nil {
		t.Fatal(err)
	}
	c := match.Config{Rules: r, Clock: r.Clock()}
	for seat, p := range players {
		c.Names, c.Players = append(c.Names, fmt.Sprint("p", seat)), append(c.Players, p)
	}
	return c
}

func run(t *testing.T, c match.Config) *match.Result {
	t.Helper()
	result, err := match.Run(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestForfeitsRank(t *testing.T) {
	for _, tc := range []struct {
		name    string
		players []*puppet
		steps   int
		scores  []float64
		ranks   []int
	}{
		{"no forfeit, with a tie", []*puppet{taking(1), taking(2), taking(2)}, 5, []float64{5, 10, 10}, []int{3, 1, 1}},
		{"a forfeit loses however rich, and its step is not played", []*puppet{taking(3).failingAt(2), taking(1)}, 2, []float64{6, 2}, []int{2, 1}},
		{"forfeits of one step tie", []*puppet{taking(3).failingAt(1), taking(1).failingAt(1)}, 1, []float64{3, 1}, []int{1, 1}},
		{"the others play on, and a later forfeit ranks higher",
			[]*puppet{taking(3).failingAt(1), taking(0).failingAt(3), taking(0), taking(1)}, 5, []float64{3, 0, 0, 5}, []int{4, 3, 2, 1}},
		{"failing to start is earlier than the first step",
			[]*puppet{taking(1).failingAt(match.BeforeFirstStep), taking(1).failingAt(0), taking(1)}, 0, []float64{0, 0, 0}, []int{3, 2, 1}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			result := run(t, config(t, `{}`, tc.players...))
			if got := result.Standings(); result.Steps != tc.steps || !slices.Equal(got.Scores, tc.scores) || !slices.Equal(got.Ranks, tc.ranks) {
				t.Errorf("got %d steps and %v", result.Steps, got)
			}
			for seat, p := range tc.players {
				if p.ended != (p.failAt == nil) || p.failAt != nil && len(p.allowed) != *p.failAt+1 {
					t.Errorf("seat %d was asked %d times; told the end: %v", seat, len(p.allowed), p.ended)
				}
			}
		})
	}
}

func TestTheBankPaysForOverrunsAndGainsItsIncrement(t *testing.T) {
	const ms = time.Millisecond
	for _, tc := range []struct {
		clock game.Clock
		want  []time.Duration
	}{
		{game.Clock{Step: 10 * ms, Bank: 100 * ms}, []time.Duration{110 * ms, 110 * ms, 80 * ms, 80 * ms}},
		{game.Clock{Bank: 100 * ms, Increment: 10 * ms}, []time.Duration{110 * ms, 116 * ms, 86 * ms, 86 * ms}},
		{game.Clock{Step: 50 * ms}, []time.Duration{50 * ms, 50 * ms, 50 * ms, 50 * ms}},
	} {
		p := &puppet{takes: []time.Duration{4 * ms, 40 * ms, 10 * ms}}
		c := config(t, `{"turns":8,"alternate":true}`, p, taking(0))
		c.Clock = tc.clock
		if got := run(t, c).Players[0]; !slices.Equal(p.allowed, tc.want) || got.ThinkMs != 54 || got.SlowestMs != 40 {
			t.Errorf("%+v allowed %v, want %v; result %+v", tc.clock, p.allowed, tc.want, got)
		}
	}
}

func TestErrorsComeBackAtTheSeatsNextStepWithinLimits(t *testing.T) {
	p := &puppet{Script: match.Script{Next: []byte(`{"take":9,"wishes":[0` + strings.Repeat(",0", game.MaxOrders+5) + `]}`)}}
	got := run(t, config(t, `{"turns":4,"alternate":true}`, p, taking(1))).Players[0]
	const perStep = 1 + game.MaxOrders + 1
	sent := p.errors[1]
	if len(p.errors[0]) != 0 || len(sent) != 101 || sent[0] != "wishes: all after the first 10000 were ignored" ||
		sent[99] != "wishes[98]: wishes are not granted" || sent[100] != fmt.Sprintf("and %d more", perStep-100) {
		t.Errorf("errors: %q", p.errors)
	}
	if want := (match.ErrorCount{Error: "wishes: wishes are not granted", Count: 2 * game.MaxOrders}); got.Rejected != 2*perStep || got.CommonErrors[0] != want {
		t.Errorf("result: %+v", got)
	}
}

type panicking struct{ puppet }

func (*panicking) Act(*match.Turn) error { panic("the adapter broke") }

func TestAPanicVoidsOnlyItsMatch(t *testing.T) {
	def, house := toy.Def(), toy.House()
	house[0].New = func(game.Setup[toy.Rules]) game.Bot[toy.View, toy.Action] {
		return game.BotFunc[toy.View, toy.Action](func(*game.Turn, *toy.View, *toy.Action) error { panic("the house bot broke") })
	}
	brokenHouse := config(t, `{}`, player.House("idle"), player.House("greedy"))
	brokenHouse.Rules, _ = engine.New(def, house, nil).Rules("")
	for want, c := range map[string]match.Config{
		"the toy broke":       config(t, `{"buggy":true}`, taking(1), taking(1)),
		"the house bot broke": brokenHouse,
		"the adapter broke":   config[match.Player](t, `{}`, new(panicking), taking(1)),
	} {
		result, err := match.Run(t.Context(), c)
		if bug, ok := errors.AsType[*engine.PanicError](err); result != nil || !ok || bug.Value != want {
			t.Errorf("%s: got %v, %v", want, result, err)
		}
	}
}

func TestAnInterruptedMatchHasNoResult(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	c := config(t, `{}`, taking(1).failingAt(2), taking(1))
	c.Watchers = []match.Watcher{func(f *match.Frame) error {
		if f.Step == 1 {
			cancel()
		}
		return nil
	}}
	if result, err := match.Run(ctx, c); result != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", result, err)
	}
	cancel()
}

func TestFingerprintFollowsActionsNotSeeds(t *testing.T) {
	play := func(seed int64, action string) *match.Result {
		c := config(t, `{}`, &match.Script{Next: []byte(action)}, &match.Script{})
		c.Seed = seed
		return run(t, c)
	}
	first, reseeded := play(1, `{"take":1}`), play(3, `{"take":1.0,"note":"private"}`)
	if first.Checksum == reseeded.Checksum || first.Fingerprint != reseeded.Fingerprint {
		t.Errorf("another seed: %+v, %+v", first, reseeded)
	}
	if other := play(1, `{"take":1,"wishes":[1]}`); first.Checksum != other.Checksum || first.Fingerprint == other.Fingerprint {
		t.Errorf("another action: %+v, %+v", first, other)
	}
}

func TestAnUnwatchedStepOfHouseBotsAllocatesNothing(t *testing.T) {
	m, err := match.Start(t.Context(), config(t, `{"turns":1000}`, player.House("greedy"), player.House("random")))
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	if n := testing.AllocsPerRun(500, func() { err = m.Step(t.Context()) }); n != 0 || err != nil {
		t.Errorf("%v allocations a step, %v", n, err)
	}
}
