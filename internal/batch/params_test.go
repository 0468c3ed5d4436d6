package batch_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

// tunable takes as many coins as its parameter says. Its metrics are its argument, or else how many matches it has played.
func init() {
	children["tunable"] = func(args []string) {
		var m struct {
			Type   string
			Step   int
			Params struct{ Take int }
		}
		matches := 0
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			switch _ = json.Unmarshal(lines.Bytes(), &m); m.Type {
			case "start":
				matches++
				fmt.Println(`{"ready":true,"reusable":true}`)
			case "step":
				metrics := append(args, fmt.Sprintf(`{"matches":%d}`, matches))[0]
				fmt.Printf(`{"step":%d,"action":{"take":%d},"metrics":%s}`+"\n", m.Step, m.Params.Take, metrics)
			}
		}
	}
}

func tunableBot(t *testing.T, name string, args ...string) string {
	t.Helper()
	dir := manifestBot(t, name, map[string][]string{"run": testbot.Argv("tunable", args...)})
	manifest := read(t, dir, "bout.toml") + "[params]\ntake = { value = 1, min = 0, max = 3 }\nmood = 'calm'\n"
	check(t, os.WriteFile(filepath.Join(dir, "bout.toml"), []byte(manifest), 0o644))
	return dir
}

func decisions(t *testing.T, file string, seat int) (all []match.Decision) {
	t.Helper()
	reader, err := replay.Open(file)
	check(t, err)
	defer reader.Close()
	check(t, reader.Each(func(frame *match.Frame) error {
		if frame.Type == match.StepFrame {
			all = append(all, decode[match.Decision](t, string(marshal(t, frame.Seats[seat]))))
		}
		return nil
	}))
	return all
}

func marshal(t *testing.T, v any) []byte {
	t.Helper()
	data, err := json.Marshal(v)
	check(t, err)
	return data
}

func TestEachSeatPlaysWithItsOwnValues(t *testing.T) {
	dir, file := tunableBot(t, "v1.2"), filepath.Join(t.TempDir(), "m.bout")
	result := bouttest.Play(t, toyGame, dir, dir, "house:idle", "--param", "v1.2#2.take=0", "--param", "v1.2#2.take=3", "--replay", file)
	for seat, take := range []float64{1, 3} {
		if p := result.Players[seat]; p.Score != 5*take || !maps.Equal(p.Params, game.Params{"take": take, "mood": "calm"}) {
			t.Errorf("seat %d scored %v with %v, want five steps of take = %v", seat, p.Score, p.Params, take)
		}
	}
	for seat, want := range []string{`{"mood":"calm","take":1}`, `{"mood":"calm","take":3}`, `{}`} {
		if fed := mustRun(t, words("replay feed --seat", fmt.Sprint(seat), file)); !strings.Contains(fed, `"params":`+want) {
			t.Errorf("seat %d is fed %.400s, want the params %s", seat, fed, want)
		}
	}
	mustRun(t, words("replay feed --seat 1 --bot", dir, file))

	script := fmt.Sprintf(`{"game":"toy"}`+"\n"+`{"reset":{"bots":[%q,null]},"actions":[null,null]}`, dir)
	if out := bouttest.RunWithInput(t, toyGame, script, "sim", "-"); !strings.Contains(out.Stdout, `"scores":[1,0]`) {
		t.Errorf("a bot that sim seats lacks its file's values: %v", out)
	}
}

func TestAReusedProcessGetsEachMatchsValues(t *testing.T) {
	source, err := bot.Resolve(toyGame, tunableBot(t, "a"))
	check(t, err)
	source, err = source.Freeze(t.Context())
	check(t, err)
	local := runner.NewLocal(runner.LocalConfig{Games: engine.Games{toyGame}, Source: sourceOf(source), Slots: 1})
	defer local.Close()
	rules, err := toyGame.Rules("")
	check(t, err)
	terms, err := runner.NewTerms(rules, match.NoClock)
	check(t, err)
	for i, params := range []game.Params{{"take": 3.0}, nil, {"take": 2.0}} {
		job := terms.MatchJob(1, runner.Bot{Name: "a", Hash: source.Hash, Params: params}, runner.Bot{Name: "b", House: "idle"})
		job.Replays, job.ReplayPath = runner.KeepAll, filepath.Join(t.TempDir(), "m.bout")
		result, err := local.Run(t.Context(), job)
		check(t, err)
		if got, want := result.Match.Players[0].Score, 5*params.Float("take", 1); got != want {
			t.Errorf("with %v it scored %v, want %v", params, got, want)
		}
		if played := decisions(t, job.ReplayPath, 0)[0].Metrics["matches"]; played != float64(i+1) {
			t.Errorf("match %d was the process's match %v", i+1, played)
		}
	}
}

