// Package fleet joins a contest to the machines that play it: the server's side of the queue with
// its own workers, the worker itself, and the organiser's compare and tournament runs on those workers.
package fleet

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/runner/queue"
	"github.com/bout-arena/bout/internal/sandbox"
)

// queueFolder, within the data folder, is emptied at each start.
const queueFolder = "queue"

// Contest is what a fleet needs from the contest that it plays.
type Contest interface {
	// IsWorker and IsAdmin report whether a token is the workers', or the organiser's.
	IsWorker(token string) bool
	IsAdmin(token string) bool
	// OpenBot returns the pushed bot with a hash.
	OpenBot(hash string) (io.ReadCloser, error)
}

// Config describes a Fleet.
type Config struct {
	Contest Contest
	// DataDir is the contest's data folder, which is hidden from bots.
	DataDir string
	Games   engine.Games
	// Folder is nil if the contest's game is one of Games.
	Folder GameFolder
	// Policy confines every bot.
	Policy sandbox.Policy
	// Seats is the most that the ladder or the finals have in a match.
	Seats int
	// Workers is how many jobs the server runs itself, if it has a sandbox or is Unconfined.
	Workers int
	// FitMemory is as in [WorkerConfig].
	FitMemory bool
	// Unconfined runs pushed code with no sandbox here, and admits workers that have none.
	Unconfined bool
	Version    string
	Log        *slog.Logger
}

// Fleet is the runner.Runner of a contest.
type Fleet struct {
	*queue.Broker
	config Config
	dir    string
	// shipper is nil without a Folder.
	shipper *shipper
	// loopback serves the server's own worker, so that it runs the same code as a remote one.
	loopback *http.Server
	stop     context.CancelFunc
	working  sync.WaitGroup
}

// Start opens the queue, and starts the server's own worker. The caller must Close the fleet.
func Start(ctx context.Context, config Config) (_ *Fleet, err error) {
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	f := &Fleet{config: config, dir: filepath.Join(config.DataDir, queueFolder)}
	if err := errors.Join(os.RemoveAll(f.dir), os.MkdirAll(f.dir, 0o700)); err != nil {
		return nil, fmt.Errorf("start the queue: %w", err)
	}
	sandbox.Hide(config.DataDir)
	// The lease is settable so that tests of real processes need not wait out the default.
	lease, _ := time.ParseDuration(os.Getenv("BOUT_WORKER_LEASE"))
	var folder queue.GameFolder
	if config.Folder != nil {
		f.shipper = &shipper{GameFolder: config.Folder}
		folder = f.shipper
	}
	f.Broker, err = queue.NewBroker(ctx, queue.BrokerConfig{
		Dir: f.dir, Games: config.Games, Policy: config.Policy, Seats: config.Seats, AllowUnconfined: config.Unconfined,
		Lease: max(lease, 0), Log: config.Log, OpenBot: f.openBot, ValidToken: config.Contest.IsWorker, Folder: folder,
	})
	if err != nil {
		return nil, err
	}
	if err := f.startOwnWorker(ctx); err != nil {
		f.Broker.Close()
		return nil, err
	}
	return f, nil
}

func (f *Fleet) startOwnWorker(ctx context.Context) error {
	if f.config.Workers == 0 {
		return nil
	}
	if !f.config.Unconfined {
		if err := sandbox.Probe().Err(); err != nil {
			f.config.Log.Error("this machine has no working sandbox, so it builds and plays nothing: fix that, "+
				"connect a worker that has one, or give --unsafe-no-sandbox", "problem", err)
			return nil
		}
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return fmt.Errorf("start the server's own worker: %w", err)
	}
	f.loopback = &http.Server{Handler: f.Handler(), ReadHeaderTimeout: time.Minute}
	f.working.Go(func() { _ = f.loopback.Serve(listener) })
	ctx, f.stop = context.WithCancel(context.WithoutCancel(ctx))
	stopped := make(chan struct{})
	context.AfterFunc(ctx, func() {
		<-stopped
		_ = f.loopback.Close()
	})
	f.working.Go(func() {
		defer close(stopped)
		err := Work(ctx, ctx, WorkerConfig{
			Server: "http://" + listener.Addr().String(), Token: f.LocalToken(), Name: "server", Slots: f.config.Workers, FitMemory: f.config.FitMemory,
			Games: f.config.Games, Unconfined: f.config.Unconfined, Version: f.config.Version, Log: f.config.Log,
		})
		if err != nil && ctx.Err() == nil {
			f.config.Log.Error("the server's own worker has stopped", "error", err)
		}
	})
	return nil
}

// openBot finds a bot among those of the organiser's own runs, and else among the teams'.
func (f *Fleet) openBot(hash string) (io.ReadCloser, error) {
	if !bot.IsHash(hash) {
		return nil, fs.ErrNotExist
	}
	if file, err := os.Open(f.uploadPath(hash)); err == nil {
		return file, nil
	}
	return f.config.Contest.OpenBot(hash)
}

// Mount adds the routes for workers, and for the organiser's runs on them.
func (f *Fleet) Mount(mux *http.ServeMux) {
	mux.Handle(queue.Prefix, f.Handler())
	mux.Handle(runsPrefix, f.runsHandler())
}

// Close stops the server's own worker and the queue. Call it once the contest has stopped running.
func (f *Fleet) Close() {
	if f.stop != nil {
		f.stop()
	}
	f.working.Wait()
	f.Broker.Close()
}
