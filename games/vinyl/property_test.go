package vinyl

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/bout-arena/bout/game"
)

var wildNumbers = []float64{5e-324, 1e-300, 1e-8, 3, math.Pi, 30, 1e9, math.MaxFloat64, math.Inf(1), math.NaN()}

// wildActions gives orders that are mostly mild, so that fuel lasts and ships meet things.
func wildActions(rng *rand.Rand) []Action {
	number := func(oneIn int, size float64) float64 {
		switch sign := float64(1 - 2*rng.IntN(2)); {
		case rng.IntN(oneIn) != 0:
			return 0
		case rng.IntN(4) == 0:
			return sign * wildNumbers[rng.IntN(len(wildNumbers))]
		default:
			return sign * size * rng.Float64()
		}
	}
	actions := make([]Action, 2)
	for seat := range actions {
		for ship := range ShipsPerSeat {
			actions[seat].Ships = append(actions[seat].Ships, ShipSetup{FuelCapacity: new(30 + number(1, 30))})
			actions[seat].Orders = append(actions[seat].Orders, Order{
				Ship: ship, Shield: number(30, 2), Laser: number(15, 200), Thrust: number(1, 60), Turn: number(3, 4),
				Jettison: Jettison{materialOf(rng.IntN(4) == 0), number(10, 8)},
			})
		}
	}
	return actions
}

// wildRules flips the options, and puts some numbers at the ends of their ranges.
func wildRules(t *testing.T, rng *rand.Rand, oneIn int) Rules {
	rules := []Rules{standardRules(), originalRules()}[rng.IntN(2)]
	rules.VinylAsteroids, rules.UraniumAsteroids = 20, 20
	for field, value := range reflect.ValueOf(&rules).Elem().Fields() {
		if value.Kind() == reflect.Bool {
			value.SetBool(rng.IntN(2) == 0)
		} else if value.CanFloat() && oneIn > 0 && rng.IntN(oneIn) == 0 {
			var ends [2]float64
			if _, err := fmt.Sscanf(strings.Replace(field.Tag.Get("bout"), "..", " ", 1), "range=%g %g", &ends[0], &ends[1]); err != nil {
				t.Fatal(err)
			}
			value.SetFloat(ends[rng.IntN(2)])
		}
	}
	return rules
}

// audit checks a position, and returns all its vinyl and all its uranium.
func audit(s *State) (matter [2]float64, err error) {
	limit := s.rules.MaxSpeed
	sound := func(x, y, vx, vy float64) bool {
		return -512 <= x && x < 512 && -512 <= y && y < 512 && float64(vx*vx)+float64(vy*vy) <= limit*limit
	}
	p := s.export()
	for _, team := range p.Teams {
		if matter[0] += team.Station.Vinyl; !(team.Station.Vinyl >= 0) {
			return matter, fmt.Errorf("station %+v", team.Station)
		}
		for _, sh := range team.Ships {
			matter[0], matter[1] = matter[0]+sh.Cargo, matter[1]+sh.Fuel
			within := 0 <= sh.Fuel && sh.Fuel <= sh.FuelCapacity && 0 <= sh.Cargo && sh.Cargo <= sh.CargoCapacity && sh.Shield >= 0
			if !within || !sound(sh.X, sh.Y, sh.VX, sh.VY) || !(math.Abs(sh.Heading) <= math.Pi) || sh.check() != nil {
				return matter, fmt.Errorf("ship %+v", sh)
			}
		}
	}
	for _, a := range p.Asteroids {
		if !sound(a.X, a.Y, a.VX, a.VY) || a.check(p.NextID) != nil {
			return matter, fmt.Errorf("asteroid %+v", a)
		}
		if a.Material == Vinyl {
			matter[0] += a.Mass
		} else {
			matter[1] += a.Mass
		}
	}
	return matter, nil
}

func TestNoOrdersBreakThePhysics(t *testing.T) {
	seen := map[string]bool{}
	for seed := range uint64(300) {
		rng := rand.New(rand.NewPCG(seed, 1))
		rules := wildRules(t, rng, []int{0, 12, 3}[seed%3])
		rules.Turns = 100
		s, err := New(rules, 2, *rand.NewPCG(seed, 2))
		if err != nil {
			continue
		}
		before, log := [2]float64{math.Inf(1), math.Inf(1)}, game.Log{Watched: true}
		for len(s.ToAct()) > 0 && len(s.asteroids) < 2000 {
			log.Reset()
			s.Step(wildActions(rng), &log)
			after, err := audit(s)
			if err != nil || after[0] > before[0]*(1+1e-12) || after[1] > before[1]*(1+1e-12) {
				t.Fatalf("seed %d, turn %d: %v; vinyl and uranium went from %v to %v under %+v", seed, s.turn, err, before, after, rules)
			}
			before = after
			for _, e := range log.Events {
				seen[e.Type] = true
			}
		}
	}
	if len(seen) != 9 {
		t.Errorf("the matches had only %v, not all nine kinds of event", seen)
	}
}
