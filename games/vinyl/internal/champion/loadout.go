package champion

import (
	"math"
	"slices"

	"github.com/bout-arena/bout/games/vinyl"
)

// Shares of a ship's capacity, for its hold.
const (
	fighterHold = 1.0 / 3
	haulerHold  = 2.0 / 3
	// maxHold is for rocks that cannot be broken any smaller.
	maxHold = 5.0 / 6
)

// loadout gives most of each ship to its tank, because a ton of fuel can undo more than a ton of
// their vinyl. It builds haulers only under rules where the fleet's fuel could not undo it all.
func (w *world) loadout() vinyl.Action {
	r := &w.rules
	hold := w.holdWithin(fighterHold)

	rockMass := r.AsteroidMass
	if r.AsteroidField == vinyl.Scattered {
		rockMass = (r.MinMass + r.AsteroidMass) / 2
	}
	firepower := vinyl.ShipsPerSeat * w.firepower(r.ShipCapacity-hold, w.postRange())
	canRaid := float64(r.Turns)*r.MaxSpeed > vinyl.WorldSize
	if !canRaid || firepower < float64(r.VinylAsteroids)*rockMass {
		hold = w.holdWithin(haulerHold)
	}
	return vinyl.Action{
		Name: "Champion", StationName: "Turntable",
		Ships: slices.Repeat([]vinyl.ShipSetup{{CargoCapacity: &hold}}, vinyl.ShipsPerSeat),
	}
}

// holdWithin is the size of hold, up to a share of the ship, that the heaviest rock or its fragments fill.
func (w *world) holdWithin(share float64) float64 {
	r := &w.rules
	piece, limit := r.AsteroidMass, float64(share*r.ShipCapacity)+rounding
	for piece > limit && w.breaks(piece) {
		piece /= float64(r.Fragments)
	}
	pieces := max(1, math.Floor(limit/piece))
	return min(float64(pieces*piece)+rounding, maxHold*r.ShipCapacity)
}
