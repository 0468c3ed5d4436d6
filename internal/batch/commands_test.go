package batch_test

import (
	"encoding/csv"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/batch/compare"
	"github.com/bout-arena/bout/internal/batch/report"
	"github.com/bout-arena/bout/internal/engine"
)

func TestCompareCountsEachSeedFromBothSeats(t *testing.T) {
	dir := t.TempDir()
	text := mustRun(t, words("compare toy house:random --games 61 --seed 5 --json --replays none", folderBot(t, "two"), "--out", dir))
	var wins, draws, losses float64
	for _, e := range entries(t, dir) {
		n := decode[int](t, e.ID)
		own := e.Players[n%2]
		if own.Name != "house:random" || e.Seed != engine.NthSeed(5, n/2) {
			t.Errorf("match %d has the seed %d and the seats %q", n, e.Seed, e.Names())
		}
		switch { // The other bot takes 2 coins 5 times.
		case own.Score > 10:
			wins++
		case own.Score == 10:
			draws++
		default:
			losses++
		}
	}
	got := decode[map[string]any](t, text)
	for key, want := range map[string]any{"games": 61.0, "wins": wins, "draws": draws, "losses": losses, "distinctPairs": 30.0, "verdict": "weaker"} {
		if got[key] != want {
			t.Errorf("%s = %v, want %v", key, got[key], want)
		}
	}
	if low, elo, high := got["eloLow"].(float64), got["elo"].(float64), got["eloHigh"].(float64); low >= elo || elo >= high || high >= 0 {
		t.Errorf("Elo %v, from %v to %v", elo, low, high)
	}
}

func TestDeterministicBotsGetAVerdictAndANote(t *testing.T) {
	args := words("compare toy house:greedy house:idle --sprt 0,10")
	// Each swept pair adds ln(0.5144/0.5) to the LLR, which reaches ln 19 at the 104th.
	if s := decode[compare.Summary](t, mustRun(t, args, "--json")); s.DistinctPairs != 1 || s.Verdict != "stronger" || s.Pairs != 104 {
		t.Errorf("%+v", s)
	}
	if text := mustRun(t, args); !strings.Contains(text, "may say little about others") {
		t.Error(text)
	}
}

var replayLink = regexp.MustCompile(`href="([^#"][^"]*)"`)

func TestEveryFormat(t *testing.T) {
	// Greedy always wins, so nothing is level but in the round-robins.
	for flags, matches := range map[string]int{
		"": 6, "--games 1": 3, "--players 3": 3, "--format swiss": 4, "--format single-elimination": 4,
		"--format double-elimination": 8, "--against house:idle --against house:random": 12,
		"--format heats": 4, "--format heats --players 4": 3, "--format swiss --players 3": 6, "--players 4 --against x=house:random": 12,
	} {
		dir := t.TempDir()
		args := words("tournament toy --seed 1 --set turns=20 a=house:greedy b=house:random c=house:idle "+flags+" --out", dir)
		if text := mustRun(t, args); !strings.Contains(text, "\na wins.\n") || !strings.Contains(text, "a: Hoarder") {
			t.Errorf("%q printed:\n%s", flags, text)
		}
		s := decode[report.Summary](t, mustRun(t, args, "--json"))
		if first := s.Standings[0]; s.Matches != matches || len(s.Standings) != 3 || first.Name != "a" || first.Losses != 0 ||
			first.MeanScore != 60 || !slices.Equal(first.Achievements, []string{"hoarder"}) {
			t.Errorf("%q: %d matches, won by %+v; want %d", flags, s.Matches, first, matches)
		}
		linked := map[string]bool{}
		for _, link := range replayLink.FindAllStringSubmatch(read(t, dir, "report.html"), -1) {
			linked[link[1]] = true
		}
		for _, e := range entries(t, dir) {
			if _, err := os.Stat(filepath.Join(dir, e.Replay)); err != nil || !linked[e.Replay] {
				t.Errorf("%q: the report does not lead to the replay of %s (%v)", flags, e.ID, err)
			}
		}
	}
}

func TestNamesStayTextAndApart(t *testing.T) {
	names := []string{`@SUM(A1)`, `+1,"x"`, `<script>alert(1)`, `"><img>&amp;`, "ann", "Ann", "李雷", "王芳", "..", "{{.}}"}
	for _, format := range []string{"round-robin", "swiss", "double-elimination"} {
		dir := t.TempDir()
		args := words("tournament toy --games 1 house:idle house:idle --format "+format+" --out", dir)
		for _, name := range names {
			args = append(args, name+"=house:random")
		}
		text := mustRun(t, args)
		rows, err := csv.NewReader(strings.NewReader(read(t, dir, "standings.csv"))).ReadAll()
		check(t, err)
		page := read(t, dir, "report.html")
		for _, name := range append(names, "house:idle", "house:idle#2") {
			cell := name
			if name[0] == '@' || name[0] == '+' {
				cell = "'" + name
			}
			if !slices.ContainsFunc(rows, func(row []string) bool { return row[1] == cell }) ||
				!strings.Contains(html.UnescapeString(page), name) || !strings.Contains(text, name) {
				t.Errorf("%s: %s is missing from the standings", format, name)
			}
		}
		if strings.Contains(page, "<script") || strings.Contains(page, "<img") {
			t.Errorf("%s: a name became markup", format)
		}
		files := map[string]bool{}
		for _, e := range entries(t, dir) {
			files[strings.ToLower(e.Replay)] = true
		}
		if len(files) != len(entries(t, dir)) {
			t.Errorf("%s: matches share a replay's name", format)
		}
	}
}

func TestALargeFieldHasAPageOfBoundedSize(t *testing.T) {
	dir := t.TempDir()
	args := words("tournament toy --replays none --format double-elimination --out", dir)
	for i := range 200 {
		args = append(args, fmt.Sprintf("team%d=house:random", i))
	}
	mustRun(t, args)
	if page := read(t, dir, "report.html"); len(page) > 2<<20 || strings.Count(page, "Earlier rounds") != 2 || strings.Contains(page, "ZgotmplZ") {
		t.Errorf("the page has %d bytes", len(page))
	}
}

func TestWrongUsage(t *testing.T) {
	const compare, tournament = "compare toy house:idle house:idle ", "tournament toy house:idle house:idle --out OUT "
	out := filepath.Join(t.TempDir(), "out")
	for command, want := range map[string]string{
		compare + "--games 0":                  "--games takes 1 to",
		compare + "--sprt 5":                   "two numbers",
		compare + "--sprt 5,0":                 "must be below",
		compare + "--sprt NaN,1":               "must lie between",
		compare + "--alpha 0.1":                "add --sprt",
		compare + "-j -1":                      "-j takes",
		compare + "--replays all":              "add --out",
		tournament + "--replays fault":         `"faults"`,
		tournament + "--format swis":           `"swiss"`,
		tournament + "--format gauntlet":       "--against",
		tournament + "--games 0":               "--games takes",
		tournament + "--players 3":             "at least 3 bots",
		tournament + "--players 5":             "toy takes 2 to 4",
		tournament + "--rounds 2":              "only for swiss",
		"tournament toy house:idle --out OUT":  "at least 2 bots",
		"tournament toy house:idle house:idle": "add --out",
	} {
		args := words(command)
		if i := slices.Index(args, "OUT"); i >= 0 {
			args[i] = out
		}
		wantFailure(t, 2, args, want)
	}
	if _, err := os.Stat(out); err == nil {
		t.Error("a mistaken command made its folder")
	}
}
