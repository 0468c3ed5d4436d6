package champion

import (
	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/farm/internal/botutil"
)

// outOfReach reports whether a bed would be harvested before the rival could get near enough to guard
// any of it. An item might get it there sooner.
func (b *bot) outOfReach(centre farm.Tile, growth int) bool {
	radius := min(b.me.PlantRadius, b.me.HarvestRadius, maxBedWidth)
	return b.them.Item == nil && b.them.Distance(centre)-radius > b.them.Speed*growth+b.them.ProtectionRadius
}

// tryRemoteBed offers a trip of one bed that the rival cannot reach in time, on which it may stake
// everything. The rival might still set out between the purchase and the sowing, so this is only for
// a large profit, when the usual stake would buy half as many seeds or fewer.
func (s *season) tryRemoteBed(kind int) {
	k, sown := &s.growthTable.kinds[kind], s.firstSowing(kind)
	count := min(affordable(s.from.money, k.Price), len(s.bedShape), s.room)
	if sown+k.GrowthTime >= s.end || 2*affordable(s.budget.stake, k.Price) > count {
		return
	}
	// It looks no further aside than the far end of the grocer.
	bed := s.growthTable.forecast(kind, sown, s.bedShape)
	site := farm.Tile{X: botutil.NearestGrocer(s.rules, farm.Tile{X: s.rules.Width - 1 - s.them.X}).X, Y: bed.row}
	t := trip{leave: s.leave, home: sown + k.GrowthTime + botutil.TurnsToWalk(s.me, bed.row), wave: 1, remote: true}
	if t.home > s.end || !s.outOfReach(site, k.GrowthTime) {
		return
	}
	for i := 0; i < count && bed.values[i][kind] >= k.Price*(1+premium); i++ {
		t.add(kind, k.Price, bed.values[i][kind])
	}
	if t.profit > s.risk.rivalWealth {
		s.offer(&t)
	}
}

// watchRemoteTrip turns to the garden if the rival moves before the seeds of a remote trip are sown.
func (b *bot) watchRemoteTrip() {
	kind, r := b.priciestSeed(), &b.rival
	if !b.trip.remote || kind < 0 || r.meddled || b.them.Tile == r.guesses[staying] {
		return
	}
	k := &b.growthTable.kinds[kind]
	site := farm.Tile{X: b.rules.Width / 2, Y: b.growthTable.bestRow(b.turn)}
	site.Y = b.growthTable.bestRow(b.arrival(b.me, site, 0) + 2 + k.GrowthTime/2)
	b.gardenSite = &site
	r.meddled, r.blocks, r.proven = true, max(r.blocks, waryAfter), max(r.proven, k.Price)
}
