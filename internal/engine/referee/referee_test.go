package referee_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

func play(t *testing.T, args ...string) (result match.Result) {
	t.Helper()
	if err := json.Unmarshal([]byte(mustRun(t, append([]string{"play", "--json"}, args...)...)), &result); err != nil {
		t.Fatal(err)
	}
	return result
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%.3000s", part, text)
		}
	}
}

func lacks(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in:\n%.3000s", part, text)
		}
	}
}

func open(t *testing.T, dir string) *engine.Rules {
	t.Helper()
	g := must(config.OpenGame(dir, bot.LocalReferee(t.Context(), nil)))
	t.Cleanup(g.Close)
	return must(g.Rules(""))
}

func TestAMatchIsPlayedInOneRoundTripAStep(t *testing.T) {
	t.Parallel()
	dir := newRace(t)
	result := play(t, dir, "a="+testbot.Bot("bot", "{'add':3}"), "b="+testbot.Bot("bot", "{'other':1}"), "c="+testbot.Bot("bot", "{'add':4}"))
	var got []string
	for _, p := range result.Players {
		got = append(got, fmt.Sprint(p.Score, p.Rank, p.Rejected, p.Achievements))
	}
	// The first 3 is illegal, an action with no add takes the default, and 4 is out of range.
	if want := []string{"9 1 1 [fast]", "4 2 0 []", "0 3 4 []"}; !slices.Equal(got, want) || result.Why != "The longest run wins." || result.Game != "race" {
		t.Errorf("got %q of %s, as %q; want %q", got, result.Game, result.Why, want)
	}
	contains(t, fmt.Sprint(result.Players), "add: too early", "action.add must be from 0 to 3, not 4")
	if all := transcripts(dir); len(all) != 1 {
		t.Errorf("%d referees were started", len(all))
	}
	steps := regexp.MustCompile(`(\{"type":"step","id":\d+,"actions":\[\{"add":3\},\{"add":1\},null\],"watch":false\}\n){4}`)
	if !steps.MatchString(allSent(dir)) {
		t.Errorf("the four steps were not sent one after another:\n%s", allSent(dir))
	}
}

func TestAnActionOfOnlyNullsIsAPassAsItsReplayWillBe(t *testing.T) {
	t.Parallel()
	dir := newRace(t, `"integer","minimum":0,"maximum":3,"default":1}`, `["integer","null"]}`, `"x-private":true}}`, `"x-private":true}},"required":["add"]`)
	play(t, dir, "a="+testbot.Bot("bot", "{'other':1}"), "house:one")
	contains(t, allSent(dir), `"actions":[null,{"add":1}]`)
}

func TestSecretsStayHiddenAndAReplayRunsNothing(t *testing.T) {
	t.Parallel()
	dir, scratch := newRace(t), t.TempDir()
	whole, redacted := filepath.Join(scratch, "whole.bout"), filepath.Join(scratch, "redacted.bout")
	noted := play(t, dir, "a="+testbot.Bot("bot", "{'add':2,'note':'my-plan'}"), "house:one", "--map", "oval", "--seed", "1", "--replay", whole)
	if bare := play(t, dir, "a=house:two", "house:one", "--map", "oval", "--seed", "1"); bare.Fingerprint != noted.Fingerprint {
		t.Errorf("a private field changed the fingerprint")
	}
	lacks(t, allSent(dir), "my-plan")
	contains(t, allSent(dir), `"rules":{"turns":4,"track":"oval\n","fault":""}`, `"players":["a","house:one"],"rules":{"turns":4,"fault":""}`)
	contains(t, mustRun(t, "replay", "show", whole, "--step", "-1", "--json"), `\"rules\":{\"turns\":4,\"fault\":\"\"}`)

	started := len(transcripts(dir))
	mustRun(t, "replay", "redact", whole, "--game", dir, "--seat", "1", "-o", redacted)
	mustRun(t, "replay", "export", whole, "--game", dir, "--format", "html", "-o", filepath.Join(scratch, "match.html"))
	mustRun(t, "replay", "show", whole, "--game", dir)
	contains(t, mustRun(t, "replay", "show", whole, "--step", "1", "--json"), `{"add":2,"note":"my-plan"}`, `{"type":"lap","seat":-1,"data":{"n":2}}`)
	step := mustRun(t, "replay", "show", redacted, "--step", "1", "--json")
	contains(t, step, `{"add":2}`, "I am one")
	lacks(t, step, "my-plan")
	contains(t, run(t, "replay", "verify", whole).Stderr, "give it with --game")
	if now := len(transcripts(dir)); now != started {
		t.Errorf("opening a replay started %d referees", now-started)
	}
	contains(t, mustRun(t, "replay", "verify", redacted, "--game", dir), "verified")
	contains(t, mustRun(t, "replay", "feed", whole, "--game", dir, "--seat", "0"), `"view":{"turn":3,"totals":[6,3]}`)
	if on := play(t, dir, "house:one", "house:one", "--from", whole, "--at", "3"); on.Players[0].Score != 7 {
		t.Errorf("playing on from step 3 gave %v, want 7", on.Players[0].Score)
	}
}

