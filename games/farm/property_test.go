package farm_test

import (
	"cmp"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/farm"
)

// TestCrowdedPlay checks what must hold after any step, under every mix of the switches. A copy and a
// model made from the view must play on alike, so no working memory leaks from one order into the next.
func TestCrowdedPlay(t *testing.T) {
	rng, harvests := rand.New(rand.NewPCG(3, 4)), 0
	for switches := range 64 {
		r := preset("standard")
		r.Width, r.Height, r.GrassRows, r.Turns, r.BandStart, r.BandPeriod = 3, 4, 1, 40, 3, 4
		r.PlantRadius, r.HarvestRadius, r.ProtectionRadius, r.CarryingCapacity, r.RabbitsFootChance = 3, 3, 0, 6, 1
		for i, rule := range []*bool{&r.GrowBeforeActions, &r.PermanentItems, &r.SkipBadEntries, &r.WeightlessSeeds, &r.WastefulPlanting, &r.DroneSells} {
			*rule = switches>>i&1 == 1
		}
		var (
			view  farm.View
			clone farm.State
		)
		for s := opening(r); len(s.ToAct()) > 0; {
			s.View(0, &view)
			clone.CopyFrom(s)
			model := must(farm.FromView(r, &view, rand.PCG{}))
			actions := []farm.Action{anyAction(rng, view.Phase), anyAction(rng, view.Phase)}
			for _, each := range []*farm.State{s, &clone, model} {
				each.Step(actions, nil)
			}
			if want := position(s); !reflect.DeepEqual(position(&clone), want) || !reflect.DeepEqual(position(model), want) {
				t.Fatalf("switches %b: from %s, %s plays differently on a copy", switches, encode(view), encode(actions))
			}
			if !slices.IsSortedFunc(position(s).Crops, func(a, b farm.Crop) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }) {
				t.Fatalf("crops out of order: %s", encode(position(s)))
			}
			for _, f := range position(s).Farmers {
				load := len(f.Harvested)
				harvests += load
				if !r.WeightlessSeeds {
					load += f.Seeds.Corn
				}
				if load > r.CarryingCapacity || f.Money < 0 || f.Seeds.Corn < 0 {
					t.Fatalf("switches %b: an impossible farmer: %s", switches, encode(f))
				}
			}
		}
	}
	if harvests == 0 {
		t.Error("nothing was ever harvested, so little was checked")
	}
}

func anyAction(rng *rand.Rand, phase farm.Phase) (a farm.Action) {
	tile := func() farm.Tile { return farm.Tile{X: rng.IntN(3), Y: rng.IntN(4)} }
	switch phase {
	case farm.PhaseLoadout:
		if items := farm.Item("").Choices(); rng.IntN(3) > 0 {
			return farm.Action{Item: new(farm.Item(items[rng.IntN(len(items))]))}
		}
		return farm.Action{Upgrade: new(farm.RabbitsFoot)}
	case farm.PhaseMove:
		return farm.Action{Move: new(tile())}
	}
	order := rng.IntN(10)
	for range 1 + rng.IntN(3) {
		switch {
		case order < 3:
			a.Buy = append(a.Buy, farm.Purchase{Crop: farm.Corn, Count: rng.IntN(4)})
		case order < 6:
			a.Plant = append(a.Plant, farm.Planting{Crop: farm.Corn, Tile: tile()})
		case order < 9:
			a.Harvest = append(a.Harvest, tile())
		default:
			a.UseItem = new(true)
		}
	}
	return a
}

// TestStrictOrdersAreTriedAlone plays the rule as it is stated: an order is void if it has a bad entry
// when tried alone with unlimited room, and otherwise loses only the entries that seat 0 blocks.
func TestStrictOrdersAreTriedAlone(t *testing.T) {
	rng, blocked := rand.New(rand.NewPCG(5, 6)), 0
	for range 4000 {
		strict := preset("standard")
		strict.Width, strict.Height, strict.GrassRows, strict.BandStart, strict.BandPeriod = 5, 5, 1, 9, 1
		strict.ProtectionRadius, strict.ScarecrowRadius, strict.CarryingCapacity = 0, rng.IntN(2), 3
		strict.GrowBeforeActions, strict.WastefulPlanting = rng.IntN(4) == 0, rng.IntN(2) == 0
		lenient := strict
		lenient.SkipBadEntries = true
		roomy := lenient
		roomy.CarryingCapacity = 100

		view, actions := anyStandOff(rng)
		play := func(r farm.Rules, actions ...farm.Action) (*farm.Position, int) {
			var log game.Log
			s := must(farm.FromView(r, view, rand.PCG{}))
			s.Step(actions, &log)
			return position(s), len(log.Rejections)
		}
		var standing [2]farm.Action
		for seat := range standing {
			var alone [2]farm.Action
			alone[seat] = actions[seat]
			if _, bad := play(roomy, alone[:]...); bad == 0 {
				standing[seat] = actions[seat]
			}
		}
		_, lost := play(roomy, standing[:]...)
		blocked += lost
		want, _ := play(lenient, standing[:]...)
		if got, _ := play(strict, actions[:]...); !reflect.DeepEqual(got, want) {
			t.Fatalf("from %s\nwith %s\ngot  %s\nwant %s", encode(view), encode(actions), encode(got), encode(want))
		}
	}
	if blocked < 10 {
		t.Errorf("seat 0 blocked only %d entries, so little was checked", blocked)
	}
}

// anyStandOff invents an action step on a 5x5 field, with orders for tiles beside each farmer.
func anyStandOff(rng *rand.Rand) (view *farm.View, actions [2]farm.Action) {
	view = &farm.View{Turn: 1, Phase: farm.PhaseAction}
	crowded := rng.IntN(2) == 0
	for i := range 25 {
		if crowded != (rng.IntN(10) == 0) {
			view.Crops = append(view.Crops, farm.Crop{Tile: farm.Tile{X: i % 5, Y: i / 5}, Crop: farm.Corn, TurnsLeft: rng.IntN(10) / 9, Value: 1})
		}
	}
	for seat := range actions {
		f, a := &view.Farmers[seat], &actions[seat]
		f.X, f.Y, f.Seeds.Corn, f.Item = rng.IntN(5), rng.IntN(5), 2, new(farm.Scarecrow)
		if rng.IntN(4) == 0 {
			a.UseItem = new(true)
			continue
		}
		for range 2 {
			step := []farm.Tile{{}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1}}[rng.IntN(5)]
			if t := (farm.Tile{X: f.X + step.X, Y: f.Y + step.Y}); crowded {
				a.Harvest = append(a.Harvest, t)
			} else {
				a.Plant = append(a.Plant, farm.Planting{Crop: farm.Corn, Tile: t})
			}
		}
	}
	return view, actions
}
