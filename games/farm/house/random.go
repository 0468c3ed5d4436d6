package house

import (
	"math/rand/v2"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/farm/internal/botutil"
)

// random gives orders that are legal and aimless. It drifts back to the grocer and to crops often
// enough for everything in the game to happen to it.
type random struct {
	base
	rng *rand.Rand
}

func newRandom(s setup) bot { return &random{base: base{rules: s.Rules}, rng: newGenerator(s)} }

func (b *random) Act(_ *game.Turn, v *farm.View, into *farm.Action) error {
	switch v.Phase {
	case farm.PhaseLoadout:
		b.equip(into)
	case farm.PhaseMove:
		b.walk(me(v), b.randomAction(v), into)
	case farm.PhaseAction:
		b.work(v, into)
	}
	return nil
}

func (b *random) equip(into *farm.Action) {
	items, upgrades := b.item.Choices(), b.upgrade.Choices()
	b.item, b.upgrade = farm.Item(items[b.rng.IntN(len(items))]), farm.Upgrade(upgrades[b.rng.IntN(len(upgrades))])
	takesItem := b.rng.IntN(2) == 0
	if takesItem || b.rules.ItemAndUpgrade {
		into.Item = &b.item
	}
	if !takesItem || b.rules.ItemAndUpgrade {
		into.Upgrade = &b.upgrade
	}
}

func (b *random) randomAction(v *farm.View) farm.Tile {
	switch roll := b.rng.IntN(5); {
	case roll < 2:
		return botutil.NearestGrocer(&b.rules, me(v).Tile)
	case roll == 2 && len(v.Crops) > 0:
		return v.Crops[b.rng.IntN(len(v.Crops))].Tile
	}
	return farm.Tile{X: b.rng.IntN(b.rules.Width), Y: b.rng.IntN(b.rules.Height)}
}

func (b *random) work(v *farm.View, into *farm.Action) {
	switch f := me(v); {
	case f.Item != nil && f.ItemUse == nil && b.rng.IntN(40) == 0:
		b.useItem(into)
	case b.harvest(v, into):
	case b.rules.IsGrocer(f.Tile) || f.Drone && b.rng.IntN(4) == 0:
		b.buy(f, into)
	default:
		b.plant(v, into)
	}
}

func (b *random) buy(f *farm.FarmerView, into *farm.Action) {
	kinds := farm.Kinds()
	kind, count := kinds[b.rng.IntN(len(kinds))], 1+b.rng.IntN(len(patch))
	if count <= botutil.Room(&b.rules, f) && b.rules.Crops.Of(kind).Price*float64(count) <= f.Money {
		b.purchases = append(b.purchases[:0], farm.Purchase{Crop: kind, Count: count})
		into.Buy = b.purchases
	}
}

func (b *random) plant(v *farm.View, into *farm.Action) {
	f := me(v)
	seeds := f.Seeds.Counts()
	b.plantings = b.plantings[:0]
	for _, offset := range patchWithin(f.PlantRadius) {
		if kind, t := b.rng.IntN(len(seeds)), botutil.Shift(f.Tile, offset); seeds[kind] > 0 && b.plantable(v, t) {
			seeds[kind]--
			b.plantings = append(b.plantings, farm.Planting{Crop: farm.Kinds()[kind], Tile: t})
			into.Plant = b.plantings
		}
	}
}
