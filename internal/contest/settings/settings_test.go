package settings_test

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon"
	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/galapagos"
	"github.com/bout-arena/bout/games/vinyl"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

var toys = engine.Games{engine.New(toy.Def(), toy.House(), nil)}

func load(t testing.TB, all engine.Games, text string) (*settings.Settings, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), settings.FileName)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	s, _, err := settings.Load(path, all, all[0].Name)
	return s, err
}

func mustLoad(t *testing.T, all engine.Games, text string) *settings.Settings {
	t.Helper()
	s, err := load(t, all, text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestTheCommentedFileTellsTheTruth(t *testing.T) {
	suggested := map[string]match.ClockMs{
		"farm": {StartupMs: 10_000, StepMs: 100, BankMs: 10_000}, "vinyl": {StartupMs: 10_000, StepMs: 100, BankMs: 10_000},
		"dungeon": {StartupMs: 10_000, StepMs: 1000}, "galapagos": {StartupMs: 10_000, BankMs: 60_000},
	}
	finals := map[string]string{"farm": "Final round-robin standard 0 2 1\n", "dungeon": "Semifinal heats semifinal 0 4 0\nFinal heats final 4 4 0\n"}
	setting := regexp.MustCompile(`(?m)^#([a-z\[])`)
	for _, g := range (engine.Games{
		engine.New(farm.Def(), nil, nil), engine.New(galapagos.Def(), nil, nil), engine.New(dungeon.Def(), nil, nil), engine.New(vinyl.Def(), nil, nil),
	}) {
		var file bytes.Buffer
		if err := settings.WriteDefault(&file, g); err != nil {
			t.Fatal(err)
		}
		plain := mustLoad(t, engine.Games{g}, file.String())
		uncommented := mustLoad(t, engine.Games{g}, setting.ReplaceAllString(file.String(), "$1"))
		summary := func(s *settings.Settings) []any {
			return []any{s.Title, s.Registration, s.Terms, s.Seats, s.Ladder.Matches, s.Limits, s.Sandbox.Resources, s.Sandbox.Build}
		}
		if !reflect.DeepEqual(summary(plain), summary(uncommented)) || len(uncommented.Finals) != cmp.Or(len(g.Finals), 2) || uncommented.Deadline.IsZero() {
			t.Errorf("%s: the defaults are %v, and the comments say %v", g.Name, summary(plain), summary(uncommented))
		}
		var stages strings.Builder
		for _, s := range plain.Finals {
			fmt.Fprintln(&stages, s.Name, s.Format, s.Terms.Preset, s.Entrants, s.Seats, s.Games)
		}
		if want := cmp.Or(finals[g.Name], "Final single-elimination standard 0 2 0\n"); stages.String() != want {
			t.Errorf("%s: a new contest's finals are\n%swant\n%s", g.Name, stages.String(), want)
		}
		if want := suggested[g.Name]; plain.Terms.Clock != want {
			t.Errorf("%s: a new contest's clock is %+v, want %+v", g.Name, plain.Terms.Clock, want)
		}
		rules, err := g.RestoreRules(plain.Terms.Preset, plain.Terms.Rules)
		if err != nil || rules.OverriddenBy(plain.Terms.Clock.Clock()) != nil {
			t.Errorf("%s: the rules do not state the clock: %s, %v", g.Name, plain.Terms.Rules, err)
		}
		for _, preset := range g.Presets {
			final := mustLoad(t, engine.Games{g}, file.String()+"\n[[finals]]\npreset = '"+preset+"'").Finals[len(g.Finals)]
			if final.Terms.Clock != plain.Terms.Clock {
				t.Errorf("%s: a final of preset %s has the clock %+v, not the ladder's", g.Name, preset, final.Terms.Clock)
			}
		}
	}
}

func TestAnOrganisersGameGetsTheClockThatItDeclares(t *testing.T) {
	def := toy.Def()
	def.Clock = func(toy.Rules) game.Clock { return game.Clock{Startup: 3 * time.Second, Step: 500 * time.Millisecond} }
	g := engine.New(def, nil, nil)
	var file bytes.Buffer
	if err := settings.WriteDefault(&file, g); err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{"", file.String()} {
		s, want := mustLoad(t, engine.Games{g}, text), match.ClockMs{StartupMs: 3000, StepMs: 500}
		if s.Terms.Clock != want || s.Finals[0].Terms.Clock != want {
			t.Errorf("the clocks are %+v and %+v, want %+v, with:\n%s", s.Terms.Clock, s.Finals[0].Terms.Clock, want, text)
		}
	}
}

func TestAStageStartsFromTheLadder(t *testing.T) {
	s := mustLoad(t, toys, `
seats = 4
deadline = 2030-03-01 18:00:00-06:00
rules = { turns = 2000 }
clock = { step = "30ms", bank = "0s" }
[[finals]]
rules = { padding = 3 }
[[finals]]
format = "swiss"
preset = "original"
clock = { step = "2s" }
`)
	first, last := s.Finals[0], s.Finals[1]
	for _, tc := range []struct{ got, want any }{
		{s.Deadline.Time.UTC(), time.Date(2030, 3, 2, 0, 0, 0, 0, time.UTC)},
		{s.Terms.Clock, match.ClockMs{StartupMs: 60_000, StepMs: 30}},
		{[]any{first.Name, string(first.Format), first.Seats}, []any{"Stage 1", "heats", 4}},
		{string(first.Terms.Rules), `{"turns":2000,"alternate":false,"padding":3,"buggy":false}`},
		{[]any{last.Name, last.Seats, last.Terms.Clock.StepMs, last.Terms.Clock.BankMs}, []any{"Final", 4, int64(2000), int64(0)}},
		{string(last.Terms.Rules), `{"turns":6,"alternate":true,"padding":0,"buggy":false}`},
	} {
		if !reflect.DeepEqual(tc.got, tc.want) {
			t.Errorf("got %v, want %v", tc.got, tc.want)
		}
	}
}

var mistakes = map[string]string{
	`name = "Cup"`:                                         `name is not a known key.*choose from.* title`,
	"[[finals]]\nplayers = 4":                              `players is not a known key; choose from.* seats`,
	"\ntitel = 'x'":                                        `:2: .*titel.*"title"`,
	"format = 2\nnew = 1":                                  ":1: format is 2.*upgrade",
	"help = 'javascript:alert(1)'":                         ":1: help must be a link",
	"registration = 'maybe'":                               ":1: registration.*invite",
	"registration = 'invite'":                              "set invite_code",
	"invite_code = 'x'":                                    "has no effect",
	"deadline = 2030-03-01T18:00:00":                       ":1: deadline.*offset from UTC",
	"deadline = 2030-03-01":                                ":1: deadline.*offset from UTC",
	"preset = 'orignal'":                                   `:1: preset.*"original"`,
	"seats = 5":                                            ":1: seats",
	"map = 'crypt'":                                        ":1: map.*no maps",
	"maps = ['crypt']":                                     ":1: maps.*no maps",
	"[[finals]]\nmaps = ['secret/*.txt']":                  `:2: finals\[0\].maps.*no file matches "secret/\*.txt"`,
	"[rules]\nturn = 5":                                    `:2: .*rules.turn.*"turns"`,
	"[rules]\nturns = 0":                                   ":2: rules.turns",
	"[clock]\nstep = 100":                                  `:2: clock.step.*"100ms"`,
	"[clock]\nstep = '-1s'":                                `:2: clock.step.*"100ms"`,
	"[clock]\nstep = '0'\nbank = '0'":                      "no time",
	"[ladder]\nhouse = ['gredy']":                          `:2: ladder.house.*"greedy"`,
	"[limits]\nupload = 50":                                `:2: limits.upload.*"50MiB"`,
	"[limits]\nupload = '50'":                              `:2: limits.upload.*"50MiB"`,
	"[limits]\nupload = '1,5GiB'":                          `:2: limits.upload.*"50MiB"`,
	"[limits]\nupload = '2GiB'":                            "team_storage must be at least",
	"[limits]\nupload = '600MiB'":                          "upload must be at most 512",
	"[sandbox]\nmemory = '1KiB'":                           ":2: sandbox.memory",
	"[sandbox]\nread_only = ['lib']":                       ":2: sandbox.read_only.*absolute",
	"[[finals]]\nformat = 'swis'":                          `:2: finals\[0\].format.*"swiss"`,
	"[[finals]]\nformat = 'single-elimination'\nseats = 3": "use heats",
	"[[finals]]\nseats = 3\nadvance = 3":                   "at most 2 can advance",
	"[[finals]]\nadvance = 1":                              "only for heats",
	"[[finals]]\nentrants = 1":                             "at least 2",
	"[[finals]]\nformat = 'gauntlet'":                      "to play against",
	"[[finals]]\ngames = 2\n[[finals]]\ngames = 0":         `finals\[1\].games`,
}

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range mistakes {
		if _, err := load(t, toys, text); err == nil || !regexp.MustCompile(want).MatchString(err.Error()) {
			t.Errorf("%q gave %v, want %s", text, err, want)
		}
	}
}

func FuzzLoad(f *testing.F) {
	for text := range mistakes {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := load(t, toys, text)
		if err != nil && !strings.Contains(err.Error(), settings.FileName) || err == nil && (len(s.Finals) == 0 || s.Terms.Game != "toy") {
			t.Errorf("got %+v and %v", s, err)
		}
	})
}
