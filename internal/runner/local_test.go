package runner_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

var toyGame = engine.New(toy.Def(), toy.House(), nil)

func TestMain(m *testing.M) {
	testbot.Main(m, map[string]func([]string){
		"veteran": veteran,
		"crash":   func([]string) {},
		"hang":    func([]string) { time.Sleep(time.Hour) },
		"fail":    func([]string) { fmt.Println("line 3: oops"); os.Exit(1) },
	})
}

// veteran is reusable, and takes one coin a step for each match that it has begun.
func veteran([]string) {
	matches := 0
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var message struct {
			Type string
			Step int
		}
		_ = json.Unmarshal(lines.Bytes(), &message)
		switch message.Type {
		case "start":
			matches++
			fmt.Println(`{"ready":true,"reusable":true}`)
		case "step":
			fmt.Printf(`{"step":%d,"action":{"take":%d}}`+"\n", message.Step, matches)
		}
	}
}

var errNoSource = errors.New("the store is down")

// fixture is a pool whose hashes are the names of the test's bots.
type fixture struct {
	*runner.Local
	runner.Terms
	lookups atomic.Int32
}

func newFixture(t *testing.T, config runner.LocalConfig) *fixture {
	t.Helper()
	f, dir := new(fixture), t.TempDir()
	config.Games = engine.Games{toyGame}
	config.Source = func(_ context.Context, _ *engine.Game, hash string) (*bot.Source, error) {
		f.lookups.Add(1)
		s := &bot.Source{Name: hash, Dir: dir, Launch: game.Launch{Run: testbot.Argv(hash)}}
		switch hash {
		case "fail":
			s.Launch.Build = [][]string{s.Launch.Run}
		case "missing":
			s.Launch.Run = []string{"./missing"}
		case "malformed":
			return nil, runner.BrokenError{Err: errors.New("bad bout.toml")}
		case "lost":
			return nil, errNoSource
		}
		return s, nil
	}
	f.Local = runner.NewLocal(config)
	t.Cleanup(f.Close)
	rules, err := toyGame.Rules("")
	if err == nil {
		f.Terms, err = runner.NewTerms(rules, rules.Clock())
	}
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func (f *fixture) mustRun(t *testing.T, job runner.Job) runner.Result {
	t.Helper()
	result, err := f.Run(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func house(name string) runner.Bot   { return runner.Bot{Name: name, House: name} }
func program(name string) runner.Bot { return runner.Bot{Name: name, Hash: name} }

func throughJSON[T any](t *testing.T, v T) (back T) {
	t.Helper()
	data, err := json.Marshal(v)
	if err == nil {
		err = json.Unmarshal(data, &back)
	}
	if err != nil || !reflect.DeepEqual(v, back) {
		t.Fatalf("%+v came back from %s as %+v (%v)", v, data, back, err)
	}
	return back
}

func TestAJobSurvivesJSONAndPlaysByItsOwnRules(t *testing.T) {
	f := newFixture(t, runner.LocalConfig{})
	for turns := 1; turns < 30; turns++ {
		job := f.MatchJob(engine.MaxSeed, house("greedy"), house("idle"))
		job.Rules = fmt.Appendf(nil, `{"turns":%d}`, turns%12+1)
		result := throughJSON(t, f.mustRun(t, throughJSON(t, job))).Match
		if want := float64(3 * (turns%12 + 1)); result.Players[0].Score != want || result.Seed != engine.MaxSeed {
			t.Errorf("with %s: %+v, want a score of %v", job.Rules, result, want)
		}
	}
}

func TestAFailedBuildIsAResult(t *testing.T) {
	f := newFixture(t, runner.LocalConfig{})
	for hash, want := range map[string]string{"fail": "line 3: oops", "missing": "does not exist", "malformed": "bad bout.toml", "veteran": ""} {
		result := f.mustRun(t, f.BuildJob(program(hash)))
		if result.BuildFailed != (want != "") || !strings.Contains(result.BuildLog, want) {
			t.Errorf("build of %s = %+v, want the log %q", hash, result, want)
		}
	}
}

func TestOurOwnFailureIsNeverALoss(t *testing.T) {
	f := newFixture(t, runner.LocalConfig{})
	for want, change := range map[string]func(*runner.Job){
		errNoSource.Error():    func(j *runner.Job) { j.Bots[0] = program("lost") },
		"cannot be made ready": func(j *runner.Job) { j.Bots[0] = program("fail") },
		"for version 2 of toy": func(j *runner.Job) { j.GameVersion = 2 },
		"the toy broke":        func(j *runner.Job) { j.Rules = []byte(`{"buggy":true}`) },
		"two bots are named":   func(j *runner.Job) { j.Bots[0] = j.Bots[1] },
		"has no path":          func(j *runner.Job) { j.Replays = runner.KeepAll },
		"it is a folder":       func(j *runner.Job) { j.Replays, j.ReplayPath = runner.KeepAll, t.TempDir() },
	} {
		job := f.MatchJob(1, house("greedy"), house("idle"))
		change(&job)
		if result, err := f.Run(t.Context(), job); err == nil || !strings.Contains(err.Error(), want) || result.Match != nil {
			t.Errorf("got %+v and %v, want the error %q", result, err, want)
		}
	}
}

func TestOnlyTheReplaysAskedForAreKept(t *testing.T) {
	f := newFixture(t, runner.LocalConfig{})
	for _, b := range []runner.Bot{house("greedy"), program("veteran"), program("crash"), {Name: "broken", Broken: "did not build"}} {
		for _, keep := range []runner.Keep{runner.KeepAll, runner.KeepFaults, runner.KeepNone} {
			job := f.MatchJob(1, b, house("idle"))
			job.Replays, job.ReplayPath = keep, filepath.Join(t.TempDir(), "m.bout")
			result := f.mustRun(t, job)
			forfeits := b.Name == "crash" || b.Name == "broken"
			want := keep == runner.KeepAll || keep == runner.KeepFaults && forfeits
			_, err := os.Stat(job.ReplayPath)
			if p := result.Match.Players[0]; result.ReplayKept != want || (err == nil) != want || (p.Status != match.OK) != forfeits {
				t.Errorf("%s, keeping %s: kept %v (%v), status %s", b.Name, keep, result.ReplayKept, err, p.Status)
			}
			if want {
				bouttest.MustRun(t, toyGame, "replay", "verify", job.ReplayPath)
			}
		}
	}
}

func TestReusableBotsAreKeptUnlessForbidden(t *testing.T) {
	for noReuse, want := range map[bool]float64{false: 10, true: 5} {
		f := newFixture(t, runner.LocalConfig{NoReuse: noReuse})
		job := f.MatchJob(1, program("veteran"), house("idle"))
		f.mustRun(t, job)
		if got := f.mustRun(t, job).Match.Players[0].Score; got != want {
			t.Errorf("NoReuse %v: the second match scored %v, want %v", noReuse, got, want)
		}
	}
}

func TestABotIsBuiltOnce(t *testing.T) {
	f := newFixture(t, runner.LocalConfig{Slots: 4})
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			if _, err := f.Run(t.Context(), f.MatchJob(1, program("veteran"), house("idle"))); err != nil {
				t.Error(err)
			}
		})
	}
	callers.Wait()
	if n := f.lookups.Load(); n != 1 {
		t.Errorf("the source was asked for %d times", n)
	}
}

func TestAnInterruptedMatchHasNoResult(t *testing.T) {
	f := newFixture(t, runner.LocalConfig{})
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if result, err := f.Run(ctx, f.MatchJob(1, program("hang"), house("idle"))); !errors.Is(err, context.DeadlineExceeded) || result.Match != nil {
		t.Errorf("got %+v and %v", result, err)
	}
}
