package champion

import (
	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/farm/internal/botutil"
)

// The garden is the corners of the scarecrow's square. A camper cannot steal from it, and can guard only
// a part of it at a time, so the rest can be farmed.
const (
	// hostages is about how many crops a camper holds at any time, and so keeps for good at the end.
	hostages = 4
	// openTiles is about how many tiles can be sown in a round, and roundTurns how long sowing and
	// harvesting them takes.
	openTiles  = 7
	roundTurns = 7
	// maxRounds and sitesSearched bound the search for a site.
	maxRounds     = 24
	sitesSearched = 60
	// spareTurns is how long a ripe crop should be able to wait for the camper to look away.
	spareTurns = 4
	// fruitlessTurns is how long it tries for the last crops before it goes for more seeds.
	fruitlessTurns = 8
	// settled is the weight of its habit of staying from which a camper is counted on to stay.
	settled = 1.5
	// A seed is dear if it costs this share of the rival's wealth.
	dearShare = 0.2
	// crowdingLoss is the share of its value that a dear seed is taken to lose by being next to another crop.
	crowdingLoss = 0.3
)

// ahead reports whether the champion would win if it sold up, and nothing else changed.
func (b *bot) ahead() bool { return b.me.Money+b.cargo > b.wealth(b.them) }

// gardening reports whether the champion is driven to farm under its scarecrow, and still can.
func (b *bot) gardening() bool {
	if !b.rival.hostile() {
		return false
	}
	centre := scarecrowOf(b.me)
	if centre == nil {
		return b.holdsScarecrow() && !b.ahead()
	}
	return b.turn < b.growthTable.lastTurn(centre.Y+b.rules.ScarecrowRadius) && (!b.ahead() || b.seedCost(b.me) > 0)
}

// unsheltered is the worth of the champion's crops that its scarecrow does not cover.
func (b *bot) unsheltered() (worth float64) {
	for _, c := range b.crops {
		if c.mine && !b.sheltered(b.me, c.Tile) {
			worth += c.worth
		}
	}
	return worth
}

// besieged reports whether a camper pins the champion to crops that are too dear to leave.
func (b *bot) besieged() bool {
	if b.plan.task != tending || b.rival.blocks < waryAfter || !b.isBlockedByRival() {
		return false
	}
	var worth float64
	for _, c := range b.crops {
		if c.mine && c.InSquare(b.me.Tile, b.rules.ScarecrowRadius) {
			worth += c.worth
		}
	}
	return worth >= b.wealth(b.me)*trifleShare
}

// inGarden leaves out what a camper could guard from the middle of the square, but never the tiles
// beside its corners.
func (b *bot) inGarden(t farm.Tile) bool {
	centre := scarecrowOf(b.me)
	return centre != nil && b.sheltered(b.me, t) &&
		(b.holdsDearSeeds() || t.Distance(*centre) > min(b.them.ProtectionRadius, 2*b.rules.ScarecrowRadius-2))
}

// holdsDearSeeds reports whether each seed matters so much that it should have a bed to itself.
func (b *bot) holdsDearSeeds() bool {
	kind := b.priciestSeed()
	return kind >= 0 && b.growthTable.kinds[kind].Price > b.wealth(b.them)*dearShare
}

// isolation is 1 for a tile that a camper cannot guard along with any crop, and less the nearer it is to one.
func (b *bot) isolation(t farm.Tile) float64 {
	apart := 2*b.them.ProtectionRadius + 1
	nearest := apart
	for _, c := range b.crops {
		nearest = min(nearest, c.Distance(t))
	}
	return 1 - crowdingLoss*float64(apart-nearest)/float64(apart)
}

// held is the worth of the champion's crops that the rival is guarding.
func (b *bot) held() (worth float64) {
	for _, c := range b.crops {
		if c.mine && b.them.Distance(c.Tile) <= b.them.ProtectionRadius {
			worth += c.worth
		}
	}
	return worth
}

// decoy is the dearest crop under the scarecrow on which the rival has settled. Its worth is 0 if there is none.
func (b *bot) decoy() crop {
	for _, c := range b.crops {
		if b.sheltered(b.me, c.Tile) && b.them.Distance(c.Tile) <= b.them.ProtectionRadius && b.rival.weights[staying] >= settled {
			return c
		}
	}
	return crop{}
}

// garden plans a move in the garden. Where both pay, chance decides between sowing and harvesting.
func (b *bot) garden(p post) plan {
	centre := scarecrowOf(b.me)
	if b.priciestSeed() < 0 && (p.taken == 0 && b.gardenIsReaped() || b.turn-b.lastWork > fruitlessTurns) {
		return b.goHome(shopping)
	}
	if centre == nil {
		return plan{enclosing, b.chooseGardenSite()}
	}
	bed := b.bestGardenBed(*centre)
	switch {
	case bed.value > 0 && b.holdsDearSeeds(), bed.value*b.jitter(0.5) > p.taken:
		return plan{sowing, bed.centre}
	case p.taken > 0:
		return plan{tending, p.Tile}
	case !p.found && b.cargo > 0:
		return b.goHome(shopping)
	case !p.found:
		return plan{tending, *centre}
	case b.plan.task == feinting || b.rng.IntN(2) == 0:
		return plan{tending, p.Tile}
	}
	return b.feint(p.Tile)
}

