// Package matches shows a contest's matches and replays to those who may see them, queues challenges,
// and records and corrects results.
package matches

import (
	"context"
	"sync/atomic"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/finals"
	"github.com/bout-arena/bout/internal/contest/ladder"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/replay"
)

// Service keeps a contest's matches.
type Service struct {
	db     *store.Store
	dir    *datadir.Dir
	config settings.Current
	game   *engine.Game
	ladder *ladder.Service
	finals *finals.Service
	// redactions is a semaphore for the replays that are being redacted.
	gameAt     GameAt
	redactions chan struct{}
	// replayBytes is the size of the replays that may be pruned.
	replayBytes atomic.Int64
}

// New adds up the stored replays, and returns the service, which redacts replays on up to so many cores.
func New(ctx context.Context, db *store.Store, dir *datadir.Dir, config settings.Current, game *engine.Game, gameAt GameAt, l *ladder.Service, f *finals.Service, cores int) (*Service, error) {
	s := &Service{db: db, dir: dir, config: config, game: game, gameAt: gameAt, ladder: l, finals: f, redactions: make(chan struct{}, cores)}
	return s, db.Read(ctx, func(tx *store.Tx) error {
		s.replayBytes.Store(tx.PrunableBytes())
		return nil
	})
}

// SeatNames names a match's players, and tells apart the seats of one team by a number.
func SeatNames(bots []store.SeatedBot) []string {
	names := make([]string, len(bots))
	for seat, b := range bots {
		names[seat] = b.Name
	}
	return api.SeatNames(names)
}

// DescribeBots describes the versions in a match's seats, as the caller may see them.
func DescribeBots(who auth.Caller, bots []store.SeatedBot) (described []api.MatchBot) {
	for _, b := range bots {
		if !who.Owns(b.Team) {
			b.Hash = ""
		}
		described = append(described, api.MatchBot{Team: b.Name, DisplayName: b.DisplayName, Version: b.Number, House: b.House != "", Hash: b.Hash})
	}
	return described
}

// ownSeats lists the seats whose private parts a caller may see.
func ownSeats(who auth.Caller, bots []store.SeatedBot) (seats []int) {
	for seat, b := range bots {
		if who.Owns(b.Team) && !b.Removed {
			seats = append(seats, seat)
		}
	}
	return seats
}

func (s *Service) describe(tx *store.Tx, who auth.Caller, m *store.Match) api.Match {
	bots := tx.SeatedBots(m.Seats...)
	d := api.Match{
		ID: m.ID, Kind: m.Kind, State: m.State, Bots: DescribeBots(who, bots), Epoch: m.Epoch, Stage: m.Stage, Round: m.Round, Hidden: m.Hidden,
		QueuedAt: m.QueuedAt.Time(), FinishedAt: m.FinishedAt.Time(), TookMs: m.TookMs, HasReplay: m.ReplayBytes > 0 && m.Result != nil, Problem: m.Problem,
	}
	if m.Kind == api.FinalMatch {
		d.Tournament = s.db.State().Tournaments[m.Tournament].Name
	}
	if m.RevealedAt != 0 && !who.IsAdmin() {
		// The gaps between the real times would count the hidden matches.
		d.QueuedAt, d.FinishedAt = m.RevealedAt.Time(), m.RevealedAt.Time()
	}
	if who.IsAdmin() {
		d.Worker = m.Worker
	} else if m.State == api.Failed {
		// The cause can quote a bot's build.
		d.Problem = "the server could not play it, which counts against nobody"
	}
	if m.Result != nil && !d.HasReplay {
		d.ReplayAbsence = tx.ReplayAbsence(m.ID)
	}
	if m.Result != nil {
		d.Result = replay.RedactResult(*m.Result, ownSeats(who, bots))
		return d
	}
	d.Game = s.game.Name
	for _, name := range SeatNames(bots) {
		d.Players = append(d.Players, match.PlayerResult{Name: name, Achievements: []string{}})
	}
	return d
}

// find makes no difference between a match that the caller may not see and one that is not there.
func find(tx *store.Tx, who auth.Caller, id api.MatchID) (*store.Match, error) {
	m := tx.Match(id)
	if m == nil || m.Hidden && !who.IsAdmin() || m.Kind == api.TrialMatch && len(ownSeats(who, tx.SeatedBots(m.Seats...))) == 0 {
		return nil, api.Errorf(api.ErrNotFound, "there is no match %d", id)
	}
	return m, nil
}

// Get describes one match.
func (s *Service) Get(ctx context.Context, who auth.Caller, id api.MatchID) (api.Match, error) {
	return store.Get(ctx, s.db, func(tx *store.Tx) (api.Match, error) {
		m, err := find(tx, who, id)
		if err != nil {
			return api.Match{}, err
		}
		return s.describe(tx, who, m), nil
	})
}

// Wait is Get once the match is no longer queued. If ctx ends first, it returns the match as it
// stands, and no error.
func (s *Service) Wait(ctx context.Context, who auth.Caller, id api.MatchID) (api.Match, error) {
	get := func(ctx context.Context) (api.Match, error) { return s.Get(ctx, who, id) }
	return store.Wait(ctx, &s.db.MatchChanges, get, func(m api.Match) bool { return m.State != api.Queued })
}