func TestARefereesFailureIsOursAndNoLoss(t *testing.T) {
	t.Parallel()
	for fault, want := range map[string]string{
		"exception":                   "raised an error\nTraceback:\n  game.py, line 7\nKeyError: 'x'\n",
		"crash":                       "exited with status 3\nlast \\x1b[31mwords\n",
		"flood":                       "wrote a line of more than 16 MiB",
		"flood errors":                "wrote more than 16 MiB to standard error",
		"print":                       "printed `turn 2`, which is no reply",
		"twice":                       "which is no reply",
		"'type':'step'>'type':'new'":  `a reply of the type "new"`,
		"'type':'step'>'kind':'step'": `no reply with a "type"`,
		"'scores':[2,>'scores':[NaN,": "JSON has no NaN",
		"'scores':[2,>'scores':[":     "scores must have 2 items",
		"'scores':[2,>'scores':['2',": `scores[0] must be a number, not "2"`,
		"'why'>'ranks':[0,1],'why'":   "ranks must start at 1",
		"'why'>'refused'":             "refused, which it may not",
		"[0,1]>[1,0]":                 "toAct must list seats from 0 to 1 in rising order",
		"[0,1]>[0,2]":                 "toAct must list seats from 0 to 1",
		"[0,1]>[0]":                   "views must have 1 items",
		"'toAct'>'to_act'":            "toAct is missing",
		"[null,null]>[['slow'],[]]":   `achievements has "slow"`,
		"'rejections':null>'rejections':[{'seat':2,'reason':''}]": "rejections[0].seat must be from 0 to 1",
		"[{'turn':2>[{'turn':2.0":                                 "the view of seat 0 does not fit view.schema.json: view.turn must be a whole number with no point",
		"[{'turn':2>[{'turn':2,'seed':5":                          "view.seed is not a known key",
		"[{'turn':2,>[{":                                          "view.turn is missing",
		"[{'turn':2>[{'turn':4294967296":                          "view.turn must be from -2147483648 to 2147483647",
		"[2,4]}]>null}]":                                          "the view of seat 1 does not fit view.schema.json: view.totals must be a list, not null",
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			replay := filepath.Join(t.TempDir(), "match.bout")
			out := run(t, "play", newRace(t), "house:one", "house:two", "--set", "fault="+string(must(json.Marshal(fault))), "--replay", replay, "--json")
			if _, err := os.Stat(replay); out.Status != 1 || err == nil {
				t.Fatalf("the match was recorded: %v", out)
			}
			contains(t, out.Stderr, `not in your bot: asked for "step", the referee of race `, want, "\nto repeat it: ", " --seed ")
			contains(t, out.Stdout, `"kind":"gameBug"`)
		})
	}
}

func TestBadUnicodeInAViewNeverReachesABot(t *testing.T) {
	t.Parallel()
	rules := open(t, newRace(t, `"turn":{`, `"said":{},"turn":{`))
	state := must(must(rules.Game.RestoreRules("standard", []byte(`{"fault":"broken text"}`))).NewState(2, 1))
	must(state.Step(false))
	must(state.Step(false))
	state.Seat(0).Observe()
	contains(t, string(must(codec.Append(nil, state.Seat(0).View()))), "[\"\uFFFD\",\"\uFFFD\",\"\U0001F600\\n\"]")
}

func TestARefereeThatHangsIsEnded(t *testing.T) {
	t.Parallel()
	out := run(t, "play", newRace(t, "version = 1", "version = 1\ntimeout = \"1s\""), "house:one", "house:two", "--set", "fault=hang")
	contains(t, out.Stderr, "the referee of race gave no reply in 1s")
}

