package champion

import (
	"slices"

	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/farm/internal/botutil"
)

// A hedge is how it stakes more than its lead. Two small beds lie too far apart for a camper on one to
// guard the other, yet within one scarecrow's square. A camper who wakes can then steal neither, and
// spoil only one.
const (
	// recoveryShare is how much of its usual profit a round under the scarecrow is counted on to make,
	// after a bed has been spoilt.
	recoveryShare = 0.85
	// maxHedgeSpread is the furthest that a bed lies from the middle column.
	maxHedgeSpread = 3
	hedgeBedSize   = 4
)

// hedge holds what to sow in each bed. A bed is sown and harvested from its first tile.
type hedge struct {
	// A tile that is left bare has no Crop.
	beds [2][hedgeBedSize]farm.Planting
	// sown counts the beds that it has been to.
	sown int
}

func (b *bot) hedgeSpread() int { return min(b.rules.ScarecrowRadius, maxHedgeSpread) }

// canHedge reports whether the rules, and both loadouts, let a hedge work.
func (b *bot) canHedge() bool {
	across := 2 * b.hedgeSpread()
	return b.holdsScarecrow() && len(b.bedShape) > 1 && across > max(2, b.them.ProtectionRadius) && across < min(b.me.Speed, b.rules.Width)
}

// hedgeTile places the beds about a row and the next, the first on the champion's side of the field.
// Their first tiles are on different rows, so that no tile between them guards both.
func (b *bot) hedgeTile(row, side, i int) farm.Tile {
	spread := b.hedgeSpread()
	t := [hedgeBedSize]farm.Tile{{X: spread}, {X: spread, Y: 1}, {X: spread - 1}, {X: spread, Y: -1}}[i]
	if side == 1 {
		t = farm.Tile{X: -t.X, Y: 1 - t.Y}
	}
	if b.me.X < b.rules.Width/2 {
		t.X = -t.X
	}
	return farm.Tile{X: b.rules.Width/2 + t.X, Y: row + t.Y}
}

// tryHedges offers the hedged trips of which one kind is the mainstay.
func (s *season) tryHedges(pace int) {
	growth, start := s.growthTable.kinds[pace].GrowthTime, s.firstSowing(pace)
	// There must be a turn in which to raise the scarecrow, and time under it for a second round.
	if growth < 3 || 3*growth > len(s.rules.Band)*s.rules.BandPeriod || start+1+growth >= s.end {
		return
	}
	aim := s.growthTable.forecast(pace, start, s.bedShape).row
	for row := max(aim-1, s.rules.GrassRows); row <= min(aim, s.rules.Height-3); row++ {
		t := trip{leave: s.leave, home: start + 1 + growth + botutil.TurnsToWalk(s.me, row+1), wave: 2, hedged: true}
		if t.home <= s.end {
			s.fillHedge(&t, row, start, pace)
		}
	}
}

// fillHedge adds a seed to each bed in turn, and offers every trip on the way that could survive a camper.
func (s *season) fillHedge(t *trip, row, start, pace int) {
	kinds := &s.growthTable.kinds
	margin := s.growthTable.forecast(pace, start, s.bedShape).values[0][pace] - kinds[pace].Price
	// held is what a camper would guard from each tile between the beds.
	var held [2][2*maxHedgeSpread + 1]float64
	var mostHeld float64
	for i := range min(2*hedgeBedSize, s.room) {
		side := i % 2
		tile, best, most := s.hedgeTile(row, side, i/2), -1, 0.0
		for kind := range kinds {
			if k := &kinds[kind]; k.GrowthTime == kinds[pace].GrowthTime && t.cost+k.Price <= s.from.money {
				if profit := s.growthTable.value(kind, tile.Y, start+side) - k.Price; profit > max(most, k.Price*premium) {
					best, most = kind, profit
				}
			}
		}
		if best < 0 {
			continue
		}
		price := kinds[best].Price
		t.add(best, price, price+most)
		t.hedge.beds[side][i/2] = farm.Planting{Crop: farm.Kinds()[best], Tile: tile}
		for y := range held {
			for x := range held[y] {
				if tile.Distance(farm.Tile{X: s.rules.Width/2 - maxHedgeSpread + x, Y: row + y}) <= s.them.ProtectionRadius {
					held[y][x] += price + most
					mostHeld = max(mostHeld, held[y][x])
				}
			}
		}

		left := s.from.money + t.profit - mostHeld
		regained := float64(margin * recoveryShare * float64(min(affordable(left, kinds[pace].Price), len(s.bedShape))))
		if t.hedge.beds[0][0].Crop != "" && t.hedge.beds[1][0].Crop != "" && left+regained > s.risk.rivalWealth {
			s.offer(t)
		}
	}
}

