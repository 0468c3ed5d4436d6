package starters_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"testing"
	"testing/fstest"

	"github.com/bout-arena/bout"
	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/match"
)

// tally is the odd game as a bot's $BOUT plays it. Seat 0 scores the luck of its actions, and seat 1 the step.
type tally struct {
	counter[oddView, oddAction]
	luck float64
}

func (c *tally) Step(actions []oddAction, log *game.Log) {
	c.step, c.luck = c.step+1, c.luck+actions[0].Luck
	if actions[0].Luck == 3 {
		log.Reject(0, "parcel", -1, "it is lost")
	}
}
func (c *tally) Load(position []byte) error { return json.Unmarshal(position, &c.step) }
func (c *tally) CopyFrom(src *tally)        { *c = *src }
func (c *tally) Result() game.Result {
	return game.Result{Scores: []float64{c.luck, float64(c.step)}, Ranks: []int{2, 1}}
}

func simulatedOddGame() bout.Game {
	at := func(rules oddRules, step int) (game.State[oddView, oddAction], error) {
		return &tally{counter: counter[oddView, oddAction]{step, rules.Steps, func(step int) oddView { return oddView{parcelAt(step)} }}}, nil
	}
	idle := func(game.Setup[oddRules]) game.Bot[oddView, oddAction] {
		return game.BotFunc[oddView, oddAction](func(*game.Turn, *oddView, *oddAction) error { return nil })
	}
	return bout.NewGame(game.Def[oddRules, oddView, oddAction]{
		Name: "odd", Version: 1, MinSeats: 2, MaxSeats: 2, Files: fstest.MapFS{},
		Presets: map[string]func() oddRules{"standard": func() oddRules { return oddRules{Steps: 1000} }},
		Clock:   func(oddRules) game.Clock { return generousClock },
		New:     func(rules oddRules, _ int, _ rand.PCG) (game.State[oddView, oddAction], error) { return at(rules, 0) },
		FromView: func(rules oddRules, view *oddView, _ rand.PCG) (game.State[oddView, oddAction], error) {
			return at(rules, view.Parcel.Anonymous[0].X)
		},
		Copy: game.CopyState[oddView, oddAction, tally],
	}, game.House[oddRules, oddView, oddAction]{{Name: "idle", New: idle}}, nil)
}

// wantParamsAndSim checks an odd bot's metrics. One is the sum of its parameters, with 10 for the word "a b" and 100 for
// a fallback. If it is told to search, at step 2 of 4 it loads its view, plays and takes back a luck of 5, plays 1, and
// plays out two candidates twice, of which the second has a luck of 3 and so an error. Then it plays the last step.
func wantParamsAndSim(t *testing.T, probe contestant, byDefault []match.Decision) {
	t.Helper()
	if got := byDefault[0].Metrics; !maps.Equal(got, map[string]float64{"params": 113.5}) {
		t.Errorf("with its file's values, the metrics are %v", got)
	}
	probe.params = game.Params{"count": 7.0, "share": 2.0, "word": "é", "search": true}
	want := map[string]float64{"params": 109, "luck": 1, "step": 3, "views": 2, "playedOut": 4, "first": 1, "ignored": 1, "steps": 1, "rank": 2}
	// The second match ends the first one's simulator.
	for range 2 {
		if result, decisions := probe.play("standard", "{}", 1, 0); len(decisions) < 4 || !maps.Equal(decisions[2].Metrics, want) {
			t.Fatalf("want the metrics %v at step 2, got %+v and %+v", want, result.Players[0], decisions[min(2, len(decisions)):])
		}
	}
}
