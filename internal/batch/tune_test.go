package batch_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/batch/tune"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

const bowlParams = `[params]
# Far from the best.
count = { value = 190, min = 56, max = 200 } # whole
share = { value = 0.1, min = 0.0, max = 1.0 }
tilt = { value = 4.0, min = -5.0, max = 5.0 }
`

// bowl takes coins more often the nearer its parameters are to 90, 0.7 and -1. Its luck differs with its values.
func init() {
	children["bowl"] = func([]string) {
		var m struct {
			Type       string
			Step, Seed int
			Params     struct{ Count, Share, Tilt float64 }
		}
		var luck *rand.Rand
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			switch _ = json.Unmarshal(lines.Bytes(), &m); m.Type {
			case "start":
				values := fnv.New64a()
				fmt.Fprint(values, m.Params)
				luck = rand.New(rand.NewPCG(uint64(m.Seed), values.Sum64()))
				fmt.Println(`{"ready":true,"reusable":true}`)
			case "step":
				distance := math.Hypot(math.Hypot((m.Params.Count-90)/144, m.Params.Share-0.7), (m.Params.Tilt+1)/10)
				take := 0
				if luck.Float64() < 0.8-0.6*distance*distance {
					take = 3
				}
				fmt.Printf(`{"step":%d,"action":{"take":%d}}`+"\n", m.Step, take)
			}
		}
	}
}

func botWithParams(t *testing.T, child, params string) string {
	t.Helper()
	dir := manifestBot(t, "mine", map[string][]string{"run": testbot.Argv(child)})
	check(t, os.WriteFile(filepath.Join(dir, "bout.toml"), []byte(read(t, dir, "bout.toml")+params), 0o644))
	return dir
}

func TestTuningFindsTheBottomOfANoisyBowl(t *testing.T) {
	mine, dir := botWithParams(t, "bowl", bowlParams), t.TempDir()
	args := words("tune toy --json --games 3000 --seed 1 --replays none --write", mine, "--out", dir)
	output := mustRun(t, args)
	s := decode[tune.Summary](t, output)
	for name, want := range map[string][2]float64{"count": {90, 14.4}, "share": {0.7, 0.1}, "tilt": {-1, 1}} {
		if math.Abs(s.Params[name].(float64)-want[0]) > want[1] {
			t.Errorf("%s = %v, want %v ± %v", name, s.Params[name], want[0], want[1])
		}
		if !strings.Contains(read(t, dir, "report.html"), name) {
			t.Errorf("the report lacks %s", name)
		}
	}
	seeds := map[int64]bool{}
	for _, e := range entries(t, dir) {
		seeds[e.Seed] = true
	}
	checked := entries(t, filepath.Join(dir, s.CheckFolder))
	for _, e := range checked {
		tuned := slices.Index(e.Names(), "mine-tuned")
		if seeds[e.Seed] || !maps.Equal(e.Players[tuned].Params, s.Params) || !maps.Equal(e.Players[1-tuned].Params, s.Start) {
			t.Fatalf("the check played %+v", e)
		}
	}
	if s.Check.Verdict != "stronger" || s.Games != 3000 || len(seeds) != 1200 || len(checked) != 600 {
		t.Errorf("%d seeds and then %d matches gave %s", len(seeds), len(checked), output)
	}
	want := strings.NewReplacer("190", fmt.Sprint(s.Params["count"]), "0.1", fmt.Sprint(s.Params["share"]), "4.0", fmt.Sprint(s.Params["tilt"])).Replace(bowlParams)
	if got := read(t, mine, "bout.toml"); !strings.HasSuffix(got, want) {
		t.Errorf("bout.toml is\n%s\nwant\n%s", got, want)
	}
	if again := mustRun(t, args); again != output {
		t.Errorf("after --write, the same command gave\n%swant\n%s", again, output)
	}
}

func TestTuningResumesWhateverTheJobs(t *testing.T) {
	mine, whole, cut := botWithParams(t, "bowl", bowlParams), t.TempDir(), t.TempDir()
	command := func(flags, dir string) []string {
		return words("tune toy --seed 2 --replays none --against house:random --players 3 --by margin --vary turns=3..6 "+flags, mine, "--out", dir)
	}
	want := decode[tune.Summary](t, mustRun(t, command("--json --games 240 -j 1", whole)))
	mustRun(t, command("--games 100 -j 3", cut))
	// A killed run lacks matches that were under way.
	lines := slices.Collect(strings.Lines(read(t, cut, "matches.jsonl")))
	check(t, os.WriteFile(filepath.Join(cut, "matches.jsonl"), []byte(strings.Join(slices.Delete(lines, 50, 53), "")), 0o644))
	got := decode[tune.Summary](t, mustRun(t, command("--json --games 240 -j 5", cut)))
	if !maps.Equal(got.Params, want.Params) || *got.Check.Difference != *want.Check.Difference || !slices.Equal(outcomes(t, cut), outcomes(t, whole)) {
		t.Errorf("resumed to %v with %+v, want %v with %+v", got.Params, got.Check.Difference, want.Params, want.Check.Difference)
	}
	wantFailure(t, 1, command("--by score", cut), "--by was margin, and is now score")
	wantFailure(t, 1, command("--param mine.tilt=4", cut), "the parameter tilt was float -5 to 5, and is now fixed")
	wantFailure(t, 1, words("compare toy house:idle house:idle --out", cut), " tune, and is now")
}

