package champion

import (
	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/farm/internal/botutil"
)

const (
	// waryAfter is how many turns of being shut out show that it is no accident.
	waryAfter = 3
	// grudge is how many clean harvests it takes to forget a lost one.
	grudge = 4
)

// reputation is how the rival has treated the champion's crops.
type reputation struct {
	// blocks counts the turns on which it has shut the champion out since the last clean harvest.
	blocks int
	// suspicion rises when a harvest is lost, and falls when one is not.
	suspicion int
	// meddled is true once it has come up to any of them.
	meddled bool
	// proven is the price of the dearest kind that it has let the champion harvest. Some thieves stir
	// only for dear crops, so each step up is tried with a probe.
	proven float64
	// coveted is the price of the cheapest probe that has failed.
	coveted      float64
	failedProbes int
}

// batch follows the champion's crops from a bare field until the field is bare again.
type batch struct {
	maxSeedPrice float64
	// unreaped counts the crops of that price that it has not harvested.
	unreaped int
}

// probing reports whether what is growing tests the rival with a dearer kind than one it has let be.
func (r *rival) probing() bool { return r.proven > 0 && r.batch.maxSeedPrice > r.proven }

// hostile reports whether the rival camps on crops of any price.
func (r *rival) hostile() bool { return r.blocks >= waryAfter && !r.probing() }

// noteOrder adds the champion's action to the batch.
func (b *bot) noteOrder(order *farm.Action) {
	if order.Plant != nil || order.Harvest != nil {
		b.lastWork = b.turn
	}
	batch := &b.rival.batch
	for _, p := range order.Plant {
		switch price := b.rules.Crops.Of(p.Crop).Price; {
		case price > batch.maxSeedPrice:
			batch.maxSeedPrice, batch.unreaped = price, 1
		case price == batch.maxSeedPrice:
			batch.unreaped++
		}
	}
	for _, t := range order.Harvest {
		if c := botutil.CropAt(b.view, t); c.Owner == b.view.Seat && b.rules.Crops.Of(c.Crop).Price == batch.maxSeedPrice {
			batch.unreaped--
		}
	}
}

// closeBatch judges the rival, once the champion has nothing left on the field.
func (b *bot) closeBatch() {
	r := &b.rival
	if r.batch.maxSeedPrice == 0 || b.inField(true) > 0 {
		return
	}
	switch clean := r.batch.unreaped <= 0; {
	case clean && b.gardening():
		// The scarecrow may be all that kept it off.
	case clean:
		r.blocks, r.suspicion, r.proven = 0, max(0, r.suspicion-1), max(r.proven, r.batch.maxSeedPrice)
	case r.probing():
		if r.failedProbes == 0 || r.batch.maxSeedPrice < r.coveted {
			r.coveted = r.batch.maxSeedPrice
		}
		r.blocks, r.meddled = 0, true
		r.failedProbes++
	default:
		r.suspicion, r.meddled = r.suspicion+grudge, true
	}
	r.batch = batch{}
}

// isBlockedByRival reports whether the rival stands in the way of the champion's own farming.
func (b *bot) isBlockedByRival() bool {
	for _, c := range b.crops {
		if c.mine && c.ripe <= b.turn && b.them.Distance(c.Tile) <= b.them.ProtectionRadius {
			return true
		}
	}
	return b.plan.task == sowing && b.them.Distance(b.plan.site) <= b.them.ProtectionRadius
}
