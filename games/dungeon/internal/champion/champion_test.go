package champion_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon"
	"github.com/bout-arena/bout/games/dungeon/house"
	"github.com/bout-arena/bout/games/dungeon/internal/champion"
)

type (
	bot   = game.Bot[dungeon.View, dungeon.Action]
	maker = func(game.Setup[dungeon.Rules]) bot
)

// named returns a house bot or a sparring partner.
func named(name string) maker {
	for _, b := range house.Bots() {
		if b.Name == name {
			return b.New
		}
	}
	return styles[name].new
}

func standard() dungeon.Rules { return dungeon.Def().Presets["standard"]() }

func onMap(rows string) dungeon.Rules {
	rules := standard()
	rules.Map = strings.Fields(rows)
	return rules
}

func shipped(t *testing.T, name string) dungeon.Rules {
	text, err := fs.ReadFile(dungeon.Def().Files, "maps/"+name+".txt")
	rules := standard()
	if err != nil || dungeon.Def().Map(&rules, string(text)) != nil {
		t.Fatalf("cannot read the map %s: %v", name, err)
	}
	return rules
}

// table is a match between the champion, in the seat us, and copies of one opponent.
type table struct {
	t     testing.TB
	state *dungeon.State
	bots  []bot
	us    int
	view  dungeon.View
	log   game.Log
	// orders and drawn count the champion's orders and the bytes of its drawings.
	orders, drawn int
}

func newTable(t testing.TB, rules dungeon.Rules, teams, seed int, opponent string) *table {
	state, err := dungeon.New(rules, teams, *rand.NewPCG(uint64(seed), 0))
	if err != nil {
		t.Fatal(err)
	}
	m := &table{t: t, state: state, us: seed % teams}
	for seat := range teams {
		newBot := named(opponent)
		if seat == m.us {
			newBot = champion.New
		}
		m.bots = append(m.bots, newBot(game.Setup[dungeon.Rules]{Seat: seat, Rules: dungeon.Def().Public(rules), Seed: int64(4*seed + seat)}))
	}
	return m
}

// play plays up to so many steps.
func (m *table) play(steps int) *table {
	actions := make([]dungeon.Action, len(m.bots))
	for ; steps > 0 && len(m.state.ToAct()) > 0; steps-- {
		seat, turn := m.state.ToAct()[0], game.Turn{Watched: m.log.Watched}
		m.state.View(seat, &m.view)
		actions[seat] = dungeon.Action{}
		if err := m.bots[seat].Act(&turn, &m.view, &actions[seat]); err != nil {
			m.t.Fatal(err)
		}
		if seat == m.us {
			m.orders += len(actions[seat].Moves)
			if len(turn.Drawing) > 0 {
				m.drawn += len(m.encode(turn.Drawing))
			}
		}
		m.state.Step(actions, &m.log)
	}
	return m
}

func (m *table) finish() *table { return m.play(1 << 30) }

func (m *table) watch() *table {
	m.log.Watched = true
	return m
}

func (m *table) encode(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		m.t.Fatal(err)
	}
	return string(data)
}

func (m *table) score() int { return int(m.state.Result().Scores[m.us]) }

// won reports whether the champion is alone in first place.
func (m *table) won() bool {
	scores := m.state.Result().Scores
	return float64(m.score()) > slices.Max(slices.Delete(scores, m.us, m.us+1))
}

// count is the number of the champion's events of a type.
func (m *table) count(event string) (n int) {
	for _, e := range m.log.Events {
		if e.Type == event && e.Seat == m.us {
			n++
		}
	}
	return n
}

func (m *table) rejected() (n int) {
	for _, r := range m.log.Rejections {
		if r.Seat == m.us {
			n++
		}
	}
	return n
}

var matches = flag.Int("matches", 4, "the matches that TestSparring and TestFirstPlaces play in each line-up")

// firstSeed is clear of the seeds that the champion was tuned on.
const firstSeed = 900_000

