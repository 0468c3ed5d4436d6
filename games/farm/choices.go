package farm

import (
	"cmp"
	"slices"

	"github.com/bout-arena/bout/game"
)

// site is a tile within reach that can be planted, and what a crop there would be worth.
type site struct {
	Tile
	value float64
}

func (e *encoder) Act(v *View, choices []int, into *Action) {
	if i := choices[upgradeHead]; i > 0 {
		e.upgrade, into.Upgrade = upgrades[i-1], &e.upgrade
	}
	if i := choices[itemHead]; i > 0 && (into.Upgrade == nil || e.rules.ItemAndUpgrade) {
		e.item, into.Item = items[i-1], &e.item
	}
	if choices[moveHead] > 0 {
		e.move, into.Move = e.destination(v, choices[moveHead], choices[columnHead]), &e.move
	}
	switch work, most := choices[workHead], counts[choices[countHead]]; {
	case work == harvestAll:
		into.Harvest = e.ripeTiles(v)
	case work == useTheItem:
		into.UseItem = &e.yes
	case work >= buyFirstKind:
		kind := work - buyFirstKind
		e.purchases[0] = Purchase{Crop: kinds[kind], Count: min(most, e.affordable(&v.Farmers[e.seat], kind))}
		into.Buy = e.purchases[:]
	case work >= plantFirstKind:
		into.Plant = e.sow(v, work-plantFirstKind, most)
	}
}

// destination is as far as the farmer can get towards the tile that the choices name.
func (e *encoder) destination(v *View, move, column int) Tile {
	f := &v.Farmers[e.seat]
	to := f.Tile
	if column > 0 {
		to.X = e.column(column - 1)
	}
	switch move {
	case toGrocer:
		to = e.grocerNear(f.Tile)
	case toRival:
		to = v.Farmers[1-e.seat].Tile
	case toOwnCrop, toRivalCrop:
		to = v.Crops[e.richest[move-toOwnCrop]].Tile
	case alongRow:
	default:
		to.Y = rowOf(v, move-toFirstRow)
	}
	distance := f.Distance(to)
	if distance <= f.Speed {
		return to
	}
	across := (to.X - f.X) * f.Speed / distance
	return Tile{f.X + across, f.Y + cmp.Compare(to.Y, f.Y)*(f.Speed-abs(across))}
}

func (e *encoder) affordable(f *FarmerView, kind int) int {
	price := e.price(f, kind)
	most := game.MaxOrders
	if !e.rules.WeightlessSeeds {
		most = min(most, e.room(f))
	}
	if float64(price*float64(most)) > f.Money {
		most = int(f.Money / price)
	}
	// The quotient may have been rounded up.
	if float64(price*float64(most)) > f.Money {
		most--
	}
	return most
}

// ripeTiles lists what the farmer can harvest and carry, and is worth something.
func (e *encoder) ripeTiles(v *View) []Tile {
	f := &v.Farmers[e.seat]
	e.tiles = e.tiles[:0]
	for i := range v.Crops {
		c := &v.Crops[i]
		ripe := c.TurnsLeft == 0 && c.Value > 0 || c.TurnsLeft == 1 && e.rules.GrowBeforeActions
		if ripe && f.Distance(c.Tile) <= f.HarvestRadius && !v.Guarded(&e.rules, c.Tile) && len(e.tiles) < e.room(f) {
			e.tiles = append(e.tiles, c.Tile)
		}
	}
	return e.tiles
}

// maxSowingRadius keeps the search for sites short under any rules.
const maxSowingRadius = 16

// findSites lists some of the tiles that can be planted, by row, and returns their number.
func (e *encoder) findSites(v *View, most int) int {
	f := &v.Farmers[e.seat]
	e.sites = e.sites[:0]
	radius := min(f.PlantRadius, maxSowingRadius)
	for dy := -radius; dy <= radius; dy++ {
		for dx := abs(dy) - radius; dx <= radius-abs(dy) && len(e.sites) < most; dx++ {
			if t := (Tile{f.X + (1-2*e.seat)*dx, f.Y + dy}); e.sowable(v, t) && cropOn(v, t) == nil {
				e.sites = append(e.sites, site{Tile: t})
			}
		}
	}
	return len(e.sites)
}

