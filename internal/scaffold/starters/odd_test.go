package starters_test

import (
	"encoding/json"
	"flag"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/scaffold/newgame/template/games/mygame"
	"github.com/bout-arena/bout/internal/scaffold/starters"
)

type mood string

func (mood) Choices() []string {
	return []string{"class", "None", "unset", "self", "2 fast", "\x01\u2028", "a-b", "a_b", `"é\`, ""}
}

type bitboard uint64

func (b *bitboard) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, (*uint64)(b)) }

// Record and Turn have names that the languages or the protocol files have taken.
type (
	Record struct {
		N int `json:"n" doc:"A description with */, \"\"\", C:\\users, é, a @tag and a last \\"`
	}
	Turn struct {
		Name string `json:"name"`
		Next *Turn  `json:"next,omitempty"`
		Kids []Turn `json:"kids"`
	}
)

// These have names that only Rust or C# has taken.
type (
	Box     struct{ Box, Clone, Self, ToString int }
	Option  struct{ Some *Box }
	Console struct{ Stream Stream }
	Stream  struct{ Type []Type }
	Type    struct{ Wide [33]int8 }
)

// Parcel has every form of field.
type Parcel struct {
	Record
	Class     string              `json:"class"`
	From      float64             `json:"from"`
	Default   bool                `json:"default"`
	Wait      int64               `json:"wait"`
	Bits      bitboard            `json:"bits"`
	Tiny      int8                `json:"2-tiny"`
	Accent    []int64             `json:"é"`
	Maybe     *int32              `json:"maybe"`
	Omitted   float64             `json:"omitted,omitempty"`
	Reals     []float64           `json:"reals"`
	Inner     Record              `json:"inner,omitzero"`
	Mood      mood                `json:"mood"`
	Moods     []*mood             `json:"moods"`
	Grid      [2][3]uint16        `json:"grid"`
	Flags     []bool              `json:"flags"`
	Table     map[string][]string `json:"table"`
	Raw       json.RawMessage     `json:"raw" bout:"nullable"`
	Tree      Turn                `json:"tree"`
	Anonymous []struct{ X int }   `json:"anonymous"`
	Empty     struct{}            `json:"empty"`
	Option    Option              `json:"option"`
	Console   Console             `json:"console"`
	Zero      *int32              `json:"zero,omitempty"`
}

type oddRules struct {
	Steps   int `json:"steps" bout:"range=1..1000"`
	NaNAt   int `json:"nanAt" bout:"range=-1..1000"`
	CrashAt int `json:"crashAt" bout:"range=-1..1000"`
}

type oddView struct {
	Parcel Parcel `json:"parcel"`
}

// laterView is oddView in a later version of the game.
type laterView struct {
	Before json.RawMessage `json:"before"`
	oddView
	After float64 `json:"after"`
}

type oddAction struct {
	Parcel Parcel  `json:"parcel"`
	Luck   float64 `json:"luck"`
}

const awkwardJSON = `{"a":[1,-2.5e-7,true,false,null,{},[]],"b\"}]":"\ud83d\ude00\u00e9\u20ac\n\\","c":null}`

// hardReals have 16 or 17 digits, at every scale that is written with no exponent, and beside powers of two.
func hardReals(seed int) (reals []float64) {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	for range 50 {
		power := math.Ldexp(1, random.IntN(90)-20)
		reals = append(reals, (random.Float64()-0.5)*power, random.Float64()*1024, math.Nextafter(power, float64(random.IntN(3))*power))
	}
	return reals
}

func parcelAt(step int) Parcel {
	return rapid.Custom(func(t *rapid.T) Parcel {
		moods := rapid.SampledFrom(mood("").Choices())
		p := Parcel{
			Record: Record{int(rapid.Int32().Draw(t, ""))}, Class: rapid.String().Draw(t, ""),
			From: rapid.Float64().Draw(t, ""), Default: rapid.Bool().Draw(t, ""),
			Wait: rapid.Int64().Draw(t, ""), Bits: bitboard(rapid.Uint64().Draw(t, "")), Tiny: rapid.Int8().Draw(t, ""),
			Accent:  []int64{math.MinInt64, math.MaxInt64, 1<<53 + 1, 0},
			Maybe:   rapid.Ptr(rapid.Int32(), true).Draw(t, ""),
			Omitted: float64(rapid.Int64Range(-1e17, 1e17).Draw(t, "")) / math.Pow10(rapid.IntRange(0, 17).Draw(t, "")),
			Reals:   hardReals(step),
			Inner:   Record{step % 2},
			Mood:    mood(moods.Draw(t, "")), Moods: []*mood{nil, new(mood(moods.Draw(t, "")))},
			Grid:      rapid.Make[[2][3]uint16]().Draw(t, ""),
			Flags:     append([]bool{}, rapid.SliceOf(rapid.Bool()).Draw(t, "")...),
			Table:     map[string][]string{"": {}, rapid.String().Draw(t, ""): {"\x00\t\u2028😀", `\"`}},
			Tree:      Turn{Kids: []Turn{{Kids: []Turn{}}}, Next: &Turn{Name: "next", Kids: []Turn{}}},
			Anonymous: []struct{ X int }{{step}},
			Option:    Option{&Box{1, 2, 3, 4}},
			Console:   Console{Stream{[]Type{{[33]int8{32: 1}}}}},
			Zero:      new(int32(0)),
		}
		if step%2 == 0 {
			p.Raw = json.RawMessage(awkwardJSON)
		}
		if step == 3 {
			p.Class, p.Bits = strings.Repeat("longer than a buffer é", 10_000), math.MaxUint64
		}
		return p
	}).Example(step)
}

