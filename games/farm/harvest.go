package farm

import (
	"slices"

	"github.com/bout-arena/bout/game"
)

// pickable returns the crop that a harvest entry would take, or why the entry is bad.
func (s *State) pickable(seat int, t Tile) (c *crop, reason string) {
	f := &s.farmers[seat]
	switch {
	case !s.rules.OnBoard(t):
		return nil, offBoard
	case f.Distance(t) > s.harvestRadius(f):
		return nil, beyondHarvesting
	case s.named.has(t):
		return nil, namedTwice
	}
	switch c = s.cropAt(t); {
	case c == nil:
		return nil, noCrop
	case c.turnsLeft > 0:
		return nil, unripe
	}
	return c, s.guard(seat, t)
}

func (s *State) prepareHarvest(seat int, tiles []Tile, log *game.Log) (sound bool) {
	d := &s.draft
	d.picks = d.picks[:0]
	for i, t := range tiles {
		if c, reason := s.pickable(seat, t); reason != "" {
			log.Reject(seat, "harvest", i, reason)
		} else {
			s.named.add(t)
			d.picks = append(d.picks, pick{entry: i, crop: c})
		}
	}
	for _, p := range d.picks {
		s.named.remove(p.crop.Tile)
	}
	return len(d.picks) == len(tiles)
}

// picked is the turnsLeft of a crop that is about to leave the field.
const picked = -1

// harvest carries out the draft, as far as the farmer has room.
func (s *State) harvest(seat int, log *game.Log) {
	f := &s.farmers[seat]
	room, carried := s.room(f), len(f.harvested)
	var notes []cropNote
	for _, p := range s.draft.picks {
		if room <= 0 {
			log.Reject(seat, "harvest", p.entry, handsFull)
			continue
		}
		c := p.crop
		c.turnsLeft = picked
		copies := 1
		if f.upgrade == RabbitsFoot && room > 1 && s.draw() < s.rules.RabbitsFootChance {
			copies++
		}
		for range copies {
			f.harvested = append(f.harvested, produce{c.kind, c.value})
		}
		room -= copies
		stolen := int(c.owner) != seat
		f.recordHarvest(c.kind, stolen || s.rules.LooseAchievements)
		if log.WantsEvents() {
			note := c.note()
			note.Stolen, note.Doubled = stolen, copies > 1
			notes = append(notes, note)
		}
	}
	if len(f.harvested) > carried {
		s.crops = slices.DeleteFunc(s.crops, func(c crop) bool { return c.turnsLeft == picked })
		s.emitHarvest(seat, notes, log)
	}
}

// draw returns a uniform number in [0,1).
func (s *State) draw() float64 { return float64(s.rng.Uint64()>>11) / (1 << 53) }
