package vinyl

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bout-arena/bout/games/vinyl/internal/geom"
)

func TestRadarMissesNoContact(t *testing.T) {
	rng := rand.NewPCG(1, 2)
	grazing := func(p geom.Vec, radii float64) geom.Vec {
		angle := geom.RandomAngle(rng)
		if rng.Uint64()%2 == 0 {
			angle = float64(rng.Uint64()%4) * 1.5707963267948966
		}
		return p.Add(geom.Polar(angle).Scale(radii * (1 - 1e-12))).Wrap()
	}
	for range 50_000 {
		radii := geom.Uniform(rng, 0.1, []float64{20, 100, 2000}[rng.Uint64()%3])
		p, reach := clearPlace(rng, 0), spanOf(radii)
		var ships [shipCount]ship
		for i := range ships {
			ships[i] = ship{alive: true, p: grazing(p, radii)}
		}
		var r radar
		r.scan(&ships)
		if got := r.near(cellOf(p), reach) & r.alive; got != topBits {
			t.Fatalf("from %v within %v, found only %016x of %v", p, radii, got, ships)
		}
		for _, station := range stationPlaces {
			if q := grazing(station, radii); !cellOf(q).nearStation(reach) {
				t.Fatalf("%v is within %v of a station", q, radii)
			}
		}
	}
}

func TestRadarRulesOutDistantShips(t *testing.T) {
	var ships [shipCount]ship
	for i := range ships {
		ships[i] = ship{alive: true, p: geom.Vec{X: float64(100*i - 500)}}
	}
	var r radar
	r.scan(&ships)
	if got := r.near(cellOf(geom.Vec{X: 505}), spanOf(24)) & r.alive; got != only(0) {
		t.Errorf("found %016x across the edge, want only the first ship", got)
	}
	if cellOf(geom.Vec{X: 256, Y: 150}).nearStation(spanOf(42)) {
		t.Error("a point 106 from a station counts as near it")
	}
}

// resolveEveryPair is the rulebook's loop over contacts, with no radar.
func resolveEveryPair(s *State) {
	r := s.rules
	for seat := range seatCount {
		s.stationMeets(seat)
		for i := range s.fleet(seat) {
			a := &s.fleet(seat)[i]
			for otherSeat := range seatCount {
				s.dockIfTouching(a, otherSeat)
				for j := range s.fleet(otherSeat) {
					if b := &s.fleet(otherSeat)[j]; a != b && a.alive && b.alive && touch(a.p, b.p, 2*r.ShipRadius) {
						if s.collide(a, b); touch(a.p, b.p, 2*r.ShipRadius) {
							s.collide(b, a)
						}
					}
				}
			}
		}
	}
	for i := range s.asteroids {
		a := &s.asteroids[i]
		for seat, place := range stationPlaces {
			if !a.destroyed && touch(a.p, place, a.radius+r.StationRadius) {
				s.bounce(a, seat)
			}
			for j := range s.fleet(seat) {
				if b := &s.fleet(seat)[j]; !a.destroyed && b.alive && touch(a.p, b.p, a.radius+r.ShipRadius) {
					s.strike(a, b)
				}
			}
		}
	}
}

func TestRadarChangesNoOutcomeInACrowd(t *testing.T) {
	for seed := range uint64(3000) {
		rng := rand.New(rand.NewPCG(seed, 3))
		s, err := New(wildRules(t, rng, []int{0, 12}[seed%2]), 2, *rand.NewPCG(seed, 4))
		if err != nil {
			continue
		}
		middle := []geom.Vec{stationPlaces[0], stationPlaces[1], {X: 512, Y: 512}}[rng.IntN(3)]
		offset := func(size float64) geom.Vec { return geom.Polar(7 * rng.Float64()).Scale(size * rng.Float64()) }
		for i := range s.ships {
			if sh := &s.ships[i]; rng.IntN(4) == 0 {
				sh.p = stationPlaces[rng.IntN(2)]
			} else {
				sh.p, sh.v, sh.docked, sh.shield = middle.Add(offset(90)).Wrap(), offset(30), false, 4*rng.Float64()
			}
		}
		s.asteroids = s.asteroids[:6]
		for i := range s.asteroids {
			s.asteroids[i].p = middle.Add(offset(90)).Wrap()
		}
		var plain State
		plain.CopyFrom(s)
		s.resolveContacts()
		resolveEveryPair(&plain)
		if s.ships != plain.ships || !slices.Equal(s.asteroids, plain.asteroids) || !slices.Equal(s.born, plain.born) {
			t.Fatalf("seed %d: the radar gives %+v, and the plain loop %+v", seed, s.export(), plain.export())
		}
	}
}