// counter is a game in which nothing happens.
type counter[V, A any] struct {
	step, steps int
	show        func(step int) V
}

func (c *counter[V, A]) ToAct() []int {
	if c.step == c.steps {
		return nil
	}
	return []int{0, 1}
}
func (c *counter[V, A]) View(_ int, into *V) { *into = c.show(c.step) }
func (c *counter[V, A]) Step([]A, *game.Log) { c.step++ }
func (c *counter[V, A]) Position() any       { return c.step }
func (c *counter[V, A]) Load([]byte) error   { return nil }
func (c *counter[V, A]) Result() game.Result {
	return game.Result{Scores: []float64{0, 1.5}, Ranks: []int{2, 1}}
}

func counterGame[V, A any](name string, files fs.FS, show func(step int) V) *engine.Game {
	idle := func(game.Setup[oddRules]) game.Bot[V, A] {
		return game.BotFunc[V, A](func(*game.Turn, *V, *A) error { return nil })
	}
	return engine.New(game.Def[oddRules, V, A]{
		Name: name, Version: 1, MinSeats: 2, MaxSeats: 2, Files: files,
		Presets: map[string]func() oddRules{"standard": func() oddRules { return oddRules{Steps: 4, NaNAt: -1, CrashAt: -1} }},
		Clock:   func(oddRules) game.Clock { return generousClock },
		New: func(rules oddRules, _ int, _ rand.PCG) (game.State[V, A], error) {
			return &counter[V, A]{steps: rules.Steps, show: show}, nil
		},
	}, game.House[oddRules, V, A]{{Name: "idle", New: idle}}, nil)
}

var (
	oddGame      = counterGame[oddView, oddAction]("odd", os.DirFS("testdata/odd"), nil)
	laterOddGame = counterGame[laterView, oddAction]("odd", fstest.MapFS{}, func(step int) laterView {
		return laterView{json.RawMessage(awkwardJSON), oddView{parcelAt(step)}, -1e-9}
	})
	// bareGame has no bots of its own, a view that is not an object, and an action that is not empty when it passes.
	bareGame = counterGame[[]int, struct{ Column int }]("bare", fstest.MapFS{}, func(step int) []int { return []int{step} })
	// aliasGame is only compiled. Neither its view nor its action is a struct.
	aliasGame = counterGame[map[string]any, mood]("alias", fstest.MapFS{}, nil)
)

func decode[T any](t *testing.T, data []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatalf("%v in %.500s", err, data)
	}
	return value
}

func logOf(decisions []match.Decision) string {
	var log strings.Builder
	for _, d := range decisions {
		log.WriteString(d.Log)
	}
	return log.String()
}

func TestProtocolFiles(t *testing.T) {
	t.Parallel()
	traces := map[string]string{
		"python": `bot.py", line`, "javascript": "bot.js:", "go": "bot.go:", "java": "Bot.act(Bot.java:", "cpp": "",
		"rust": "main.rs:", "typescript": "bot.ts:", "csharp": "Bot.cs:line",
	}
	for _, language := range starters.Languages() {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			probe := enter(t, laterOddGame, newStarter(t, oddGame, language))
			luckAt := func(decisions []match.Decision, step int) float64 {
				return decode[oddAction](t, decisions[step].Action).Luck
			}

			result, first := probe.play("standard", `{"steps":100}`, 1, 0)
			if us := result.Players[0]; us.Status != match.OK || us.Rejected > 0 {
				t.Fatalf("%+v", us)
			}
			wantParcelsBack(t, first)
			shapes := []game.Shape{
				{Type: "line", X: 1, Y: 2, X2: 3, Y2: 4}, {Type: "circle", X: 1.5, Y: 2, Radius: 3},
				{Type: "cell", X: 1, Y: 2}, {Type: "text", X: 1, Y: 2, Text: "hi", Color: "red"},
			}
			if got := decode[[]game.Shape](t, first[0].Draw); !reflect.DeepEqual(got, shapes) {
				t.Errorf("drew %+v, want %+v", got, shapes)
			}

			result, second := probe.play("standard", `{"nanAt":1}`, 1, 0)
			for _, want := range []string{`{"step":0,"action":null}`, "match 2 as starter with 60000 ms é", "send only finite numbers"} {
				if !strings.Contains(logOf(second), want) {
					t.Errorf("the log lacks %q:\n%s", want, logOf(second))
				}
			}
			if result.Players[0].Rejected != 1 || luckAt(second, 0) != luckAt(first, 0) || luckAt(first, 0) == luckAt(first, 1) {
				t.Errorf("want one NaN refused, and random numbers that start again with the match: %+v", result.Players[0])
			}

			result, third := probe.play("standard", `{"crashAt":1}`, 2, 0)
			if luckAt(third, 0) == luckAt(first, 0) {
				t.Error("another seed gives the same random number")
			}
			log := logOf(third) + result.Players[0].LogTail
			if result.Players[0].Status != match.Crashed || !strings.Contains(log, "broken on purpose") || !strings.Contains(log, traces[language]) {
				t.Errorf("want a crash with its trace, got %+v:\n%s", result.Players[0], log)
			}

			wantParamsAndSim(t, *probe, first)
			wantAnySpellingRead(t, probe)
			wantWrongGameNamed(t, probe, language)
		})
	}
}

