package vinyl

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/bout-arena/bout/games/vinyl/internal/geom"
)

func TestOpeningAsteroids(t *testing.T) {
	rules := changed(func(r *Rules) { r.VinylAsteroids, r.UraniumAsteroids = 1500, 500 })
	s := opening(t, rules, 1)
	if shown := viewOf(s).Asteroids; len(shown) != 0 {
		t.Errorf("the set-up shows %d asteroids", len(shown))
	}
	var mass, speed float64
	var drift, middle geom.Vec
	for i, a := range s.asteroids {
		clearance := min(a.p.To(stationPlaces[0]).Len(), a.p.To(stationPlaces[1]).Len())
		if a.id != i || a.uranium != (i >= 1500) || a.mass < 3 || a.mass > 40 || a.v.Len() <= 0 || a.v.Len() > 30 || clearance < 100 {
			t.Fatalf("asteroid %d is %+v", i, a)
		}
		mass, speed, drift, middle = mass+a.mass/2000, speed+a.v.Len()/2000, drift.Add(a.v.Div(2000)), middle.Add(a.p.Div(2000))
	}
	// Each bound is about four standard errors.
	if mass < 20.5 || mass > 22.5 || speed < 14.2 || speed > 15.8 || drift.Len() > 1.2 || middle.Len() > 28 {
		t.Errorf("means: mass %v, speed %v, velocity %v, place %v", mass, speed, drift, middle)
	}
	for _, a := range opening(t, originalRules(), 1).asteroids {
		if a.mass != 40 || a.p != (geom.Vec{}) {
			t.Errorf("an asteroid of the original field is %+v", a)
		}
	}
}

func TestRulesThatCannotBePlayedAreRefusedByName(t *testing.T) {
	for name, change := range map[string]func(*Rules){
		"raise minMass": func(r *Rules) { r.MinMass, r.AsteroidMass = 0.01, 400 },
		"shipCapacity":  func(r *Rules) { r.ShipCapacity = 100_000 },
		"asteroidMass":  func(r *Rules) { r.AsteroidMass = 2 },
	} {
		if _, err := New(changed(change), 2, rand.PCG{}); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("error %v, want one with %q", err, name)
		}
	}
}

func TestLoadRefusesByName(t *testing.T) {
	s := opening(t, originalRules(), 1)
	good := encoded(t, s.Position())
	for _, tc := range []struct{ from, to, want string }{
		{`"setup"`, `"warm"`, "phase"},
		{`"phase":"setup","turn":0`, `"phase":"play","turn":300`, "turn must be from 0 to 299"},
		{`"nextId":10`, `"nextId":9`, "asteroids[9].id"},
		{`"id":4`, `"id":3`, "id 3 twice"},
		{`"number":1`, `"number":0`, "teams[0].ships[1].number"},
		{`"number":1`, `"number":4`, "teams[0].ships[1].number"},
		{`"fuel":30`, `"fuel":-1`, "teams[0].ships[0].fuel"},
		{`"fuel":30,`, ``, "teams[0].ships[0].fuel is missing"},
		{`"vx":0`, `"vx":1`, "teams[0].ships[0].docked"},
		{`"vinyl":0`, `"vinyl":-1`, "teams[0].station.vinyl"},
		{`"x":256`, `"x":250`, "teams[1].station"},
		{`"x":0`, `"x":600`, "asteroids[0].x"},
		{`"mass":40`, `"mass":0`, "asteroids[0].mass"},
		{`"mass":40`, `"mass":1e8`, "the limit is 100000"},
		{`"uranium"`, `"gold"`, "asteroids[5].material"},
	} {
		err := s.Load([]byte(strings.Replace(good, tc.from, tc.to, 1)))
		if err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("with %s: error %v, want one with %q", tc.to, err, tc.want)
		}
		if encoded(t, s.Position()) != good {
			t.Fatalf("refusing %s changed the position", tc.to)
		}
	}
}

func TestACopyPlaysAlikeAndApart(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	s, twin := opening(t, originalRules(), 2), opening(t, standardRules(), 3)
	for len(s.ToAct()) > 0 {
		actions, before := wildActions(rng), encoded(t, s.Position())
		actions[0].Name, actions[1].Message = "named", "said"
		twin.CopyFrom(s)
		if twin.Step(actions, nil); encoded(t, s.Position()) != before {
			t.Fatal("a step of the copy changed the original")
		}
		if s.Step(actions, nil); encoded(t, s.Position()) != encoded(t, twin.Position()) {
			t.Fatal("the copy played differently")
		}
	}
}
