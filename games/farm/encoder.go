package farm

import (
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/internal/feature"
)

// The rulebook's "Learning" describes the encoding.
const (
	// bandRows is how many rows are shown and can be walked to: from rowsAhead below the band, upwards.
	bandRows, rowsAhead = 13, 4

	numItems, numUpgrades = 6, 7

	clockSize, rowSize, tileSize = 6, 9, 4

	farmerSize = 13 + 2*int(numKinds) + numItems + numUpgrades
)

// nearTiles are the tiles that are shown one by one, from the farmer's.
var nearTiles = [...]Tile{{}, {Y: -1}, {X: 1}, {Y: 1}, {X: -1}}

// The heads.
const (
	itemHead = iota
	upgradeHead
	moveHead
	columnHead
	workHead
	countHead
	numHeads
)

// The choices of "move".
const (
	toGrocer = 1 + iota
	toRival
	toOwnCrop
	toRivalCrop
	alongRow
	toFirstRow

	moveChoices = toFirstRow + bandRows
)

// The choices of "work".
const (
	harvestAll = 1 + iota
	useTheItem
	plantFirstKind

	buyFirstKind = plantFirstKind + int(numKinds)
	workChoices  = buyFirstKind + int(numKinds)
)

// counts are the choices of "count": the most seeds to buy or plant.
var counts = [...]int{game.MaxOrders, 1, 2, 3, 4, 5, 10, 15, 20}

type encoder struct {
	rules Rules
	kinds [numKinds]CropRules
	seat  int
	// richest holds the index of the dearest crop of the seat, then of its rival, or -1.
	richest [numSeats]int

	// The rest is what an action points to.
	item      Item
	upgrade   Upgrade
	move      Tile
	yes       bool
	purchases [1]Purchase
	plantings []Planting
	tiles     []Tile
	sites     []site
}

func newEncoder(setup game.Setup[Rules]) game.Encoder[View, Action] {
	e := &encoder{rules: setup.Rules, seat: setup.Seat, yes: true}
	for id, kind := range e.rules.Crops.byID() {
		e.kinds[id] = *kind
	}
	return e
}

func (e *encoder) Spaces() game.Spaces {
	return game.Spaces{
		Observation: []game.Part{
			{Name: "clock", Shape: []int{clockSize}}, {Name: "farmers", Shape: []int{numSeats, farmerSize}},
			{Name: "rows", Shape: []int{bandRows, rowSize}}, {Name: "tiles", Shape: []int{len(nearTiles), tileSize}},
		},
		Action: []game.Heads{
			{Name: "item", Count: 1, Choices: 1 + numItems}, {Name: "upgrade", Count: 1, Choices: 1 + numUpgrades},
			{Name: "move", Count: 1, Choices: moveChoices}, {Name: "column", Count: 1, Choices: 1 + e.rules.Width},
			{Name: "work", Count: 1, Choices: workChoices}, {Name: "count", Count: 1, Choices: len(counts)},
		},
	}
}

// column counts from the seat's own edge of the field. It is its own inverse.
func (e *encoder) column(x int) int {
	if e.seat == 1 {
		return e.rules.Width - 1 - x
	}
	return x
}

// rowOf gives a row's place among those that are shown, which may be outside them. It is its own inverse.
func rowOf(v *View, y int) int { return v.BandRow + rowsAhead - y }

func (e *encoder) Observe(v *View, observation []float32, mask []bool) {
	r, f := &e.rules, &v.Farmers[e.seat]
	*(*[clockSize]float32)(observation) = [...]float32{
		feature.Flag(v.Phase == PhaseMove), feature.Flag(v.Phase == PhaseAction), feature.Ratio(v.Turn, r.Turns),
		feature.Ratio(r.Turns-v.Turn, 10), feature.Ratio((v.Turn-1)%r.BandPeriod, r.BandPeriod), float32(e.seat),
	}
	rest := observation[clockSize:]
	e.observeFarmer(v, f, &v.Farmers[1-e.seat], rest[:farmerSize])
	e.observeFarmer(v, &v.Farmers[1-e.seat], f, rest[farmerSize:][:farmerSize])
	rest = rest[numSeats*farmerSize:]
	e.observeRows(v, rest[:bandRows*rowSize])
	rest = rest[bandRows*rowSize:]
	for i, offset := range nearTiles {
		t, out := Tile{f.X + (1-2*e.seat)*offset.X, f.Y + offset.Y}, rest[i*tileSize:][:tileSize]
		if c := cropOn(v, t); c != nil {
			out[1], out[2], out[3] = 2*feature.Flag(c.Owner == e.seat)-1, 1/float32(1+c.TurnsLeft), feature.Squash(c.Value, 100)
		} else {
			out[0] = feature.Flag(e.sowable(v, t))
		}
	}
	e.allow(v, mask)
}

func (e *encoder) observeFarmer(v *View, f, other *FarmerView, out []float32) {
	r := &e.rules
	var carried float64
	for i := range f.Harvested {
		carried += f.Harvested[i].Value
	}
	*(*[13]float32)(out) = [...]float32{
		feature.Ratio(e.column(f.X), r.Width), feature.Ratio(f.Y, r.Height), feature.Ratio(f.Y-v.BandRow, bandRows),
		feature.Flag(r.IsGrocer(f.Tile)), feature.Ratio(f.Distance(e.grocerNear(f.Tile)), 4*f.Speed), feature.Squash(f.Distance(other.Tile), 5),
		feature.Squash(f.Money, 300), feature.Squash(f.Money, 10_000), feature.Squash(carried, 300), feature.Flag(len(f.Harvested) > 0),
		feature.Ratio(e.room(f), f.Capacity), feature.Flag(f.ItemUse != nil), feature.Flag(f.Drone),
	}
	out = out[13:]
	for kind, seeds := range f.Seeds.Counts() {
		out[kind], out[int(numKinds)+kind] = feature.Squash(seeds, 2), feature.Ratio(f.Money, 5*e.kinds[kind].Price)
	}
	out = out[2*numKinds:]
	if i := indexOf(items, f.Item); i >= 0 {
		out[i] = 1
	}
	if i := indexOf(upgrades, f.Upgrade); i >= 0 {
		out[numItems+i] = 1
	}
}

