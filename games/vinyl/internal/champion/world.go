package champion

import (
	"cmp"
	"math"
	"slices"

	"github.com/bout-arena/bout/games/vinyl"
	"github.com/bout-arena/bout/games/vinyl/internal/geom"
)

// maxRocks is how many asteroids the champion attends to, the nearest first. It bounds a step's work.
const maxRocks = 40

// rounding is a margin that is wider than any error of arithmetic, whatever the unit.
const rounding = 1e-6

// body is a circle that is taken to keep its velocity.
type body struct {
	p, v   geom.Vec
	radius float64
}

// at is where the body will be in so many seconds. The point is not wrapped.
func (b body) at(seconds float64) geom.Vec { return b.p.Add(b.v.Scale(seconds)) }

// offset is the shortest way between two points, which need not be wrapped.
func offset(from, to geom.Vec) geom.Vec { return to.Sub(from).Wrap() }

func distance(a, b geom.Vec) float64 { return offset(a, b).Len() }

type ship struct {
	*vinyl.Ship
	body
	ahead geom.Vec
	// next is where it will be when the lasers fire, if nobody thrusts, and exposed is whether it
	// will then be in flight.
	next    geom.Vec
	exposed bool
}

type rock struct {
	*vinyl.Asteroid
	body
	// gap is its distance from the nearest of our ships.
	gap float64
}

func (k *rock) isVinyl() bool { return k.Material == vinyl.Vinyl }

// room is the free space in whichever of the hold and the tank would take the rock.
func (s *ship) room(k *rock) float64 {
	if k.isVinyl() {
		return s.CargoCapacity - s.Cargo
	}
	return s.FuelCapacity - s.Fuel
}

type station struct {
	body
	vinyl float64
}

// world is the view in the form that the champion thinks in.
type world struct {
	rules vinyl.Rules
	// lag is lagOf an ordinary change of course.
	lag float64
	// fuelScale is what fuel is worth as a weapon under these rules, where 1 is the usual.
	fuelScale float64

	view                     *vinyl.View
	ours, theirs             []ship
	home, away               station
	rocks                    []rock
	looseVinyl, looseUranium float64
}

func newWorld(r vinyl.Rules) world {
	w := world{rules: r}
	w.lag = w.lagOf(math.Pi/2, r.MaxSpeed)
	if r.MaxLaser > 0 {
		w.fuelScale = min(w.beamDamage(w.beamFuel(), w.postRange())/w.beamFuel()/usualBurn, maxFuelScale)
	}
	return w
}

func (w *world) read(view *vinyl.View) {
	w.view = view
	w.ours, w.home = w.readTeam(w.ours[:0], &view.Teams[view.Seat])
	w.theirs, w.away = w.readTeam(w.theirs[:0], &view.Teams[1-view.Seat])

	w.rocks, w.looseVinyl, w.looseUranium = w.rocks[:0], 0, 0
	for i := range view.Asteroids {
		a := &view.Asteroids[i]
		k := rock{Asteroid: a, body: bodyOf(a), gap: geom.Size}
		for j := range w.ours {
			k.gap = min(k.gap, w.ours[j].p.To(k.p).Len())
		}
		if k.isVinyl() {
			w.looseVinyl += a.Mass
		} else {
			w.looseUranium += a.Mass
		}
		w.keepIfNear(k)
	}
}

// keepIfNear keeps the rocks sorted, and drops the furthest if there are too many.
func (w *world) keepIfNear(k rock) {
	place, _ := slices.BinarySearchFunc(w.rocks, k.gap, func(kept rock, gap float64) int { return cmp.Compare(kept.gap, gap) })
	if place < maxRocks {
		w.rocks = slices.Insert(w.rocks[:min(len(w.rocks), maxRocks-1)], place, k)
	}
}

func bodyOf(a *vinyl.Asteroid) body {
	return body{geom.Vec{X: a.X, Y: a.Y}, geom.Vec{X: a.VX, Y: a.VY}, a.Radius}
}

func (w *world) readTeam(fleet []ship, team *vinyl.Team) ([]ship, station) {
	for i := range team.Ships {
		s := &team.Ships[i]
		motion := body{geom.Vec{X: s.X, Y: s.Y}, geom.Vec{X: s.VX, Y: s.VY}, w.rules.ShipRadius}
		fleet = append(fleet, ship{Ship: s, body: motion, ahead: geom.Polar(s.Heading)})
	}
	place := body{p: geom.Vec{X: team.Station.X, Y: team.Station.Y}, radius: w.rules.StationRadius}
	return fleet, station{place, team.Station.Vinyl}
}

func (w *world) timeLeft() float64 { return float64(w.view.TurnsLeft) }

// dockRange is the distance from a station's centre within which a ship docks.
func (w *world) dockRange() float64 { return w.rules.StationRadius + w.rules.ShipRadius }

func (w *world) docksAt(p geom.Vec) bool {
	return min(distance(p, w.home.p), distance(p, w.away.p)) < w.dockRange()
}

// breaks reports whether a rock of some mass leaves anything when it shatters.
func (w *world) breaks(mass float64) bool {
	return w.rules.Fragments > 1 && mass/float64(w.rules.Fragments) >= w.rules.MinMass
}

// holdings returns the fuel and the cargo of a whole fleet.
func holdings(fleet []ship) (fuel, cargo float64) {
	for i := range fleet {
		fuel, cargo = fuel+fleet[i].Fuel, cargo+fleet[i].Cargo
	}
	return fuel, cargo
}
