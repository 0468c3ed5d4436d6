package farm

import "github.com/bout-arena/bout/game"

func (s *State) useItem(seat, turn int, log *game.Log) {
	f := &s.farmers[seat]
	switch {
	case f.item == "":
		log.Reject(seat, "useItem", game.Whole, noItem)
		return
	case f.used:
		log.Reject(seat, "useItem", game.Whole, usedItem)
		return
	}
	f.used, f.use = true, ItemUse{Turn: turn, Tile: f.Tile}
	s.emitItem(seat, log)
	switch f.item {
	case Pesticide:
		s.spray(f.Tile)
	case Scarecrow:
		s.awardForScarecrow(seat, log)
	}
}

func (s *State) spray(centre Tile) {
	for i := range s.crops {
		if c := &s.crops[i]; c.InSquare(centre, s.rules.PesticideRadius) {
			c.value *= 1 - s.rules.PesticideLoss
		}
	}
}

func (f *farmer) hasUsed(item Item) bool { return f.used && f.item == item }

func (s *State) works(f *farmer, item Item, turn int) bool {
	return f.hasUsed(item) && s.rules.ItemWorks(item, f.use.Turn, turn)
}

// ItemWorks reports whether an item used on one turn has its effect on another. For a totem or an
// idol, that is the turn in whose growth it counts.
func (r *Rules) ItemWorks(item Item, used, turn int) bool {
	switch item {
	case RainTotem, FertilityIdol:
		if r.GrowBeforeActions {
			return turn == used+1
		}
		return turn == used
	case CoffeeThermos, DeliveryDrone:
		return turn == used+1 || r.PermanentItems && turn > used
	case Scarecrow:
		return turn >= used
	}
	return turn == used
}
