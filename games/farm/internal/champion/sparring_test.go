package champion_test

import (
	"math"
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/farm/internal/botutil"
)

// thief is a sparring partner that lives off the other farmer.
type thief struct {
	upgrade farm.Upgrade
	// follows sends it after the farmer rather than the crops.
	follows bool
	// shy keeps it away from crops that are unripe or guarded.
	shy bool
	// minPrice is the cheapest seed whose crop it will go for.
	minPrice float64
	// wakes is the turn until which it leaves every crop alone.
	wakes int
	// trade, if set, plays whenever there is nothing to steal.
	trade maker
}

func (style thief) new(s setup) bot {
	var trade bot
	if style.trade != nil {
		trade = style.trade(s)
	}
	return game.BotFunc[farm.View, farm.Action](func(turn *game.Turn, v *farm.View, into *farm.Action) error {
		me, prey := &v.Farmers[v.Seat], style.prey(&s.Rules, v)
		home := botutil.NearestGrocer(&s.Rules, me.Tile)
		switch {
		case v.Phase == farm.PhaseLoadout:
			into.Upgrade = &style.upgrade
			if s.Rules.ItemAndUpgrade {
				into.Item = new(farm.CoffeeThermos)
			}
		case v.Phase == farm.PhaseAction && me.Item != nil && me.ItemUse == nil:
			into.UseItem = new(true)
		case prey == nil && trade != nil:
			return trade.Act(turn, v, into)
		case v.Phase == farm.PhaseAction:
			into.Harvest = ripeInReach(&s.Rules, v)
		case prey == nil, len(me.Harvested) > 0 && (botutil.Room(&s.Rules, me) == 0 || v.Turn+botutil.TurnsToWalk(me, me.Distance(home))+1 > s.Rules.Turns):
			into.Move = new(botutil.Step(me, home))
		default:
			into.Move = new(botutil.Step(me, *prey))
		}
		return nil
	})
}

// prey is the tile that it makes for: the crop with the most around it.
func (style thief) prey(r *farm.Rules, v *farm.View) (prey *farm.Tile) {
	if v.Turn < style.wakes {
		return nil
	}
	if style.follows {
		return &v.Farmers[1-v.Seat].Tile
	}
	var most float64
	for i, c := range v.Crops {
		if c.Owner == v.Seat || r.Infertile(c.Y, v.Turn) || r.Crops.Of(c.Crop).Price < style.minPrice ||
			style.shy && (c.TurnsLeft > 1 || v.Guarded(r, c.Tile)) {
			continue
		}
		var around float64
		for _, other := range v.Crops {
			around += r.Crops.Of(other.Crop).Price * float64(max(0, 4-other.Distance(c.Tile))/2)
		}
		if around > most {
			prey, most = &v.Crops[i].Tile, around
		}
	}
	return prey
}

// planter is a sparring partner that spends all that it has on one kind, and scatters its beds so that
// no one can block them all.
type planter struct {
	upgrade farm.Upgrade
	// kinds is what it will grow, the favourite first.
	kinds []farm.Kind
	beds  int
	// remote puts its beds in the bottom rows, not in the band.
	remote bool
}

func (style planter) new(s setup) bot {
	r, sown := &s.Rules, 0
	site := func(turn int) farm.Tile {
		y := botutil.Clamp(r.BandRow(turn+2)-len(r.Band)/2, r.GrassRows, r.Height-1)
		if style.remote {
			y = r.Height - 2
		}
		return farm.Tile{X: 1 + sown*11%(r.Width-2), Y: y}
	}
	return game.BotFunc[farm.View, farm.Action](func(_ *game.Turn, v *farm.View, into *farm.Action) error {
		me := &v.Farmers[v.Seat]
		seeds, home := me.Seeds.Counts(), botutil.NearestGrocer(r, me.Tile)
		held := slices.IndexFunc(seeds[:], func(n int) bool { return n > 0 })
		switch {
		case v.Phase == farm.PhaseLoadout, v.Phase == farm.PhaseAction && me.Item != nil && me.ItemUse == nil:
			return thief{upgrade: style.upgrade}.new(s).Act(nil, v, into)
		case v.Phase == farm.PhaseMove:
			to, best := home, math.Inf(-1)
			for _, c := range v.Crops {
				merit := -float64(c.TurnsLeft)
				if v.Guarded(r, c.Tile) {
					merit -= 10
				}
				if c.Owner == v.Seat && !r.Infertile(c.Y, v.Turn) && merit > best {
					to, best = c.Tile, merit
				}
			}
			if held >= 0 {
				to = site(v.Turn)
			}
			if v.Turn+botutil.TurnsToWalk(me, me.Distance(home))+1 > r.Turns {
				to = home
			}
			into.Move = new(botutil.Step(me, to))
		case held >= 0 && me.Tile == site(v.Turn):
			for _, offset := range []farm.Tile{{}, {X: -1}, {X: 1}, {Y: 1}, {Y: -1}} {
				if t := botutil.Shift(me.Tile, offset); len(into.Plant) < seeds[held] && t.Y >= r.GrassRows && r.OnBoard(t) && !v.Guarded(r, t) && botutil.CropAt(v, t) == nil {
					into.Plant = append(into.Plant, farm.Planting{Crop: farm.Kinds()[held], Tile: t})
				}
			}
			sown++
		case held < 0 && r.IsGrocer(me.Tile) && v.Turn < r.Turns-20:
			for _, kind := range style.kinds {
				price := r.Crops.Of(kind).Price
				if count := min(5*style.beds, int(me.Money/price)); count > 0 && r.RipeValue(kind, site(v.Turn+1).Y, v.Turn+1) > price {
					into.Buy = []farm.Purchase{{Crop: kind, Count: count}}
					break
				}
			}
		default:
			into.Harvest = ripeInReach(r, v)
		}
		return nil
	})
}

func ripeInReach(r *farm.Rules, v *farm.View) (tiles []farm.Tile) {
	me := &v.Farmers[v.Seat]
	for _, c := range v.Crops {
		ripe := c.TurnsLeft == 0 || c.TurnsLeft == 1 && r.GrowBeforeActions
		if ripe && c.Value > 0 && me.Distance(c.Tile) <= me.HarvestRadius && !v.Guarded(r, c.Tile) {
			tiles = append(tiles, c.Tile)
		}
	}
	return tiles
}