// hedging reports whether a hedge is being sown or is growing, with the scarecrow yet to be raised.
func (b *bot) hedging() bool {
	return b.hedge != nil && b.holdsScarecrow() && (b.inField(true) > 0 || b.hedge.sown < len(b.hedge.beds))
}

// hedgeCentre is where the scarecrow covers both beds, and as many as it can of the rows that the band
// will reach next.
func (b *bot) hedgeCentre() farm.Tile {
	top := b.rules.Height
	for _, p := range &b.hedge.beds[0] {
		if p.Crop != "" {
			top = min(top, p.Y)
		}
	}
	return farm.Tile{X: b.rules.Width / 2, Y: min(top+b.hedgeSpread(), b.rules.Height-1)}
}

// tendHedge sows the beds, and then waits where it can raise the scarecrow at once.
func (b *bot) tendHedge(p post) plan {
	switch {
	case b.hedge.sown < len(b.hedge.beds):
		return plan{hedging, b.hedge.beds[b.hedge.sown][0].Tile}
	case b.ripeInField():
		return plan{tending, p.Tile}
	}
	return plan{watching, b.hedgeCentre()}
}

func (b *bot) ripeInField() bool {
	for _, c := range b.crops {
		if c.mine && c.ripe <= b.turn {
			return true
		}
	}
	return false
}

// hedgeOrder sows the next bed, less any tile that cannot be sown, or returns nil.
func (b *bot) hedgeOrder() (order []farm.Planting) {
	seeds, kinds := b.me.Seeds.Counts(), farm.Kinds()
	for _, p := range &b.hedge.beds[b.hedge.sown] {
		kind := slices.Index(kinds[:], p.Crop)
		if kind >= 0 && seeds[kind] > 0 && b.growthTable.value(kind, p.Y, b.turn) > 0 && botutil.CropAt(b.view, p.Tile) == nil && !b.view.Guarded(b.rules, p.Tile) {
			seeds[kind]--
			order = append(order, p)
		}
	}
	b.hedge.sown++
	return order
}

// hedgeAttacked reports whether to raise the scarecrow over the hedge, or the part of it that is at hand.
func (b *bot) hedgeAttacked() bool {
	return b.hedging() && b.rival.meddled && (b.me.Tile == b.hedgeCentre() || b.plan.task == tending && b.isBlockedByRival())
}

// lookout is a trip with one cheap seed, which a camper shows itself by coming for. One opens the match,
// and one is home just as a hedged trip leaves. Its leave is 0 if none is due, or none fits.
func (b *bot) lookout() (best trip) {
	opening := b.me.Record.Spent == 0 && b.trip.leave > 0 && b.risk().harmless
	if !opening && !b.trip.hedged {
		return best
	}
	for kind, k := range b.growthTable.kinds {
		leave := b.turn
		if !opening {
			leave = b.trip.leave - k.GrowthTime - 2*botutil.TurnsToWalk(b.me, b.growthTable.bestRow(b.trip.leave))
		}
		walk := botutil.TurnsToWalk(b.me, b.growthTable.bestRow(leave))
		home := leave + k.GrowthTime + 2*walk
		if leave < b.turn || home > b.trip.home || k.Price > b.me.Money*firstProbe || best.leave > 0 && k.Price >= best.cost {
			continue
		}
		if value := b.growthTable.forecast(kind, leave+walk, b.bedShape).values[0][kind]; value > k.Price {
			best = trip{leave: leave, home: home, wave: 1}
			best.add(kind, k.Price, value)
		}
	}
	return best
}
