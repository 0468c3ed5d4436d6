package farm

import "github.com/bout-arena/bout/game"

// sow works out what a plant order would do, and rejects its bad entries. The new crops are left in
// s.sown, not on the field, and seeds is what the farmer would have left.
func (s *State) sow(seat int, entries []Planting, log *game.Log) (seeds [numKinds]int, good int) {
	seeds, s.sown = s.farmers[seat].seeds, s.sown[:0]
	for i, entry := range entries {
		kind, known := entry.Crop.id()
		reason := unknownCrop
		if known {
			reason = s.plantingFault(seat, entry.Tile, seeds[kind])
		}
		if reason != "" {
			log.Reject(seat, "plant", i, reason)
			continue
		}
		good++
		seeds[kind]--
		if entry.Y >= s.rules.GrassRows {
			s.named.add(entry.Tile)
			s.sown = append(s.sown, crop{Tile: entry.Tile, kind: kind, owner: uint8(seat), turnsLeft: int32(s.rules.kinds[kind].GrowthTime)})
		}
	}
	for i := range s.sown {
		s.named.remove(s.sown[i].Tile)
	}
	return seeds, good
}

func (s *State) plantingFault(seat int, t Tile, seeds int) string {
	r, f := s.rules, &s.farmers[seat]
	switch {
	case !r.OnBoard(t):
		return offBoard
	case f.Distance(t) > s.plantRadius(f):
		return beyondPlanting
	case s.named.has(t):
		return namedTwice
	case s.cropAt(t) != nil:
		return occupied
	case seeds == 0:
		return noSeed
	case !r.WastefulPlanting && t.Y < r.GrassRows:
		return onGrass
	case !r.WastefulPlanting && r.Infertile(t.Y, s.turn):
		return onInfertile
	}
	return s.guard(seat, t)
}

func (s *State) soundPlantings(seat int, entries []Planting, log *game.Log) bool {
	_, good := s.sow(seat, entries, log)
	return good == len(entries)
}

func (s *State) plant(seat int, entries []Planting, log *game.Log) {
	f := &s.farmers[seat]
	seeds, good := s.sow(seat, entries, log)
	if good == 0 {
		return
	}
	f.planted = true
	for kind := range numKinds {
		if seeds[kind] < f.seeds[kind] {
			f.handle(kind)
		}
	}
	f.seeds = seeds
	s.tellPlanting(seat, good, log)
	s.mergeSown()
}

// mergeSown puts s.sown on the field in one pass, however long the order was.
func (s *State) mergeSown() {
	sortCrops(s.sown)
	old, fresh := len(s.crops), len(s.sown)
	s.crops = append(s.crops, s.sown...)
	for fresh > 0 {
		if last := old + fresh - 1; old > 0 && s.sown[fresh-1].before(s.crops[old-1].Tile) {
			old--
			s.crops[last] = s.crops[old]
		} else {
			fresh--
			s.crops[last] = s.sown[fresh]
		}
	}
}
