package batch_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/galapagos"
	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/engine"
)

func variation(t *testing.T, g *engine.Game, settings string) (*batch.Variation, error) {
	t.Helper()
	rules, err := g.Rules("")
	check(t, err)
	return batch.NewVariation(rules, 2, words(settings))
}

func TestDrawsAreEvenPlayableAndOfTheRulesType(t *testing.T) {
	const settings, seeds = "rabbitsFootChance=0..1 crops.corn.growthTime=2..4 height=10..30 grassRows=1..20", 400
	g := engine.New(farm.Def(), nil, nil)
	v, err := variation(t, g, settings)
	check(t, err)
	alone, err := variation(t, g, "rabbitsFootChance=0..1")
	check(t, err)
	var quarters [4]int
	for seed := range int64(seeds) {
		data, drawn, err := v.Draw(seed)
		check(t, err)
		var rules farm.Rules
		check(t, json.Unmarshal(data, &rules))
		want := map[string]float64{
			"rabbitsFootChance": rules.RabbitsFootChance, "crops.corn.growthTime": float64(rules.Crops.Corn.GrowthTime),
			"height": float64(rules.Height), "grassRows": float64(rules.GrassRows),
		}
		if !maps.Equal(drawn, want) || rules.GrassRows >= rules.Height || rules.Width != 30 {
			t.Fatalf("seed %d drew %v, and the rules have %v", seed, drawn, want)
		}
		_, drawn, err = alone.Draw(seed)
		check(t, err)
		quarters[min(int(4*drawn["rabbitsFootChance"]), 3)]++
	}
	// Each quarter expects 100, give or take 9.
	for _, count := range quarters {
		if count < 70 || count > 130 {
			t.Errorf("the quarters of 0..1 were drawn %v times", quarters)
		}
	}
}

func TestARangeThatCannotBePlayedIsRefused(t *testing.T) {
	if _, err := variation(t, engine.New(farm.Def(), nil, nil), "grassRows=1..60"); !strings.Contains(fmt.Sprint(err), "with grassRows=60, these rules cannot be played") {
		t.Error(err)
	}
	if _, err := variation(t, engine.New(galapagos.Def(), nil, nil), "startTime=1..60"); !strings.Contains(fmt.Sprint(err), "sets the clock") {
		t.Error(err)
	}
}
