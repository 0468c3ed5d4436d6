package legacy

import (
	"io"
	"slices"

	"github.com/bout-arena/bout/games/farm"
)

// terrain is a tile's type.
type terrain uint8

const (
	grocer terrain = iota
	grass
	soil
	bandOuter
	bandMid
	bandInner
	arid
	numTerrains
)

var terrainNames = [numTerrains]string{"GREEN_GROCER", "GRASS", "SOIL", "F_BAND_OUTER", "F_BAND_MID", "F_BAND_INNER", "ARID"}

// bandTerrains grades the rows of any band: the poorest are outer and the richest inner.
func bandTerrains(band []float64) []terrain {
	terrains := make([]terrain, len(band))
	poorest, richest := slices.Min(band), slices.Max(band)
	for i, fertility := range band {
		switch fertility {
		case poorest:
			terrains[i] = bandOuter
		case richest:
			terrains[i] = bandInner
		default:
			terrains[i] = bandMid
		}
	}
	return terrains
}

func (w *stateWriter) rowTerrain(y, bandRow int) terrain {
	switch depth := bandRow - y; {
	case y < w.rules.GrassRows:
		return grass
	case depth < 0:
		return soil
	case depth < len(w.bandTypes):
		return w.bandTypes[depth]
	}
	return arid
}

// tile is all that a state says of one tile.
type tile struct {
	terrain terrain
	crop    *farm.Crop
	planter text
	marks
}

// marks are what used items leave on a tile.
type marks struct {
	items      [2]*farm.Item
	rain, idol bool
	// scarecrows has a bit for each seat.
	scarecrows int
}

// usedItem is an item on the field, with the area in which it still has an effect.
type usedItem struct {
	seat   int
	item   *farm.Item
	at     farm.Tile
	active bool
	radius int
}

func usedItems(r *farm.Rules, v *farm.View, into []usedItem) []usedItem {
	for seat := range v.Farmers {
		f := &v.Farmers[seat]
		if f.Item == nil || f.ItemUse == nil {
			continue
		}
		u := usedItem{seat: seat, item: f.Item, at: f.ItemUse.Tile, active: works(r, f, *f.Item, v.Turn)}
		switch *f.Item {
		case farm.RainTotem:
			u.radius = r.RainRadius
		case farm.FertilityIdol:
			u.radius = r.IdolRadius
		case farm.Scarecrow:
			u.radius = r.ScarecrowRadius
		}
		into = append(into, u)
	}
	return into
}

func (m *marks) add(u *usedItem, at farm.Tile) {
	if at == u.at {
		m.items[u.seat] = u.item
	}
	if !u.active || !at.InSquare(u.at, u.radius) {
		return
	}
	switch *u.item {
	case farm.RainTotem:
		m.rain = true
	case farm.FertilityIdol:
		m.idol = true
	case farm.Scarecrow:
		m.scarecrows |= 1 << u.seat
	}
}

// writeRows adds the field to w.out.
func (w *stateWriter) writeRows(to io.Writer, v *farm.View) error {
	crops, used := v.Crops, usedItems(w.rules, v, make([]usedItem, 0, len(v.Farmers)))
	for y := range w.rules.Height {
		inRow := 0
		for inRow < len(crops) && crops[inRow].Y == y {
			inRow++
		}
		w.out.raw(comma(y))
		w.out.raw("[")
		w.writeRow(y, w.rowTerrain(y, v.BandRow), crops[:inRow], used)
		w.out[len(w.out)-1] = ']' // in place of the last tile's comma
		crops = crops[inRow:]
		if len(w.out) >= flushSize {
			if err := w.flush(to); err != nil {
				return err
			}
		}
	}
	return nil
}

// writeRow adds a row's tiles, each with a comma. Nearly all are plain, and are copied in runs.
func (w *stateWriter) writeRow(y int, ground terrain, crops []farm.Crop, used []usedItem) {
	r, planters, plain := w.rules, w.planters[y], w.plainRows[ground]
	crossesRow := func(u usedItem) bool { return u.at.Y-u.radius <= y && y <= u.at.Y+u.radius }
	if ground != grass && len(crops) == 0 && planters == nil && !slices.ContainsFunc(used, crossesRow) {
		w.out = append(w.out, plain...)
		return
	}
	tileSize, done := len(plain)/r.Width, 0
	for x := range r.Width {
		at := farm.Tile{X: x, Y: y}
		hasCrop := len(crops) > 0 && crops[0].X == x
		special := hasCrop || planters != nil && planters[x] != nil || r.IsGrocer(at)
		for i := range used {
			special = special || at.InSquare(used[i].at, used[i].radius)
		}
		if !special {
			continue
		}
		t := tile{terrain: ground}
		if r.IsGrocer(at) {
			t.terrain = grocer
		}
		if hasCrop {
			t.crop, crops = &crops[0], crops[1:]
		}
		if planters != nil {
			t.planter = planters[x]
		}
		for i := range used {
			t.add(&used[i], at)
		}
		w.out = append(w.out, plain[done*tileSize:x*tileSize]...)
		w.out.tile(&t)
		done = x + 1
	}
	w.out = append(w.out, plain[done*tileSize:]...)
}

// tile adds a tile and a comma.
func (t *text) tile(of *tile) {
	t.name(`{"type":`, terrainNames[of.terrain])
	if c := of.crop; c != nil {
		t.crop(`,"crop":`, originalName(&c.Crop), c.TurnsLeft, c.Value)
	} else {
		t.raw(`,"crop":{"type":"NONE","growthTimer":0,"value":0.0}`)
	}
	t.name(`,"p1_item":`, originalName(of.items[0]))
	t.name(`,"p2_item":`, originalName(of.items[1]))
	t.raw(`,"turnsLeftToGrow":0`)
	if of.planter != nil {
		*t = append(append(*t, `,"planter":`...), of.planter...)
	}
	t.bool(`,"rainTotemEffect":`, of.rain)
	t.bool(`,"fertilityIdolEffect":`, of.idol)
	t.int(`,"scarecrowEffect":`, of.scarecrows-1) // -1 for none, a seat, or 2 for both
	t.raw("},")
}
