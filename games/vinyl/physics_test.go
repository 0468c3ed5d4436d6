package vinyl

import (
	"math"
	"testing"
)

func changed(change func(*Rules)) Rules {
	r := standardRules()
	change(&r)
	return r
}

func TestWorkedFiguresForFuel(t *testing.T) {
	r := standardRules()
	expect(t, "fuel to take a bare hull from 0 to 180", 180*r.FuelPerThrust(40), 1)
	expect(t, "fuel to turn a bare hull six circles", 12*math.Pi*r.FuelPerRadian(40), 1)

	// A ship grows lighter as it burns, so each fifth of an order is priced at the mass that it then has.
	for _, tc := range []struct {
		name  string
		ship  Ship
		order Order
		fifth float64 // fuel for each ton of mass
	}{
		{"thrust", flying(0, 0, 0), Order{Thrust: 30}, 6.0 / (180 * 40)},
		{"reverse thrust, laden", flying(0, 0, 0, cargo(30)), Order{Thrust: -10}, 2.0 / (180 * 40)},
		{"thrust into the governor costs double", flying(0, 0, 0, moving(30)), Order{Thrust: 10}, 4.0 / (180 * 40)},
		{"a whole circle", flying(0, 0, 0), Order{Turn: -2 * math.Pi}, 0.2 / (6 * 40)},
		{"a turn while docked", flying(0, -256, -256, docked), Order{Turn: 3}, 0},
		{"a launch", flying(0, -256, -256, docked), Order{Thrust: 60}, 0},
	} {
		view, _ := scene{ours: []Ship{tc.ship}}.play(t, r, tc.order)
		mass := 40 + tc.ship.Fuel + tc.ship.Cargo
		expect(t, tc.name+": fuel burnt", 20-view.Teams[0].Ships[0].Fuel, mass*(1-math.Pow(1-tc.fifth, 5)))
	}
}

func TestThrustComesInFiveImpulses(t *testing.T) {
	view, _ := scene{ours: []Ship{flying(0, 0, 0)}}.play(t, standardRules(), Order{Thrust: 30})
	expect(t, "speed", view.Teams[0].Ships[0].VX, 30)
	expect(t, "distance", view.Teams[0].Ships[0].X, (6+12+18+24+30)*0.2)
}

func TestLaunch(t *testing.T) {
	for _, tc := range []struct {
		name            string
		rules           Rules
		fuel, thrust    float64
		distance, speed float64
	}{
		{"a free launch jumps 47", standardRules(), 20, 30, 47 + 18, 30},
		{"backwards, with an empty tank", standardRules(), 0, -30, -47 - 18, -30},
		{"the least thrust launches", standardRules(), 20, 5e-324, 47, 0},
		{"the original loses an impulse", originalRules(), 20, 30, 41.2 + 5 + (6+12+18+24)*0.2, 24},
	} {
		view, _ := scene{ours: []Ship{flying(0, -256, -256, docked, fuel(tc.fuel))}}.play(t, tc.rules, Order{Thrust: tc.thrust})
		expect(t, tc.name+": distance", view.Teams[0].Ships[0].X+256, tc.distance)
		expect(t, tc.name+": speed", view.Teams[0].Ships[0].VX, tc.speed)
	}
}

func TestWorkedFiguresForLasers(t *testing.T) {
	// The beam is 300 long, and costs 6 tons. Its target would need a ton for each unit of shield.
	for distance, shieldPerTon := range map[float64]float64{25: 1.375, 100: 1, 200: 0.5, 300: 0, 305: 0} {
		view, _ := scene{ours: []Ship{flying(0, 0, 0)}, theirs: []Ship{flying(0, distance, 0)}}.play(t, standardRules(), Order{Laser: 300})
		expect(t, "fuel burnt", 20-view.Teams[0].Ships[0].Fuel, 6)
		expect(t, "shield lost for each ton", (15-view.Teams[1].Ships[0].Shield)/6, shieldPerTon)
	}
	tiny := changed(func(r *Rules) { r.ShipRadius = 0.1 })
	view, _ := scene{ours: []Ship{flying(0, 0, 0)}, theirs: []Ship{flying(0, 0.25, 0)}}.play(t, tiny, Order{Laser: 50.25})
	expect(t, "shield lost to a ton of beam at point-blank range", 15-view.Teams[1].Ships[0].Shield, 1.5)
}

func TestWorkedFiguresForCollisions(t *testing.T) {
	full := func(sh *Ship) { sh.Fuel, sh.Cargo = 30, 30 }
	view, _ := scene{
		ours:   []Ship{flying(0, -15, 0, moving(30), full)},
		theirs: []Ship{flying(0, 15, 0, moving(-30), full)},
	}.play(t, standardRules())
	expect(t, "shield after two full ships meet head on", view.Teams[0].Ships[0].Shield, 15-6)
	expect(t, "velocity after it", view.Teams[0].Ships[0].VX, -30)

	view, _ = scene{
		ours:      []Ship{flying(0, -15, 0, moving(30))},
		asteroids: []Asteroid{{Material: Vinyl, Mass: 40, X: 15, VX: -30}},
	}.play(t, standardRules())
	expect(t, "shield after meeting a whole asteroid head on", view.Teams[0].Ships[0].Shield, 15-2.4)
}