func TestTheGamesOwnBotsAndRefusals(t *testing.T) {
	t.Parallel()
	dir := newRace(t, `name = "two"`, `name = "bad"`)
	contains(t, run(t, "play", dir, "house:one", "house:bad").Stderr, "not in your bot", "action.add must be from 0 to 3, not 9")
	if out := run(t, "play", dir, "house:one", "house:one", "--set", "turns=13"); out.Status != 2 || !strings.Contains(out.Stderr, "these rules cannot be played: turns cannot be unlucky") {
		t.Errorf("a refusal gave %v", out)
	}
	if out := run(t, "play", dir, "house:one", "house:one", "--set", "fault=chatter"); out.Status != 0 || out.Stderr != "debug \\x1b[31m 0\n" {
		t.Errorf("printing to standard error gave %v", out)
	}
	out := run(t, "rules", newRace(t, "REFEREE", `["no-such-referee"]`))
	contains(t, out.Stderr, `cannot start the referee of race: the program "no-such-referee" is not on PATH`)
}

func TestTheCommandOfAFailedMatchRepeatsIt(t *testing.T) {
	t.Parallel()
	for _, command := range []string{"compare", "tournament"} {
		dir := newRace(t)
		out := run(t, command, dir, "slow=house:one", "house:two", "--games", "200", "--seed", "1", "--preset", "short", "--set", "fault=sometimes", "--out", filepath.Join(t.TempDir(), "run"))
		line := regexp.MustCompile(`to repeat it: \S+ (play .*)`).FindStringSubmatch(out.Stderr)
		if out.Status != 1 || line == nil {
			t.Fatalf("%s: %v", command, out)
		}
		contains(t, line[1], "slow=house:one", "--preset short")
		contains(t, run(t, strings.Fields(line[1])...).Stderr, "KeyError")
	}
}

func TestTheRefereesTimeIsNotChargedToBots(t *testing.T) {
	t.Parallel()
	bot := testbot.Bot("bot", "null")
	for _, p := range play(t, newRace(t), "a="+bot, "b="+bot, "--set", "fault=slow", "--step-time", "1400ms").Players {
		if p.Status != match.OK {
			t.Errorf("%s: %s", p.Name, p.Reason)
		}
	}
}

func TestManyMatchesNeedFewProcessesAndLeaveNothingBehind(t *testing.T) {
	t.Parallel()
	dir, folder := newRace(t), filepath.Join(t.TempDir(), "run")
	compare := []string{"compare", dir, "house:one", "house:two", "--preset", "short", "-j", "2", "--out", folder, "--replays", "none", "--json", "--games"}
	mustRun(t, append(compare, "100")...)
	if all := transcripts(dir); len(all) > 2 {
		t.Errorf("two matches at once started %d referees", len(all))
	}
	if most := mostHeld(dir); most > 3 {
		t.Errorf("a referee held %d things, and a match has a state and two bots", most)
	}
	contains(t, mustRun(t, append(compare, "110")...), `"games":110`)
	// Each command also tries the rules once.
	if begun := strings.Count(allSent(dir), `"type":"new"`); begun != 110+2 {
		t.Errorf("%d matches were begun, so the run did not resume", begun)
	}
}

func TestTheMatchesOfARunNeverShareAProcess(t *testing.T) {
	t.Parallel()
	dir, jobs := newRace(t), 2*max(2, runtime.GOMAXPROCS(0))+2
	mustRun(t, "compare", dir, "house:one", "house:two", "--set", "fault=linger", "-j", fmt.Sprint(jobs), "--games", fmt.Sprint(jobs), "--out", filepath.Join(t.TempDir(), "run"))
	if most := mostHeld(dir); most != 3 {
		t.Errorf("a referee held %d things, and a match has a state and two bots", most)
	}
}

// mostHeld counts the states and house bots that any one referee has held at once.
func mostHeld(dir string) (most int) {
	for _, sent := range transcripts(dir) {
		held := 0
		for line := range strings.Lines(sent) {
			var r raceRequest
			if _ = json.Unmarshal([]byte(line), &r); r.Type == "new" || r.Type == "bot" {
				held++
			}
			held -= len(r.IDs)
			most = max(most, held)
		}
	}
	return most
}

