package champion_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/farm"
)

var presets = []string{"standard", "original", "draft"}

func TestBeatsGreedy(t *testing.T) {
	const matches, firstSeed = 10, 7000
	wins, rejected := 0, 0
	for seed := range int64(matches) {
		match := newTable(t, rulesOf(t, "standard", "{}"), firstSeed+seed, houseBot("greedy")).finish()
		if mine, theirs := match.money(); mine > theirs {
			wins++
		}
		rejected += len(match.rejections())
	}
	if wins < matches*9/10 || rejected > matches {
		t.Errorf("won %d of %d, with %d orders rejected", wins, matches, rejected)
	}
}

func TestBeatsEveryStyle(t *testing.T) {
	dearestFirst := []farm.Kind{farm.GoldenCorn, farm.DuchamFruit, farm.JoganFruit, farm.Corn}
	for name, rival := range map[string]maker{
		"camper":               thief{upgrade: farm.LongerLegs}.new,
		"camper with spyglass": thief{upgrade: farm.Spyglass}.new,
		"camper with scythe":   thief{upgrade: farm.Scythe}.new,
		"follower":             thief{upgrade: farm.LongerLegs, follows: true}.new,
		"sneak":                thief{upgrade: farm.Scythe, shy: true}.new,
		"thief of dear crops":  thief{upgrade: farm.LongerLegs, minPrice: 100}.new,
		"thief of golden corn": thief{upgrade: farm.LongerLegs, minPrice: 1000}.new,
		"farming thief":        thief{upgrade: farm.LongerLegs, trade: houseBot("greedy")}.new,
		"scatterer":            planter{upgrade: farm.Scythe, kinds: dearestFirst, beds: 6}.new,
		"hermit":               planter{upgrade: farm.LongerLegs, kinds: []farm.Kind{farm.Potato}, beds: 1, remote: true}.new,
	} {
		for seed, preset := range presets[:2] {
			if mine, theirs := newTable(t, rulesOf(t, preset, "{}"), int64(7100+seed), rival).finish().money(); mine <= theirs {
				t.Errorf("under %s, the %s wins $%v to $%v", preset, name, theirs, mine)
			}
		}
	}
}

// By these turns it has far more than the rival, and must not have staked that lead.
func TestKeepsItsLeadFromALateCamper(t *testing.T) {
	for i, wakes := range []int{60, 65, 70, 75, 80, 85, 90, 100} {
		preset := presets[i%2]
		camper := thief{upgrade: farm.LongerLegs, wakes: wakes}
		if mine, theirs := newTable(t, rulesOf(t, preset, "{}"), int64(7200+i/2), camper.new).finish().money(); mine <= theirs {
			t.Errorf("under %s, a camper from turn %d wins $%v to $%v", preset, wakes, theirs, mine)
		}
	}
}

var rounds = flag.Int("rounds", 1, "how many sleepers to play for each turn on which one may wake")

// Until about turn 65 it must stake more than its lead, or never afford golden corn.
func TestBeatsMostSleepersWhoWakeEarly(t *testing.T) {
	upgrades := []farm.Upgrade{"", farm.LongerLegs, farm.Scythe, farm.Spyglass}
	rng := rand.New(rand.NewPCG(7300, 0))
	played, lost := 0, 0
	for round := range *rounds {
		for wakes := 10; wakes <= 45; wakes++ {
			style := tastes[(wakes+round)%len(tastes)]
			rival := sleeper{taste: style.taste, upgrade: upgrades[rng.IntN(len(upgrades))], wakes: wakes, atGrocer: rng.IntN(2) == 0, follows: rng.IntN(2) == 0}
			played++
			if mine, theirs := newTable(t, rulesOf(t, "standard", "{}"), 7300+rng.Int64N(1e6), rival.new).finish().money(); mine <= theirs {
				lost++
				t.Logf("lost to %q with %q, from turn %d", style.name, rival.upgrade, wakes)
			}
		}
	}
	if t.Logf("won %d of %d", played-lost, played); lost > played/5 {
		t.Error("lost more than a fifth")
	}
}