func TestValuesArePartOfARun(t *testing.T) {
	dir, out := tunableBot(t, "a"), t.TempDir()
	run := words("tournament toy --games 2 --out", out, "new="+dir, "old="+dir)
	mustRun(t, run, "--param", "new.take=2")
	for _, e := range entries(t, out) {
		if p := e.Players[slices.Index(e.Names(), "new")]; p.Score != 10 || p.Params["take"] != 2.0 {
			t.Errorf("new scored %v with %v", p.Score, p.Params)
		}
	}
	mustRun(t, run, "--param", "new.take=2.0")
	wantFailure(t, 1, run, "the parameter new.take was 2, and is now 1")
	check(t, os.WriteFile(filepath.Join(dir, "bout.toml"), []byte(strings.Replace(read(t, dir, "bout.toml"), "value = 1", "value = 2", 1)), 0o644))
	wantFailure(t, 1, run, "the parameter old.take was 1, and is now 2")
	mustRun(t, run, "--param", "old.take=1")
}

func TestABadSettingIsRefusedBeforeAnyMatch(t *testing.T) {
	dir, plain := tunableBot(t, "mine"), folderBot(t, "plain")
	for setting, want := range map[string]string{
		"mine.take=4": "from 0 to 3", "mine.tak=1": `did you mean "take"?`, "mien.take=1": `did you mean "mine"?`,
		"take=1": "NAME.KEY=VALUE, where NAME is one of mine, plain", "mine.take": "NAME.KEY=VALUE", "plain.take=1": "under [params]",
	} {
		for _, command := range [][]string{{"play"}, {"compare"}, {"tournament", "--out", t.TempDir()}} {
			wantFailure(t, 2, append(command, "toy", "--param", setting, dir, plain), want)
		}
	}
	wantFailure(t, 2, words("play toy house:idle --param house:idle.x=1", dir), "no parameters")
}

func TestMetricsAreCapped(t *testing.T) {
	many := map[string]int{}
	for i := range 40 {
		many[fmt.Sprint("m", 100+i)] = i
	}
	for metrics, want := range map[string]struct {
		kept int
		note string
	}{
		`{"a":1.5,"a":-2,"é":1e3}`:           {2, ""},
		`[1]`:                                {0, ""},
		`{"a":1,"b":"2","c":null,"d":1e999}`: {1, `"b" dropped, and perhaps later ones: its value must be a finite number`},
		`{"a\u001b":1,"` + strings.Repeat("x", 65) + `":1}`: {0, "no control character"},
		string(marshal(t, many)):                            {32, `"m132" dropped`},
	} {
		file := filepath.Join(t.TempDir(), "m.bout")
		if p := bouttest.Play(t, toyGame, tunableBot(t, "a", metrics), "house:idle", "--replay", file).Players[0]; p.Score != 5 {
			t.Errorf("%s cost the bot its actions: %+v", metrics, p)
		}
		all := decisions(t, file, 0)
		if len(all[0].Metrics) != want.kept || !maps.Equal(all[4].Metrics, all[0].Metrics) || !strings.Contains(all[0].Log, want.note) || all[1].Log != "" {
			t.Errorf("%s: want %d kept and one note %q, got %+v", metrics, want.kept, want.note, all)
		}
	}
}

func TestValuesAndMetricsArePrivate(t *testing.T) {
	dir, file := tunableBot(t, "a"), filepath.Join(t.TempDir(), "m.bout")
	bouttest.Play(t, toyGame, dir, dir, "--replay", file)
	reader, err := replay.Open(file)
	check(t, err)
	defer reader.Close()
	var redacted bytes.Buffer
	check(t, reader.Redact(engine.Games{toyGame}, []int{1}, &redacted))
	file += ".redacted"
	check(t, os.WriteFile(file, redacted.Bytes(), 0o644))
	mustRun(t, words("replay verify", file))
	shown := decode[match.Result](t, mustRun(t, words("replay show --json", file)))
	for seat, own := range []bool{false, true} {
		if params, metrics := shown.Players[seat].Params, decisions(t, file, seat)[0].Metrics; (params != nil) != own || (metrics != nil) != own {
			t.Errorf("seat 1's owner sees %v and %v of seat %d", params, metrics, seat)
		}
	}
}

func sourceOf(source *bot.Source) runner.SourceFunc {
	return func(context.Context, *engine.Game, string) (*bot.Source, error) { return source, nil }
}
