package match_test

import (
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/match"
)

func TestExplanationWithoutTheGame(t *testing.T) {
	ok := func(rank int, score float64) match.PlayerResult {
		return match.PlayerResult{Rank: rank, Score: score, Status: match.OK}
	}
	out := func(rank int, score float64) match.PlayerResult {
		return match.PlayerResult{Rank: rank, Score: score, Status: match.Crashed}
	}
	for _, tc := range []struct {
		players []match.PlayerResult
		want    string
	}{
		{[]match.PlayerResult{ok(2, 1), ok(1, 5)}, "The highest score wins."},
		{[]match.PlayerResult{ok(1, 5), ok(2, 1), out(3, 2)}, "The highest score wins."},
		{[]match.PlayerResult{ok(1, 0), ok(2, 0)}, "tie-break"},
		{[]match.PlayerResult{ok(1, 3), ok(1, 3), ok(3, 0)}, "separates"},
		{[]match.PlayerResult{ok(1, 3), ok(2, 9)}, "another score is higher"},
		{[]match.PlayerResult{out(2, 0), ok(1, 3)}, "forfeits ranks below"},
		{[]match.PlayerResult{out(3, 9), ok(1, 3), ok(2, 1)}, "forfeits ranks below"},
		{[]match.PlayerResult{out(1, 0), out(2, 3)}, "a later forfeit"},
		{[]match.PlayerResult{out(1, 0), out(1, 3)}, "the same step"},
	} {
		if got := (&match.Result{Players: tc.players}).Explanation(); !strings.Contains(got, tc.want) {
			t.Errorf("%+v: got %q, want %q", tc.players, got, tc.want)
		}
	}
}