// A scythe reaches one bed from within the guard of another.
func TestKeepsItsLeadFromASleeperWithAScythe(t *testing.T) {
	for wakes := 84; wakes <= 98; wakes += 2 {
		rival := sleeper{taste: widestGuard, upgrade: farm.Scythe, wakes: wakes}
		if mine, theirs := newTable(t, rulesOf(t, "standard", "{}"), int64(7400+wakes/2), rival.new).finish().money(); mine <= theirs {
			t.Errorf("a sleeper from turn %d wins $%v to $%v", wakes, theirs, mine)
		}
	}
}

// It stakes nearly all on its first golden corn, which a rival who follows it out is in time to reach.
func TestKeepsItsLeadFromASleeperWhoFollows(t *testing.T) {
	for i, wakes := range []int{78, 79, 80, 86, 87} {
		rival := sleeper{taste: tastes[i].taste, wakes: wakes, follows: true}
		if mine, theirs := newTable(t, rulesOf(t, "standard", "{}"), int64(7500+i), rival.new).finish().money(); mine <= theirs {
			t.Errorf("a sleeper from turn %d wins $%v to $%v", wakes, theirs, mine)
		}
	}
}

func TestFindsOutACamperBeforeItBuysDearSeeds(t *testing.T) {
	rules := rulesOf(t, "standard", "{}")
	match := newTable(t, rules, 5, sleeper{taste: tastes[0].taste, wakes: 12}.new)
	match.observe = func(_ *game.Turn, v *farm.View, a *farm.Action) {
		if slices.ContainsFunc(a.Buy, func(p farm.Purchase) bool { return p.Crop == farm.DuchamFruit }) {
			t.Errorf("bought %v on turn %d", a.Buy, v.Turn)
		}
	}
	if mine, theirs := match.finish().money(); mine <= theirs {
		t.Errorf("lost $%v to $%v", mine, theirs)
	}
}

func TestTimesGoldenCornToTheBand(t *testing.T) {
	const bestOfTheContest = 94_752
	for _, preset := range presets[:2] {
		rules := rulesOf(t, preset, "{}")
		match := newTable(t, rules, 1, houseBot("idle"))
		var count, value float64
		match.observe = func(_ *game.Turn, v *farm.View, a *farm.Action) {
			for _, p := range a.Plant {
				if p.Crop == farm.GoldenCorn {
					count, value = count+1, value+rules.RipeValue(p.Crop, p.Y, v.Turn)
				}
			}
		}
		end := match.finish().champion()
		// Golden corn is worth 1,800 on the Good rows, so a higher mean needs the Ideal one.
		if end.Money <= bestOfTheContest || value <= 1800*count || len(end.Harvested) > 0 || end.Seeds != (farm.Seeds{}) {
			t.Errorf("%s: %v golden corn worth $%v, and it ends as %+v", preset, count, value, end)
		}
	}
}

func TestStealsFromAFarmer(t *testing.T) {
	match := newTable(t, rulesOf(t, "standard", "{}"), 2, houseBot("greedy")).finish()
	if _, theirs := match.money(); !match.champion().Record.Stole || theirs >= 300 {
		t.Errorf("greedy ends with $%v, and the champion's record is %+v", theirs, match.champion().Record)
	}
}

func TestFarmsUnderItsScarecrowAgainstACamper(t *testing.T) {
	end := newTable(t, rulesOf(t, "standard", "{}"), 3, thief{upgrade: farm.LongerLegs}.new).finish().champion()
	if end.ItemUse == nil || *end.Item != farm.Scarecrow || end.Money <= 300 {
		t.Errorf("ends as %+v", end)
	}
}

func TestTheSeedFixesItsPlayWatchedOrNot(t *testing.T) {
	var orders [2][]farm.Action
	shapes, logged := 0, 0
	for i := range orders {
		match := newTable(t, rulesOf(t, "original", "{}"), 4, houseBot("random"))
		match.watched = i == 1
		match.observe = func(turn *game.Turn, _ *farm.View, a *farm.Action) {
			orders[i], shapes, logged = append(orders[i], *a), shapes+len(turn.Drawing), logged+len(turn.Log)
		}
		match.finish()
	}
	if !reflect.DeepEqual(orders[0], orders[1]) {
		t.Error("being watched changes its orders")
	}
	if shapes == 0 || shapes > 4000 || logged == 0 {
		t.Errorf("drew %d shapes and logged %d bytes", shapes, logged)
	}
}

