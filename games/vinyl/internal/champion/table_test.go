package champion_test

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/vinyl"
	"github.com/bout-arena/bout/games/vinyl/house"
	"github.com/bout-arena/bout/games/vinyl/internal/champion"
	"github.com/bout-arena/bout/games/vinyl/internal/geom"
)

type (
	bot   = game.Bot[vinyl.View, vinyl.Action]
	maker = func(game.Setup[vinyl.Rules]) bot
)

var presets = []string{"standard", "original"}

func rulesOf(tb testing.TB, preset, changes string) vinyl.Rules {
	tb.Helper()
	rules := vinyl.Def().Presets[preset]()
	if err := json.Unmarshal([]byte(changes), &rules); err != nil {
		tb.Fatal(err)
	}
	return rules
}

func houseBot(name string) maker {
	for _, b := range house.Bots() {
		if b.Name == name {
			return b.New
		}
	}
	panic("no house bot is called " + name)
}

// table is a match between the champion, in the seat that the seed gives it, and a rival.
type table struct {
	tb      testing.TB
	rules   vinyl.Rules
	state   *vinyl.State
	seat    int
	bots    [2]bot
	watched bool
	// see, if set, is shown each of the champion's steps.
	see      func(*game.Turn, *vinyl.View, *vinyl.Action)
	rejected []game.Rejection
}

func newTable(tb testing.TB, rules vinyl.Rules, seed int64, rival maker) *table {
	tb.Helper()
	state, err := vinyl.New(rules, 2, *rand.NewPCG(uint64(seed), 0))
	if err != nil {
		tb.Fatal(err)
	}
	t := &table{tb: tb, rules: rules, state: state, seat: int(seed % 2)}
	t.bots[t.seat] = champion.New(game.Setup[vinyl.Rules]{Seat: t.seat, Rules: rules, Seed: seed})
	t.bots[1-t.seat] = rival(game.Setup[vinyl.Rules]{Seat: 1 - t.seat, Rules: rules, Seed: seed})
	return t
}

// tableAt starts from a position under the standard rules, with the champion in seat 0.
func tableAt(tb testing.TB, turnsLeft int, rival maker, ours, theirs []vinyl.Ship, stock [2]float64, rocks ...vinyl.Asteroid) *table {
	tb.Helper()
	t := newTable(tb, rulesOf(tb, "standard", "{}"), 0, rival)
	view := t.view()
	view.Phase, view.Turn, view.Asteroids = vinyl.PhasePlay, t.rules.Turns-turnsLeft, rocks
	for seat, fleet := range [][]vinyl.Ship{ours, theirs} {
		view.Teams[seat].Ships, view.Teams[seat].Station.Vinyl = fleet, stock[seat]
	}
	var err error
	if t.state, err = vinyl.FromView(t.rules, view, rand.PCG{}); err != nil {
		tb.Fatal(err)
	}
	return t
}

func (t *table) view() *vinyl.View {
	var view vinyl.View
	t.state.View(t.seat, &view)
	return &view
}

func (t *table) play(steps int) *table {
	t.tb.Helper()
	var view vinyl.View
	for ; steps > 0 && len(t.state.ToAct()) > 0; steps-- {
		var actions [2]vinyl.Action
		for seat, b := range t.bots {
			turn := game.Turn{Watched: t.watched}
			t.state.View(seat, &view)
			if err := b.Act(&turn, &view, &actions[seat]); err != nil {
				t.tb.Fatal(err)
			}
			if seat == t.seat && t.see != nil {
				t.see(&turn, &view, &actions[seat])
			}
		}
		var log game.Log
		t.state.Step(actions[:], &log)
		for _, r := range log.Rejections {
			if r.Seat == t.seat {
				t.rejected = append(t.rejected, r)
			}
		}
	}
	return t
}

func (t *table) finish() *table { return t.play(t.rules.Turns + 1) }

func (t *table) scores() (ours, theirs float64) {
	scores := t.state.Result().Scores
	return scores[t.seat], scores[1-t.seat]
}

// points is 1 for a win and a half for a draw.
func (t *table) points() float64 {
	switch ranks := t.state.Result().Ranks; {
	case ranks[t.seat] < ranks[1-t.seat]:
		return 1
	case ranks[t.seat] == ranks[1-t.seat]:
		return 0.5
	}
	return 0
}

// gunner is a sparring partner. One ship gathers as greedy does. The others are all tank: they fly at
// the champion's station or its nearest ship, and fire the longest beam once that is in range.
type gunner struct {
	atStation bool
	// wakes is the number of steps to go at which the gunships leave their station.
	wakes int
}

func (g gunner) new(setup game.Setup[vinyl.Rules]) bot {
	gatherer, r := houseBot("greedy")(setup), setup.Rules
	return game.BotFunc[vinyl.View, vinyl.Action](func(turn *game.Turn, view *vinyl.View, into *vinyl.Action) error {
		if view.Phase == vinyl.PhaseSetup {
			tank := vinyl.ShipSetup{FuelCapacity: &r.ShipCapacity}
			into.Ships = []vinyl.ShipSetup{{CargoCapacity: &r.AsteroidMass}, tank, tank, tank}
			return nil
		}
		fleet, alone := view.Teams[view.Seat].Ships, *view
		if len(fleet) > 0 && fleet[0].Number == 0 {
			alone.Teams[view.Seat].Ships, fleet = fleet[:1], fleet[1:]
			if err := gatherer.Act(turn, &alone, into); err != nil {
				return err
			}
		}
		for _, s := range fleet {
			// They leave two steps apart, so as not to land on each other.
			if view.TurnsLeft <= g.wakes-2*s.Number {
				into.Orders = append(into.Orders, g.order(&r, &s, &view.Teams[1-view.Seat]))
			}
		}
		return nil
	})
}

func (g gunner) order(r *vinyl.Rules, s *vinyl.Ship, rival *vinyl.Team) vinyl.Order {
	const firingRange = 200
	v := geom.Vec{X: s.VX, Y: s.VY}
	next := geom.Vec{X: s.X, Y: s.Y}.Add(v).Wrap()
	line, worthwhile := next.To(geom.Vec{X: rival.Station.X, Y: rival.Station.Y}), g.atStation && rival.Station.Vinyl > 0
	for _, prey := range rival.Ships {
		to := next.To(geom.Vec{X: prey.X + prey.VX, Y: prey.Y + prey.VY}.Wrap())
		if !g.atStation && !prey.Docked && (!worthwhile || to.Len() < line.Len()) {
			line, worthwhile = to, true
		}
	}
	if worthwhile && !s.Docked && line.Len() < firingRange {
		return vinyl.Order{Ship: s.Number, Turn: geom.WrapAngle(line.Angle() - s.Heading), Laser: r.MaxLaser}
	}
	// It slows down on the way in, and stops within range.
	change := line.Unit().Scale(min(r.MaxSpeed, max(0, line.Len()-firingRange/2)/3)).Sub(v)
	turn := geom.WrapAngle(change.Angle() - s.Heading)
	switch {
	case change.Len() < 4:
		return vinyl.Order{Ship: s.Number}
	case turn*turn > 0.04:
		return vinyl.Order{Ship: s.Number, Turn: turn}
	}
	return vinyl.Order{Ship: s.Number, Thrust: change.Len()}
}
