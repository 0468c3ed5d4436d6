package farm

import "github.com/bout-arena/bout/game"

func (s *State) preparePlanting(seat int, entries []Planting, log *game.Log) (sound bool) {
	d := &s.draft
	d.sown, d.seedsUsed, sound = d.sown[:0], [numKinds]int{}, true
	for i := range entries {
		t := entries[i].Tile
		kind, known := entries[i].Crop.id()
		reason := unknownCrop
		if known {
			reason = s.plantingFault(seat, t, s.farmers[seat].seeds[kind]-d.seedsUsed[kind])
		}
		if reason != "" {
			log.Reject(seat, "plant", i, reason)
			sound = false
			continue
		}
		d.seedsUsed[kind]++
		if t.Y >= s.rules.GrassRows {
			s.named.add(t)
			d.sown = append(d.sown, crop{Tile: t, kind: kind, owner: uint8(seat), turnsLeft: int32(s.rules.kinds[kind].GrowthTime)})
		}
	}
	for i := range d.sown {
		s.named.remove(d.sown[i].Tile)
	}
	return sound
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

// plant carries out the draft.
func (s *State) plant(seat int, log *game.Log) {
	f, total := &s.farmers[seat], 0
	for kind, used := range &s.draft.seedsUsed {
		if used > 0 {
			f.seeds[kind] -= used
			f.handle(kindID(kind))
			total += used
		}
	}
	if total > 0 {
		f.planted = true
		s.emitPlanting(seat, total, log)
		s.addCrops(s.draft.sown)
	}
}

// addCrops merges crops into the field in one pass, however long the order was.
func (s *State) addCrops(sown []crop) {
	sortCrops(sown)
	old, fresh := len(s.crops), len(sown)
	s.crops = append(s.crops, sown...)
	for fresh > 0 {
		if last := old + fresh - 1; old > 0 && sown[fresh-1].rank() < s.crops[old-1].rank() {
			old--
			s.crops[last] = s.crops[old]
		} else {
			fresh--
			s.crops[last] = sown[fresh]
		}
	}
}
