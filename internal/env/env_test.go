package env_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/games/dungeon"
	dungeonhouse "github.com/bout-arena/bout/games/dungeon/house"
	"github.com/bout-arena/bout/games/farm"
	farmhouse "github.com/bout-arena/bout/games/farm/house"
	"github.com/bout-arena/bout/games/galapagos"
	galapagoshouse "github.com/bout-arena/bout/games/galapagos/house"
	"github.com/bout-arena/bout/games/vinyl"
	vinylhouse "github.com/bout-arena/bout/games/vinyl/house"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/env"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/player"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

var (
	shipped = engine.Games{
		engine.New(farm.Def(), farmhouse.Bots(), nil), engine.New(galapagos.Def(), galapagoshouse.Bots(), nil),
		engine.New(dungeon.Def(), dungeonhouse.Bots(), nil), engine.New(vinyl.Def(), vinylhouse.Bots(), nil),
	}
	coins = func() *engine.Game {
		def := toy.Def()
		def.NewEncoder = toy.NewEncoder
		return engine.New(def, toy.House(), nil)
	}()
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func config(g *engine.Game, rules string) env.Config {
	c := env.Config{Rules: must(g.Rules("")), Players: 2, Matches: 1, Opponents: []string{"house:greedy"}, Reward: env.Outcome, Threads: 1}
	if err := c.Rules.Merge([]byte("{" + rules + "}")); err != nil {
		panic(err)
	}
	return c
}

// start gives row i the seed first+i.
func start(t testing.TB, c env.Config, first int64) *env.Env {
	t.Helper()
	e, err := env.New(t.Context(), c, onHeap)
	check(t, err)
	t.Cleanup(e.Close)
	for row := range e.NextSeeds {
		e.NextSeeds[row] = first + int64(row)
	}
	check(t, e.Reset(t.Context()))
	return e
}

func step(t testing.TB, e *env.Env, actions ...int64) {
	t.Helper()
	copy(e.Actions, actions)
	check(t, e.Step(t.Context()))
}

func drawActions(e *env.Env, rng *rand.Rand) {
	for i := range e.Actions {
		e.Actions[i] = rng.Int64N(int64(e.Layout.Choices[i%len(e.Layout.Choices)]))
	}
}

func TestRewards(t *testing.T) {
	// In each of 5 turns greedy takes 3 coins and idle none. The die always allows 1.
	for _, tc := range []struct {
		reward    string
		opponents []string
		take      int64
		want      []float32
		outcome   float64
	}{
		{env.Outcome, []string{"house:greedy"}, 1, []float32{0, 0, 0, 0, -1}, -1},
		{env.Outcome, []string{"house:idle"}, 1, []float32{0, 0, 0, 0, 1}, 1},
		{env.Outcome, []string{"house:idle"}, 0, []float32{0, 0, 0, 0, 0}, 0},
		{env.Outcome, []string{"house:idle", "house:greedy", "house:idle"}, 1, []float32{0, 0, 0, 0, 1.0 / 3}, 1.0 / 3},
		{env.Margin, []string{"house:idle"}, 1, []float32{1, 1, 1, 1, 1}, 1},
		{env.Margin, []string{"house:idle", "house:greedy"}, 1, []float32{-2, -2, -2, -2, -2}, 0},
	} {
		c := config(coins, "")
		c.Reward, c.Opponents, c.Players, c.Seat = tc.reward, tc.opponents, 1+len(tc.opponents), 1
		e := start(t, c, 1)
		for episode := range 2 {
			var got []float32
			for !e.Terminated[0] {
				step(t, e, tc.take)
				got = append(got, e.Rewards[0])
			}
			if !slices.Equal(got, tc.want) || e.Outcomes[0] != tc.outcome || e.Scores[0] != float64(5*tc.take) {
				t.Errorf("%+v, episode %d: got the rewards %v, outcome %v and score %v", tc, episode, got, e.Outcomes, e.Scores)
			}
			if step(t, e, 1); e.Terminated[0] || e.Rewards[0] != 0 || e.Observations[0] != 0 || e.Seeds[0] != engine.NthSeed(1, episode+1) {
				t.Errorf("the step after the end should only start the next match, and gave %+v", e.Arrays)
			}
		}
	}
}

func TestAMaskedChoiceIsIgnored(t *testing.T) {
	c := config(coins, `"turns":60`)
	c.Expert = "house:greedy"
	e, want, masked := start(t, c, 1), 0.0, 0
	for !e.Terminated[0] {
		advice := int64(3)
		if e.Observations[1] < 0.5 {
			masked, advice = masked+1, 0
		}
		if want += float64(advice); e.Expert[0] != advice || e.Masks[3] != (advice == 3) {
			t.Fatalf("with the observation %v, the mask is %v and the expert takes %d", e.Observations, e.Masks, e.Expert[0])
		}
		step(t, e, 3)
	}
	if e.Scores[0] != want || masked == 0 {
		t.Errorf("got %v coins, want %v; %d turns were masked", e.Scores[0], want, masked)
	}
}

func TestAnActionOutsideTheSpaceChangesNothing(t *testing.T) {
	c := config(coins, "")
	c.Matches = 3
	e := start(t, c, 1)
	for _, bad := range []int64{4, -1, 1 << 32} {
		copy(e.Actions, []int64{1, 1, bad})
		err := e.Step(t.Context())
		want := fmt.Sprint("the action of environment 2 is outside the space: head 0 (take) takes a choice from 0 to 3, not ", bad)
		if !errors.As(err, new(env.ArgumentError)) || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if step(t, e, 1, 1, 1); e.Observations[0] != 0.01 {
		t.Errorf("the first match is at %v, and should have played one turn", e.Observations[0])
	}
}

func TestOnlyTheSeatToActIsAsked(t *testing.T) {
	c := config(coins, `"alternate":true,"turns":4`)
	c.Seat, c.Opponents = env.AllSeats, nil
	e := start(t, c, 1)
	for turn := range 4 {
		waiting := 1 - turn%2
		if e.ToAct[waiting] || !e.ToAct[1-waiting] || !slices.Equal(e.Masks[4*waiting:][:4], []bool{true, false, false, false}) {
			t.Errorf("turn %d: to act %v, masks %v", turn, e.ToAct, e.Masks)
		}
		if want := float32(max(turn-1, 0)) / 100; e.Observations[2*waiting] != want {
			t.Errorf("turn %d: the waiting seat is shown %v, want what it last saw", turn, e.Observations[2*waiting])
		}
		step(t, e, 1, 0)
	}
	if !slices.Equal(e.Rewards, []float32{1, -1}) || !slices.Equal(e.Scores, []float64{2, 0}) {
		t.Errorf("got the rewards %v and scores %v", e.Rewards, e.Scores)
	}
}

func TestAMatchThatEndsBeforeTheFirstTurnIsAnEpisodeOfOneStep(t *testing.T) {
	c := config(coins, `"alternate":true,"turns":1`)
	c.Seat, c.Reward = 1, env.Margin
	e := start(t, c, 1)
	if step(t, e, 1); !e.Terminated[0] || e.Rewards[0] != -3 {
		t.Errorf("got %+v", e.Arrays)
	}
}

func TestABugInTheGameIsAnErrorThatAResetClears(t *testing.T) {
	c := config(coins, `"buggy":true`)
	c.Matches, c.Threads = 2, 2
	e := start(t, c, 1)
	step(t, e)
	step(t, e)
	if err := e.Step(t.Context()); !errors.As(err, new(*engine.PanicError)) {
		t.Errorf("got %v", err)
	}
	if err := e.Step(t.Context()); err == nil || !strings.Contains(err.Error(), "call reset") {
		t.Errorf("got %v", err)
	}
	check(t, e.Reset(t.Context()))
	step(t, e)
}

func TestBadConfigsAreRefused(t *testing.T) {
	for want, change := range map[string]func(*env.Config){
		"no NewEncoder":            func(c *env.Config) { c.Rules = must(engine.New(toy.Def(), nil, nil).Rules("")) },
		"seat must be from 0 to 1": func(c *env.Config) { c.Seat = 2 },
		"from 1 to 65536":          func(c *env.Config) { c.Matches = 0 },
		"threads must be":          func(c *env.Config) { c.Threads = 0 },
		`reward "score"`:           func(c *env.Config) { c.Reward = "score" },
		"no seat for an opponent":  func(c *env.Config) { c.Seat = env.AllSeats },
		"other seats (3), not 2":   func(c *env.Config) { c.Players, c.Opponents = 4, []string{"house:idle", "house:idle"} },
		`"gredy"`:                  func(c *env.Config) { c.Expert = "house:gredy" },
		`"idel"`:                   func(c *env.Config) { c.Opponents = []string{"house:idel"} },
		"the limit is 1024":        func(c *env.Config) { c.Matches, c.Opponents = 1025, []string{"http://localhost:1/"} },
	} {
		c := config(coins, "")
		change(&c)
		if _, err := env.New(t.Context(), c, onHeap); !errors.As(err, new(env.ArgumentError)) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestThreadsAndRecordingChangeNoEpisode(t *testing.T) {
	for _, g := range shipped {
		c := config(g, map[string]string{"farm": `"turns":20`, "vinyl": `"turns":40`, "galapagos": `"turnLimit":60`, "dungeon": `"maxTurns":20`}[g.Name])
		c.Matches, c.Seat, c.Expert, c.Reward = 5, env.RandomSeat, "greedy", env.Margin
		one := start(t, c, 7)
		c.Threads, c.Record = 3, true
		three, rng := start(t, c, 7), rand.New(rand.NewPCG(1, 2))
		for n := range 100 {
			drawActions(one, rng)
			step(t, one)
			if step(t, three, one.Actions...); !reflect.DeepEqual(one.Arrays, three.Arrays) {
				t.Fatalf("%s: the arrays differ after step %d", g.Name, n)
			}
		}
		if one.Seeds[0] == 7 {
			t.Errorf("%s: no episode ended", g.Name)
		}
	}
}

func TestAnEpisodeIsTheMatchThatPlayGivesAndItsReplayVerifies(t *testing.T) {
	for _, g := range shipped {
		c := config(g, "")
		c.Record, c.Seat = true, 1
		e, path := start(t, c, 9), filepath.Join(t.TempDir(), "episode.bout")
		if err := e.SaveReplay(0, path); err == nil || !strings.Contains(err.Error(), "not finished") {
			t.Errorf("got %v", err)
		}
		for !e.Terminated[0] {
			step(t, e)
		}
		players := []match.Player{player.House("greedy"), player.House("idle")}
		want := must(match.Run(t.Context(), match.Config{Rules: c.Rules, Seed: 9, Clock: c.Rules.Clock(), Names: []string{"a", "b"}, Players: players}))
		if got := saved(t, e, path); got.Checksum != want.Checksum || got.Fingerprint != want.Fingerprint {
			t.Errorf("%s: got %+v, want %+v", g.Name, got, want)
		}

		step(t, e)
		for rng := rand.New(rand.NewPCG(3, 4)); !e.Terminated[0]; step(t, e) {
			drawActions(e, rng)
		}
		if got := saved(t, e, path); got.Seed != e.Seeds[0] || got.Players[1].Score != e.Scores[0] {
			t.Errorf("%s: the replay has %+v, and the episode had the seed %d and score %v", g.Name, got, e.Seeds[0], e.Scores[0])
		}
	}
}

func saved(t *testing.T, e *env.Env, path string) *match.Result {
	t.Helper()
	check(t, e.SaveReplay(0, path))
	reader := must(replay.Open(path))
	defer reader.Close()
	check(t, reader.Verify(t.Context(), shipped))
	return &reader.Header.Result
}

// followExpert plays a match in each row, and returns the mean outcome and score.
func followExpert(t testing.TB, c env.Config) (outcome, score float64) {
	e, done := start(t, c, 100), make([]bool, c.Matches)
	for slices.Contains(done, false) {
		step(t, e, e.Expert...)
		for row, ended := range e.Terminated {
			if ended && !done[row] {
				done[row], outcome, score = true, outcome+e.Outcomes[row]/float64(c.Matches), score+e.Scores[row]/float64(c.Matches)
			}
		}
	}
	return outcome, score
}

func TestACompetentStrategyIsExpressible(t *testing.T) {
	for _, g := range shipped {
		c := config(g, "")
		c.Matches, c.Seat, c.Expert, c.Opponents = 10, env.RandomSeat, "greedy", []string{"house:random"}
		outcome, score := followExpert(t, c)
		var native float64
		for seed := range int64(c.Matches) {
			seat, players := int(seed%2), []match.Player{player.House("random"), player.House("random")}
			players[seat] = player.House("greedy")
			native += must(match.Run(t.Context(), match.Config{Rules: c.Rules, Seed: 100 + seed, Names: []string{"a", "b"}, Players: players})).Players[seat].Score
		}
		if native /= float64(c.Matches); outcome < 0.75 || score < 0.7*native {
			t.Errorf("%s: through the encoding, greedy has the outcome %.2f against random and scores %.1f; by itself it scores %.1f", g.Name, outcome, score, native)
		}
	}
}

func BenchmarkStep(b *testing.B) {
	for _, g := range shipped {
		b.Run(g.Name, func(b *testing.B) {
			c := config(g, "")
			c.Matches, c.Opponents = 256, []string{"house:idle"}
			e, rng := start(b, c, 1), rand.New(rand.NewPCG(1, 2))
			var batches [17][]int64
			for i := range batches {
				drawActions(e, rng)
				batches[i] = slices.Clone(e.Actions)
			}
			for i := 0; b.Loop(); i++ {
				step(b, e, batches[i%len(batches)]...)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*c.Matches), "ns/step")
		})
	}
}

func onHeap(size int) ([]byte, error) { return make([]byte, size), nil }
