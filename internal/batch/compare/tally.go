package compare

import (
	"cmp"
	"slices"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/batch/paired"
	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/match"
)

// maxLosses is how many of the worst losses are reported.
const maxLosses = 3

// tally adds up single matches.
type tally struct {
	matches int
	// bySeat and worst are the new bot's. worst has the worst first.
	bySeat    []Score
	worst     []Loss
	sides     [2]sideTally
	opponents []Opponent
}

type sideTally struct {
	batch.BotStats
	matches         int
	points, margins float64
}

func newTally(f *paired.Field) tally {
	t := tally{bySeat: make([]Score, f.Seats())}
	for _, b := range f.Against {
		t.opponents = append(t.opponents, Opponent{Name: b.Name})
	}
	return t
}

func (t *tally) add(f *paired.Field, n int, e *runfolder.Entry) {
	t.matches++
	for side := range t.sides {
		seat, plays := f.Seat(n, side)
		if !plays {
			continue
		}
		t.sides[side].add(e, seat)
		if side == paired.New {
			t.addResult(e, seat)
		}
		for other := range e.Players {
			if other != seat && !f.HeadToHead() {
				t.opponents[f.Opponent(n, other)].add(side, &e.Players[seat], &e.Players[other])
			}
		}
	}
}

func (s *sideTally) add(e *runfolder.Entry, seat int) {
	s.Add(&e.Players[seat])
	s.matches++
	s.points += paired.Points.Of(e, seat)
	s.margins += paired.Margin.Of(e, seat)
}

func (s *sideTally) summary(name string) Side {
	matches := float64(max(s.matches, 1))
	return Side{
		Name: name, Share: batch.Round(s.points/matches, 6), MeanScore: s.MeanScore(), MeanMargin: batch.Round(s.margins/matches, 3),
		Forfeits: s.Forfeits, Rejected: s.Rejected, SlowestMs: s.SlowestMs, MeanThinkMs: s.MeanThinkMs(),
	}
}

func (o *Opponent) add(side int, own, opponent *match.PlayerResult) {
	r := [2]*Record{&o.New, &o.Old}[side]
	r.add(opponent.Rank - own.Rank)
	r.margins += own.Score - opponent.Score
	r.MeanMargin = batch.Round(r.margins/float64(r.matches()), 3)
	if opponent.Status != match.OK {
		o.Forfeits++
	}
}

func (t *tally) addResult(e *runfolder.Entry, seat int) {
	own := &e.Players[seat]
	best := slices.MinFunc(slices.Concat(e.Players[:seat], e.Players[seat+1:]), func(a, b match.PlayerResult) int { return a.Rank - b.Rank })
	if t.bySeat[seat].add(best.Rank - own.Rank); own.Rank <= best.Rank {
		return
	}
	repeat := func(known Loss) bool { return known.Seat == seat && known.entry.Fingerprint == e.Fingerprint }
	if slices.ContainsFunc(t.worst, repeat) {
		return
	}
	t.worst = append(t.worst, Loss{
		ID: e.ID, Seed: e.Seed, Seat: seat, Score: own.Score, Opponent: best.Name, OpponentScore: best.Score,
		Status: own.Status, Replay: e.Replay, entry: e,
	})
	slices.SortStableFunc(t.worst, worstFirst)
	t.worst = t.worst[:min(len(t.worst), maxLosses)]
}

// worstFirst puts forfeits, which are bugs, before the widest margins.
func worstFirst(a, b Loss) int {
	if forfeit := a.Status != match.OK; forfeit != (b.Status != match.OK) {
		if forfeit {
			return -1
		}
		return 1
	}
	return cmp.Compare(a.Score-a.OpponentScore, b.Score-b.OpponentScore)
}
