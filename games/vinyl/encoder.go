package vinyl

import (
	"math"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/internal/feature"
	"github.com/bout-arena/bout/games/vinyl/internal/geom"
)

// The things that each ship is shown, in order. The rulebook's "Learning" describes the encoding.
const (
	ownStation   = 0
	firstVinyl   = 1
	firstUranium = firstVinyl + 4
	nearestFoe   = firstUranium + 2
	rivalStation = nearestFoe + 1
	numTargets   = rivalStation + 1
)

const (
	worldSize, selfSize, targetSize = 7, 10, 8

	shipSize = selfSize + numTargets*targetSize
)

// The choices of "fly".
const (
	firstChase  = 1
	firstAim    = firstChase + rivalStation
	firstThrust = firstAim + numTargets - nearestFoe
	firstTurn   = firstThrust + len(thrusts)
	flyChoices  = firstTurn + len(turns)
)

// What the choices stand for: shares of maxSpeed, radians, shares of maxLaser, tons, and shares of shipCapacity.
var (
	thrusts = [...]float64{1, 0.25, -0.25, -1}
	turns   = [...]float64{math.Pi / 2, math.Pi / 8, -math.Pi / 8, -math.Pi / 2}
	beams   = [...]float64{0, 0.125, 0.25, 0.5, 1}
	charges = [...]float64{0, 1, 5}
	holds   = [...]float64{0, 1.0 / 6, 2.0 / 6, 3.0 / 6, 4.0 / 6, 5.0 / 6}
)

// The first head of each run, and of each run in the mask.
const (
	flyHead = iota * ShipsPerSeat
	laserHead
	shieldHead
	holdHead
)

const (
	laserMask  = ShipsPerSeat * flyChoices
	shieldMask = laserMask + ShipsPerSeat*len(beams)
	holdMask   = shieldMask + ShipsPerSeat*len(charges)
)

type encoder struct {
	rules Rules
	seat  int
	// pilots are by ship number.
	pilots [ShipsPerSeat]pilot
	orders [ShipsPerSeat]Order
}

// pilot is what a ship knows, in its own frame: x is ahead, and y to its left.
type pilot struct {
	v       geom.Vec
	targets [numTargets]target
}

// target is absent if its radius is 0.
type target struct {
	// offset is from the ship, but v is not relative to it.
	offset, v    geom.Vec
	radius, mass float64
}

func newEncoder(setup game.Setup[Rules]) game.Encoder[View, Action] {
	return &encoder{rules: setup.Rules, seat: setup.Seat}
}

func (*encoder) Spaces() game.Spaces {
	heads := func(name string, choices int) game.Heads {
		return game.Heads{Name: name, Count: ShipsPerSeat, Choices: choices, Of: "fleet"}
	}
	return game.Spaces{
		Observation: []game.Part{{Name: "world", Shape: []int{worldSize}}, {Name: "fleet", Shape: []int{ShipsPerSeat, shipSize}}},
		Action:      []game.Heads{heads("fly", flyChoices), heads("laser", len(beams)), heads("shield", len(charges)), heads("hold", len(holds))},
	}
}

func (e *encoder) Observe(view *View, observation []float32, mask []bool) {
	own, rival := &view.Teams[e.seat], &view.Teams[1-e.seat]
	var adrift float64
	for i := range view.Asteroids {
		if a := &view.Asteroids[i]; a.Material == Vinyl {
			adrift += a.Mass
		}
	}
	*(*[worldSize]float32)(observation) = [...]float32{
		feature.Flag(view.Phase == PhaseSetup), feature.Ratio(view.TurnsLeft, e.rules.Turns), feature.Ratio(view.TurnsLeft, 40),
		feature.Squash(own.Station.Vinyl, 50), feature.Squash(rival.Station.Vinyl, 50), feature.Squash(adrift, 50), feature.Ratio(len(rival.Ships), ShipsPerSeat),
	}
	for i := range own.Ships {
		sh := &own.Ships[i]
		e.scan(view, sh)
		e.observeShip(sh, observation[worldSize+sh.Number*shipSize:][:shipSize])
		e.allow(view, sh, mask)
	}
}

