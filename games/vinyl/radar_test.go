package vinyl

import (
	"math/rand/v2"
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