func TestThreeThirdsFillAHold(t *testing.T) {
	third := 40.0 / 3
	view, _ := scene{
		ours:      []Ship{flying(0, 0, 0, cargo(third+third), func(sh *Ship) { sh.CargoCapacity = 40 })},
		asteroids: []Asteroid{{Material: Vinyl, Mass: third, X: 10}},
	}.play(t, standardRules())
	if got := view.Teams[0].Ships[0].Cargo; got != 40 || len(view.Asteroids) != 0 {
		t.Errorf("cargo %v, with asteroids %v left; want 40 and none", got, view.Asteroids)
	}
}

func TestTwoShipsCannotGatherOneAsteroid(t *testing.T) {
	view, _ := scene{
		ours: []Ship{flying(0, -15, 0)}, theirs: []Ship{flying(0, 15, 0)},
		asteroids: []Asteroid{{Material: Vinyl, Mass: 20}},
	}.play(t, standardRules())
	expect(t, "the first ship's cargo", view.Teams[0].Ships[0].Cargo, 20)
	expect(t, "the second's", view.Teams[1].Ships[0].Cargo, 0)
}

func TestAShipKilledByAnEarlierBeamStillFiresAndStopsBeams(t *testing.T) {
	s := scene{
		ours:   []Ship{flying(0, 0, 0), flying(1, -50, 0, shield(100)), flying(2, 100, -100, heading(math.Pi/2))},
		theirs: []Ship{flying(0, 100, 0, shield(1), heading(math.Pi)), flying(1, 100, 50)},
	}.state(t, standardRules())
	s.Step([]Action{{Orders: []Order{{Ship: 0, Laser: 200}, {Ship: 2, Laser: 400}}}, {Orders: []Order{{Laser: 200}}}}, nil)
	view := viewOf(s)
	if survivors := view.Teams[1].Ships; len(survivors) != 1 || survivors[0].Shield != 15 {
		t.Errorf("seat 1 has %+v, want only the ship behind the wreck, unhurt", survivors)
	}
	expect(t, "the first shooter's shield", view.Teams[0].Ships[0].Shield, 12)
}

func TestTwoBeamsShatterAnAsteroidOnce(t *testing.T) {
	view, _ := scene{
		ours:      []Ship{flying(0, -100, 0), flying(1, 100, 0, heading(math.Pi))},
		asteroids: []Asteroid{{Material: Uranium, Mass: 40}},
	}.play(t, changed(func(r *Rules) { r.Fragments = 4 }), Order{Ship: 0, Laser: 140}, Order{Ship: 1, Laser: 400})
	if len(view.Asteroids) != 4 {
		t.Fatalf("asteroids %+v, want 4", view.Asteroids)
	}
	for i, v := range [][2]float64{{10, 0}, {0, 10}, {-10, 0}, {0, -10}} { // 30 * 40 / (3 * 40)
		expect(t, "vx", view.Asteroids[i].VX, v[0])
		expect(t, "vy", view.Asteroids[i].VY, v[1])
		expect(t, "mass", view.Asteroids[i].Mass, 10)
	}
	expect(t, "the second shooter's fuel", view.Teams[0].Ships[1].Fuel, 12)
}

func TestOrdersShareOneTank(t *testing.T) {
	target := scene{ours: []Ship{flying(0, 0, 0, fuel(5))}, theirs: []Ship{flying(0, 50, 0)}}
	view, _ := target.play(t, standardRules(), Order{Shield: 3, Laser: 250})
	expect(t, "shield left after a beam that the charge cut to 100", view.Teams[1].Ships[0].Shield, 13.5)

	view, _ = target.play(t, standardRules(), Order{Shield: 5, Jettison: Jettison{Uranium, 4}})
	expect(t, "shield charged from what the jettison left", view.Teams[0].Ships[0].Shield, 16)
}

func TestAShipThatDocksNeitherFiresNorPays(t *testing.T) {
	view, _ := scene{ours: []Ship{flying(0, -310, -256, moving(30))}, vinyl: [2]float64{10, 0}}.play(t, originalRules(), Order{Laser: 200})
	expect(t, "fuel", view.Teams[0].Ships[0].Fuel, 20)
	expect(t, "vinyl", view.Teams[0].Station.Vinyl, 10)
}

func TestLoadedSpeedsAreLimitedBeforeAnythingMoves(t *testing.T) {
	var s State
	s.CopyFrom(scene{
		ours:      []Ship{flying(0, 0, 0, moving(90))},
		asteroids: []Asteroid{{Material: Vinyl, Mass: 5, Y: 100, VX: -90}},
	}.state(t, standardRules()))
	s.Step(make([]Action, 2), nil)
	expect(t, "the ship's x", viewOf(&s).Teams[0].Ships[0].X, 30)
	expect(t, "the asteroid's x", viewOf(&s).Asteroids[0].X, -30)
}

func TestScoresWithinAMillionthTie(t *testing.T) {
	for lead, rank := range map[float64]int{5e-7: 1, 2e-6: 2} {
		if got := (scene{vinyl: [2]float64{40 + lead, 40}}).state(t, standardRules()).Result().Ranks; got[0] != 1 || got[1] != rank {
			t.Errorf("with a lead of %v, ranks %v, want [1 %d]", lead, got, rank)
		}
	}
}
