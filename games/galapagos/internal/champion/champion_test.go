package champion_test

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/galapagos"
	"github.com/bout-arena/bout/games/galapagos/house"
)

func preset(name string) galapagos.Rules { return galapagos.Def().Presets[name]() }

// match is played by house bots, and fails its test at the first illegal order.
type match struct {
	tb    testing.TB
	rules galapagos.Rules
	state *galapagos.State
	bots  [2]game.Bot[galapagos.View, galapagos.Action]
	turns [2]game.Turn
	view  galapagos.View
}

func open(tb testing.TB, rules galapagos.Rules, seed int, names ...string) *match {
	tb.Helper()
	state, err := galapagos.New(rules, 2, *rand.NewPCG(uint64(seed), 0))
	if err != nil {
		tb.Fatal(err)
	}
	m := &match{tb: tb, rules: rules, state: state}
	for seat, name := range names {
		m.seat(seat, name)
	}
	return m
}

func (m *match) seat(seat int, name string) {
	for _, bot := range house.Bots() {
		if bot.Name == name {
			m.bots[seat] = bot.New(game.Setup[galapagos.Rules]{Seat: seat, Rules: m.rules, Seed: int64(seat)})
		}
	}
}

func (m *match) over() bool { return len(m.state.ToAct()) == 0 }

// step plays a turn, and shows each order to watch, if there is one, just before it is carried out.
func (m *match) step(watch func(galapagos.Order)) []galapagos.Order {
	m.tb.Helper()
	seat := m.state.ToAct()[0]
	m.state.View(seat, &m.view)
	var action galapagos.Action
	if err := m.bots[seat].Act(&m.turns[seat], &m.view, &action); err != nil {
		m.tb.Fatal(err)
	}
	for _, order := range action.Orders {
		if watch != nil {
			watch(order)
		}
		if reason := m.state.Apply(order); reason != "" {
			m.tb.Fatalf("turn %d: %+v is illegal: %s\nrules: %+v", m.view.Turn, order, reason, m.rules)
		}
	}
	m.state.Step(make([]galapagos.Action, 2), nil)
	return action.Orders
}

func (m *match) finish() game.Result {
	m.tb.Helper()
	for !m.over() {
		m.step(nil)
	}
	return m.state.Result()
}

// beatsGreedy plays one match, from the seat that the seed's parity gives.
func beatsGreedy(t *testing.T, rules galapagos.Rules, seed int) bool {
	t.Helper()
	m := open(t, rules, seed, "greedy", "greedy")
	m.seat(seed%2, "champion")
	return m.finish().Ranks[seed%2] == 1
}

func TestBeatsGreedyNineTimesInTen(t *testing.T) {
	wins := 0
	for seed := range 10 {
		if beatsGreedy(t, preset("standard"), seed) {
			wins++
		}
	}
	if wins < 9 {
		t.Errorf("won %d of 10, want 9 or more", wins)
	}
}

func TestBeatsGreedyUnderOtherRules(t *testing.T) {
	for name, change := range map[string]func(*galapagos.Rules){
		"original":           func(r *galapagos.Rules) { *r = preset("original") },
		"kills give nothing": func(r *galapagos.Rules) { r.HealthPerCarnivorism = 0 },
		"no plants":          func(r *galapagos.Rules) { r.PlantModifier = 0 },
		"dear eggs":          func(r *galapagos.Rules) { r.HealthPerBreed = 80 },
		"a short match":      func(r *galapagos.Rules) { r.TurnLimit = 30 },
		"all health times 100": func(r *galapagos.Rules) {
			for _, health := range []*int{
				&r.BaseHealth, &r.HealthPerEnergy, &r.HealthPerMove, &r.HealthPerTurn, &r.HealthPerBreed,
				&r.HealthPerHerbivorism, &r.HealthPerCarnivorism, &r.DamageMul,
			} {
				*health *= 100
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			rules := preset("standard")
			if change(&rules); !beatsGreedy(t, rules, 21) {
				t.Error("lost")
			}
		})
	}
}

