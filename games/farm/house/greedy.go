package house

import (
	"math/rand/v2"
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/farm/internal/botutil"
)

// greedy makes round trips from the grocer. On each it plants one patch in the band, stands guard
// until it is ripe and carries it home. It thinks no further than the trip, and never hunts for the
// other farmer's crops.
type greedy struct {
	base
	rng *rand.Rand
	// crops holds the rules of each kind, in the order of farm.Kinds.
	crops [8]farm.CropRules
	// bestDepth is how far the most fertile row lies above the band's lowest.
	bestDepth int
	// bestRates holds a bound on the rate of any trip with each kind, which spares most of the planning.
	bestRates [8]float64

	task task
	trip trip
}

type task int

const (
	shopping task = iota
	planting
	tending
)

// trip is a plan for one patch.
type trip struct {
	site farm.Tile
	// kind is a place in farm.Kinds.
	kind int
	// sown says which tiles of the patch get a seed, and toBuy how many of those it lacks.
	sown                [len(patch)]bool
	toBuy               int
	plantTurn, ripeTurn int
	// rate is the profit for each turn away from the grocer.
	rate float64
}

const (
	// maxWaitTurns is how many turns it waits for the other farmer to leave its patch.
	maxWaitTurns = 3
	// maxDelay is how many turns it may wait at a site for the band.
	maxDelay = 2
)

func newGreedy(s setup) bot {
	b := &greedy{base: base{rules: s.Rules}, rng: newGenerator(s)}
	richest := slices.Max(s.Rules.Band)
	b.bestDepth = slices.Index(s.Rules.Band, richest)
	for i, kind := range farm.Kinds() {
		b.crops[i] = s.Rules.Crops.Of(kind)
		b.bestRates[i] = float64(len(patch)) * b.crops[i].ValuePerTurn * max(richest, 1)
	}
	return b
}

func (b *greedy) Act(turn *game.Turn, v *farm.View, into *farm.Action) error {
	switch v.Phase {
	case farm.PhaseLoadout:
		b.equip(into)
	case farm.PhaseMove:
		b.move(v, into)
	case farm.PhaseAction:
		b.work(turn, v, into)
	}
	return nil
}

func (b *greedy) equip(into *farm.Action) {
	b.upgrade = farm.LongerLegs
	into.Upgrade = &b.upgrade
	if b.rules.ItemAndUpgrade {
		items := [...]farm.Item{farm.FertilityIdol, farm.CoffeeThermos, farm.Scarecrow}
		b.item = items[b.rng.IntN(len(items))]
		into.Item = &b.item
	}
}

func (b *greedy) move(v *farm.View, into *farm.Action) {
	f := me(v)
	grocer := botutil.NearestGrocer(&b.rules, f.Tile)
	lastCall := v.Turn+botutil.TurnsToWalk(f, f.Distance(grocer)) > b.rules.Turns
	if lastCall || b.task == planting && v.Turn > b.trip.plantTurn+maxWaitTurns ||
		b.task == tending && (v.Turn > b.trip.ripeTurn+maxWaitTurns || !b.patchGrows(v)) {
		b.task = shopping
	}
	if b.task == shopping {
		b.walk(f, grocer, into)
	} else {
		b.walk(f, b.trip.site, into)
	}
}

// patchGrows reports whether anything is left in the patch to wait for.
func (b *greedy) patchGrows(v *farm.View) bool {
	for i := range v.Crops {
		if c := &v.Crops[i]; c.Owner == v.Seat && c.Distance(b.trip.site) <= 1 && (c.TurnsLeft > 0 || c.Value > 0) {
			return true
		}
	}
	return false
}

func (b *greedy) work(turn *game.Turn, v *farm.View, into *farm.Action) {
	switch f := me(v); {
	case b.task == planting && f.Tile == b.trip.site && v.Turn >= b.trip.plantTurn:
		b.plant(v, into)
	case b.harvest(v, into):
	case b.task == shopping && b.rules.IsGrocer(f.Tile):
		b.shop(v, into)
		if b.task == planting && turn.Watched {
			t := &b.trip
			turn.Logf("%s at (%d,%d) on turn %d should make $%.2f a turn", farm.Kinds()[t.kind], t.site.X, t.site.Y, t.plantTurn, t.rate)
		}
	case b.task == tending && f.Item != nil && f.ItemUse == nil:
		b.useItem(into)
	}
}

