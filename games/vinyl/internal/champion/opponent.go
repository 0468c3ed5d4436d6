package champion

import (
	"math"

	"github.com/bout-arena/bout/games/vinyl"
	"github.com/bout-arena/bout/games/vinyl/internal/geom"
)

// thrustLevels are the thrusts that an enemy is expected to choose from, in multiples of the speed limit.
var thrustLevels = [...]float64{-2, -1, -0.5, 0, 0.5, 1, 2}

// thrustPrior counts as so many sightings of each level, before there are any real ones.
var thrustPrior = [len(thrustLevels)]float64{0.05, 0.1, 0.2, 3, 0.3, 0.2, 0.05}

const (
	// afterTurn follows the thrust levels, as the last thing that a ship can have done.
	afterTurn = len(thrustLevels)
	// rangeBands is how many parts the longest beam is divided into, for learning when they fire.
	rangeBands = 5
	// memory is how much of its weight a sighting keeps when another like it is made.
	memory = 0.93
)

// opponentModel is what the other team has been seen to do near our ships.
type opponentModel struct {
	// thrusts counts the thrust levels that followed each kind of move.
	thrusts [afterTurn + 1][len(thrustLevels)]float64
	// triggers counts shots at our ships, by whether the ship had just fired and by range.
	triggers [2][rangeBands]struct{ shots, chances float64 }
	// hostile is true once they have fired at a ship.
	hostile bool
	last    [vinyl.ShipsPerSeat]sighting
}

// sighting is the situation of an enemy ship as it chose its orders.
type sighting struct {
	near, armed       bool
	move, fired, band int
}

func (h *opponentModel) observe(w *world) {
	for i := range w.theirs {
		s := &w.theirs[i]
		before, fired := h.last[s.Number], w.firedAtShip(s)
		h.hostile = h.hostile || fired
		if before.near && !s.Docked {
			counts := &h.thrusts[before.move]
			for level := range counts {
				counts[level] = float64(counts[level] * memory)
			}
			counts[w.thrustLevel(s)]++
		}
		if before.armed {
			t := &h.triggers[before.fired][before.band]
			t.shots, t.chances = float64(t.shots*memory), float64(t.chances*memory)+1
			if fired {
				t.shots++
			}
		}

		now, gap := sighting{move: w.thrustLevel(s)}, math.Inf(1)
		if s.LastOrders.Turn != 0 {
			now.move = afterTurn
		}
		if fired {
			now.fired = 1
		}
		for j := range w.ours {
			if w.ours[j].exposed {
				gap = min(gap, distance(s.next, w.ours[j].next))
			}
		}
		now.near = s.exposed && gap < w.rules.MaxLaser/2
		if now.armed = s.exposed && w.beamDamage(w.spareFuel(s), gap) > 0; now.armed {
			now.band = w.band(gap)
		}
		h.last[s.Number] = now
	}
}

func (w *world) band(distance float64) int {
	return min(int(rangeBands*distance/w.rules.MaxLaser), rangeBands-1)
}

func (w *world) thrustLevel(s *ship) (nearest int) {
	thrust := s.LastOrders.Thrust / w.rules.MaxSpeed
	for i, level := range thrustLevels {
		if math.Abs(level-thrust) < math.Abs(thrustLevels[nearest]-thrust) {
			nearest = i
		}
	}
	return nearest
}

// firedAtShip reports whether an enemy's last beam passed within a dodge of one of our ships.
func (w *world) firedAtShip(s *ship) bool {
	for i := range w.ours {
		to := offset(s.p, w.ours[i].p)
		along, dodge := s.ahead.Dot(to), w.rules.ShipRadius+float64(1.2*w.rules.MaxSpeed)
		if !w.ours[i].Docked && along > 0 && along < s.LastOrders.Laser && math.Abs(s.ahead.Cross(to)) < dodge {
			return true
		}
	}
	return false
}

// fireChance is the chance that an enemy fires at a ship at this range in this step.
func (h *opponentModel) fireChance(w *world, s *ship, distance float64) float64 {
	fired := h.last[s.Number].fired
	t, prior := h.triggers[fired][w.band(distance)], 0.0
	switch {
	case fired == 1:
		prior = 0.7 // Few ships die of one beam, so a second is likely.
	case h.hostile && distance < w.rules.MaxLaser/2:
		prior = 0.2
	}
	return (t.shots + prior) / (t.chances + 1)
}

// guess is a place where an enemy may be when the lasers fire.
type guess struct {
	p      geom.Vec
	chance float64
}

// guesses has an entry for each thrust level. One that ends in a station has no chance of being hit.
func (h *opponentModel) guesses(w *world, s *ship) (guesses [len(thrustLevels)]guess) {
	counts, limit := &h.thrusts[h.last[s.Number].move], min(w.rules.MaxThrust, w.thrustBudget(s))
	var total float64
	for level, count := range counts {
		total += count + thrustPrior[level]
	}
	for level, count := range counts {
		moved, _, _ := w.burn(s, geom.Clamp(thrustLevels[level]*w.rules.MaxSpeed, limit))
		g := &guesses[level]
		if g.p = s.next.Add(moved.Sub(s.at(1))); !w.docksAt(g.p) {
			g.chance = (count + thrustPrior[level]) / total
		}
	}
	return guesses
}