func TestStrengthAgainstGreedy(t *testing.T) {
	final, rich, hasty := dungeon.Def().Presets["final"](), standard(), standard()
	rich.ChestGold, rich.VaseGold, rich.AdventurerHP, rich.AdventurerDamage = 1200, 300, 50, 5
	hasty.CorruptionStartAt, hasty.CorruptionSpreadSpeed, hasty.MaxTurns = 20, 3, 60
	for _, tc := range []struct {
		name          string
		rules         dungeon.Rules
		matches, wins int
	}{
		{"two teams", standard(), 20, 18},
		{"final", final, 2, 2},
		{"other prices", rich, 4, 3},
		{"little time", hasty, 4, 3},
		{"crypt", shipped(t, "crypt"), 2, 2},
		{"crossroads", shipped(t, "crossroads"), 2, 2},
		{"vaults", shipped(t, "vaults"), 2, 2},
	} {
		wins, orders, rejected := 0, 0, 0
		for seed := range tc.matches {
			m := newTable(t, tc.rules, 2, firstSeed+seed, "greedy").finish()
			if orders, rejected = orders+m.orders, rejected+m.rejected(); m.won() {
				wins++
			}
		}
		if wins < tc.wins || 1000*rejected > orders {
			t.Errorf("%s: won %d of %d, want %d; %d of %d orders were rejected", tc.name, wins, tc.matches, tc.wins, rejected, orders)
		}
	}
}

func TestSparring(t *testing.T) {
	for _, name := range slices.Sorted(maps.Keys(styles)) {
		wins := 0
		for seed := range *matches {
			if newTable(t, standard(), 2, firstSeed+seed, name).finish().won() {
				wins++
			}
		}
		if t.Logf("%s: won %d of %d", name, wins, *matches); 4*wins < 3**matches {
			t.Errorf("it does not win three matches in four against %s", name)
		}
	}
}

// TestFirstPlaces gives the figures in champion.md, with -v -matches 100.
func TestFirstPlaces(t *testing.T) {
	for teams := 3; teams <= 4; teams++ {
		wins := 0
		for seed := range *matches {
			if newTable(t, standard(), teams, firstSeed+seed, "greedy").finish().won() {
				wins++
			}
		}
		if t.Logf("%d teams: first in %d of %d", teams, wins, *matches); 2*wins <= *matches {
			t.Errorf("it does not come first in most matches of %d teams", teams)
		}
	}
}

func TestWatchingChangesNothing(t *testing.T) {
	final := dungeon.Def().Presets["final"]()
	plain, watched := newTable(t, final, 2, firstSeed, "pack").finish(), newTable(t, final, 2, firstSeed, "pack").watch().finish()
	if a, b := plain.encode(plain.state.Position()), watched.encode(watched.state.Position()); a != b || plain.orders != watched.orders {
		t.Errorf("the match ends in\n%s\nand when watched in\n%s", a, b)
	}
	if watched.drawn == 0 || watched.drawn > 1<<19 {
		t.Errorf("it drew %d bytes, want some, and half a replay's allowance at most", watched.drawn)
	}
	if bumps := watched.count("bump"); bumps > 0 {
		t.Errorf("it walked into something %d times", bumps)
	}
}

func TestItSpawnsAndPoolsItsGoldForOnePortal(t *testing.T) {
	rules := onMap(`
		#################
		#CC.....1.....CC#
		#C.............C#
		########.########
		#######P.D.2#####
		#################`)
	rules.NbRounds, rules.DoorHP, rules.CorruptionStartAt = 1, 1000, 100
	m := newTable(t, rules, 2, 0, "idle").watch().finish()
	// Six chests; the starting gold pays for the second adventurer.
	if m.score() != 6*12 || m.count("spawn") != 1 || m.count("give") == 0 || m.count("escape") != 1 {
		t.Errorf("score %d after %d spawns, %d gifts and %d escapes", m.score(), m.count("spawn"), m.count("give"), m.count("escape"))
	}
}

