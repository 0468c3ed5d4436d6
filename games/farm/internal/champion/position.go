package champion

import (
	"cmp"
	"slices"

	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/farm/internal/botutil"
)

// maxCrops is how many crops it thinks about, the dearest first. It bounds the work of a step.
const maxCrops = 48

// position is the view, with what follows from it.
type position struct {
	view     *farm.View
	turn     int
	me, them *farm.FarmerView
	room     int
	// cargo is the value of what it has harvested and not yet sold.
	cargo float64
	// crops holds those that someone could yet harvest.
	crops []crop
	// bedShape holds the offsets that it can both sow and harvest from one tile.
	bedShape []farm.Tile
}

type crop struct {
	farm.Tile
	mine bool
	// worth is an estimate of its value when ripe.
	worth float64
	// It can be harvested from the turn ripe to the turn last.
	ripe, last int
}

func (b *bot) survey(v *farm.View) {
	b.view, b.turn, b.me, b.them = v, v.Turn, &v.Farmers[v.Seat], &v.Farmers[1-v.Seat]
	b.room, b.cargo = botutil.Room(b.rules, b.me), cargoOf(b.me)
	if b.bedShape == nil {
		b.bedShape = diamond(min(b.me.PlantRadius, b.me.HarvestRadius, maxBedWidth), b.rules.Width)
	}
	b.crops = b.crops[:0]
	for i := range v.Crops {
		if c := b.appraise(&v.Crops[i]); c.worth > 0 && c.ripe <= c.last {
			b.crops = append(b.crops, c)
		}
	}
	slices.SortStableFunc(b.crops, func(p, q crop) int { return cmp.Compare(q.worth, p.worth) })
	b.crops = b.crops[:min(len(b.crops), maxCrops)]
}

func (b *bot) appraise(c *farm.Crop) crop {
	out := crop{Tile: c.Tile, mine: c.Owner == b.view.Seat, worth: c.Value, ripe: b.turn + c.TurnsLeft, last: b.growthTable.lastTurn(c.Y)}
	if c.TurnsLeft > 0 {
		kind := b.rules.Crops.Of(c.Crop)
		share := 1 - kind.FertilitySensitivity + float64(kind.FertilitySensitivity*b.rules.Fertility(c.Y, b.turn+c.TurnsLeft/2))
		out.worth += float64(kind.ValuePerTurn * share * float64(c.TurnsLeft))
		if b.rules.GrowBeforeActions {
			out.ripe--
		}
	}
	return out
}

func cargoOf(f *farm.FarmerView) (value float64) {
	for _, p := range f.Harvested {
		value += p.Value
	}
	return value
}

// seedCost is what a farmer's seeds were bought for.
func (b *bot) seedCost(f *farm.FarmerView) (cost float64) {
	for kind, count := range f.Seeds.Counts() {
		cost += float64(b.growthTable.kinds[kind].Price * float64(count))
	}
	return cost
}

// inField is the worth of the crops that one side has sown.
func (b *bot) inField(mine bool) (worth float64) {
	for _, c := range b.crops {
		if c.mine == mine {
			worth += c.worth
		}
	}
	return worth
}

// wealth is all that a farmer has, if its crops come home.
func (b *bot) wealth(f *farm.FarmerView) float64 {
	return f.Money + cargoOf(f) + b.seedCost(f) + b.inField(f == b.me)
}

// arrival is the first turn on which a farmer who has yet to move can act within reach of a tile.
func (b *bot) arrival(f *farm.FarmerView, t farm.Tile, reach int) int {
	return b.turn + botutil.TurnsToWalk(f, f.Distance(t)-reach) - 1
}

func (b *bot) turnsHome(f *farm.FarmerView, from farm.Tile) int {
	return botutil.TurnsToWalk(f, from.Distance(botutil.NearestGrocer(b.rules, from)))
}

// scarecrowOf returns nil if the farmer has raised none.
func scarecrowOf(f *farm.FarmerView) *farm.Tile {
	if f.Item == nil || *f.Item != farm.Scarecrow || f.ItemUse == nil {
		return nil
	}
	return &f.ItemUse.Tile
}

// sheltered reports whether a farmer's scarecrow covers a tile.
func (b *bot) sheltered(f *farm.FarmerView, t farm.Tile) bool {
	centre := scarecrowOf(f)
	return centre != nil && t.InSquare(*centre, b.rules.ScarecrowRadius)
}

func (b *bot) holdsScarecrow() bool {
	return b.me.Item != nil && *b.me.Item == farm.Scarecrow && b.me.ItemUse == nil
}
