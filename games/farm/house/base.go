package house

import (
	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/farm/internal/botutil"
)

// base is embedded in each farming bot. It builds legal orders, and owns the values that their
// pointer fields refer to.
type base struct {
	rules farm.Rules

	item        farm.Item
	upgrade     farm.Upgrade
	destination farm.Tile
	yes         bool
	purchases   []farm.Purchase
	plantings   []farm.Planting
	pickings    []farm.Tile
}

func me(v *farm.View) *farm.FarmerView { return &v.Farmers[v.Seat] }

// walk moves as far towards a tile as the farmer can, in a straight line.
func (c *base) walk(f *farm.FarmerView, to farm.Tile, into *farm.Action) {
	c.destination = botutil.Step(f, to)
	into.Move = &c.destination
}

func (c *base) useItem(into *farm.Action) {
	c.yes = true
	into.UseItem = &c.yes
}

// plantable reports whether a seed on a tile within reach would be accepted, and grow.
func (c *base) plantable(v *farm.View, t farm.Tile) bool {
	r := &c.rules
	return r.OnBoard(t) && t.Y >= r.GrassRows && !r.Infertile(t.Y, v.Turn+1) && !v.Guarded(r, t) && botutil.CropAt(v, t) == nil
}

// harvest picks all that is ripe, worth something and within reach, whoever planted it. It reports
// whether there was any.
func (c *base) harvest(v *farm.View, into *farm.Action) bool {
	f := me(v)
	c.pickings = c.pickings[:0]
	for i := range v.Crops {
		crop := &v.Crops[i]
		ripe := crop.TurnsLeft == 0 && crop.Value > 0 || crop.TurnsLeft == 1 && c.rules.GrowBeforeActions
		if ripe && f.Distance(crop.Tile) <= f.HarvestRadius && !v.Guarded(&c.rules, crop.Tile) && len(c.pickings) < botutil.Room(&c.rules, f) {
			c.pickings = append(c.pickings, crop.Tile)
		}
	}
	if len(c.pickings) > 0 {
		into.Harvest = c.pickings
	}
	return len(c.pickings) > 0
}

// patch holds the offsets of a tile and its four neighbours, the middle row first.
var patch = [...]farm.Tile{{}, {X: -1}, {X: 1}, {Y: 1}, {Y: -1}}

// patchWithin returns as much of the patch as a radius reaches.
func patchWithin(radius int) []farm.Tile {
	if radius == 0 {
		return patch[:1]
	}
	return patch[:]
}
