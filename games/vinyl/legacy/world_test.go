package legacy

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/internal/alloctest"
	"github.com/bout-arena/bout/games/vinyl"
	"github.com/bout-arena/bout/games/vinyl/house"
)

func original() vinyl.Rules { return vinyl.Def().Presets["original"]() }

func parsed(t *testing.T, w *worldWriter, view *vinyl.View) world {
	t.Helper()
	message, dialect := w.encode(view), 1
	if w.dialect2 {
		dialect = 2
	}
	got, err := parseWorld(message[4:], dialect)
	if err != nil || !slices.Equal(message[:4], words(nil, len(message)-4)) {
		t.Fatalf("a message of %d bytes that begins %x: %v", len(message), message[:4], err)
	}
	return got
}

// viewOf is the view that a dialect 1 world stands for. It takes each number from the middle of
// the interval that is cut to it.
func viewOf(w world, seat int) *vinyl.View {
	unfix := func(x int) float64 {
		if x == 0 {
			return 0
		}
		return (float64(x) + math.Copysign(0.5, float64(x))) / 1000
	}
	view := &vinyl.View{Seat: seat, Phase: vinyl.PhasePlay, Time: (w.time + 500) / 1000}
	for _, r := range w.records {
		x, y := unfix(r.x), unfix(r.y)
		vx, vy := unfix(r.speed)*math.Cos(unfix(r.direction)), unfix(r.speed)*math.Sin(unfix(r.direction))
		switch team := &view.Teams[min(r.slot/5, 1)]; r.kind {
		case 1:
			view.Asteroids = append(view.Asteroids, vinyl.Asteroid{
				ID: r.slot, Material: []vinyl.Material{1: vinyl.Vinyl, 2: vinyl.Uranium}[r.rest[0]],
				Mass: unfix(r.mass), Radius: unfix(r.radius), X: x, Y: y, VX: vx, VY: vy,
			})
		case 2:
			team.Station = vinyl.Station{Name: r.name, X: x, Y: y, Vinyl: unfix(r.rest[0])}
		case 3:
			team.Ships = append(team.Ships, vinyl.Ship{
				Number: r.rest[0], Name: r.name, X: x, Y: y, VX: vx, VY: vy, Heading: unfix(r.orientation),
				Docked: r.rest[1] == 1, DockDistance: unfix(r.rest[2]),
				LastOrders: vinyl.LastOrders{Shield: unfix(r.rest[4]), Laser: unfix(r.rest[5]), Thrust: unfix(r.rest[6]), Turn: unfix(r.rest[7])},
				Cargo:      unfix(r.rest[9]), CargoCapacity: unfix(r.rest[10]), Fuel: unfix(r.rest[11]), FuelCapacity: unfix(r.rest[12]), Shield: unfix(r.rest[13]),
			})
		}
	}
	return view
}

func TestWorldsMatchTheCapturedOnes(t *testing.T) {
	w := worldWriter{rules: original()}
	for i, message := range captured(t, "world") {
		want, err := parseWorld(message[4:], 1)
		if err != nil {
			t.Fatal(err)
		}
		got := parsed(t, &w, viewOf(want, 1))
		if got.time != 1000*(i+1) || len(w.out) != len(message) {
			t.Fatalf("world %d has time %d and %d bytes, want %d bytes", i, got.time, len(w.out), len(message))
		}
		for j, r := range want.records {
			// The original's identities are random, and it turns things and picks ships' sprites for its viewer.
			ours := got.records[j]
			r.identity = ours.identity
			if r.kind == 3 {
				r.sprite, r.spin = 0, 0
			} else {
				r.orientation = 0
			}
			if r.speed == 0 {
				r.direction = 0
			}
			if !reflect.DeepEqual(ours, r) {
				t.Errorf("world %d:\n got %+v\nwant %+v", i, ours, r)
			}
		}
	}
}

func TestDialect2(t *testing.T) {
	view := &vinyl.View{Time: 7}
	view.Teams[0] = vinyl.Team{Station: vinyl.Station{X: -256, Y: -256}, Ships: []vinyl.Ship{
		{Number: 0, X: -256, Y: -256, Docked: true},
		{Number: 1, X: 256, Y: 256, Docked: true},
		{Number: 3, Name: "ééééééééé", Shield: 1e9, LastOrders: vinyl.LastOrders{Jettison: vinyl.Jettison{Material: vinyl.Vinyl, Tons: 5}}},
	}}
	view.Teams[1].Station = vinyl.Station{X: 256, Y: 256}
	got := parsed(t, &worldWriter{rules: original(), dialect2: true}, view)
	ships := got.records[1:4]
	if berths := []int{ships[0].rest[4], ships[1].rest[4], ships[2].rest[4]}; got.turn != 7 || !slices.Equal(berths, []int{1, 2, 0}) {
		t.Errorf("turn %d and stations %v, want 7 and [1 2 0]", got.turn, berths)
	}
	if s := ships[2]; s.slot != 4 || s.owner != 768 || s.name != "éééééé" || s.rest[9] != -5000 || s.rest[14] != math.MaxInt32 {
		t.Errorf("ship 3 is %+v", s)
	}
}

