package vinyl

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/game/wire"
)

func opening(t testing.TB, rules Rules, seed uint64) *State {
	t.Helper()
	s, err := New(rules, 2, *rand.NewPCG(seed, 0))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// scene is a position in play, with only the things that a test names.
type scene struct {
	ours, theirs []Ship
	asteroids    []Asteroid
	vinyl        [2]float64
}

// flying is a ship at rest that points along +x, with 20 tons of fuel in a tank of 30.
func flying(number int, x, y float64, changes ...func(*Ship)) Ship {
	sh := Ship{Number: number, X: x, Y: y, Fuel: 20, FuelCapacity: 30, CargoCapacity: 30, Shield: 15, DockDistance: 30}
	for _, change := range changes {
		change(&sh)
	}
	return sh
}

func docked(sh *Ship)                   { sh.Docked = true }
func fuel(tons float64) func(*Ship)     { return func(sh *Ship) { sh.Fuel = tons } }
func cargo(tons float64) func(*Ship)    { return func(sh *Ship) { sh.Cargo = tons } }
func shield(units float64) func(*Ship)  { return func(sh *Ship) { sh.Shield = units } }
func heading(angle float64) func(*Ship) { return func(sh *Ship) { sh.Heading = angle } }
func moving(vx float64) func(*Ship)     { return func(sh *Ship) { sh.VX = vx } }

func (c scene) state(t testing.TB, rules Rules) *State {
	t.Helper()
	view := viewOf(opening(t, rules, 1))
	view.Phase, view.Asteroids = PhasePlay, c.asteroids
	view.Teams[0].Ships, view.Teams[1].Ships = c.ours, c.theirs
	view.Teams[0].Station.Vinyl, view.Teams[1].Station.Vinyl = c.vinyl[0], c.vinyl[1]
	s, err := FromView(rules, view, rand.PCG{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// play gives seat 0's orders for one step.
func (c scene) play(t testing.TB, rules Rules, orders ...Order) (*View, *game.Log) {
	t.Helper()
	s, log := c.state(t, rules), &game.Log{Watched: true}
	s.Step([]Action{{Orders: orders}, {}}, log)
	return viewOf(s), log
}

func viewOf(s *State) *View {
	var view View
	s.View(0, &view)
	return &view
}

func encoded(t testing.TB, v any) string {
	t.Helper()
	data, err := wire.Append(nil, v)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func expect(t testing.TB, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-9) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}
