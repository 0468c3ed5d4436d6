package champion

import (
	"slices"

	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/farm/internal/botutil"
)

const (
	// columnsSearched is how far to either side it looks for room for a bed.
	columnsSearched = 7
	// lookaheadTurns is how many turns ahead it looks for better soil, before sowing a seed at a loss.
	lookaheadTurns = 30
	// salvage is the share of its value that counts as the gain of a seed sown at a loss.
	salvage = 0.01
	// crowdedTurns is the delay to expect from a bed within the guard of a rival who tends its own.
	crowdedTurns = 4
)

// bed is what one plant order would sow.
type bed struct {
	centre farm.Tile
	order  []farm.Planting
	// value is what it should ripen to and gain how much of that is profit, allowing for the chance of
	// being shut out.
	value, gain float64
}

// bestBed finds where the seeds in hand earn the most for the time that they take.
func (b *bot) bestBed() (best bed) {
	lead := b.priciestSeed()
	if lead < 0 {
		return best
	}
	floors, growth := b.minValues(), b.growthTable.kinds[lead].GrowthTime
	near := botutil.NearestGrocer(b.rules, b.me.Tile)
	near.Y = b.growthTable.bestRow(b.turn)
	aim := b.growthTable.bestRow(b.arrival(b.me, near, 0) + growth/2)
	var most float64
	for y := aim - rowsSearched; y <= aim+rowsSearched; y++ {
		for x := near.X - columnsSearched; x <= near.X+columnsSearched; x++ {
			centre := farm.Tile{X: x, Y: y}
			if !b.rules.OnBoard(centre) {
				continue
			}
			turn := b.arrival(b.me, centre, 0)
			candidate := b.layOut(centre, turn, &floors, b.chanceOpen)
			// Among equals it stays near the grocer, and takes a tile that cannot be foretold.
			const turnsPerTile, tilesOfChance = 1e-4, 3
			detour := float64(turnsPerTile * float64(centre.Distance(near)+b.rng.IntN(tilesOfChance)))
			turns := float64(turn-b.turn+1+growth+b.turnsHome(b.me, centre)) + detour
			if b.crowded(centre) {
				turns += crowdedTurns
			}
			if b.trip.remote && !b.outOfReach(centre, growth) {
				turns += lookaheadTurns
			}
			if rate := candidate.gain / turns; rate > most {
				best, most = candidate, rate
			}
		}
	}
	return best
}

// crowded reports whether the rival is, or has reason to be, too near a bed for both to work.
func (b *bot) crowded(centre farm.Tile) bool {
	reach := b.them.ProtectionRadius + maxBedWidth
	return b.them.Distance(centre) <= reach ||
		slices.ContainsFunc(b.crops, func(c crop) bool { return !c.mine && c.Distance(centre) <= reach })
}

// priciestSeed is the dearest kind in hand, or -1.
func (b *bot) priciestSeed() int {
	best := -1
	for kind, count := range b.me.Seeds.Counts() {
		if count > 0 && (best < 0 || b.growthTable.kinds[kind].Price > b.growthTable.kinds[best].Price) {
			best = kind
		}
	}
	return best
}

// minValues says for each kind in hand what a tile must yield to get a seed: its price, or when that
// is not to be had soon, half of the most that is.
func (b *bot) minValues() (floors [numKinds]float64) {
	for kind, count := range b.me.Seeds.Counts() {
		var most float64
		price := b.growthTable.kinds[kind].Price
		for turn := b.turn; count > 0 && most < price && turn <= min(b.turn+lookaheadTurns, b.rules.Turns); turn++ {
			most = max(most, b.growthTable.forecast(kind, turn, b.bedShape).values[0][kind])
		}
		if floors[kind] = price; most < price {
			floors[kind] = most / 2
		}
	}
	return floors
}

// layOut puts the seeds in hand on the tiles about a centre, the most valuable pairing first. open gives
// the chance that a tile can be sown.
func (b *bot) layOut(centre farm.Tile, turn int, floors *[numKinds]float64, open func(farm.Tile) float64) bed {
	type pairing struct {
		farm.Tile
		kind        int
		value, gain float64
	}
	pairings := make([]pairing, 0, 32)
	seeds, lastRipe := b.me.Seeds.Counts(), b.rules.Turns-b.turnsHome(b.me, centre)
	for _, offset := range b.bedShape {
		t := botutil.Shift(centre, offset)
		if !b.rules.OnBoard(t) || botutil.CropAt(b.view, t) != nil {
			continue
		}
		chance := open(t)
		for kind, count := range seeds {
			if count == 0 || chance == 0 || turn+b.growthTable.kinds[kind].GrowthTime > lastRipe {
				continue
			}
			if value := b.growthTable.value(kind, t.Y, turn); value > 0 && value >= floors[kind] {
				gain := max(value-b.growthTable.kinds[kind].Price, value*salvage)
				pairings = append(pairings, pairing{t, kind, value * chance, gain * chance})
			}
		}
	}
	out := bed{centre: centre}
	for len(pairings) > 0 {
		best := pairings[0]
		for _, p := range pairings {
			if p.value > best.value {
				best = p
			}
		}
		seeds[best.kind]--
		out.order = append(out.order, farm.Planting{Crop: farm.Kinds()[best.kind], Tile: best.Tile})
		out.value, out.gain = out.value+best.value, out.gain+best.gain
		pairings = slices.DeleteFunc(pairings, func(p pairing) bool { return p.Tile == best.Tile || seeds[p.kind] == 0 })
	}
	return out
}

// plantOrder sows where the farmer stands, or returns nil.
func (b *bot) plantOrder() []farm.Planting {
	floors, gardening := b.minValues(), b.gardening()
	return b.layOut(b.me.Tile, b.turn, &floors, func(t farm.Tile) float64 {
		if b.view.Guarded(b.rules, t) || gardening && (!b.inGarden(t) || b.holdsDearSeeds() && t != b.me.Tile) {
			return 0
		}
		return 1
	}).order
}

// bedsGrowing is about how many beds the champion has among the crops.
func (b *bot) bedsGrowing(crops []crop) int {
	count := 0
	for _, c := range crops {
		if c.mine {
			count++
		}
	}
	return (count + len(b.bedShape) - 1) / len(b.bedShape)
}
