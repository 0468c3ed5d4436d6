// Package ladder keeps a contest's ladder: it queues rotations, sums their results in the store, fits
// the ratings and publishes the leaderboard. Package pairing does the arithmetic.
package ladder

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/ladder/pairing"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/engine"
)

// Service is a contest's ladder.
type Service struct {
	db  *store.Store
	log *slog.Logger
	// stale wakes KeepFitted.
	stale store.Wakeup
	board atomic.Pointer[board]
	// fitting keeps a slow fit from being published after a newer one.
	fitting sync.Mutex

	// These mirror the database, and are guarded by its write lock.
	pool  *pairing.Ladder
	seats int
	// teams are those on the leaderboard.
	teams []store.Team
	// awaited holds the team of each entry that a tournament's seeding waits for.
	awaited map[int64]int64
	// standings are the latest fit's, by version. The map is replaced, never changed.
	standings map[int64]pairing.Standing
	// lastPoints holds each team's newest point in the history.
	lastPoints map[int64]store.Point
}

// New reads the epoch's sums into memory, and fits the ratings. No match is read but those in the queue.
func New(ctx context.Context, db *store.Store, config *settings.Settings, log *slog.Logger) (*Service, error) {
	s := &Service{db: db, seats: config.Seats, log: log, stale: make(store.Wakeup, 1), lastPoints: map[int64]store.Point{}}
	err := db.Read(ctx, func(tx *store.Tx) error {
		s.pool = loadPool(tx, db.State().Epoch, config)
		for _, p := range tx.LastPoints() {
			s.lastPoints[p.Team] = p
		}
		s.setTeams(tx.LadderTeams())
		return nil
	})
	if err != nil {
		return nil, err
	}
	return s, s.Refit(ctx)
}

func loadPool(tx *store.Tx, epoch int, config *settings.Settings) *pairing.Ladder {
	pool := pairing.New(config.Seats, config.Ladder.Matches)
	for _, r := range tx.Records(epoch) {
		pool.SetPrior(r.Version, r.Prior)
		pool.SetRecord(r.Version, r.Record)
	}
	for _, t := range tx.Tallies(epoch) {
		pool.SetTally(t)
	}
	for m := range tx.QueuedMatches(api.LadderMatch, store.NoLimit) {
		if m.Epoch == epoch {
			pool.AddQueued(m.Seats, +1)
		}
	}
	return pool
}

// Reload has the ladder follow a transaction that has saved a state with this epoch, under these settings.
func (s *Service) Reload(tx *store.Tx, epoch int, config *settings.Settings) {
	pool, teams := loadPool(tx, epoch, config), tx.LadderTeams()
	tx.OnCommit(func() {
		s.pool, s.seats = pool, config.Seats
		s.setTeams(teams)
		// Fitted at once, so that no leaderboard has one epoch's ratings under another's number.
		s.adopt(pool.Snapshot().Fit())
		s.stale.Notify()
	})
}

// TeamsChanged has the ladder follow what the transaction has done to teams so far.
func (s *Service) TeamsChanged(tx *store.Tx) {
	teams := tx.LadderTeams()
	tx.OnCommit(func() {
		s.setTeams(teams)
		s.publish()
		s.stale.Notify()
	})
}

func (s *Service) setTeams(teams []store.Team) {
	var players []pairing.Player
	awaited := slices.Sorted(maps.Keys(s.awaited))
	for _, t := range teams {
		versions := []int64{t.Active.ID, t.Entry.ID}
		for _, id := range awaited {
			if s.awaited[id] == t.ID {
				versions = append(versions, id)
			}
		}
		for i, id := range versions {
			if id != 0 && !slices.Contains(versions[:i], id) {
				players = append(players, pairing.Player{Version: id, Team: t.ID, Retiring: i > 0, Entry: s.awaited[id] != 0})
			}
		}
	}
	s.teams = teams
	s.pool.SetPlayers(players)
}

// Enter follows a version's becoming active. One that is new to the ladder starts from its team's rating.
func (s *Service) Enter(tx *store.Tx, v store.Version) {
	prior := float64(pairing.Base)
	if standing := s.Standing(v.Team); standing != nil && standing.Played > 0 {
		prior = standing.Elo
	}
	if tx.StartRecord(s.db.State().Epoch, v.ID, prior) {
		tx.OnCommit(func() { s.pool.SetPrior(v.ID, prior) })
	}
	s.TeamsChanged(tx)
}

// QueueRotation queues the next versions' matches on one seed, each from every seat. It returns none
// if there is nothing to learn for now.
func (s *Service) QueueRotation(tx *store.Tx) []*store.Match { return s.queue(tx, s.pool.Next()) }

// QueuePlacement is QueueRotation for only the matches that the finals' seeding waits for.
func (s *Service) QueuePlacement(tx *store.Tx) []*store.Match {
	return s.queue(tx, s.pool.NextPlacement())
}

func (s *Service) queue(tx *store.Tx, versions []int64) (rotation []*store.Match) {
	if versions == nil {
		return nil
	}
	first, seed := tx.NextMatchID(), engine.RandomSeed()
	for i := range versions {
		m := &store.Match{Kind: api.LadderMatch, Seed: seed, Origin: first, Seats: slices.Concat(versions[i:], versions[:i])}
		tx.QueueMatch(m)
		// Counted before the commit, so that the next rotation of this transaction allows for it.
		s.pool.AddQueued(m.Seats, +1)
		tx.OnRollback(func() { s.pool.AddQueued(m.Seats, -1) })
		rotation = append(rotation, m)
	}
	return rotation
}

// Unblock lets the versions of matches that failed meet again. Call it under the store's write lock.
func (s *Service) Unblock() { s.pool.Unblock() }