func TestManyStatesShareProcessesAndForgottenOnesAreFreed(t *testing.T) {
	t.Parallel()
	dir := newRace(t)
	rules := open(t, dir)
	var states []engine.State
	for n := range 8*runtime.GOMAXPROCS(0) + 8 {
		states = append(states, must(rules.NewState(2, 1)))
		states[n].Seat(0).Decode(fmt.Appendf(nil, `{"add":%d}`, n%3))
	}
	for n, state := range states {
		if must(state.Step(false)); state.Result().Scores[0] != float64(n%3) {
			t.Errorf("state %d has the scores %v", n, state.Result().Scores)
		}
	}
	// These two are in different processes.
	if err := states[0].CopyFrom(states[1]); err != nil || string(must(codec.Append(nil, states[0].Position()))) != `{"turn":1,"totals":[1,0]}` {
		t.Errorf("a copy gave %v and %v", err, states[0].Result())
	}
	if all := transcripts(dir); len(all) > len(states)/2 {
		t.Errorf("%d states started %d referees", len(states), len(all))
	}
	for deadline := time.Now().Add(time.Minute); !regexp.MustCompile(`"ids":\[(\d+,)*[35][,\]]`).MatchString(allSent(dir)); {
		if time.Now().After(deadline) {
			t.Fatal("no forgotten state was dropped")
		}
		runtime.GC()
		held := []engine.State{must(rules.NewState(2, 1)), must(rules.NewState(2, 1)), must(rules.NewState(2, 1))}
		runtime.KeepAlive(held)
	}
}

func TestACrashFailsNoOtherMatch(t *testing.T) {
	t.Parallel()
	rules := open(t, newRace(t))
	doomed := must(rules.Game.RestoreRules("standard", []byte(`{"fault":"crash"}`)))
	first, second := must(doomed.NewState(2, 1)), must(rules.NewState(2, 1))
	must(first.Step(false))
	if _, err := first.Step(false); err == nil {
		t.Fatal("the referee did not crash")
	}
	first.Close()
	must(second.Step(false))
	must(must(rules.NewState(2, 1)).Step(false))
}

func TestSimAndTheEncoderTakeAFolder(t *testing.T) {
	dir := newRace(t)
	script := `{"game":` + string(must(json.Marshal(dir))) + `,"want":["scores"]}
{"actions":[{"add":2},{}],"save":1}
{"state":{"turn":3,"totals":[5,5]},"actions":[{"add":1},{"add":0}]}
{"reset":{"bots":[null,"house:two"]},"actions":[null,null]}
{"load":1}
{"playouts":{"count":2,"bots":["house:one","house:two"]}}
{"view":{"turn":1,"totals":[7,8]}}
{"state":{"totals":[1]}}
`
	out := bouttest.RunWithInput(t, builtIn, script, "sim", "-")
	scores := regexp.MustCompile(`"scores":(\[.*?\])`).FindAllStringSubmatch(out.Stdout, -1)
	var got []string
	for _, found := range scores {
		got = append(got, found[1])
	}
	slices.Sort(got[4:7])
	if want := "[2,0] [6,5] [0,2] [2,0] [2,0] [5,6] [5,6] [7,8]"; strings.Join(got, " ") != want {
		t.Errorf("got %s, want %s: %v", got, want, out)
	}
	contains(t, out.Stderr, "state: totals needs one for each seat")

	// A bot knows only the game's name.
	t.Setenv("BOUT_GAME", dir)
	out = bouttest.RunWithInput(t, builtIn, `{"type":"start","game":"race","seat":0,"players":["a","b"],"rules":{"turns":4}}
{"type":"step","view":{"turn":1,"totals":[0,0]}}
{"choices":[3]}
`, "env", "encode")
	contains(t, out.Stdout+out.Stderr, `{"name":"add","count":1,"choices":4}`, `{"observation":[0.25],"mask":[true,true,true,true]}`, `{"action":{"add":3}}`)
}

func TestAStarterSaysHowToPlayItsFolder(t *testing.T) {
	dir := newRace(t)
	t.Chdir(filepath.Dir(dir))
	game := "./" + filepath.Base(dir)
	contains(t, mustRun(t, "new", game, "mybot", "--lang", "go"), " play "+game+" mybot house:one")
	contains(t, string(must(os.ReadFile("mybot/README.md"))), " play ."+game+" . house:one")
	// Zero is not the default, so the bot must be able to send it.
	contains(t, string(must(os.ReadFile("mybot/game.go"))), "*int ")
	contains(t, run(t, "rules", filepath.Base(dir)).Stderr, "write "+game)
}