// jitter is a random factor within a share of 1, which keeps a camper from foretelling a choice.
func (b *bot) jitter(share float64) float64 { return 1 - share + float64(2*share*b.rng.Float64()) }

// gardenIsReaped reports whether no more is left than the camper can hold.
func (b *bot) gardenIsReaped() bool {
	count := 0
	for _, c := range b.crops {
		if b.sheltered(b.me, c.Tile) && (c.ripe > b.turn || b.them.Distance(c.Tile) > b.them.ProtectionRadius) {
			count++
		}
	}
	return count == 0
}

func (b *bot) bestGardenBed(centre farm.Tile) (best bed) {
	floors, reach := b.minValues(), min(b.rules.ScarecrowRadius, columnsSearched)
	var site farm.Tile
	dear := b.holdsDearSeeds()
	open := func(t farm.Tile) float64 {
		switch {
		case !b.inGarden(t), dear && t != site:
			return 0
		case dear:
			return b.chanceOpen(t) * b.isolation(t)
		}
		return b.chanceOpen(t)
	}
	var most float64
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			if site = botutil.Shift(centre, farm.Tile{X: x, Y: y}); b.rules.OnBoard(site) {
				candidate := b.layOut(site, b.arrival(b.me, site, 0), &floors, open)
				merit := candidate.value
				if !dear {
					merit *= b.jitter(0.1)
				}
				if merit > most {
					best, most = candidate, merit
				}
			}
		}
	}
	return best
}

// prospect is what one kind could make in a garden on one row.
type prospect struct {
	kind int
	// seeds is how many it could sow while they pay, and net their profit less the cost of the hostages.
	seeds int
	net   float64
}

// outdoes prefers the cheapest crop that makes up the deficit, since that risks the least.
func (b *bot) outdoes(p, q prospect) bool {
	deficit := b.wealth(b.them) - b.wealth(b.me) + b.held()
	pPrice, qPrice := b.growthTable.kinds[p.kind].Price, b.growthTable.kinds[q.kind].Price
	if p.net > deficit && q.net > deficit && pPrice != qPrice {
		return pPrice < qPrice
	}
	return p.seeds > 0 && (q.seeds == 0 || p.net > q.net)
}

// bestProspect chooses among the kinds that can be had, for a garden on a row.
func (b *bot) bestProspect(row int) (best prospect) {
	site := farm.Tile{X: b.rules.Width / 2, Y: row}
	walk, held := b.turnsHome(b.me, site), b.me.Seeds.Counts()
	for kind, k := range b.growthTable.kinds {
		batch := min(openTiles, held[kind]+affordable(b.me.Money, k.Price))
		load := min(b.me.Capacity, held[kind]+affordable(b.me.Money, k.Price))
		if load == 0 {
			continue
		}
		p := prospect{kind: kind, net: -float64(k.Price * float64(min(hostages, batch)))}
		round := max(roundTurns, k.GrowthTime+1) + 2*walk*batch/load
		last := min(b.growthTable.lastTurn(row-b.rules.ScarecrowRadius), b.rules.Turns-walk) - k.GrowthTime - spareTurns
		for i, turn := 0, b.turn+walk; i < maxRounds && turn <= last; i, turn = i+1, turn+round {
			if margin := b.growthTable.value(kind, row, turn) - k.Price; margin > 0 {
				p.seeds += batch
				p.net += float64(margin * float64(batch))
			} else if i == 0 {
				break
			}
		}
		if b.outdoes(p, best) {
			best = p
		}
		if p := b.prospectBesideDecoy(kind, row, b.turn+walk); b.outdoes(p, best) {
			best = p
		}
	}
	return best
}

// prospectBesideDecoy is one round that is over before the decoy withers, and so costs no hostage.
func (b *bot) prospectBesideDecoy(kind, row, turn int) prospect {
	k, decoy := &b.growthTable.kinds[kind], b.decoy()
	var value float64
	for y := max(row-b.rules.ScarecrowRadius, 0); y <= row+min(b.rules.ScarecrowRadius, columnsSearched); y++ {
		value = max(value, b.growthTable.value(kind, y, turn))
	}
	if decoy.worth < k.Price || turn+k.GrowthTime > decoy.last || value <= k.Price {
		return prospect{}
	}
	seeds := min(len(b.bedShape), b.me.Seeds.Counts()[kind]+affordable(b.me.Money, k.Price))
	return prospect{kind, seeds, float64((value - k.Price) * float64(seeds))}
}

func (b *bot) chooseGardenSite() farm.Tile {
	if b.gardenSite == nil {
		first := b.growthTable.bestRow(b.turn)
		b.gardenSite = &farm.Tile{X: b.rules.Width / 2, Y: first}
		var best prospect
		for row := first; row < min(first+sitesSearched, b.rules.Height-b.rules.ScarecrowRadius); row++ {
			if p := b.bestProspect(row); b.outdoes(p, best) {
				best, b.gardenSite.Y = p, row
			}
		}
	}
	return *b.gardenSite
}

// gardenSeeds is what to buy for the next visit to the garden.
func (b *bot) gardenSeeds() (seeds seedCounts) {
	site := scarecrowOf(b.me)
	if site == nil {
		b.gardenSite = nil
		site = new(b.chooseGardenSite())
	}
	if p := b.bestProspect(site.Y); !b.ahead() {
		seeds[p.kind] = p.seeds - b.me.Seeds.Counts()[p.kind]
	}
	return seeds
}
