package newgame_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/bot/gamepack"
	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/engine/referee"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

// kit is a way to run a template.
type kit struct {
	name, lang string
	command    []string
	// helpers are the other programs that it needs.
	helpers []string
}

// The Node on PATH may be too old to run TypeScript itself, so .ci/install keeps another apart.
var recentNode, _ = filepath.Abs("../../../.ci/tools/node/bin/node")

var (
	pythonKit   = kit{"python", "python", []string{"python3", "-B", "-m", "kit"}, nil}
	nodeKit     = kit{"typescript", "typescript", []string{recentNode, "kit/start.js"}, nil}
	compiledKit = kit{"typescript through tsc", "typescript", []string{"node", "kit/start.js"}, []string{"tsc"}}
)

// write makes a new game, in a folder whose name needs escaping in an address.
func (k kit) write(t *testing.T) string {
	t.Helper()
	testbot.Need(t, append([]string{k.command[0]}, k.helpers...)...)
	dir := filepath.Join(t.TempDir(), "my gamé")
	bouttest.MustRun(t, stockGame, "new-game", "paint", dir, "--lang", k.lang)
	return dir
}

func (k kit) process(t *testing.T, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), k.command[0], append(k.command[1:len(k.command):len(k.command)], args...)...)
	cmd.Dir = dir
	return cmd
}

func (k kit) writeSchemas(t *testing.T, dir string) {
	t.Helper()
	if output, err := k.process(t, dir, "schemas").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
}

type message = map[string]any

// conversation is with a kit's process, as docs/game-folders.md says.
type conversation struct {
	t        *testing.T
	requests io.Writer
	replies  *bufio.Reader
	log      testbot.Output
}

func (k kit) start(t *testing.T, dir string) *conversation {
	t.Helper()
	r, cmd := &conversation{t: t}, k.process(t, dir)
	cmd.Stderr = &r.log
	stdout, err := cmd.StdoutPipe()
	check(t, err)
	r.replies = bufio.NewReader(stdout)
	r.requests, err = cmd.StdinPipe()
	check(t, err)
	check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // The test's context has killed it.
	return r
}

func (r *conversation) try(kind string, request message) (reply message) {
	r.t.Helper()
	request["type"] = kind
	check(r.t, json.NewEncoder(r.requests).Encode(request))
	line, err := r.replies.ReadBytes('\n')
	if err != nil || json.Unmarshal(line, &reply) != nil {
		r.t.Fatalf("%s got %q, %v\n%s", kind, line, err, &r.log)
	}
	return reply
}

func (r *conversation) ask(kind string, request message) message {
	r.t.Helper()
	reply := r.try(kind, request)
	if reply["type"] != kind || reply["refused"] != nil {
		r.t.Fatalf("%s got %v", kind, reply)
	}
	return reply
}

// reencode returns a value as a T that has the same JSON.
func reencode[T any](t *testing.T, value any) (into T) {
	t.Helper()
	text, err := json.Marshal(value)
	check(t, err)
	check(t, json.Unmarshal(text, &into))
	return into
}

func wantSame(t *testing.T, what string, got, want any) {
	t.Helper()
	if got, want := reencode[any](t, got), reencode[any](t, want); !reflect.DeepEqual(got, want) {
		t.Fatalf("%s:\n got %v\nwant %v", what, got, want)
	}
}

// edit changes the first place where a file has some text, and returns that line's number.
func edit(t *testing.T, file, old, with string) int {
	t.Helper()
	before, after, found := strings.Cut(readFile(t, file), old)
	if !found {
		t.Fatalf("%s has no %q", file, old)
	}
	check(t, os.WriteFile(file, []byte(before+with+after), 0o644))
	return 1 + strings.Count(before, "\n")
}

