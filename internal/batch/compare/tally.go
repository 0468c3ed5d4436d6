package compare

import (
	"cmp"
	"slices"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/match"
)

// maxLosses is how many of the worst losses are reported.
const maxLosses = 3

// tally adds up single matches, from the new bot's side.
type tally struct {
	bySeat             [2]Score
	newStats, oldStats batch.BotStats
	// worst has the worst first.
	worst []Loss
}

// halfPoints returns 2 if the seat won, 1 if it drew and 0 if it lost.
func halfPoints(e *runfolder.Entry, seat int) int {
	return 1 + cmp.Compare(e.Players[1-seat].Rank, e.Players[seat].Rank)
}

func (t *tally) add(e *runfolder.Entry, seat int) {
	t.newStats.Add(&e.Players[seat])
	t.oldStats.Add(&e.Players[1-seat])
	switch halfPoints(e, seat) {
	case 2:
		t.bySeat[seat].Wins++
	case 1:
		t.bySeat[seat].Draws++
	default:
		t.bySeat[seat].Losses++
		t.addLoss(e, seat)
	}
}

func (t *tally) addLoss(e *runfolder.Entry, seat int) {
	own := &e.Players[seat]
	loss := Loss{
		ID: e.ID, Seed: e.Seed, Seat: seat, Score: own.Score, OpponentScore: e.Players[1-seat].Score,
		Status: own.Status, Replay: e.Replay, fingerprint: e.Fingerprint,
	}
	repeat := func(known Loss) bool { return known.Seat == seat && known.fingerprint == loss.fingerprint }
	if slices.ContainsFunc(t.worst, repeat) {
		return
	}
	t.worst = append(t.worst, loss)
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