func TestBreedsForStatsGrazesHuntsAndEatsItsOwn(t *testing.T) {
	var m *match
	did := map[string]int{}
	count := func(o galapagos.Order) {
		c := m.state.Creature(o.ID)
		switch victim := m.state.CreatureAt(o.X, o.Y); {
		case c.Owner != 0 || o.Type == galapagos.Move:
		case o.Type == galapagos.Breed:
			did["eggs"]++
		case victim == nil:
			did["plants eaten"]++
		case m.rules.Damage(c, victim) < victim.CurrentHealth:
		case victim.Owner == 0:
			did["kin eaten"]++
		default:
			did["foes killed"]++
		}
	}
	keenest := 0
	for seed := 31; seed < 34; seed++ {
		for m = open(t, preset("standard"), seed, "champion", "greedy"); !m.over(); {
			m.step(count)
		}
		m.state.View(0, &m.view)
		heads, carnivorism, stats := 0, 0, 0
		for _, c := range m.view.Creatures {
			if c.Owner == 0 {
				heads, carnivorism, stats = heads+1, carnivorism+c.Carnivorism, stats+c.StatTotal()
			}
		}
		if heads == 0 || stats < (m.rules.TotalStartStats+5)*heads {
			t.Fatalf("seed %d: %d creatures have %d stats in all, want 5 each above a founder's", seed, heads, stats)
		}
		keenest = max(keenest, carnivorism/heads)
	}
	// Founders with little carnivorism become grazers, so this is not asked of every tribe.
	if keenest <= m.rules.MaxStartStat {
		t.Errorf("the highest average carnivorism is %d, want more than any founder can have", keenest)
	}
	for event, want := range map[string]int{"eggs": 150, "plants eaten": 90, "kin eaten": 60, "foes killed": 21} {
		if did[event] < want {
			t.Errorf("%s: %d, want %d or more", event, did[event], want)
		}
	}
}

// animal is a creature at the start of its turn.
func animal(id, owner, x, y, health, carnivorism int) galapagos.Creature {
	return galapagos.Creature{
		ID: id, Owner: owner, X: x, Y: y, CurrentHealth: health, MaxHealth: 150, CanEat: true, CanBreed: true,
		Energy: 5, Carnivorism: carnivorism, Herbivorism: 1, Speed: 3, MovementLeft: 3, Defense: 1,
	}
}

// playPosition gives the champion one turn in seat 0, and returns how many each seat then has.
func playPosition(t *testing.T, turn int, creatures ...galapagos.Creature) []float64 {
	t.Helper()
	m := open(t, preset("standard"), 1, "champion", "idle")
	if err := m.state.LoadView(&galapagos.View{Turn: turn, NextID: 100, Creatures: creatures}); err != nil {
		t.Fatal(err)
	}
	m.step(nil)
	return m.state.Result().Scores
}

func TestAPackKillsWhatNoneCouldAlone(t *testing.T) {
	// Three bites of 40 are needed, and none of the three starts beside the foe.
	got := playPosition(t, 0, animal(2, 0, 7, 10, 50, 5), animal(3, 0, 10, 7, 50, 5), animal(4, 0, 8, 8, 50, 5), animal(5, 1, 10, 10, 110, 7))
	if want := []float64{3, 0}; !slices.Equal(got, want) {
		t.Errorf("scores = %v, want %v", got, want)
	}
}

func TestEatsItsOwnOnlyWhileThereIsTimeToGainByIt(t *testing.T) {
	tribe := []galapagos.Creature{
		animal(2, 0, 1, 1, 12, 10), animal(3, 0, 2, 1, 40, 10), animal(4, 0, 3, 1, 100, 10), animal(5, 1, 29, 19, 150, 1),
	}
	for turn, want := range map[int]float64{100: 2, 498: 3} {
		if got := playPosition(t, turn, tribe...)[0]; got != want {
			t.Errorf("%v are left after turn %d, want %v", got, turn, want)
		}
	}
}

func TestAHugeTribeGrowsOnlyUntilItsLeadIsDecisive(t *testing.T) {
	const kin = 700
	for foes, grows := range map[int]bool{100: false, 400: true} {
		rules := preset("standard")
		rules.MapWidth, rules.MapHeight = 100, 100
		view := galapagos.View{Turn: 100, NextID: 2000}
		for i := range kin + foes {
			// The tribes stand in rows, far apart, and are too full to eat.
			owner := i / kin
			view.Creatures = append(view.Creatures, animal(2+i, owner, i%100, i/100*2+50*owner, 150, 1))
		}
		m := open(t, rules, 1, "champion", "idle")
		if err := m.state.LoadView(&view); err != nil {
			t.Fatal(err)
		}
		if bred := slices.ContainsFunc(m.step(nil), func(o galapagos.Order) bool { return o.Type == galapagos.Breed }); bred != grows {
			t.Errorf("%d against %d: bred is %v, want %v", kin, foes, bred, grows)
		}
	}
}