func TestAMistakeInTheFolderIsPlaced(t *testing.T) {
	t.Parallel()
	for _, tc := range [][3]string{
		{`name = "race"`, `name = "My Race"`, "game.toml:1: name must be up to 32 lower-case letters"},
		{`version = 1`, ``, "version is missing"},
		{`version = 1`, "format = 2\nnewer = true", "game.toml:2: format is 2, and this program reads 1"},
		{`maxSeats = 3`, "minSeats = 4\nmaxSeats = 3", "game.toml:4: maxSeats must be at least minSeats"},
		{`maxSeats`, `max_seats`, `game.toml:3: max_seats is not a known key; did you mean "maxSeats"?`},
		{`REFEREE`, `"python3 game.py"`, "game.toml:4: referee must be a list of the command's words"},
		{`"copy"`, `"clone"`, `game.toml:5: features[0] cannot be "clone"`},
		{`map = "track"`, `include = ["kit/", "../common"]`, `game.toml:6: include[1] must be a path within the game's folder`},
		{`map = "track"`, `include = ['C:\kit']`, `game.toml:6: include[0] must be a path within`},
		{`map = "track"`, `include = ["data", "!data/answers.json"]`, `include[1] must be something to ship (to keep a file back, name it in .gitignore)`},
		{`map = "track"`, `include = ["data/**/*.json"]`, `include[0] must be a path, in which * and ?`},
		{`map = "track"`, `include = ["data/{a,b}.json"]`, `include[0] must be a path, in which * and ?`},
		{`map = "track"`, `include = ["data/.cache"]`, `include[0] must be a name that is not hidden`},
		{`map = "track"`, `include = "kit"`, `game.toml:6: include must be a`},
		{`map = "track"`, `map = "turns"`, "game.toml:6: map must be the key of a string"},
		{`map = "track"`, "[clock]\nstep = 100", "game.toml:7: clock.step must be a time"},
		{`map = "track"`, "[clock]\nstep = \"0s\"", "game.toml:7: clock.step must be above 0"},
		{`map = "track"`, "[clock]\nlate = \"skip\"", `game.toml:7: clock.late cannot be "skip"`},
		{`map = "track"`, "[[finals]]\npreset = \"long\"", `game.toml:7: finals[0].preset is "long"`},
		{`turns = 2`, `turns = 99`, "game.toml:9: presets.short.turns must be from 1 to 50, not 99"},
		{`turns = 2`, `turn = 2`, `game.toml:9: presets.short.turn is not a known key; did you mean "turns"?`},
		{`turns = 2`, `laps = 2`, "(the rules are those in rules.schema.json; after adding one, write the schemas again)"},
		{`presets.short`, `presets.Default`, "game.toml:8: presets.Default would be taken for the standard preset"},
		{`name = "two"`, `name = "one"`, `game.toml:15: house[1].name is "one" again`},
		{`,"default":4`, ``, "the rule turns has no value; give it one under [presets.standard]"},
		{`"maximum":3`, `"multipleOf":3`, "action.schema.json:2: properties.add.multipleOf is not supported here; leave it out"},
	} {
		if out := run(t, "rules", newRace(t, tc[0], tc[1])); out.Status != 2 || !strings.Contains(out.Stderr, tc[2]) {
			t.Errorf("with %s, want %s: %v", tc[1], tc[2], out)
		}
	}
	contains(t, run(t, "rules", t.TempDir()).Stderr, "is not a game's folder, as it has no game.toml")
}

func TestIncludeTakesPathsAsPeopleTypeThem(t *testing.T) {
	t.Parallel()
	shipped := open(t, newRace(t, `map = "track"`, `include = ["./kit/", 'data\*.json']`)).Game.Shipped
	if got := fmt.Sprint(shipped[len(shipped)-2:]); got != "[kit data/*.json]" {
		t.Errorf("it ships %s", got)
	}
}

func TestTheSettingsReachTheGame(t *testing.T) {
	t.Parallel()
	rules := open(t, newRace(t, "[presets.short]", "[clock]\nstep = \"0s\"\nbank = \"1m\"\nlate = \"pass\"\n[contestClock]\nbank = \"5s\"\n"+
		"[[finals]]\nname = \"Final\"\npreset = \"short\"\n[presets.standard]\nfault = \"none\"\n[presets.short]"))
	g := rules.Game
	got := fmt.Sprintln(g.Seats(), g.Presets, g.PassWhenLate, g.Finals[0].Preset, rules.Clock(), must(rules.ContestClock()).Clock, string(must(must(g.Rules("short")).JSON())))
	if want := `2 to 3 [standard short] true short {10s 0s 1m0s 0s} {10s 0s 5s 0s} {"turns":2,"track":"","fault":"none"}` + "\n"; got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}