func TestItRemembersTheMap(t *testing.T) {
	// A champion that is seated afresh for the second round has to explore again.
	remembering, forgetting := 0, 0
	rules := standard()
	rules.MaxTurns = 45
	for seed := range 6 {
		remembering += newTable(t, rules, 2, firstSeed+seed, "idle").finish().score()
		m := newTable(t, rules, 2, firstSeed+seed, "idle")
		for m.state.View(m.us, &m.view); m.view.GameState.Round == 1; m.state.View(m.us, &m.view) {
			m.play(1)
		}
		m.bots[m.us] = champion.New(game.Setup[dungeon.Rules]{})
		forgetting += m.finish().score()
	}
	if remembering <= forgetting {
		t.Errorf("it banks %d with its chart, and %d without", remembering, forgetting)
	}
}

// TestEndings starts the champion, as team 0, in the last round of a position.
func TestEndings(t *testing.T) {
	const hall = `
		###########
		#1#######2#
		#.#######.#
		#.........#
		#####P#####
		###########`
	adventurer := func(id, team, x, hp, gold int) string {
		return fmt.Sprintf(`{"type":"adventurer","id":%d,"team":%d,"x":%d,"y":3,"hp":%d,"gold":%d}`, id, team, x, hp, gold)
	}
	for _, tc := range []struct {
		name, opponent string
		adventurers    []string
		want           [2]float64
	}{
		{"it takes the last portal from a carrier", "greedy", []string{adventurer(1, 0, 5, 2, 0), adventurer(2, 1, 9, 8, 30)}, [2]float64{0, 0}},
		{"it strikes first at one who comes for its portal", "looter", []string{adventurer(1, 0, 5, 8, 10), adventurer(2, 1, 9, 8, 30)}, [2]float64{40, 0}},
		{"it robs a wounded carrier", "looter", []string{adventurer(1, 0, 2, 8, 0), adventurer(2, 1, 5, 4, 30)}, [2]float64{30, 0}},
		{"two rob one", "looter", []string{adventurer(1, 0, 3, 8, 0), adventurer(2, 0, 7, 8, 0), adventurer(3, 1, 5, 8, 30)}, [2]float64{30, 0}},
	} {
		rules := onMap(hall)
		rules.CorruptionStartAt, rules.MaxTurns = 1000, 100
		m := newTable(t, rules, 2, 0, tc.opponent)
		position := fmt.Sprintf(`{"map":%s,"round":2,"turn":60,"order":[0,1],"active":0,"teamsGold":[0,0],"nextId":9,"entities":[%s,%s]}`,
			m.encode(rules.Map), `{"type":"portal","x":5,"y":4,"hp":6}`, strings.Join(tc.adventurers, ","))
		if err := m.state.Load([]byte(position)); err != nil {
			t.Fatal(err)
		}
		if got := m.finish().state.Result().Scores; [2]float64(got) != tc.want {
			t.Errorf("%s: scores %v, want %v", tc.name, got, tc.want)
		}
	}
}

func TestItDoesNotStakeItsOnlyPortalOnASmallerPrize(t *testing.T) {
	rules := onMap(`
		###########
		#1.......2#
		#.........#
		#....P....#
		#.........#
		###########`)
	rules.CorruptionStartAt = 1000
	for _, tc := range []struct {
		ours, theirs int
		hunts        bool
	}{{30, 20, false}, {5, 20, true}} {
		m := newTable(t, rules, 2, 0, "idle")
		position := fmt.Sprintf(`{"map":%s,"round":2,"turn":60,"order":[0,1],"active":0,"teamsGold":[0,0],"nextId":9,"entities":[
			{"type":"portal","x":5,"y":3,"hp":0},
			{"type":"adventurer","id":1,"team":0,"x":5,"y":2,"hp":8,"gold":%d},
			{"type":"adventurer","id":2,"team":1,"x":9,"y":4,"hp":2,"gold":%d}]}`, m.encode(rules.Map), tc.ours, tc.theirs)
		if err := m.state.Load([]byte(position)); err != nil {
			t.Fatal(err)
		}
		turn := game.Turn{Watched: true}
		m.state.View(m.us, &m.view)
		if err := m.bots[m.us].Act(&turn, &m.view, new(dungeon.Action)); err != nil {
			t.Fatal(err)
		}
		if strings.Contains(string(turn.Log), "hunt") != tc.hunts {
			t.Errorf("with %d gold against %d, it logs %q", tc.ours, tc.theirs, turn.Log)
		}
	}
}