func TestWatchingChangesNothingAndFitsInAReplay(t *testing.T) {
	rules := preset("standard")
	plain, watched := open(t, rules, 41, "champion", "greedy"), open(t, rules, 41, "champion", "greedy")
	const perTurn = 1 << 20 / 250
	shapes := 0
	for !plain.over() {
		turn := &watched.turns[0]
		*turn = game.Turn{Watched: true}
		if !slices.Equal(plain.step(nil), watched.step(nil)) {
			t.Fatalf("the orders differ on turn %d", plain.view.Turn)
		}
		drawing, err := json.Marshal(turn.Drawing)
		if err != nil || len(drawing) > perTurn || plain.view.PlayerID == 0 && len(turn.Log) == 0 {
			t.Fatalf("turn %d: %d bytes of drawing (%v), and the log %q", plain.view.Turn, len(drawing), err, turn.Log)
		}
		shapes += len(turn.Drawing)
	}
	if shapes == 0 {
		t.Error("nothing was drawn")
	}
}

// oddRules draws each rule from the ends of its range and a usual value.
func oddRules(random *rand.Rand) galapagos.Rules {
	oneOf := func(values ...int) int { return values[random.IntN(len(values))] }
	r := preset([]string{"standard", "original"}[random.IntN(2)])
	r.TurnLimit = oneOf(0, 1, 7, 12)
	r.MapWidth, r.MapHeight = oneOf(2, 3, 8, 30), oneOf(1, 2, 7, 20)
	r.StartingCreatures = min(oneOf(0, 1, 2, 7, 7, 60), r.MapWidth/2*r.MapHeight)
	r.MaxStartStat = oneOf(1, 7, 7, 1000)
	r.TotalStartStats = 5 + random.IntN(5*r.MaxStartStat-4)
	r.MaxStat = oneOf(1, 10, 1000)
	r.MinStat = oneOf(0, 1, r.MaxStat)
	r.BaseHealth, r.HealthPerEnergy = oneOf(1, 100, 100, 1000000), oneOf(0, 10, 1000)
	r.HealthPerMove, r.HealthPerTurn = oneOf(0, 1, 1, 1000000), oneOf(0, 0, 2, 2, 1000000)
	r.HealthPerBreed = oneOf(0, 55, 55, 1000000)
	r.HealthPerHerbivorism, r.HealthPerCarnivorism, r.DamageMul = oneOf(0, 5, 1000), oneOf(0, 10, 1000), oneOf(0, 10, 1000)
	r.PlantMaxSize, r.PlantModifier = oneOf(0, 10, 10000), float64(oneOf(0, 15, 15, 10000))/100
	r.MinGrowthRate = oneOf(1, 10)
	return r
}

func TestPlaysLegallyUnderAnyRulesAndFromAnyTurn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	orders := 0
	for seed := range 160 {
		m := open(t, oddRules(random), seed, "random", "random")
		for skip := random.IntN(6); skip > 0 && !m.over(); skip-- {
			m.step(nil)
		}
		for m.seat(seed%2, "champion"); !m.over(); {
			if sent := m.step(nil); m.view.PlayerID == seed%2 {
				orders += len(sent)
			}
		}
	}
	if orders < 1000 {
		t.Errorf("only %d orders were tried", orders)
	}
}

func TestPlaysLegallyOnTheLargestIsland(t *testing.T) {
	rules := preset("standard")
	rules.MapWidth, rules.MapHeight, rules.StartingCreatures, rules.TurnLimit = 400, 400, 5000, 5
	if result := open(t, rules, 1, "champion", "idle").finish(); result.Ranks[0] != 1 {
		t.Errorf("lost to idle: %v", result.Scores)
	}
}

// BenchmarkMatch times whole matches. Against itself, the time is that of two champions.
func BenchmarkMatch(b *testing.B) {
	for _, other := range []string{"greedy", "champion"} {
		b.Run(other, func(b *testing.B) {
			for seed := 0; b.Loop(); seed++ {
				open(b, preset("standard"), seed, "champion", other).finish()
			}
		})
	}
}
