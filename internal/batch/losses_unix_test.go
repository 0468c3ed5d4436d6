//go:build unix

package batch_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/shell"

	"github.com/bout-arena/bout/internal/batch/compare"
	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/batch/tune"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

func TestTheCommandsForTheWorstLossesPlayThemAgain(t *testing.T) {
	dir, rules := t.TempDir(), filepath.Join(t.TempDir(), "it's my $rules\t*.toml")
	check(t, os.WriteFile(rules, []byte("turns = 9\n"), 0o644))
	// The two have one name, and their moves depend on which is which, on the rules and on the clock.
	s := decode[compare.Summary](t, mustRun(t, words("compare toy --json --games 30 --seed 2 --preset original --set padding=3 --step-time 1m30s --bank-time 0",
		"--rules", rules, testbot.Bot("picky", "it's"), testbot.Bot("picky", "a b"), "--out", dir)))
	played, widest := map[string]runfolder.Entry{}, 0.0
	for _, e := range entries(t, dir) {
		seat := decode[int](t, e.ID) % 2
		played[e.ID], widest = e, max(widest, e.Players[1-seat].Score-e.Players[seat].Score)
	}
	if worst := s.WorstLosses; len(worst) != 3 || worst[0].OpponentScore-worst[0].Score != widest || worst[0].Seat+worst[1].Seat+worst[2].Seat == 0 {
		t.Fatalf("the worst losses are %+v; the widest margin was %v", worst, widest)
	}
	for _, loss := range s.WorstLosses {
		args, err := shell.Fields(strings.TrimPrefix(loss.Command, "bout "), nil)
		check(t, err)
		if got, want := decode[match.Result](t, mustRun(t, args, "--json")), played[loss.ID]; got.Fingerprint != want.Fingerprint || got.Checksum != want.Checksum {
			t.Errorf("%s\ngave %+v\nwant %+v", loss.Command, got, want)
		}
	}
}

func TestTheCommandsForLossesKeepTheOpponentsRulesAndValuesOfTheirMatch(t *testing.T) {
	dir, mine := t.TempDir(), botWithParams(t, "bowl", bowlParams)
	field := words("--json --seed 3 --players 4 --against house:random --against house:greedy --set turns=30 --vary turns=4..9 --replays none --out")
	playAgain := func(dir string, losses []compare.Loss) {
		all := entries(t, dir)
		want := all[slices.IndexFunc(all, func(e runfolder.Entry) bool { return e.ID == losses[0].ID })]
		args, err := shell.Fields(strings.TrimPrefix(losses[0].Command, "bout "), nil)
		check(t, err)
		if got := decode[match.Result](t, mustRun(t, args, "--json")); got.Fingerprint != want.Fingerprint || !slices.Equal(got.Names(), want.Names()) {
			t.Errorf("%s\ngave %+v\nwant %+v", losses[0].Command, got, want)
		}
	}
	args := words("compare toy --games 32 --param mine.tilt=0.5 --param mine#2.count=60", mine, mine)
	playAgain(dir, decode[compare.Summary](t, mustRun(t, args, append(field, dir)...)).WorstLosses)
	dir = t.TempDir()
	s := decode[tune.Summary](t, mustRun(t, words("tune toy --games 80 --by score", mine), append(field, dir)...))
	playAgain(filepath.Join(dir, s.CheckFolder), s.Check.WorstLosses)
}