// scan fills in a ship's pilot.
func (e *encoder) scan(view *View, sh *Ship) {
	ranking := [numTargets]feature.Ranked{}
	for i := range ranking {
		ranking[i] = feature.None
	}
	from, rival := geom.Vec{X: sh.X, Y: sh.Y}, &view.Teams[1-e.seat]
	for i := range view.Asteroids {
		a, places := &view.Asteroids[i], ranking[firstVinyl:firstUranium]
		if a.Material == Uranium {
			places = ranking[firstUranium:nearestFoe]
		}
		feature.Keep(places, i, int(from.To(geom.Vec{X: a.X, Y: a.Y}).Len2()))
	}
	for i := range rival.Ships {
		if foe := &rival.Ships[i]; !foe.Docked {
			feature.Keep(ranking[nearestFoe:rivalStation], i, int(from.To(geom.Vec{X: foe.X, Y: foe.Y}).Len2()))
		}
	}

	p, frame := &e.pilots[sh.Number], geom.Polar(-sh.Heading)
	p.v = geom.Vec{X: sh.VX, Y: sh.VY}.Rotate(frame)
	set := func(place int, x, y, vx, vy, radius, mass float64) {
		t := &p.targets[place]
		t.offset, t.v, t.radius, t.mass = from.To(geom.Vec{X: x, Y: y}).Rotate(frame), geom.Vec{X: vx, Y: vy}.Rotate(frame), radius, mass
	}
	home := &view.Teams[e.seat].Station
	set(ownStation, home.X, home.Y, 0, 0, e.rules.StationRadius, 0)
	set(rivalStation, rival.Station.X, rival.Station.Y, 0, 0, e.rules.StationRadius, 0)
	for place := firstVinyl; place < rivalStation; place++ {
		switch index := ranking[place].Index; {
		case index < 0:
			p.targets[place].radius = 0
		case place == nearestFoe:
			foe := &rival.Ships[index]
			set(place, foe.X, foe.Y, foe.VX, foe.VY, e.rules.ShipRadius, foe.Shield)
		default:
			a := &view.Asteroids[index]
			set(place, a.X, a.Y, a.VX, a.VY, a.Radius, a.Mass)
		}
	}
}

func (e *encoder) observeShip(sh *Ship, out []float32) {
	r, p := &e.rules, &e.pilots[sh.Number]
	*(*[selfSize]float32)(out) = [...]float32{
		1, feature.Flag(sh.Docked), feature.Ratio(p.v.X, r.MaxSpeed), feature.Ratio(p.v.Y, r.MaxSpeed),
		feature.Ratio(sh.Fuel, sh.FuelCapacity), feature.Squash(sh.Fuel, 5), feature.Ratio(sh.Cargo, sh.CargoCapacity), feature.Squash(sh.Cargo, 5),
		feature.Squash(sh.Shield, 15), feature.Ratio(sh.Number, ShipsPerSeat),
	}
	for place := range p.targets {
		t := &p.targets[place]
		if t.radius == 0 {
			continue
		}
		fits := firstVinyl <= place && place < firstUranium && t.mass+sh.Cargo <= sh.CargoCapacity ||
			firstUranium <= place && place < nearestFoe && t.mass+sh.Fuel <= sh.FuelCapacity
		distance := t.offset.Len()
		*(*[targetSize]float32)(out[selfSize+place*targetSize:]) = [...]float32{
			1 - feature.Squash(distance, 200), feature.Ratio(t.offset.X, distance), feature.Ratio(t.offset.Y, distance),
			feature.Ratio(t.v.X, r.MaxSpeed), feature.Ratio(t.v.Y, r.MaxSpeed),
			feature.Squash(t.mass, 20), feature.Flag(fits), feature.Flag(e.hits(t, p.v, 1)),
		}
	}
}

func (e *encoder) allow(view *View, sh *Ship, mask []bool) {
	n := sh.Number
	if view.Phase == PhaseSetup {
		allowAll(mask[holdMask+n*len(holds):][:len(holds)])
		return
	}
	if sh.Fuel > 0 || sh.Docked {
		fly, targets := mask[n*flyChoices:][:flyChoices], &e.pilots[n].targets
		allowAll(fly[firstThrust:])
		for place := range rivalStation {
			fly[firstChase+place] = targets[place].radius > 0
		}
		fly[firstChase+ownStation] = targets[ownStation].offset != geom.Vec{}
		fly[firstAim], fly[firstAim+1] = targets[nearestFoe].radius > 0, true
	}
	if sh.Fuel > 0 {
		allowAll(mask[shieldMask+n*len(charges):][:len(charges)])
		if !sh.Docked {
			allowAll(mask[laserMask+n*len(beams):][:len(beams)])
		}
	}
}

func allowAll(mask []bool) {
	for i := range mask {
		mask[i] = true
	}
}
