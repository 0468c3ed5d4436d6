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

func (s *State) markPicked(t Tile) {
	s.named.add(t)
	s.picked = append(s.picked, t)
}

func (s *State) forgetPicked() {
	for _, t := range s.picked {
		s.named.remove(t)
	}
	s.picked = s.picked[:0]
}

func (s *State) soundHarvest(seat int, tiles []Tile, log *game.Log) bool {
	for i, t := range tiles {
		if _, reason := s.pickable(seat, t); reason != "" {
			log.Reject(seat, "harvest", i, reason)
		} else {
			s.markPicked(t)
		}
	}
	sound := len(s.picked) == len(tiles)
	s.forgetPicked()
	return sound
}

func (s *State) harvest(seat int, tiles []Tile, log *game.Log) {
	f := &s.farmers[seat]
	room := s.room(f)
	var notes []cropNote
	for i, t := range tiles {
		c, reason := s.pickable(seat, t)
		if reason == "" && room <= 0 {
			reason = handsFull
		}
		if reason != "" {
			log.Reject(seat, "harvest", i, reason)
			continue
		}
		s.markPicked(t)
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
	if len(s.picked) > 0 {
		s.crops = slices.DeleteFunc(s.crops, func(c crop) bool { return s.named.has(c.Tile) })
		s.forgetPicked()
		s.tellHarvest(seat, notes, log)
	}
}

// draw returns a uniform number in [0,1).
func (s *State) draw() float64 { return float64(s.rng.Uint64()>>11) / (1 << 53) }