func TestTuningSaysSoIfThereIsNoGain(t *testing.T) {
	mine := botWithParams(t, "tunable", "[params]\ntake = 2\nunused = { value = 3, min = 1, max = 9 }\nfixed = { value = true }\n")
	before, dir := read(t, mine, "bout.toml"), t.TempDir()
	text := mustRun(t, words("tune toy --games 20 --write --param mine.fixed=true", mine, "--out", dir))
	if !strings.Contains(text, "There is no gain") || !strings.Contains(text, "On 8 of the 8 seeds") || read(t, mine, "bout.toml") != before {
		t.Error(text)
	}
	for _, e := range entries(t, dir) {
		if p := e.Players[0].Params; p["take"] != 2.0 || p["fixed"] != true {
			t.Errorf("it tried %v", p)
		}
	}
}

func TestWhatCannotBeTunedIsRefusedBeforeAnyMatch(t *testing.T) {
	mine, out := botWithParams(t, "tunable", "[params]\ntake = { value = 1, min = 0, max = 3 }\n"), filepath.Join(t.TempDir(), "out")
	for want, args := range map[string][]string{
		"is a house bot":              {"house:greedy"},
		"declare them under [params]": {folderBot(t, "plain")},
		"has a range or choices":      {botWithParams(t, "tunable", "[params]\ntake = 1\n")},
		"leave one out":               {mine, "--param", "mine.take=2"},
		"from 0 to 3":                 {mine, "--param", "mine.take=4"},
		"must be at least 8":          {mine, "--against", "house:idle", "--games", "7"},
		"--games takes":               {mine, "--games", "0"},
		"add --against":               {mine, "--players", "3"},
	} {
		wantFailure(t, 2, append(words("tune toy --out", out), args...), want)
	}
	wantFailure(t, 2, words("tune toy", mine), "add --out")
	if _, err := os.Stat(out); err == nil {
		t.Error("a mistaken command made its folder")
	}
	wantFailure(t, 1, words("tune toy", botWithParams(t, "fail", bowlParams), "--out", out), "cannot play", "oops")
}

func TestWriteChangesOnlyWhatWasSearched(t *testing.T) {
	mine := botWithParams(t, "editor", "[params]\ntake = { value = 0, min = 0, max = 3 }\nthinkMs = { value = 900, min = 1, max = 900 }\ndepth = 3\n")
	manifest := filepath.Join(mine, "bout.toml")
	before := read(t, manifest)
	t.Setenv("EDITED_MANIFEST", manifest)
	s := decode[tune.Summary](t, mustRun(t, words("tune toy --json --games 100 --seed 1 -j 1 --write --param mine.thinkMs=5", mine, "--out", t.TempDir())))
	want := strings.NewReplacer("value = 0", fmt.Sprint("value = ", s.Params["take"]), "depth = 3", "depth = 4").Replace(before)
	if got := read(t, manifest); got != want || s.Params["take"] == 0.0 {
		t.Errorf("bout.toml is\n%s\nwant\n%s", got, want)
	}
}

// editor is tunable, but first changes a line of its manifest, as its author might during a run.
func init() {
	children["editor"] = func(args []string) {
		path := os.Getenv("EDITED_MANIFEST")
		if text, _ := os.ReadFile(path); strings.Contains(string(text), "depth = 3") {
			_ = os.WriteFile(path, []byte(strings.Replace(string(text), "depth = 3", "depth = 4", 1)), 0o644)
		}
		children["tunable"](args)
	}
}

func TestAFailedRequirementKeepsATuningFromWriting(t *testing.T) {
	// Four seeds of a check are too few to show even the gain from taking three coins instead of none.
	mine, dir := botWithParams(t, "tunable", "[params]\ntake = { value = 0, min = 0, max = 3 }\n"), t.TempDir()
	before, args := read(t, mine, "bout.toml"), words("tune toy --json --seed 1 --by score --write --require stronger", mine, "--out", dir)
	output := bouttest.Run(t, toyGame, append(args, "--games", "40")...)
	if s := decode[tune.Summary](t, output.Stdout); output.Status != 1 || !strings.Contains(output.Stderr, "the verdict is undecided") ||
		s.Params["take"] == 0.0 || read(t, mine, "bout.toml") != before {
		t.Errorf("%v", output)
	}
	if mustRun(t, args, "--games", "100"); read(t, mine, "bout.toml") == before {
		t.Error("stronger values were not written")
	}
	idle := botWithParams(t, "tunable", "[params]\nunused = { value = 3, min = 1, max = 9 }\n")
	mustRun(t, words("tune toy --games 4 --require not-weaker,no-forfeits", idle, "--out", t.TempDir()))
	wantFailure(t, 2, words("tune toy --require strong", idle, "--out", t.TempDir()), `"stronger"`)
}
