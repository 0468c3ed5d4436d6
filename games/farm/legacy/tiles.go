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
	if !u.active {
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

// writeRows adds the field to w.out. Nearly every tile is plain, and is copied rather than formatted.
func (w *stateWriter) writeRows(to io.Writer, v *farm.View) error {
	r, crops := w.rules, v.Crops
	used := usedItems(r, v, make([]usedItem, 0, len(v.Farmers)))
	for y := range r.Height {
		w.out.raw(comma(y))
		opener, ground := byte('['), w.rowTerrain(y, v.BandRow)
		for x := range r.Width {
			at, t, plain := farm.Tile{X: x, Y: y}, tile{terrain: ground}, true
			if r.IsGrocer(at) {
				t.terrain = grocer
			}
			if len(crops) > 0 && crops[0].Tile == at {
				t.crop, crops, plain = &crops[0], crops[1:], false
			}
			if row := w.planters[y]; row != nil && row[x] != nil {
				t.planter, plain = row[x], false
			}
			for i := range used {
				if at.InSquare(used[i].at, used[i].radius) {
					t.add(&used[i], at)
					plain = false
				}
			}
			w.out, opener = append(w.out, opener), ','
			if plain {
				w.out = append(w.out, w.plainTiles[t.terrain]...)
			} else {
				w.out.tile(&t)
			}
			if len(w.out) >= flushSize {
				if err := w.flush(to); err != nil {
					return err
				}
			}
		}
		w.out.raw("]")
	}
	return nil
}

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
	t.raw("}")
}