// sow plants the tiles on which the kind ripens dearest, and of equal ones the nearest.
func (e *encoder) sow(v *View, kind, most int) []Planting {
	f := &v.Farmers[e.seat]
	most = min(most, f.Seeds.Counts()[kind])
	if e.findSites(v, game.MaxOrders) > most {
		for i := range e.sites {
			if s := &e.sites[i]; i > 0 && s.Y == e.sites[i-1].Y {
				s.value = e.sites[i-1].value
			} else {
				s.value = e.rules.RipeValue(kinds[kind], s.Y, v.Turn)
			}
		}
		slices.SortStableFunc(e.sites, func(a, b site) int {
			return cmp.Or(cmp.Compare(b.value, a.value), f.Distance(a.Tile)-f.Distance(b.Tile))
		})
		e.sites = e.sites[:most]
	}
	e.plantings = e.plantings[:0]
	for _, s := range e.sites {
		e.plantings = append(e.plantings, Planting{Crop: kinds[kind], Tile: s.Tile})
	}
	return e.plantings
}

// Imitate takes the first kind of an order that has several.
func (e *encoder) Imitate(v *View, a *Action, choices []int) {
	f := &v.Farmers[e.seat]
	choices[itemHead], choices[upgradeHead] = 1+indexOf(items, a.Item), 1+indexOf(upgrades, a.Upgrade)
	switch {
	case a.Move != nil:
		choices[moveHead], choices[columnHead] = e.imitateMove(v, *a.Move)
	case len(a.Harvest) > 0:
		choices[workHead] = harvestAll
	case a.UseItem != nil && *a.UseItem:
		choices[workHead] = useTheItem
	case len(a.Buy) > 0:
		kind, _ := a.Buy[0].Crop.id()
		choices[workHead], choices[countHead] = buyFirstKind+int(kind), countChoice(a.Buy[0].Count, e.affordable(f, int(kind)))
	case len(a.Plant) > 0:
		kind, _ := a.Plant[0].Crop.id()
		possible := e.findSites(v, f.Seeds.Counts()[kind])
		choices[workHead], choices[countHead] = plantFirstKind+int(kind), countChoice(len(a.Plant), possible)
	}
}

// countChoice is the largest count that does not exceed what is wanted.
func countChoice(wanted, possible int) (choice int) {
	for i := 1; i < len(counts) && counts[i] <= wanted && wanted < possible; i++ {
		choice = i
	}
	return choice
}

// imitateMove takes the first choice that leads to the tile, or else the one that ends nearest.
func (e *encoder) imitateMove(v *View, to Tile) (move, column int) {
	f := &v.Farmers[e.seat]
	if to == f.Tile && !e.rules.IsGrocer(to) {
		return 0, 0
	}
	least := -1
	try := func(m, c int) {
		if miss := e.destination(v, m, c).Distance(to); least < 0 || miss < least {
			move, column, least = m, c, miss
		}
	}
	try(toGrocer, 0)
	for side, index := range e.richest {
		if index >= 0 {
			try(toOwnCrop+side, 0)
		}
	}
	if to == v.Farmers[1-e.seat].Tile {
		try(toRival, 0)
	}
	// A walk of several turns does not show its goal, so the middle of the band is tried first.
	for i := range bandRows {
		if row := (rowsAhead + len(e.rules.Band)/2 + i) % bandRows; e.rules.OnBoard(Tile{Y: rowOf(v, row)}) {
			try(toFirstRow+row, 1+e.column(to.X))
		}
	}
	try(alongRow, 1+e.column(to.X))
	return move, column
}