func TestReadsTheRules(t *testing.T) {
	for i, override := range []string{
		`{"turns":70}`,
		`{"width":15,"height":14,"grassRows":2,"grocerWidth":3,"bandPeriod":4,"bandStart":2,"turns":91,"longerLegsMovement":7}`,
		`{"turns":80,"width":1}`, `{"turns":80,"plantRadius":0}`, `{"turns":80,"plantRadius":4,"harvestRadius":4}`,
		`{"turns":80,"carryingCapacity":2}`, `{"turns":80,"startingMoney":5}`, `{"turns":80,"maxMovement":3}`,
		`{"turns":80,"band":[2],"bandPeriod":20,"bandStart":3}`, `{"turns":80,"band":[0]}`,
		`{"turns":80,"crops":{"potato":{"price":50},"corn":{"price":50},"duchamFruit":{"price":500}}}`,
	} {
		preset := presets[i%len(presets)]
		rules := rulesOf(t, preset, override)
		match := newTable(t, rules, int64(i), houseBot("idle")).finish()
		if end, _ := match.money(); end <= rules.StartingMoney || len(match.rejections()) > 0 {
			t.Errorf("%s with %s: ends with $%v, and rejections %v", preset, override, end, match.rejections())
		}
	}
}

// Under any rules, and handed any farmer in the middle of a match, its orders are legal. Only seat 1
// can be wrong-footed, by what seat 0 does in the same step, so it plays seat 0.
func TestKeepsAnyRulesFromAnyPosition(t *testing.T) {
	choices := [][2]string{
		{"width", "1 2 5 500"}, {"height", "4 9 1000"}, {"grassRows", "1 3"}, {"grocerWidth", "1 500"},
		{"band", "[0] [100] [0.5,3,0]"}, {"bandStart", "-10000 5 20 10000"}, {"bandPeriod", "1 10000"},
		{"startingMoney", "0 5 5000 1e12"}, {"maxMovement", "0 1 10000"}, {"longerLegsMovement", "0 10000"},
		{"plantRadius", "0 3 10000"}, {"harvestRadius", "0 3 10000"}, {"protectionRadius", "0 5 10000"},
		{"carryingCapacity", "0 1 10000"}, {"scarecrowRadius", "0 1 10000"}, {"loyaltyDiscount", "0 1"},
		{"growBeforeActions", "true false"}, {"weightlessSeeds", "true false"}, {"itemAndUpgrade", "true false"},
		{"crops", `{"corn":{"price":0.000001,"growthTime":1}} {"potato":{"growthTime":1000}} {"grape":{"valuePerTurn":1e9}}`},
	}
	rivals := []maker{houseBot("random"), houseBot("greedy"), houseBot("champion"), thief{upgrade: farm.Scythe}.new}
	rng := rand.New(rand.NewPCG(1, 2))
	for seed := range int64(80) {
		turns := 1 + rng.IntN(60)
		fields := []string{fmt.Sprintf(`"turns":%d`, turns)}
		for _, rule := range choices {
			if values := strings.Fields(rule[1]); rng.IntN(4) == 0 {
				fields = append(fields, fmt.Sprintf(`%q:%s`, rule[0], values[rng.IntN(len(values))]))
			}
		}
		preset, override := presets[rng.IntN(len(presets))], "{"+strings.Join(fields, ",")+"}"
		rules := rulesOf(t, preset, override)
		match := newTable(t, rules, 2*seed, rivals[rng.IntN(len(rivals))])
		if champion := match.bots[0]; rng.IntN(2) == 0 {
			match.bots[0] = houseBot("random")(setup{Rules: rules, Seed: seed})
			match.play(rng.IntN(2 * turns))
			match.bots[0], match.log = champion, game.Log{}
		}
		if rejected := match.finish().rejections(); len(rejected) > 0 {
			t.Errorf("%s with %s, seed %d: %v", preset, override, 2*seed, rejected)
		}
	}
}

func BenchmarkMatch(b *testing.B) {
	for _, rival := range []string{"idle", "greedy"} {
		b.Run(rival, func(b *testing.B) {
			for b.Loop() {
				newTable(b, rulesOf(b, "standard", "{}"), 1, houseBot(rival)).finish()
			}
		})
	}
}