// scatter draws a valid map with no symmetry: an open hall with pillars and furniture on every other tile.
func scatter(rng *rand.Rand, width, height int) []string {
	rows := make([][]byte, height)
	for y := range rows {
		rows[y] = []byte(strings.Repeat("#", width))
		for x := 1; y > 0 && y < height-1 && x < width-1; x++ {
			if rows[y][x] = '.'; x%2 == 0 && y%2 == 0 && x < width-2 && y < height-2 {
				rows[y][x] = "####CVD^HP"[rng.IntN(10)]
			}
		}
	}
	rows[1][1], rows[1][width-2], rows[height-2][width-2], rows[height-2][1], rows[2][2] = '1', '2', '3', '4', 'P'
	var text []string
	for _, row := range rows {
		text = append(text, string(row))
	}
	return text
}

func TestItCopesWithAnyRulesFromAnyStep(t *testing.T) {
	for seed := range 60 {
		rng := rand.New(rand.NewPCG(uint64(seed), 1))
		r := standard()
		for least, rules := range [][]*int{
			{
				&r.StartingGold, &r.AdventurerDamage, &r.BlockDamage, &r.VisionLength, &r.CorruptionDamage, &r.SpikeDamage,
				&r.PortalHP, &r.ChestGold, &r.VaseGold, &r.HealCost,
			},
			{&r.AdventurerHP, &r.AdventurerBaseCost, &r.CorruptionStartAt, &r.CorruptionSpreadSpeed, &r.ChestHP, &r.VaseHP, &r.DoorHP},
		} {
			for _, rule := range rules {
				if rng.IntN(4) == 0 {
					*rule = []int{least, least + 1, 40, 1_000_000}[rng.IntN(4)]
				}
			}
		}
		r.MaxTurns = []int{1, 10, 60}[rng.IntN(3)]
		if side := []int{0, 7, 12, 64}[seed%4]; side > 0 {
			r.Map = scatter(rng, side, max(7, side-rng.IntN(2)*5))
		}
		m := newTable(t, r, 2+seed%3, seed, []string{"random", "random", "champion", "pack", "greedy"}[seed%5])
		// Half of the time, it takes over from random.
		late := m.bots[m.us]
		m.bots[m.us] = named("random")(game.Setup[dungeon.Rules]{})
		m.play(rng.IntN(2) * rng.IntN(150))
		m.bots[m.us], m.log, m.orders = late, game.Log{}, 0
		if m.watch().play(200); m.count("bump") > 0 || m.rejected() > 2 {
			t.Errorf("seed %d: %d bumps and %d rejected orders under %+v", seed, m.count("bump"), m.rejected(), r)
		}
	}
}

// BenchmarkMatch times a whole match. Against itself, each champion's share is the time over the teams.
func BenchmarkMatch(b *testing.B) {
	for _, opponent := range []string{"greedy", "champion"} {
		for _, teams := range []int{2, 4} {
			b.Run(fmt.Sprintf("%s/%dteams", opponent, teams), func(b *testing.B) {
				for seed := 0; b.Loop(); seed++ {
					newTable(b, standard(), teams, firstSeed+seed, opponent).finish()
				}
			})
		}
	}
}
