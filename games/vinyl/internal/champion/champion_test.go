package champion_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/vinyl"
	"github.com/bout-arena/bout/games/vinyl/internal/champion"
)

// firstSeed is beyond every seed that the champion was tuned on.
const firstSeed = 700_000

// wantShare fails unless the champion takes a share of the points, with no order rejected.
func wantShare(t *testing.T, name string, rules vinyl.Rules, rival maker, matches int64, share float64) {
	t.Helper()
	var points float64
	for seed := range matches {
		match := newTable(t, rules, firstSeed+seed, rival).finish()
		points += match.points()
		if len(match.rejected) > 0 {
			t.Errorf("%s, seed %d: rejected %v", name, firstSeed+seed, match.rejected)
		}
	}
	if points < share*float64(matches) {
		t.Errorf("%s: took %v points of %d, want %.0f%%", name, points, matches, 100*share)
	}
}

func TestBeatsGreedy(t *testing.T) {
	for _, preset := range presets {
		wantShare(t, preset, rulesOf(t, preset, "{}"), houseBot("greedy"), 20, 0.9)
	}
}

func TestBeatsGunners(t *testing.T) {
	for name, rival := range map[string]gunner{
		"hunter":      {wakes: 300},
		"raider":      {wakes: 300, atStation: true},
		"late raider": {wakes: 50, atStation: true},
	} {
		for _, preset := range presets {
			wantShare(t, name+" under "+preset, rulesOf(t, preset, "{}"), rival.new, 6, 0.8)
		}
	}
}

func TestBeatsGreedyUnderOtherRules(t *testing.T) {
	for _, changes := range []string{
		`{"maxSpeed":10}`,
		`{"maxSpeed":60,"maxThrust":120}`,
		`{"maxThrust":10,"maxTurn":0.5}`,
		`{"asteroidMass":90}`,
		`{"thrustPerFuel":30}`,
		`{"vinylAsteroids":30,"uraniumAsteroids":30}`,
		`{"startShield":0}`,
		`{"laserPerFuel":500}`,
		`{"fragments":1}`,
		`{"turns":60}`,
	} {
		wantShare(t, changes, rulesOf(t, "standard", changes), houseBot("greedy"), 6, 0.6)
	}
}

func TestBuildsHaulersOnlyWhenLasersCannotDecide(t *testing.T) {
	for changes, want := range map[string]float64{`{}`: 40.0 / 3, `{"maxLaser":0}`: 40, `{"vinylAsteroids":50}`: 40} {
		view := newTable(t, rulesOf(t, "standard", changes), 0, houseBot("idle")).play(1).view()
		if hold := view.Teams[0].Ships[0].CargoCapacity; hold < want || hold > want+0.001 {
			t.Errorf("%s: a hold of %v tons, want %v", changes, hold, want)
		}
	}
}

func TestBringsHomeAllTheVinylWhenNobodyCanBurnIt(t *testing.T) {
	// Five rocks of 40 tons each, which no hold of the champion's takes whole.
	for seed := range int64(4) {
		match := newTable(t, rulesOf(t, "original", `{"defaultFuelCapacity":0}`), firstSeed+seed, houseBot("idle")).finish()
		if ours, theirs := match.scores(); ours < 190 || theirs > 0 {
			t.Errorf("seed %d: scores %.1f and %.1f, want nearly 200 and 0", firstSeed+seed, ours, theirs)
		}
	}
}

func flying(x, y, fuel, cargo float64) []vinyl.Ship {
	return []vinyl.Ship{{X: x, Y: y, Fuel: fuel, FuelCapacity: 45, Cargo: cargo, CargoCapacity: 15, Shield: 15}}
}

func TestMeetsAFastRockRoundTheWorld(t *testing.T) {
	// It flees at the speed limit, so it can only be met head-on.
	rock := vinyl.Asteroid{Material: vinyl.Vinyl, Mass: 10, X: 100, VX: 30}
	match := tableAt(t, 45, houseBot("idle"), flying(0, 0, 20, 0), nil, [2]float64{}, rock).finish()
	if ours, _ := match.scores(); ours != 10 {
		t.Errorf("delivered %v tons, want 10", ours)
	}
}

func TestMakesRoomForUranium(t *testing.T) {
	rock := vinyl.Asteroid{Material: vinyl.Uranium, Mass: 30, X: 150}
	view := tableAt(t, 100, houseBot("idle"), flying(0, 0, 25, 0), nil, [2]float64{}, rock).play(10).view()
	if s := view.Teams[0].Ships[0]; len(view.Asteroids) > 0 || s.Fuel < 43 || s.Shield < 22 {
		t.Errorf("%d asteroids, fuel %.1f, shield %.1f; want the rock in the tank, and 10 tons in the shield", len(view.Asteroids), s.Fuel, s.Shield)
	}
}

func TestShootsDownALadenShip(t *testing.T) {
	prey := flying(150, 0, 15, 40)
	prey[0].VY, prey[0].FuelCapacity, prey[0].CargoCapacity = 20, 20, 40
	if view := tableAt(t, 100, houseBot("idle"), flying(0, 0, 45, 0), prey, [2]float64{}).play(10).view(); len(view.Teams[1].Ships) > 0 {
		t.Errorf("the prey lives: %+v", view.Teams[1].Ships[0])
	}
}

func TestBurnsTheirStationFromCloseBy(t *testing.T) {
	// 45 tons of fuel can burn 61 from the edge of docking range, and only 41 from 200 away.
	match := tableAt(t, 60, houseBot("idle"), flying(0, 0, 45, 0), nil, [2]float64{0, 100}).finish()
	if _, theirs := match.scores(); theirs > 50 {
		t.Errorf("%.1f of 100 tons are left, want at most 50", theirs)
	}
}

