package paired_test

import (
	"testing"

	"github.com/bout-arena/bout/internal/batch/paired"
	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/runner"
)

func played(rank int, score float64) match.PlayerResult {
	return match.PlayerResult{Rank: rank, Score: score, Status: match.OK}
}

func crashed(score float64) match.PlayerResult {
	return match.PlayerResult{Rank: 2, Score: score, Status: match.Crashed}
}

// outcome repeats a match of New's and one of Old's, which have that bot first, in every seat.
func outcome(by paired.Measure, ofNew, ofOld []match.PlayerResult) paired.Outcome {
	f := paired.Field{By: by, Players: len(ofNew), Against: []runner.Bot{{Name: "opponent"}}}
	var matches []*runfolder.Entry
	for seat := range ofNew {
		for _, players := range [][]match.PlayerResult{ofNew, ofOld} {
			e := &runfolder.Entry{Result: match.Result{Players: make([]match.PlayerResult, len(players))}}
			for i, p := range players {
				e.Players[(seat+i)%len(players)] = p
			}
			matches = append(matches, e)
		}
	}
	return f.Outcome(matches)
}

func TestDifferences(t *testing.T) {
	type table = []match.PlayerResult
	for _, tc := range []struct {
		name                  string
		ofNew, ofOld          table
		points, margin, score float64
	}{
		{"a narrower loss with a lower score", table{played(2, 10), played(1, 12)}, table{played(2, 30), played(1, 50)}, 0, 18, -20},
		{"three seats count as their pairs", table{played(1, 9), played(1, 9), played(3, 3)}, table{played(3, 1), played(1, 5), played(2, 3)}, 0.75, 6, 8},
		{"crashing early is no narrow loss", table{crashed(0), played(1, 0)}, table{played(2, 30), played(1, 50)}, 0, -20, -30},
		{"nor is it when the old bot does", table{played(2, 30), played(1, 50)}, table{crashed(0), played(1, 0)}, 0, 20, 30},
		{"an opponent's crash is no poor win", table{played(1, 0), crashed(0)}, table{played(1, 50), played(2, 30)}, 0, 0, 0},
		{"the scores stand if it crashes at the same step for both", table{played(1, 9), crashed(2)}, table{played(1, 5), crashed(3)}, 0, 5, 4},
		{"or if the others play on", table{played(2, 8), played(1, 10), crashed(0)}, table{played(2, 4), played(1, 12), crashed(0)}, 0, 5, 4},
	} {
		for by, want := range map[paired.Measure]float64{paired.Points: tc.points, paired.Margin: tc.margin, paired.Score: tc.score} {
			if got := outcome(by, tc.ofNew, tc.ofOld).Difference; got != want {
				t.Errorf("%s: the difference by %s is %v, want %v", tc.name, by, got, want)
			}
		}
	}
}
