package conformance_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

func TestMain(m *testing.M) { testbot.Main(m, nil) }

func TestCheckGameNamesTheAuthorsMistake(t *testing.T) {
	testbot.Need(t, "python3")
	const seeded, roll, legal = `self.rng = random.Random(request["seed"])`, "self.rng.randint(1, 6)", `action.get("pick") in range(3)`
	for name, tc := range map[string]struct {
		old, planted string
		want         []string
	}{
		"none":                      {seeded, seeded, nil},
		"unseeded randomness":       {roll, "random.randint(1, 6)", []string{`"same seed"`, "in the position dice[", "unseeded randomness"}},
		"one generator for all":     {seeded, `self.rng = random; random.seed(request["seed"])`, []string{`"same seed"`, "outlives a match"}},
		"the order of a set":        {seeded, `self.rng = random.Random("".join(set("abcdefghijklmnop")))`, []string{`"same seed"`, "the order of a set"}},
		"an unseeded house bot":     {"held[key].randrange(3)", "random.randrange(3)", []string{"house:random is not deterministic", "pick differs"}},
		"no end":                    {`p["turn"] += 1`, "pass", []string{`"matches end"`, "has not ended after 200 steps", "--max-steps"}},
		"no end if all pass":        {`p["turn"] += 1`, `p["turn"] += any(actions)`, []string{"with every seat passing"}},
		"a view out of its schema":  {roll, "self.rng.randint(1, 7)", []string{"view", "must be from 1 to 6, not 7"}},
		"an event that draws":       {`held[key].step(`, `request["watch"] and held[key].roll(); held[key].step(`, []string{"must draw no random number"}},
		"trust in an action":        {legal, `"pick" in action`, []string{`"malformed actions"`, `"pick":`, "IndexError", "referee.py"}},
		"a load that loses a field": {`= request["position"]`, `= {**request["position"], "turn": 0}`, []string{"does not survive JSON: turn differs"}},
		"a shallow copy":            {"copy.deepcopy", "copy.copy", []string{`"copies"`}},
		"a rule at its bound":       {seeded, seeded + "; 1 / (self.turns - 1)", []string{`{"turns":1}`, "ZeroDivisionError"}},
		"a wrong score":             {`+= p["dice"][action["pick"]]`, "+= 1", []string{"pick.jsonl", "points[0]: want 5, got 1"}},
		"a file that does not ship": {seeded, seeded + `; open("testdata/traces/pick.jsonl").close()`, []string{`"shipping"`, "FileNotFoundError", "lacks testdata\n", "under include"}},
		"a syntax error":            {"held = {}", "held = {", []string{`"referee"`, "SyntaxError"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			if err := os.CopyFS(dir, os.DirFS("testdata/dice")); err != nil {
				t.Fatal(err)
			}
			path := filepath.Join(dir, "referee.py")
			source, err := os.ReadFile(path)
			if err != nil || strings.Count(string(source), tc.old) != 1 {
				t.Fatalf("no one place to plant the mistake: %v", err)
			}
			if err := os.WriteFile(path, []byte(strings.Replace(string(source), tc.old, tc.planted, 1)), 0o644); err != nil {
				t.Fatal(err)
			}
			out := bouttest.Run(t, engine.New(toy.Def(), nil, nil), "check-game", dir, "--max-steps", "200")
			if passes := tc.want == nil; passes != (out.Status == 0) || passes != strings.HasSuffix(out.Stdout, "ok  extreme rules (1 case)\nok  shipping (1 case)\ndice passes every check.\n") {
				t.Fatal(out)
			}
			for _, want := range tc.want {
				if !strings.Contains(out.Stderr, want) {
					t.Errorf("want %q in:\n%s", want, out.Stderr)
				}
			}
		})
	}
}

func TestCheckGameTriesTheStarters(t *testing.T) {
	testbot.Need(t, "python3")
	t.Setenv("BOUT_CACHE", t.TempDir())
	const bot = `from protocol import run
class Bot:
    def __init__(self, setup): pass
    def act(self, view, turn): return {"pick": view["KEY"][0] % 3}
run(Bot)
`
	for _, tc := range []struct {
		key, flag string
		status    int
		want      []string
	}{
		{"dice", "--max-steps=200", 0, []string{"ok  traces (1 case)\nok  rules", "ok  starters (1 case)\ndice passes every check."}},
		{"painters", "--max-steps=200", 1, []string{`"starters" (python)`, "KeyError: 'painters'", "Fix starter/bot.py, or delete it"}},
		{"painters", "--no-starters", 0, []string{"ok  shipping (1 case)\ndice passes"}},
	} {
		dir := t.TempDir()
		starter := fstest.MapFS{"starter/bot.py": {Data: []byte(strings.Replace(bot, "KEY", tc.key, 1))}}
		if err := errors.Join(os.CopyFS(dir, os.DirFS("testdata/dice")), os.CopyFS(dir, starter)); err != nil {
			t.Fatal(err)
		}
		out := bouttest.Run(t, engine.New(toy.Def(), nil, nil), "check-game", dir, tc.flag)
		for _, want := range tc.want {
			if out.Status != tc.status || !strings.Contains(out.Stdout+out.Stderr, want) {
				t.Errorf("with %s and %s, want status %d and %q, got %v", tc.key, tc.flag, tc.status, want, out)
			}
		}
	}
}