func TestDeliversInTheLastStepWhenARaiderWaits(t *testing.T) {
	raider := flying(-256, -106, 45, 0)
	raider[0].Number, raider[0].Shield = 1, 100
	match := tableAt(t, 40, gunner{wakes: 300, atStation: true}.new, flying(-100, -256, 40, 15), raider, [2]float64{}).play(39)
	if ours, _ := match.scores(); ours != 0 {
		t.Errorf("delivered %v tons early", ours)
	}
	if ours, _ := match.finish().scores(); ours != 15 {
		t.Errorf("ended with %v tons, want 15", ours)
	}
}

func TestDodgesAGunnerThatAimsWhereItWouldCoast(t *testing.T) {
	// Its four beams would take 49 off a ship that kept still.
	hunter := flying(100, 0, 45, 0)
	hunter[0].Number, hunter[0].Shield = 1, 100
	view := tableAt(t, 100, gunner{wakes: 300}.new, flying(0, 0, 45, 0), hunter, [2]float64{}).play(6).view()
	if ships := view.Teams[0].Ships; len(ships) == 0 || ships[0].Fuel+ships[0].Shield < 60-30 {
		t.Errorf("it lost more than 30 of fuel and shield: %+v", ships)
	}
}

func TestPlaysTheSameWatchedOrNot(t *testing.T) {
	for _, preset := range presets {
		var orders [2][]vinyl.Order
		var drawn, logged int
		for i := range orders {
			match := newTable(t, rulesOf(t, preset, "{}"), firstSeed, champion.New)
			match.watched = i == 1
			match.see = func(turn *game.Turn, _ *vinyl.View, action *vinyl.Action) {
				orders[i] = append(orders[i], action.Orders...)
				if len(turn.Drawing) > 0 {
					data, err := json.Marshal(turn.Drawing)
					if err != nil {
						t.Fatal(err)
					}
					drawn, logged = drawn+len(data), logged+len(turn.Log)
				}
			}
			match.finish()
		}
		if len(orders[0]) == 0 || !slices.Equal(orders[0], orders[1]) {
			t.Errorf("%s: gave %d orders unwatched and %d others watched", preset, len(orders[0]), len(orders[1]))
		}
		if drawn == 0 || logged == 0 || drawn > 1<<19 {
			t.Errorf("%s: drew %d bytes and logged %d, want some of each and under half a MiB", preset, drawn, logged)
		}
	}
}

// oddRules sets a few rules to an end of their ranges, or to somewhere between.
func oddRules(t *testing.T, rng *rand.Rand) vinyl.Rules {
	rules := rulesOf(t, presets[rng.IntN(len(presets))], "{}")
	fields := reflect.ValueOf(&rules).Elem()
	for range 1 + rng.IntN(8) {
		i := rng.IntN(fields.NumField())
		field := fields.Field(i)
		var low, high float64
		if field.Kind() == reflect.Bool {
			field.SetBool(!field.Bool())
		} else if parseRange(fields.Type().Field(i).Tag.Get("bout"), &low, &high) {
			value := []float64{low, high, math.Sqrt(max(low, 1) * high)}[rng.IntN(3)]
			field.Set(reflect.ValueOf(value).Convert(field.Type()))
		}
	}
	rules.Turns = min(rules.Turns, 40)
	return rules
}

func parseRange(tag string, low, high *float64) bool {
	from, to, found := strings.Cut(strings.TrimPrefix(tag, "range="), "..")
	return found && json.Unmarshal([]byte(from), low) == nil && json.Unmarshal([]byte(to), high) == nil
}

func TestGivesLegalOrdersUnderAnyRulesFromAnyStep(t *testing.T) {
	for seed := range int64(150) {
		rng := rand.New(rand.NewPCG(uint64(seed), 1))
		rules := oddRules(t, rng)
		if _, err := vinyl.New(rules, 2, rand.PCG{}); err != nil {
			continue
		}
		match := newTable(t, rules, seed, houseBot([]string{"random", "greedy", "champion"}[seed%3]))
		if rng.IntN(2) == 0 { // It takes over from random.
			ours := match.bots[match.seat]
			match.bots[match.seat] = houseBot("random")(game.Setup[vinyl.Rules]{Rules: rules, Seed: seed})
			match.play(rng.IntN(rules.Turns + 1))
			match.bots[match.seat], match.rejected = ours, nil
		}
		match.watched = true
		match.see = func(turn *game.Turn, _ *vinyl.View, _ *vinyl.Action) {
			if _, err := json.Marshal(turn.Drawing); err != nil {
				t.Fatalf("seed %d: %v, under %+v", seed, err, rules)
			}
		}
		if match.finish(); len(match.rejected) > 0 {
			t.Errorf("seed %d: rejected %v, under %+v", seed, match.rejected[0], rules)
		}
	}
}

// BenchmarkMatch times a whole match, the engine and the rival included.
func BenchmarkMatch(b *testing.B) {
	for _, c := range []struct{ name, preset, changes, rival string }{
		{"standard", "standard", "{}", "greedy"},
		{"original", "original", "{}", "greedy"},
		{"mirror", "original", "{}", "champion"},
		{"crowded", "standard", `{"vinylAsteroids":2000,"uraniumAsteroids":2000}`, "idle"},
	} {
		b.Run(c.name, func(b *testing.B) {
			rules := rulesOf(b, c.preset, c.changes)
			for seed := int64(firstSeed); b.Loop(); seed++ {
				newTable(b, rules, seed, houseBot(c.rival)).finish()
			}
		})
	}
}
