package galapagos_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/game/wire"
	"github.com/bout-arena/bout/games/galapagos"
	"github.com/bout-arena/bout/games/galapagos/house"
	"github.com/bout-arena/bout/games/internal/alloctest"
)

// recording is a match between two greedy bots.
type recording struct {
	opening, middle galapagos.State
	actions         [][]galapagos.Action
	// creatures is summed over the steps.
	creatures int
}

// record plays on so many standard maps, joined side by side.
func record(tb testing.TB, maps int, seed uint64) *recording {
	tb.Helper()
	rules := galapagos.Def().Presets["standard"]()
	var joined, view galapagos.View
	for i := range maps {
		part, err := galapagos.New(rules, 2, *rand.NewPCG(seed+uint64(i), 0))
		if err != nil {
			tb.Fatal(err)
		}
		part.View(0, &view)
		for _, c := range view.Creatures {
			c.ID, c.X = c.ID+joined.NextID, c.X+i*rules.MapWidth
			joined.Creatures = append(joined.Creatures, c)
		}
		for _, p := range view.Plants {
			p.ID, p.X = p.ID+joined.NextID, p.X+i*rules.MapWidth
			joined.Plants = append(joined.Plants, p)
		}
		joined.NextID += view.NextID
	}
	rules.MapWidth *= maps
	s, err := galapagos.FromView(rules, &joined, rand.PCG{})
	if err != nil {
		tb.Fatal(err)
	}
	r := new(recording)
	r.opening.CopyFrom(s)
	greedy := house.Bots()[2].New(game.Setup[galapagos.Rules]{Rules: rules})
	for len(s.ToAct()) > 0 {
		seat, actions := s.ToAct()[0], make([]galapagos.Action, 2)
		s.View(seat, &view)
		if err := greedy.Act(&game.Turn{}, &view, &actions[seat]); err != nil {
			tb.Fatal(err)
		}
		actions[seat].Orders = slices.Clone(actions[seat].Orders)
		r.actions = append(r.actions, actions)
		r.creatures += len(view.Creatures)
		if s.Step(actions, nil); view.Turn <= 100 {
			r.middle.CopyFrom(s)
		}
	}
	return r
}

// BenchmarkStep goes round whole matches on the same ten maps: one at a time, or joined into one of
// ten times the area and the population.
func BenchmarkStep(b *testing.B) {
	for _, size := range []struct {
		name string
		maps int
	}{{"standard", 1}, {"tenfold", 10}} {
		b.Run(size.name, func(b *testing.B) {
			var matches []*recording
			var steps, creatures float64
			for seed := range 10 / size.maps {
				match := record(b, size.maps, uint64(seed))
				matches = append(matches, match)
				steps, creatures = steps+float64(len(match.actions)), creatures+float64(match.creatures)
			}
			var (
				s              galapagos.State
				log            game.Log
				left           [][]galapagos.Action
				played, orders int
			)
			b.ReportAllocs()
			for b.Loop() {
				if len(left) == 0 {
					match := matches[played%len(matches)]
					s.CopyFrom(&match.opening)
					left = match.actions
					played++
				}
				log.Reset()
				s.Step(left[0], &log)
				orders += len(left[0][0].Orders) + len(left[0][1].Orders)
				left = left[1:]
			}
			b.ReportMetric(float64(orders)/float64(b.N), "orders/op")
			b.ReportMetric(creatures/steps, "creatures")
		})
	}
}

func BenchmarkView(b *testing.B) {
	s := &record(b, 1, 1).middle
	var view galapagos.View
	b.ReportAllocs()
	for b.Loop() {
		s.View(0, &view)
	}
}

func BenchmarkCopy(b *testing.B) {
	s := &record(b, 1, 1).middle
	var branch galapagos.State
	b.ReportAllocs()
	for b.Loop() {
		branch.CopyFrom(s)
	}
}

// busyTurn is like a contest bot's: 200 orders, nearly all illegal.
func busyTurn() (a galapagos.Action) {
	for i := range 200 {
		a.Orders = append(a.Orders, galapagos.Order{Type: galapagos.Move, ID: 40 + i/10, X: i % 30, Y: i % 20})
	}
	return a
}

func BenchmarkIllegalOrders(b *testing.B) {
	opening, actions := &record(b, 1, 1).opening, []galapagos.Action{busyTurn(), {}}
	var (
		s   galapagos.State
		log game.Log
	)
	b.ReportAllocs()
	for b.Loop() {
		s.CopyFrom(opening)
		log.Reset()
		s.Step(actions, &log)
	}
}

func BenchmarkDecode(b *testing.B) {
	data, err := wire.Append(nil, busyTurn())
	if err != nil {
		b.Fatal(err)
	}
	decode := galapagos.Def().Decode
	b.ReportAllocs()
	for b.Loop() {
		var a galapagos.Action
		decode(data, &a, func(_ string, _ int, reason string) { b.Fatal(reason) })
	}
}

func TestAWarmMatchAllocatesNothing(t *testing.T) {
	match, illegal := record(t, 1, 1), []galapagos.Action{busyTurn(), busyTurn()}
	var (
		s, model galapagos.State
		view     galapagos.View
		log      game.Log
	)
	replay := func() {
		s.CopyFrom(&match.opening)
		for _, actions := range match.actions {
			s.View(0, &view)
			model.CopyFrom(&s)
			if err := model.LoadView(&view); err != nil {
				t.Fatal(err)
			}
			log.Reset()
			model.Step(illegal, &log)
			s.Step(actions, &log)
		}
	}
	replay()
	if n := alloctest.Count(2, replay); n != 0 {
		t.Errorf("a match of %d steps allocated %v times, want 0", len(match.actions), n)
	}
}
