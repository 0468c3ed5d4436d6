package starters_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon"
	dungeonhouse "github.com/bout-arena/bout/games/dungeon/house"
	"github.com/bout-arena/bout/games/farm"
	farmhouse "github.com/bout-arena/bout/games/farm/house"
	"github.com/bout-arena/bout/games/galapagos"
	galapagoshouse "github.com/bout-arena/bout/games/galapagos/house"
	"github.com/bout-arena/bout/games/vinyl"
	vinylhouse "github.com/bout-arena/bout/games/vinyl/house"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

// The work of one request, as the bots in testdata/playouts have it too.
const playoutsPerRequest, stepsPerPlayout, openingSteps = 200, 20, 40

// searcher returns a bot that reports how fast its Sim plays out, in its first step.
func searcher(t testing.TB, g *engine.Game, language string) string {
	t.Helper()
	dir, name := newStarter(t, g, language), map[string]string{"python": "bot.py", "cpp": "bot.cpp"}[language]
	source, err := os.ReadFile(filepath.Join("testdata", "playouts", name))
	check(t, err)
	writeFile(t, dir, name, string(source))
	writeFile(t, dir, "bout.toml", "main = '"+name+"'\nparams.requests = 1")
	return dir
}

// simRate returns the searcher's steps per CPU-second.
func simRate(t testing.TB, g *engine.Game, dir string, requests int, flags ...string) float64 {
	t.Helper()
	replay := filepath.Join(t.TempDir(), "match.bout")
	args := []string{"a=" + dir, "house:idle", "--no-clock", "--replay", replay, "--param", fmt.Sprint("a.requests=", requests)}
	result := bouttest.Play(t, g, append(args, flags...)...)
	var frame match.Frame
	check(t, json.Unmarshal([]byte(bouttest.MustRun(t, g, "replay", "show", replay, "--step", "0", "--json")), &frame))
	rate := frame.Seats[0].Metrics["rate"]
	if rate <= 0 {
		t.Fatalf("it played nothing out: %+v", result.Players[0])
	}
	return rate
}

func TestSimWorksInTheSandbox(t *testing.T) {
	testbot.Need(t, "bwrap")
	t.Parallel()
	simRate(t, farmGame, searcher(t, farmGame, "python"), 1, "--sandbox")
}

// BenchmarkPlayouts gives the figures of docs/forward-model.md. Run it with -benchtime 1x.
func BenchmarkPlayouts(b *testing.B) {
	testbot.Need(b, "bwrap")
	benchmarkPlayouts(b, farmGame, farm.Def(), farmhouse.Bots())
	benchmarkPlayouts(b, galapagosGame, galapagos.Def(), galapagoshouse.Bots())
	benchmarkPlayouts(b, dungeonGame, dungeon.Def(), dungeonhouse.Bots())
	benchmarkPlayouts(b, vinylGame, vinyl.Def(), vinylhouse.Bots())
}

func benchmarkPlayouts[R, V, A any](b *testing.B, g *engine.Game, def game.Def[R, V, A], house game.House[R, V, A]) {
	b.Run(g.Name, func(b *testing.B) {
		script := fmt.Sprintf(`{"game":%q,"want":["state"]}`+"\n"+`{"reset":{"bots":["house:greedy","house:greedy"]}}`, g.Name)
		script += strings.Repeat("\n"+`{"actions":[null,null]}`, openingSteps)
		answers := slices.Collect(strings.Lines(bouttest.RunWithInput(b, g, script, "sim", "-").Stdout))
		var last struct{ State json.RawMessage }
		check(b, json.Unmarshal([]byte(answers[openingSteps]), &last))
		// Each figure takes about a second.
		requests := 1 + int(sdkRate(b, def, house, last.State, 10))/(playoutsPerRequest*stepsPerPlayout)
		python, cpp := searcher(b, g, "python"), searcher(b, g, "cpp")
		for b.Loop() {
			b.ReportMetric(sdkRate(b, def, house, last.State, requests), "sdk-steps/cpu-s")
			b.ReportMetric(simRate(b, g, python, requests), "python-steps/cpu-s")
			b.ReportMetric(simRate(b, g, python, requests, "--sandbox"), "python-sandboxed-steps/cpu-s")
			b.ReportMetric(simRate(b, g, cpp, requests), "cpp-steps/cpu-s")
			b.ReportMetric(simRate(b, g, cpp, requests, "--sandbox"), "cpp-sandboxed-steps/cpu-s")
		}
	})
}

// sdkRate does the searchers' work as a Go bot on the sdk would: on the game's own types, in this process.
func sdkRate[R, V, A any](t testing.TB, def game.Def[R, V, A], house game.House[R, V, A], position []byte, requests int) float64 {
	rules := def.Presets["standard"]()
	root, err := def.New(rules, 2, rand.PCG{})
	check(t, err)
	check(t, root.Load(position))
	random := house[slices.IndexFunc(house, func(b game.HouseBot[R, V, A]) bool { return b.Name == "random" })]
	var state game.State[V, A]
	var turn game.Turn
	var pass A
	bots, views, actions := make([]game.Bot[V, A], 2), make([]V, 2), make([]A, 2)
	steps, began := 0, ownCPU(t)
	for n := range requests * playoutsPerRequest {
		state = def.Copy(state, root)
		for seat := range bots {
			bots[seat] = random.New(game.Setup[R]{Seat: seat, Players: []string{"a", "b"}, Rules: rules, Seed: int64(2*n + seat)})
		}
		for turn.Step = 0; turn.Step < stepsPerPlayout && len(state.ToAct()) > 0; turn.Step++ {
			for _, seat := range state.ToAct() {
				state.View(seat, &views[seat])
				actions[seat] = pass
				if err := bots[seat].Act(&turn, &views[seat], &actions[seat]); err != nil {
					t.Fatal(err)
				}
			}
			state.Step(actions, nil)
		}
		steps += turn.Step
		state.Result()
	}
	return float64(steps) / (ownCPU(t) - began).Seconds()
}

func ownCPU(t testing.TB) time.Duration {
	var usage syscall.Rusage
	check(t, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