func TestANewFolderIsWholeAndShort(t *testing.T) {
	t.Parallel()
	for lang, rules := range map[string]string{"py": "game.py", "TypeScript": "game.ts"} {
		dir := t.TempDir()
		var report struct{ Files, Next []string }
		check(t, json.Unmarshal([]byte(bouttest.MustRun(t, stockGame, "new-game", "range", dir, "--lang", lang, "--json")), &report))
		wantIn(t, "the files", fmt.Sprint(report.Files), ".gitignore", "renderer.js", "starter/main.rs", "view.schema.json")
		wantIn(t, "the next steps", fmt.Sprint(report.Next), "bout play . house:greedy house:random --view")
		wantIn(t, "the rulebook", readFile(t, filepath.Join(dir, "rulebook.md")), "# Range\n", "\nbout rules ./range --json")
		for _, file := range report.Files {
			text := strings.ToLower(file + readFile(t, filepath.Join(dir, file)))
			if strings.Contains(text, "mygame") || strings.Contains(text, "internal/") || strings.Contains(text, "{{.") || strings.Contains(file, "cache") {
				t.Errorf("%s still speaks of the template", file)
			}
		}
		if lines := strings.Count(readFile(t, filepath.Join(dir, rules)), "\n"); lines > 150 {
			t.Errorf("%s has %d lines", rules, lines)
		}
		g, err := config.OpenGame(dir, referee.Options{})
		check(t, err)
		_, leftOut, err := gamepack.Read(dir, g.Shipped)
		check(t, err)
		if got := strings.Replace(fmt.Sprint(leftOut), " mypy.ini", "", 1); got != "[README.md contract.d.ts testdata]" {
			t.Errorf("a contest would ship it without %s", got)
		}
	}
}

func TestMistakesPointAtTheAuthorsLine(t *testing.T) {
	t.Parallel()
	// In want, # stands for the number of the line that was changed.
	type mistake struct{ name, file, old, with, want string }
	python := []mistake{
		{"an exception", "game.py", "self.turn += 1", "self.turn //= 0", "File \"game.py\", line #, in step\n    self.turn //= 0"},
		{"one within the kit", "game.py", "randrange(self.rules.width)", "choice([])", `File "game.py", line #, in supply`},
		{"one in a house bot", "house.py", "self.rng.shuffle(moves)", "moves[9]", `File "house.py", line #, in moves`},
		{"bad syntax", "game.py", "self.turn += 1", "self.turn +=", `File "game.py", line #`},
		{"state outside the position", "game.py", "self.turn += 1", "self.turns = 1", "turns is not in the position"},
		{"a part that is not set", "game.py", "    floor:", "    walls: list[Tile]\n    floor:", "start must set self.walls"},
		{"a view of the wrong type", "game.py", "View(self.turn,", "View(self.turn / 2,", "in what view returned, turn must be a whole number, not 0.0"},
		{"a position of the wrong type", "game.py", "= [1] * self.seats", "= [1] * self.seats + [None]", "self.carrying[2] must be a whole number, not None"},
		{"a survivor with no rank", "game.py", "range(self.seats)])", "range(self.seats)], [3, None])", "in result\nrank_by needs a number or a tuple for each seat"},
		{"a set in an event", "game.py", "self.turn += 1", `self.emit("x", data={1})`, "sort it first"},
		{"a type with no JSON", "model.py", "Annotated[list[Tile],", "Annotated[set[Tile],", "View.crates: set[model.Tile] has no JSON form"},
		{"a default out of range", "model.py", "= 17", "= 99", "the default of Rules.width must be at most 64, not 99"},
		{"an action that cannot pass", "model.py", `stay"] = None`, `stay"]`, "Action.move needs a default"},
		{"a name of the kit's", "game.py", "    floor:", "    step: int = 0\n    floor:", "the name step is taken"},
		{"a secret in a view", "model.py", "Range(0, 100)] = 0", `__import__("kit").Secret] = 0`, "Secret would not hide soaked"},
		{"stale schemas", "model.py", "Range(2, 64)", "Range(2, 65)", "rules.schema.json no longer matches your classes. In the game's folder, run: python3 -m kit schemas"},
	}
	typescript := []mistake{
		{"an exception", "game.ts", "this.turn++", "this.floor[99][0]++", "at Game.step (game.ts:#:"},
		{"one within the kit", "game.ts", "below(this.rules.width)", "below(0)", "range of 0\n    at Game.supply (game.ts:#:"},
		{"state outside the position", "game.ts", "this.turn++", "this.turns = 1", "declare it in Position\n    at Game.step (game.ts:#:"},
		{"a part that is not set", "game.ts", "  floor:", "  walls: t.list(Tile),\n  floor:", "after start(), walls is missing"},
		{"a view of the wrong type", "game.ts", "return { turn,", "return { turn: 0.5,", "view() returned, turn must be a whole number, not 0.5"},
		{"a survivor with no rank", "game.ts", "return { scores }", "return { scores, rankBy: [3, null] }", "rankBy must hold only numbers, not null"},
		{"a default out of range", "model.ts", "default(17)", "default(99)", "must be at most 64, not 99\n    at model.ts:#:"},
		{"a secret in a view", "model.ts", "t.int(0, 100).default(0)", "t.int().default(0).secret()", "secret() would not hide soaked"},
		{"stale schemas", "model.ts", "t.int(2, 64)", "t.int(2, 65)", "rules.schema.json no longer matches your types. In the game's folder, run: node kit/start.js schemas"},
	}
	for k, mistakes := range map[*kit][]mistake{&pythonKit: python, &nodeKit: typescript, &compiledKit: typescript[:1]} {
		for _, m := range mistakes {
			t.Run(k.name+"/"+m.name, func(t *testing.T) {
				dir := k.write(t)
				line := edit(t, filepath.Join(dir, m.file), m.old, m.with)
				failure := firstFailure(k.start(t, dir))
				wantIn(t, "the error", failure, strings.ReplaceAll(m.want, "#", fmt.Sprint(line)))
				for _, noise := range []string{"kit/referee", "kit/main", "kit/__main__", "importlib", "node:internal", "my gam", "my%20gam"} {
					if strings.Contains(failure, noise) {
						t.Errorf("the error has %q:\n%s", noise, failure)
					}
				}
			})
		}
	}
}

