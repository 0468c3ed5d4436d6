package vinyl

import (
	"fmt"
	"math/rand/v2"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/vinyl/internal/geom"
)

// State is a match in progress. Make one with New or FromView, or copy one into a zero State.
type State struct {
	// Copies share the rules and the names, so neither is ever changed in place.
	rules *Rules
	names *names

	phase     Phase
	turn      int
	vinyl     [seatCount]float64
	messages  [seatCount]string
	ships     [shipCount]ship // seat 0's by number, then seat 1's
	asteroids []asteroid      // by id
	nextID    int
	unlimited bool // loaded, and not yet held to the speed limit
	// burnt is the vinyl that lasers have destroyed in each station. It affects no play, so no position holds it.
	burnt [seatCount]float64

	// The rest is working memory, which means nothing between calls.
	log      *game.Log
	tick     int
	standing [shipCount]standingOrders
	born     []asteroid // to join the world when the tick ends
	broken   bool       // some asteroid is to leave it then
	radar    radar
	exported *position
}

type ship struct {
	p, v                 geom.Vec
	heading              float64
	fuel, fuelCapacity   float64
	cargo, cargoCapacity float64
	shield               float64
	dockDistance         float64
	accepted             accepted
	seat, number         uint8
	alive, docked        bool
}

type asteroid struct {
	p, v               geom.Vec
	mass, radius       float64
	id                 int
	uranium, destroyed bool
	// The radar's spans for touching a ship and a station.
	shipSpan, stationSpan span
}

func newAsteroid(r *Rules, id int, uranium bool, mass float64, p, v geom.Vec) asteroid {
	radius := r.AsteroidRadius(mass)
	return asteroid{
		id: id, uranium: uranium, mass: mass, radius: radius, p: p.Wrap(), v: v,
		shipSpan: spanOf(radius + r.ShipRadius), stationSpan: spanOf(radius + r.StationRadius),
	}
}

type names [seatCount]struct {
	team, station string
	ships         [ShipsPerSeat]string
}

var defaultNames = func() (n names) {
	for seat := range n {
		n[seat].team = fmt.Sprintf("Team#%d", seat)
		n[seat].station = n[seat].team
		for number := range n[seat].ships {
			n[seat].ships[number] = fmt.Sprintf("Ship-%d-of-%d", number, seat)
		}
	}
	return n
}()

// New returns the opening position. The rules are within the ranges that their tags give.
func New(rules Rules, seats int, rng rand.PCG) (*State, error) {
	if seats != seatCount {
		return nil, fmt.Errorf("vinyl is for %d players, not %d", seatCount, seats)
	}
	if err := rules.check(); err != nil {
		return nil, err
	}
	s := &State{rules: &rules, names: &defaultNames, phase: PhaseSetup}
	for i := range s.ships {
		seat := i / ShipsPerSeat
		s.ships[i] = ship{
			seat: uint8(seat), number: uint8(i % ShipsPerSeat), alive: true, docked: true,
			p: stationPlaces[seat], shield: rules.StartShield, dockDistance: rules.StartDockDistance,
		}
		s.ships[i].fitOut(&rules, ShipSetup{})
	}
	s.dealAsteroids(&rng)
	return s, nil
}

func (s *State) dealAsteroids(rng *rand.PCG) {
	r := s.rules
	for i := range r.VinylAsteroids + r.UraniumAsteroids {
		course := geom.Polar(geom.RandomAngle(rng))
		speed := r.MaxSpeed - geom.Uniform(rng, 0, r.MaxSpeed)
		p, mass := geom.Vec{}, r.AsteroidMass
		if r.AsteroidField == Scattered {
			p, mass = clearPlace(rng, r.AsteroidClearance), geom.Uniform(rng, r.MinMass, r.AsteroidMass)
		}
		s.spawn(i >= r.VinylAsteroids, mass, p, course.Scale(speed))
	}
	s.asteroids, s.born = s.born, nil
}

func clearPlace(rng *rand.PCG, clearance float64) geom.Vec {
	for {
		x := geom.Uniform(rng, -WorldSize/2, WorldSize/2)
		p := geom.Vec{X: x, Y: geom.Uniform(rng, -WorldSize/2, WorldSize/2)}
		if p.To(stationPlaces[0]).Len() >= clearance && p.To(stationPlaces[1]).Len() >= clearance {
			return p
		}
	}
}

// spawn makes an asteroid, which joins the world at the next settle.
func (s *State) spawn(uranium bool, mass float64, p, v geom.Vec) *asteroid {
	s.born = append(s.born, newAsteroid(s.rules, s.nextID, uranium, mass, p, v.Cap(s.rules.MaxSpeed)))
	s.nextID++
	return &s.born[len(s.born)-1]
}

// CopyFrom makes s an independent copy of src, reusing its own memory.
func (s *State) CopyFrom(src *State) {
	s.rules, s.names = src.rules, src.names
	s.phase, s.turn, s.nextID, s.unlimited = src.phase, src.turn, src.nextID, src.unlimited
	s.vinyl, s.burnt, s.messages = src.vinyl, src.burnt, src.messages
	copy(s.ships[:], src.ships[:])
	s.asteroids = append(s.asteroids[:0], src.asteroids...)
}

var bothSeats = []int{0, 1}

// ToAct lists both seats until the match is over.
func (s *State) ToAct() []int {
	if s.phase == PhaseOver {
		return bothSeats[:0]
	}
	return bothSeats
}

// tieMargin absorbs the rounding of equal loads that were delivered in different pieces.
const tieMargin = 1e-6

// Result ranks the seats by the vinyl in their stations.
func (s *State) Result() game.Result {
	return game.Result{
		Scores: []float64{s.vinyl[0], s.vinyl[1]},
		Ranks:  game.Ranks(seatCount, func(a, b int) bool { return s.vinyl[a]-s.vinyl[b] > tieMargin }),
	}
}

func (s *State) fleet(seat int) []ship { return s.ships[seat*ShipsPerSeat:][:ShipsPerSeat] }

func (s *State) mass(sh *ship) float64 { return s.rules.HullMass + sh.cargo + sh.fuel }

// store returns the tank or the hold, whichever takes the material.
func (sh *ship) store(uranium bool) (held *float64, capacity float64) {
	if uranium {
		return &sh.fuel, sh.fuelCapacity
	}
	return &sh.cargo, sh.cargoCapacity
}

// burn takes fuel from the tank, which rounding must not leave below empty.
func (sh *ship) burn(fuel float64) {
	if sh.fuel -= fuel; sh.fuel < 0 {
		sh.fuel = 0
	}
}