func wantParcelsBack(t *testing.T, decisions []match.Decision) {
	t.Helper()
	for step, d := range decisions {
		got, want := decode[oddAction](t, d.Action).Parcel, parcelAt(step)
		if want.Raw == nil {
			want.Raw = json.RawMessage("null")
		}
		if got.Raw == nil {
			got.Raw = json.RawMessage("null")
		}
		if !reflect.DeepEqual(decode[any](t, got.Raw), decode[any](t, want.Raw)) {
			t.Fatalf("step %d: raw JSON came back as %s, want %s", step, got.Raw, want.Raw)
		}
		if got.Raw = want.Raw; !reflect.DeepEqual(got, want) {
			t.Fatalf("step %d: the parcel came back as\n%.2000s\nwant\n%+.200v", step, d.Action, want)
		}
	}
}

var outDir = flag.String("out", "", "a folder in which TestWriteOut leaves every starter, for the linters")

func TestWriteOut(t *testing.T) {
	dir := *outDir
	if dir == "" {
		dir = t.TempDir()
	}
	for _, g := range append(engine.Games{oddGame, bareGame, aliasGame, engine.New(mygame.Def(), mygame.House(), nil)}, shipped...) {
		for _, language := range starters.Languages() {
			starter, err := starters.New(g, language)
			check(t, err)
			folder := filepath.Join(dir, language, g.Name)
			check(t, starter.Write(folder))
			for _, name := range []string{"README.md", "bout.toml", starter.Main} {
				if text, err := os.ReadFile(filepath.Join(folder, name)); err != nil || len(text) == 0 || strings.Contains(string(text), "<no value>") {
					t.Errorf("%s of %s in %s: %v\n%s", name, g.Name, language, err, text)
				}
			}
		}
	}
}

// pythonWithNumpy prefers the Python that .ci/lint-starters installs, which is also the oldest supported.
func pythonWithNumpy(t *testing.T) string {
	t.Helper()
	ours, err := filepath.Abs(filepath.Join("..", "..", "..", ".ci", "tools", "python", "bin", "python"))
	check(t, err)
	for _, python := range []string{ours, "python3", "/usr/bin/python3"} {
		if exec.CommandContext(t.Context(), python, "-c", "import numpy").Run() == nil {
			return python
		}
	}
	t.Skip("numpy is not installed")
	return ""
}

func TestNumpyNumbersEncodeAndAreSeeded(t *testing.T) {
	t.Parallel()
	dir := newStarter(t, oddGame, "python")
	writeFile(t, dir, "bout.toml", "run = ['"+pythonWithNumpy(t)+"', 'bot.py']")
	writeFile(t, dir, "bot.py", `import numpy as np
from protocol import run

class Bot:
    def __init__(self, setup): pass
    def act(self, view, turn):
        turn.cell(np.int64(1), np.float32(2))
        parcel = {"wait": np.int64(2**62), "from": np.float32(0.5), "default": np.bool_(True), "class": np.str_("a"),
                  "grid": np.arange(6, dtype=np.uint16).reshape(2, 3), "flags": list(np.array([1, 2]) > 1)}
        return {"parcel": parcel, "luck": np.random.rand(1)[0]}

run(Bot)
`)
	probe := enter(t, laterOddGame, dir)
	result, first := probe.play("standard", "{}", 1, 0)
	_, second := probe.play("standard", "{}", 1, 0)
	if us := result.Players[0]; us.Status != match.OK || us.Rejected > 0 {
		t.Fatalf("%+v", us)
	}
	got := decode[oddAction](t, first[0].Action)
	want := Parcel{Wait: 1 << 62, From: 0.5, Default: true, Class: "a", Grid: [2][3]uint16{{0, 1, 2}, {3, 4, 5}}, Flags: []bool{false, true}}
	if want.Raw = got.Parcel.Raw; !reflect.DeepEqual(got.Parcel, want) || len(first[0].Draw) == 0 {
		t.Errorf("got %s and drawing %s", first[0].Action, first[0].Draw)
	}
	if again := decode[oddAction](t, second[0].Action); again.Luck != got.Luck {
		t.Errorf("numpy drew %v, and in the next match with that seed %v", got.Luck, again.Luck)
	}
}
