package batch_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/batch/compare"
	"github.com/bout-arena/bout/internal/batch/report"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

func TestABotThatCannotPlayStopsAComparisonAndLeavesItsFolderUsable(t *testing.T) {
	dir, bad := t.TempDir(), "mine="+installedBot(t, "fail")
	wantFailure(t, 1, words("compare toy --games 100000 house:idle", bad, "--out", dir), "bot mine cannot play", "line 3: oops")
	if replays, _ := os.ReadDir(filepath.Join(dir, "replays")); len(entries(t, dir))+len(replays) > 0 {
		t.Errorf("it kept %v and %v", entries(t, dir), replays)
	}
	mustRun(t, words("compare toy --games 2 house:idle mine=house:greedy --out", dir))

	if s := decode[compare.Summary](t, mustRun(t, words("compare toy --json --keep-going --games 10 house:idle", bad))); s.Wins != 10 {
		t.Errorf("with --keep-going: %+v", s)
	}
	wantFailure(t, 1, words("compare toy --keep-going --games 2", bad, "yours="+installedBot(t, "fail")), "bot mine cannot play", "bot yours cannot play")
}

func TestABotThatFailsAtItsFirstStepCannotPlayWhoeverMovesFirst(t *testing.T) {
	bad := func(name, answers string) string { return name + "=" + installedBot(t, "quitter", answers) }
	wantFailure(t, 1, words("compare toy --preset original --games 8 --against house:greedy --players 4", bad("mine", "0"), "house:idle"), "bot mine cannot play")
	for _, preset := range []string{"standard", "original"} {
		command := words("compare toy --games 2 --preset " + preset)
		wantFailure(t, 1, append(command, "house:idle", bad("mine", "0")), "bout: bot mine cannot play")
		wantFailure(t, 1, append(command, bad("mine", "0"), bad("yours", "0"), "--keep-going"), "bot mine cannot play", "bot yours cannot play")
		if s := decode[compare.Summary](t, mustRun(t, command, "--json", bad("mine", "1"), "house:idle")); s.New.Forfeits != 2 {
			t.Errorf("%s: a bot that answers one step was not measured: %+v", preset, s)
		}
	}
}

// quitter exits instead of answering, once it has answered so many steps.
func init() {
	children["quitter"] = func(args []string) {
		left, _ := strconv.Atoi(args[0])
		reusableBot(func(*message) int {
			if left--; left < 0 {
				os.Exit(1)
			}
			return 0
		})
	}
}

// withBadBots is a tournament in which only "good" and "fair" can play.
func withBadBots(t *testing.T, flags, dir string) []string {
	broken := manifestBot(t, "broken", map[string][]string{"build": testbot.Argv("fail"), "run": {"./bot"}})
	return words("tournament toy --json --keep-going --seed 1 -j 1 --replays none good=house:greedy fair=house:idle "+flags,
		"crash="+installedBot(t, "crash"), manifestBot(t, "unreadable", nil), broken, "--out", dir)
}

func pointsOfBadBots(t *testing.T, output string) (points float64) {
	for _, b := range decode[report.Summary](t, output).Standings {
		if b.Name != "good" && b.Name != "fair" {
			points += b.Points
		}
	}
	return points
}

func TestBotsThatCannotPlayEarnNoPoints(t *testing.T) {
	for _, flags := range []string{"", "--players 3", "--format swiss", "--format swiss --rounds 1", "--format double-elimination"} {
		if output := mustRun(t, withBadBots(t, flags, t.TempDir())); pointsOfBadBots(t, output) != 0 {
			t.Errorf("%q: %s", flags, output)
		}
	}
}

func TestAFolderWithoutAScoringVersionIsRescoredOnlyIfUnfinished(t *testing.T) {
	dir := t.TempDir()
	args := withBadBots(t, "", dir)
	current := mustRun(t, args)
	unversioned := regexp.MustCompile(`,\s*"scoring": \d+`).ReplaceAllString(read(t, dir, "run.json"), "")
	check(t, os.WriteFile(filepath.Join(dir, "run.json"), []byte(unversioned), 0o644))
	for range 2 { // Each two of the three drew two matches.
		if output := mustRun(t, args); pointsOfBadBots(t, output) != 6 {
			t.Errorf("the published result changed: %s", output)
		}
	}
	lines := slices.Collect(strings.Lines(read(t, dir, "matches.jsonl")))
	check(t, os.WriteFile(filepath.Join(dir, "matches.jsonl"), []byte(strings.Join(lines[:len(lines)-1], "")), 0o644))
	for range 2 {
		if output := mustRun(t, args); output != current {
			t.Errorf("resumed to %s\nwant %s", output, current)
		}
	}
}