func indexOf[T comparable](list []T, item *T) int {
	if item == nil {
		return -1
	}
	return slices.Index(list, *item)
}

// observeRows also finds the richest crops.
func (e *encoder) observeRows(v *View, out []float32) {
	var beds [bandRows][numSeats]struct {
		count, columns, turnsLeft int
		value                     float64
	}
	var dearest [numSeats]float64
	e.richest = [...]int{-1, -1}
	for i := range v.Crops {
		c := &v.Crops[i]
		if c.TurnsLeft == 0 && c.Value == 0 {
			continue
		}
		id, _ := c.Crop.id()
		side, worth := c.Owner^e.seat, c.Value+float64(float64(c.TurnsLeft)*e.kinds[id].ValuePerTurn)
		if worth > dearest[side] {
			e.richest[side], dearest[side] = i, worth
		}
		if row := rowOf(v, c.Y); 0 <= row && row < bandRows {
			bed := &beds[row][side]
			if bed.count == 0 || c.TurnsLeft < bed.turnsLeft {
				bed.turnsLeft = c.TurnsLeft
			}
			bed.count, bed.columns, bed.value = bed.count+1, bed.columns+e.column(c.X), bed.value+worth
		}
	}
	for row := range beds {
		for side := range beds[row] {
			if bed := &beds[row][side]; bed.count > 0 {
				*(*[4]float32)(out[row*rowSize+1+4*side:]) = [...]float32{
					feature.Squash(bed.count, 2), feature.Ratio(bed.columns, bed.count*e.rules.Width), 1 / float32(1+bed.turnsLeft), feature.Squash(bed.value, 300),
				}
			}
		}
	}
	if row := rowOf(v, v.Farmers[e.seat].Y); 0 <= row && row < bandRows {
		out[row*rowSize] = 1
	}
}

func (e *encoder) allow(v *View, mask []bool) {
	r, f := &e.rules, &v.Farmers[e.seat]
	loadout, mask := mask[:2+numItems+numUpgrades], mask[2+numItems+numUpgrades:]
	move, column, work, count := mask[:moveChoices], mask[moveChoices:][:1+r.Width], mask[moveChoices+1+r.Width:][:workChoices], mask[len(mask)-len(counts):]
	switch v.Phase {
	case PhaseLoadout:
		allowAll(loadout)
	case PhaseMove:
		allowAll(column)
		move[toGrocer], move[toRival], move[alongRow] = true, true, true
		move[toOwnCrop], move[toRivalCrop] = e.richest[0] >= 0, e.richest[1] >= 0
		for row := range bandRows {
			move[toFirstRow+row] = r.OnBoard(Tile{Y: rowOf(v, row)})
		}
	case PhaseAction:
		work[harvestAll], work[useTheItem] = len(e.ripeTiles(v)) > 0, f.Item != nil && f.ItemUse == nil
		sowable := f.Seeds != Seeds{} && e.findSites(v, 1) > 0
		shopping := (f.Drone || r.IsGrocer(f.Tile)) && (r.WeightlessSeeds || e.room(f) > 0)
		for kind, seeds := range f.Seeds.Counts() {
			work[plantFirstKind+kind], work[buyFirstKind+kind] = sowable && seeds > 0, shopping && e.price(f, kind) <= f.Money
		}
		if slices.Contains(work[plantFirstKind:], true) {
			allowAll(count)
		}
	}
}

func allowAll(mask []bool) {
	for i := range mask {
		mask[i] = true
	}
}

func (e *encoder) grocerNear(t Tile) Tile {
	middle, half := e.rules.Width/2, e.rules.GrocerWidth/2
	return Tile{X: max(middle-half, min(t.X, middle+half))}
}

func (e *encoder) room(f *FarmerView) int {
	room := f.Capacity - len(f.Harvested)
	if !e.rules.WeightlessSeeds {
		for _, seeds := range f.Seeds.Counts() {
			room -= seeds
		}
	}
	return room
}

// price leaves out a discount that begins within the order.
func (e *encoder) price(f *FarmerView, kind int) float64 {
	if f.Upgrade != nil && *f.Upgrade == LoyaltyCard && f.Record.Spent >= e.rules.LoyaltyMinimum {
		return float64(e.kinds[kind].Price * (1 - e.rules.LoyaltyDiscount))
	}
	return e.kinds[kind].Price
}

// cropOn returns nil for an empty tile.
func cropOn(v *View, t Tile) *Crop {
	low, high := 0, len(v.Crops)
	for low < high {
		if middle := (low + high) / 2; v.Crops[middle].rank() < t.rank() {
			low = middle + 1
		} else {
			high = middle
		}
	}
	if low < len(v.Crops) && v.Crops[low].Tile == t {
		return &v.Crops[low]
	}
	return nil
}

// sowable reports whether a seed could grow on the tile, if it is empty.
func (e *encoder) sowable(v *View, t Tile) bool {
	r := &e.rules
	return r.OnBoard(t) && t.Y >= r.GrassRows && !r.infertileAt(t.Y, v.BandRow) && !v.Guarded(r, t)
}
