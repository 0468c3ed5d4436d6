package server

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/bout-arena/bout/internal/contest"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/runner/fleet"
)

// startFleet starts the queue and the workers that play a contest.
func startFleet(ctx context.Context, c *contest.Contest, config *Config) (*fleet.Fleet, error) {
	access := fleetAccess{contest: c}
	token, err := os.ReadFile(filepath.Join(c.Dir(), auth.WorkerTokenFile))
	if err == nil {
		access.worker, err = c.Auth.Authenticate(ctx, string(token))
	}
	if err != nil {
		return nil, fmt.Errorf("read the workers' token: %w", err)
	}
	var folder fleet.GameFolder
	if c.GameFolder != nil {
		folder = c.GameFolder
	}
	return fleet.Start(ctx, fleet.Config{
		Contest: access, DataDir: c.Dir(), Games: config.Games, Folder: folder, Policy: c.Settings().Sandbox.Policy(), Seats: c.MaxSeats(),
		Workers: config.Workers, FitMemory: config.FitMemory, Unconfined: config.Unconfined, Version: config.Version, Log: config.Log,
	})
}

// fleetAccess implements [fleet.Contest].
type fleetAccess struct {
	contest *contest.Contest
	// worker is the caller for whom the contest opens teams' bots.
	worker auth.Caller
}

func (a fleetAccess) IsWorker(token string) bool {
	who, err := a.contest.Auth.Authenticate(context.Background(), token)
	return err == nil && who.IsWorker()
}

func (a fleetAccess) IsAdmin(token string) bool {
	who, err := a.contest.Auth.Authenticate(context.Background(), token)
	return err == nil && who.IsAdmin()
}

func (a fleetAccess) OpenBot(hash string) (io.ReadCloser, error) {
	download, err := a.contest.Submissions.Bot(a.worker, hash)
	if err != nil {
		return nil, err
	}
	return download, nil
}
