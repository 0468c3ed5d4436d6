package farm

import (
	"math"

	"github.com/bout-arena/bout/game"
)

func (s *State) sell(seat int, log *game.Log) {
	f := &s.farmers[seat]
	if len(f.harvested) == 0 {
		return
	}
	before := f.money
	var sold kindSet
	for _, p := range f.harvested {
		f.money += p.value
		sold |= 1 << p.kind
	}
	s.emitSale(seat, before, log)
	f.harvested = f.harvested[:0]
	s.recordSale(seat, sold, log)
}

// kind returns what an entry asks for, or why it makes no sense.
func (p Purchase) kind() (kind kindID, reason string) {
	kind, known := p.Crop.id()
	switch {
	case !known:
		return 0, unknownCrop
	case p.Count < 0:
		return 0, negativeCount
	}
	return kind, ""
}

func preparePurchases(seat int, entries []Purchase, log *game.Log) bool {
	sound := true
	for i, entry := range entries {
		if _, reason := entry.kind(); reason != "" {
			log.Reject(seat, "buy", i, reason)
			sound = false
		}
	}
	return sound
}

func (s *State) buy(seat int, entries []Purchase, turn int, log *game.Log) {
	f := &s.farmers[seat]
	if !s.rules.IsGrocer(f.Tile) && !s.works(f, DeliveryDrone, turn) {
		log.Reject(seat, "buy", game.Whole, awayFromGrocer)
		return
	}
	seeds, money, stopped := f.seeds, f.money, false
	for i, entry := range entries {
		kind, reason := entry.kind()
		switch {
		case reason != "":
			continue // rejected in preparing
		case stopped:
			reason = afterFailure
		case entry.Count > 0:
			reason = s.purchase(f, kind, entry.Count)
		}
		if reason != "" {
			log.Reject(seat, "buy", i, reason)
			stopped = !s.rules.SkipBadEntries
		}
	}
	s.emitPurchase(seat, &seeds, money, log)
}

// purchase carries out one entry, or says why it cannot.
func (s *State) purchase(f *farmer, kind kindID, count int) string {
	cost := s.cost(f, s.rules.kinds[kind].Price, float64(count))
	switch {
	case cost > f.money:
		return tooExpensive
	case !s.rules.WeightlessSeeds && count > s.room(f):
		return tooHeavy
	}
	f.money -= cost
	f.spent += cost
	f.seeds[kind] += count
	return ""
}

func (s *State) cost(f *farmer, price, count float64) float64 {
	// The conversions forbid fused multiply-add, here and in the caller.
	if f.upgrade != LoyaltyCard {
		return float64(price * count)
	}
	atFullPrice := min(count, math.Ceil(max(s.rules.LoyaltyMinimum-f.spent, 0)/price))
	return float64(price*atFullPrice) + float64(float64(price*(count-atFullPrice))*(1-s.rules.LoyaltyDiscount))
}
