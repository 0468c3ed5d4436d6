package batch_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/batch/report"
)

func TestHeatsEndWithOneWinnerAndResume(t *testing.T) {
	const field = "tournament toy --format heats --players 4 --seed 1 --set turns=20 --replays none "
	args := words(field + "a=house:idle b=house:idle c=house:idle d=house:idle e=house:idle f=house:random g=house:greedy --advance 2 --out")
	dir := t.TempDir()
	text := mustRun(t, args, dir)
	for _, want := range []string{"\ng wins.\n", "Ranked by the round reached", "Final, place 2", "Round 1, place 3", "on seeding"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in:\n%s", want, text)
		}
	}
	// The heats are a, d, e and b, c, f, g. The first is level throughout: 3 matches and 9 tie-breaks.
	s := decode[report.Summary](t, mustRun(t, args, dir, "--json"))
	var got []string
	for _, b := range s.Standings {
		got = append(got, fmt.Sprint(b.Rank, b.Name, b.OutInRound, "/", b.Place))
	}
	if want := words("1g0/0 2f2/2 3a2/3 3d2/3 5b1/3 5c1/3 5e1/3"); !slices.Equal(got, want) || s.Matches != 12+4+4 || s.Advance != 2 {
		t.Errorf("got %v in %d matches, want %v", got, s.Matches, want)
	}
	if csv := read(t, dir, "standings.csv"); !strings.Contains(csv, ",outInRound,place\n") || !strings.HasSuffix(csv, ",1,3\n") {
		t.Error(csv)
	}
	if page := read(t, dir, "report.html"); strings.Count(page, `class="side winner"`) != 2+2+1 {
		t.Errorf("the report does not mark two from each heat, and the winner:\n%s", page)
	}

	whole, lines := outcomes(t, dir), strings.SplitAfter(read(t, dir, "matches.jsonl"), "\n")
	check(t, os.WriteFile(filepath.Join(dir, "matches.jsonl"), []byte(strings.Join(lines[:9], "")), 0o644))
	if mustRun(t, args, dir) != text || !slices.Equal(outcomes(t, dir), whole) {
		t.Error("the resumed run differs from the unbroken one")
	}
	wantFailure(t, 1, append(args, dir, "--advance", "1"), "--advance was 2, and is now 1")
	wantFailure(t, 2, append(args, dir, "--advance", "4"), "at most 3 can advance")
}

func TestAGauntletRepeatsItsOpponentsToFillTheSeats(t *testing.T) {
	dir := t.TempDir()
	args := words("tournament toy --players 4 house:greedy --against house:idle --replays none --json --against", folderBot(t, "two"), "--out", dir)
	first := mustRun(t, args)
	var names []string
	for _, b := range decode[report.Summary](t, first).Opponents {
		names = append(names, fmt.Sprint(b.Name, "/", b.Played))
	}
	if want := words("house:idle/4 two/4 house:idle#2/4"); !slices.Equal(names, want) || mustRun(t, args) != first {
		t.Errorf("the opponents are %q, want %q, and the same when resumed", names, want)
	}
	wantFailure(t, 1, append(args, "--against", "house:random"), "repeated to fill the seats")
}
