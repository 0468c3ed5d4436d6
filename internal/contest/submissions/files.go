package submissions

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/runner"
)

// Source opens the file that a team pushed, for that team or the organiser. The arguments are as for [Service.Get].
func (s *Service) Source(ctx context.Context, who auth.Caller, team string, number int) (*datadir.Download, error) {
	var t store.Team
	var v store.Version
	transact := s.db.Read
	if who.IsAdmin() {
		transact = s.db.Write
	}
	err := transact(ctx, func(tx *store.Tx) (err error) {
		switch t, v, err = find(tx, who, team, number); {
		case err != nil:
			return err
		case v.Discarded:
			return api.Errorf(api.ErrNotFound, "version %d of %s was discarded", v.Number, t.Name)
		case who.IsAdmin():
			tx.ActAs(who.Actor())
			tx.AuditTeam("fetch-source", t, fmt.Sprint("version ", v.Number))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	d, err := s.dir.Open(datadir.BotFile(v.Hash), fmt.Sprintf("%s-v%d%s", t.Name, v.Number, v.Format))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, api.Errorf(api.ErrNotFound, "the server has lost the file of version %d of %s; push it again, and tell the organiser", v.Number, t.Name)
	}
	return d, err
}

// Bot opens the pushed file that a job names by its hash, which is the file's SHA-256, for a worker
// or the organiser.
func (s *Service) Bot(who auth.Caller, hash string) (*datadir.Download, error) {
	if err := who.RequireAdmin(); err != nil && !who.IsWorker() {
		return nil, err
	}
	if bot.IsHash(hash) {
		if d, err := s.dir.Open(datadir.BotFile(hash), hash); !errors.Is(err, fs.ErrNotExist) {
			return d, err
		}
	}
	return nil, api.Errorf(api.ErrNotFound, "no bot has the hash %.80q", hash)
}

// Resolve is the [runner.SourceFunc] for a runner on this machine.
func (s *Service) Resolve(ctx context.Context, g *engine.Game, hash string) (*bot.Source, error) {
	if !bot.IsHash(hash) {
		return nil, fmt.Errorf("%.80q is not a bot's hash", hash)
	}
	return runner.ResolvePushed(ctx, g, s.dir.Path(datadir.BotFile(hash)))
}
