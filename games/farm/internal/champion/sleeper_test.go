package champion_test

import (
	"math"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/farm/internal/botutil"
)

// A taste chooses the tile that a camper makes for. There is at least one crop, and none has withered.
type taste func(r *farm.Rules, v *farm.View, crops []farm.Crop) farm.Tile

// byCrop is the taste for the crop with the greatest merit, the first on a tie.
func byCrop(merit func(r *farm.Rules, v *farm.View, c *farm.Crop) float64) taste {
	return func(r *farm.Rules, v *farm.View, crops []farm.Crop) (best farm.Tile) {
		most := math.Inf(-1)
		for i := range crops {
			if m := merit(r, v, &crops[i]); m > most {
				best, most = crops[i].Tile, m
			}
		}
		return best
	}
}

func distanceTo(v *farm.View, c *farm.Crop) float64 {
	return float64(v.Farmers[v.Seat].Distance(c.Tile))
}

var tastes = []struct {
	name string
	taste
}{
	{"nearest", byCrop(func(_ *farm.Rules, v *farm.View, c *farm.Crop) float64 { return -distanceTo(v, c) })},
	{"most valuable", byCrop(func(_ *farm.Rules, _ *farm.View, c *farm.Crop) float64 { return c.Value })},
	{"dearest", byCrop(func(r *farm.Rules, v *farm.View, c *farm.Crop) float64 {
		return 100*r.Crops.Of(c.Crop).Price - distanceTo(v, c)
	})},
	{"ripest", byCrop(func(_ *farm.Rules, _ *farm.View, c *farm.Crop) float64 { return -float64(c.TurnsLeft) })},
	{"nearest to the farmer", byCrop(func(_ *farm.Rules, v *farm.View, c *farm.Crop) float64 {
		return -float64(v.Farmers[1-v.Seat].Distance(c.Tile))
	})},
	{"unguarded", byCrop(func(r *farm.Rules, v *farm.View, c *farm.Crop) float64 {
		if v.Guarded(r, c.Tile) {
			return c.Value - 1e6
		}
		return c.Value
	})},
	{"farmer", func(_ *farm.Rules, v *farm.View, _ []farm.Crop) farm.Tile { return v.Farmers[1-v.Seat].Tile }},
	{"middle", func(_ *farm.Rules, _ *farm.View, crops []farm.Crop) (sum farm.Tile) {
		for _, c := range crops {
			sum = botutil.Shift(sum, c.Tile)
		}
		return farm.Tile{X: sum.X / len(crops), Y: sum.Y / len(crops)}
	}},
	{"widest guard", widestGuard},
}

// widestGuard is the tile that guards the dearest seeds.
func widestGuard(r *farm.Rules, v *farm.View, crops []farm.Crop) (best farm.Tile) {
	me, most := &v.Farmers[v.Seat], math.Inf(-1)
	for _, around := range crops {
		for i := range 25 {
			t := botutil.Shift(around.Tile, farm.Tile{X: i%5 - 2, Y: i/5 - 2})
			merit := -float64(t.Distance(around.Tile))
			for _, c := range crops {
				if c.Distance(t) <= me.ProtectionRadius {
					merit += 100 * r.Crops.Of(c.Crop).Price
				}
			}
			if merit > most && r.OnBoard(t) {
				best, most = t, merit
			}
		}
	}
	return best
}

// sleeper is a sparring partner that does nothing until it wakes, and then camps on the other farmer's crops.
type sleeper struct {
	taste
	// upgrade may be empty.
	upgrade farm.Upgrade
	wakes   int
	// atGrocer has it wait there, rather than where it stands, while it has nothing to do.
	atGrocer bool
	// follows sends it after the farmer, once it has woken, while the field is bare.
	follows bool
}

func (style sleeper) new(s setup) bot {
	r := &s.Rules
	return game.BotFunc[farm.View, farm.Action](func(_ *game.Turn, v *farm.View, into *farm.Action) error {
		me := &v.Farmers[v.Seat]
		home := botutil.NearestGrocer(r, me.Tile)
		var crops []farm.Crop
		for _, c := range v.Crops {
			if v.Turn >= style.wakes && !r.Infertile(c.Y, v.Turn) {
				crops = append(crops, c)
			}
		}
		mustSell := len(me.Harvested) > 0 && (botutil.Room(r, me) == 0 || v.Turn+botutil.TurnsToWalk(me, me.Distance(home))+1 > r.Turns)
		switch {
		case v.Phase == farm.PhaseLoadout:
			if style.upgrade != "" {
				into.Upgrade = &style.upgrade
			}
		case v.Phase == farm.PhaseAction:
			if len(crops) > 0 {
				into.Harvest = ripeInReach(r, v)
			}
		case !mustSell && len(crops) == 0 && style.follows && v.Turn >= style.wakes:
			into.Move = new(botutil.Step(me, v.Farmers[1-v.Seat].Tile))
		case mustSell, len(crops) == 0 && style.atGrocer:
			into.Move = new(botutil.Step(me, home))
		case len(crops) > 0:
			into.Move = new(botutil.Step(me, style.taste(r, v, crops)))
		}
		return nil
	})
}
