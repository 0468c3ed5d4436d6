package ladder

import (
	"context"
	"time"

	"github.com/bout-arena/bout/internal/contest/ladder/pairing"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/runner"
)

const (
	// Fits are minFitInterval apart, or fitIntervalFactor times as long as the last one took.
	minFitInterval    = 50 * time.Millisecond
	fitIntervalFactor = 9
	// historyInterval is how often a team that plays on gains a point in its history.
	historyInterval = 15 * time.Minute
)

// KeepFitted fits the ratings whenever they are stale, on a tenth of a core at most, until ctx ends.
func (s *Service) KeepFitted(ctx context.Context) {
	for {
		select {
		case <-s.stale:
		case <-ctx.Done():
			return
		}
		began := time.Now()
		if s.Refit(ctx) != nil {
			return
		}
		runner.Sleep(ctx, max(minFitInterval, fitIntervalFactor*time.Since(began)))
	}
}

// Refit fits the ratings now, and publishes the leaderboard. It fails only if ctx ends.
func (s *Service) Refit(ctx context.Context) error {
	s.fitting.Lock()
	defer s.fitting.Unlock()
	var snapshot *pairing.Snapshot
	var pool *pairing.Ladder
	s.db.Locked(func() { pool, snapshot = s.pool, s.pool.Snapshot() })
	standings := snapshot.Fit()
	s.db.Locked(func() {
		// Reload may have replaced the pool meanwhile.
		if pool == s.pool {
			s.adopt(standings)
		}
	})
	if err := s.db.WriteSilently(ctx, s.recordRatings); err != nil && ctx.Err() == nil {
		s.log.Error("cannot record the ratings' history", "error", err)
	}
	return ctx.Err()
}

func (s *Service) adopt(standings map[int64]pairing.Standing) {
	s.standings = standings
	s.pool.Adopt(standings)
	s.publish()
}

// shouldRecord gives a version points closer together while its rating still moves.
func shouldRecord(p, last store.Point) bool {
	return p.Played > 0 && (p.Epoch != last.Epoch || p.Version != last.Version || p.Played >= 2*last.Played ||
		p.Played != last.Played && p.At.Sub(last.At) >= historyInterval)
}

// recordRatings stores which versions are ranked, and extends the history.
func (s *Service) recordRatings(tx *store.Tx) error {
	b := s.board.Load()
	for i := range s.teams {
		t := &s.teams[i]
		if ranked := s.rankedVersion(t); ranked != t.Ranked {
			tx.SetRanked(t.ID, ranked.ID)
			tx.OnCommit(func() { t.Ranked = ranked })
		}
		standing, last := b.byTeam[t.ID], s.lastPoints[t.ID]
		p := store.Point{Team: t.ID, At: max(tx.Now(), last.At+1), Epoch: b.Epoch, Version: standing.Version, Played: standing.Played}
		if shouldRecord(p, last) {
			tx.AddPoint(p, standing.Rating)
			tx.OnCommit(func() { s.lastPoints[t.ID] = p })
		}
	}
	return nil
}