// firstFailure begins a match, and returns the first error that the referee reports.
func firstFailure(r *conversation) string {
	var view any
	for _, kind := range []string{"hello", "new", "bot", "act", "step"} {
		id := map[string]int{"bot": 1, "act": 1}[kind]
		reply := r.try(kind, message{
			"id": id, "rules": message{}, "seats": 2, "seed": 1, "name": "random", "seat": 0, "players": []string{"a", "b"},
			"view": view, "actions": []any{nil, nil}, "watch": true,
		})
		if failure, failed := reply["error"].(string); failed {
			return failure
		} else if views, ok := reply["views"].([]any); ok {
			view = views[0]
		}
	}
	return ""
}

func TestPrintingStaysOffTheProtocol(t *testing.T) {
	t.Parallel()
	for k, change := range map[*kit][3]string{
		&pythonKit: {"game.py", "class Game", "print('héllo')\nimport os\nos.write(1, b'raw')\n\nclass Game"},
		&nodeKit:   {"game.ts", "export class Game", "console.log('héllo');\nprocess.stdout.write('raw');\nexport class Game"},
	} {
		t.Run(k.name, func(t *testing.T) {
			dir := k.write(t)
			edit(t, filepath.Join(dir, change[0]), change[1], change[2])
			var stdout, stderr strings.Builder
			cmd := k.process(t, dir)
			cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(`{"type":"hello"}`+"\n"), &stdout, &stderr
			if err := cmd.Run(); err != nil || strings.TrimSpace(stdout.String()) != `{"type":"hello"}` {
				t.Errorf("%v: the replies are %q", err, &stdout)
			}
			wantIn(t, "the log", stderr.String(), "héllo", "raw")
		})
	}
}