func TestSlots(t *testing.T) {
	w := worldWriter{rules: original()}
	slotsOf := func(ids []int) map[int]int {
		view := &vinyl.View{}
		for _, id := range ids {
			view.Asteroids = append(view.Asteroids, vinyl.Asteroid{ID: id})
		}
		slots := map[int]int{}
		for _, r := range parsed(t, &w, view).records[2:] {
			slots[r.identity-11] = r.slot
		}
		return slots
	}
	from := func(first, end int) (ids []int) {
		for id := first; id < end; id++ {
			ids = append(ids, id)
		}
		return ids
	}
	for _, tc := range []struct {
		name string
		ids  []int
		want map[int]int // by id; 0 is no slot
	}{
		{"slots start at 10", []int{0, 1, 2}, map[int]int{0: 10, 1: 11, 2: 12}},
		{"a fragment does not take its parent's slot", []int{1, 3}, map[int]int{1: 11, 3: 13}},
		{"the highest leaves", []int{1}, map[int]int{1: 11}},
		{"its slot is used again", []int{1, 4}, map[int]int{4: 12}},
		{"the table overflows", append([]int{1}, from(4, 600)...), map[int]int{5: 13, 503: 511, 504: 10, 505: 0}},
		{"one that waited gets the next free slot", append([]int{1}, from(5, 600)...), map[int]int{505: 12, 506: 0, 504: 10}},
		{"none are left", nil, map[int]int{1: 0}},
	} {
		got := slotsOf(tc.ids)
		for id, slot := range tc.want {
			if got[id] != slot {
				t.Errorf("%s: asteroid %d has slot %d, want %d", tc.name, id, got[id], slot)
			}
		}
	}
}

// playViews calls see with seat 0's view at each play step of a match between greedy bots.
func playViews(tb testing.TB, rules vinyl.Rules, see func(*vinyl.View)) {
	s, err := vinyl.New(rules, 2, *rand.NewPCG(1, 1))
	if err != nil {
		tb.Fatal(err)
	}
	greedy := house.Bots()[2].New(game.Setup[vinyl.Rules]{Rules: rules})
	for len(s.ToAct()) > 0 {
		actions := make([]vinyl.Action, 2)
		for seat := range actions {
			var view vinyl.View
			s.View(seat, &view)
			if err := greedy.Act(&game.Turn{}, &view, &actions[seat]); err != nil {
				tb.Fatal(err)
			}
			actions[seat].Orders = slices.Clone(actions[seat].Orders)
			if seat == 0 && view.Phase == vinyl.PhasePlay {
				see(&view)
			}
		}
		s.Step(actions, nil)
	}
}

func TestMoreAsteroidsThanSlotsNeverCorruptAMessage(t *testing.T) {
	rules := original()
	rules.VinylAsteroids, rules.UraniumAsteroids, rules.StartShield, rules.Turns = 240, 240, 5000, 120
	w, slots, most := worldWriter{rules: rules}, map[int]int{}, 0
	playViews(t, rules, func(view *vinyl.View) {
		shown := 0
		for _, r := range parsed(t, &w, view).records {
			if slot, seen := slots[r.identity]; seen && slot != r.slot {
				t.Fatalf("identity %d moved from slot %d to %d", r.identity, slot, r.slot)
			}
			if slots[r.identity] = r.slot; r.kind == 1 {
				shown++
			}
		}
		if most = max(most, len(view.Asteroids)); shown != min(len(view.Asteroids), 502) {
			t.Fatalf("%d of %d asteroids are shown", shown, len(view.Asteroids))
		}
	})
	if most <= 502 {
		t.Errorf("the match had only %d asteroids", most)
	}
}

// exchange returns the adapter's work for one step, with 8 ships and 14 asteroids.
func exchange(tb testing.TB) func() {
	rules := vinyl.Def().Presets["standard"]()
	rules.VinylAsteroids, rules.UraniumAsteroids, rules.Turns = 7, 7, 3
	var view *vinyl.View
	playViews(tb, rules, func(v *vinyl.View) { view = v })
	if ships := len(view.Teams[0].Ships) + len(view.Teams[1].Ships); ships != 8 || len(view.Asteroids) < 14 {
		tb.Fatalf("%d ships and %d asteroids", ships, len(view.Asteroids))
	}
	c, orders := client{world: worldWriter{rules: rules}}, ordersMessage("going home", [4][5]int{{1}, {0, 2}, {0, 0, 3}, {0, 0, 0, 4}})
	var action vinyl.Action
	return func() {
		c.world.encode(view)
		if err := c.orders.decode(orders, view.Teams[0].Ships, &action); err != nil {
			tb.Fatal(err)
		}
	}
}

func TestAnExchangeAllocatesNothing(t *testing.T) {
	if n := alloctest.Count(10, exchange(t)); n != 0 {
		t.Errorf("%v allocations, want 0", n)
	}
}

func BenchmarkExchange(b *testing.B) {
	step := exchange(b)
	b.ReportAllocs()
	for b.Loop() {
		step()
	}
}