func (b *greedy) plant(v *farm.View, into *farm.Action) {
	b.plantings = b.plantings[:0]
	for i, sown := range b.trip.sown {
		if t := botutil.Shift(b.trip.site, patch[i]); sown && b.plantable(v, t) {
			b.plantings = append(b.plantings, farm.Planting{Crop: farm.Kinds()[b.trip.kind], Tile: t})
			into.Plant, b.task = b.plantings, tending
		}
	}
}

// shop plans the next trip and buys what it lacks. It stays put if no trip would pay.
func (b *greedy) shop(v *farm.View, into *farm.Action) {
	if b.trip = b.bestTrip(v, b.pickColumn(v.Seat)); b.trip.rate <= 0 {
		return
	}
	b.task = planting
	if b.trip.toBuy > 0 {
		b.purchases = append(b.purchases[:0], farm.Purchase{Crop: farm.Kinds()[b.trip.kind], Count: b.trip.toBuy})
		into.Buy = b.purchases
	}
}

// pickColumn keeps to the seat's own side of the field, clear of a farmer who does the same.
func (b *greedy) pickColumn(seat int) int {
	offset := 2 + b.rng.IntN(7)
	if seat == 0 {
		offset = -offset
	}
	return botutil.Clamp(b.rules.Width/2+offset, min(1, b.rules.Width-1), b.rules.Width-2)
}

// bestTrip tries each kind on the row that the band's best will cross as it grows.
func (b *greedy) bestTrip(v *farm.View, x int) (best trip) {
	r, f := &b.rules, me(v)
	held := f.Seeds.Counts()
	for kind, crop := range slices.Backward(b.crops[:]) {
		if b.bestRates[kind] <= best.rate || crop.Price > f.Money && held[kind] == 0 {
			continue
		}
		for plantTurn, delay := v.Turn+1, 0; delay <= maxDelay; {
			y := botutil.Clamp(r.BandRow(plantTurn+crop.GrowthTime/2)-b.bestDepth, r.GrassRows, r.Height-1)
			t := trip{site: farm.Tile{X: x, Y: y}, kind: kind, plantTurn: plantTurn, ripeTurn: plantTurn + crop.GrowthTime}
			if arrival := v.Turn + botutil.TurnsToWalk(f, f.Distance(t.site)); arrival > plantTurn {
				plantTurn = arrival
				continue
			}
			home := t.ripeTurn + botutil.TurnsToWalk(f, t.site.Distance(botutil.NearestGrocer(&b.rules, t.site)))
			if home > r.Turns {
				break
			}
			if t.rate = b.fill(f, &t, held[kind]) / float64(home-v.Turn); t.rate > best.rate {
				best = t
			}
			plantTurn++
			delay++
		}
	}
	return best
}

// fill sows each tile of a trip's patch for which a seed pays and can be had, and returns the profit.
func (b *greedy) fill(f *farm.FarmerView, t *trip, held int) (profit float64) {
	price, room := b.crops[t.kind].Price, botutil.Room(&b.rules, f)
	var value float64
	for i, offset := range patchWithin(min(f.PlantRadius, f.HarvestRadius)) {
		tile := botutil.Shift(t.site, offset)
		if offset.X == 0 { // a new row
			value = b.rules.RipeValue(farm.Kinds()[t.kind], tile.Y, t.plantTurn)
		}
		switch {
		case value == 0 || !b.rules.OnBoard(tile):
		case held > 0:
			held--
			t.sown[i], profit = true, profit+value
		case value > price && t.toBuy < room && price*float64(t.toBuy+1) <= f.Money:
			t.toBuy++
			t.sown[i], profit = true, profit+(value-price)
		}
	}
	return profit
}
