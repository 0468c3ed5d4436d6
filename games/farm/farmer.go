package farm

import "github.com/bout-arena/bout/game"

// equip plays a seat's loadout.
func (s *State) equip(seat int, a *Action, log *game.Log) {
	f := &s.farmers[seat]
	if a.Upgrade != nil {
		if upgrade, known := a.Upgrade.canonical(); known {
			f.upgrade = upgrade
		} else {
			log.Reject(seat, "upgrade", game.Whole, unknownUpgrade)
		}
	}
	if a.Item != nil {
		switch item, known := a.Item.canonical(); {
		case !known:
			log.Reject(seat, "item", game.Whole, unknownItem)
		case f.upgrade != "" && !s.rules.ItemAndUpgrade:
			log.Reject(seat, "item", game.Whole, notBoth)
		default:
			f.item = item
		}
	}
}

// move plays a seat's move step. to is nil for a pass.
func (s *State) move(seat int, to *Tile, log *game.Log) {
	f := &s.farmers[seat]
	sells := s.rules.DroneSells && s.works(f, DeliveryDrone, s.turn)
	switch {
	case to == nil:
	case !s.rules.OnBoard(*to):
		log.Reject(seat, "move", game.Whole, offBoard)
	case f.Distance(*to) > s.speed(f):
		log.Reject(seat, "move", game.Whole, tooFar)
	default:
		f.Tile = *to
		sells = sells || s.rules.IsGrocer(*to)
	}
	if sells {
		s.sell(seat, log)
	}
}

// limit chooses between a rule's plain value and the one that an upgrade gives.
func (f *farmer) limit(plain int, upgrade Upgrade, upgraded int) int {
	if f.upgrade == upgrade {
		return upgraded
	}
	return plain
}

func (s *State) speed(f *farmer) int {
	speed := f.limit(s.rules.MaxMovement, LongerLegs, s.rules.LongerLegsMovement)
	if s.works(f, CoffeeThermos, s.turn) {
		speed *= s.rules.CoffeeMultiplier
	}
	return speed
}

func (s *State) plantRadius(f *farmer) int {
	return f.limit(s.rules.PlantRadius, SeedAPult, s.rules.SeedAPultRadius)
}

func (s *State) harvestRadius(f *farmer) int {
	return f.limit(s.rules.HarvestRadius, Scythe, s.rules.ScytheRadius)
}

func (s *State) protectionRadius(f *farmer) int {
	return f.limit(s.rules.ProtectionRadius, Spyglass, s.rules.SpyglassRadius)
}

func (s *State) capacity(f *farmer) int {
	return f.limit(s.rules.CarryingCapacity, Backpack, s.rules.BackpackCapacity)
}

// room is the capacity less the load. A loaded position can make it negative.
func (s *State) room(f *farmer) int {
	room := s.capacity(f) - len(f.harvested)
	if !s.rules.WeightlessSeeds {
		for _, count := range &f.seeds {
			room -= count
		}
	}
	return room
}

// guard says how a tile is guarded against a seat, or returns "".
func (s *State) guard(seat int, t Tile) string {
	other := &s.farmers[1-seat]
	switch {
	case other.Distance(t) <= s.protectionRadius(other):
		return nearFarmer
	case other.hasUsed(Scarecrow) && t.InSquare(other.use.Tile, s.rules.ScarecrowRadius):
		return nearCrow
	}
	return ""
}
