// Package server assembles bout serve: a contest, the fleet that plays it, and one HTTP port for the
// API, the site, the workers and the metrics.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/bout-arena/bout/internal/contest"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/runner/fleet"
)

// AddressFile is the file in the data folder that holds the server's URL while it runs.
const AddressFile = "server.url"

const (
	defaultStallTimeout = 20 * time.Second
	idleTimeout         = 2 * time.Minute
	maxHeader           = 32 << 10
	// At shutdown, requests that only wait or watch get watchGrace to end, and the rest shutdownGrace.
	watchGrace    = 250 * time.Millisecond
	shutdownGrace = 10 * time.Second
)

// Config describes a server.
type Config struct {
	Games engine.Games
	// Game, Dir and Settings are as in [contest.Options].
	Game, Dir, Settings string
	// ResetRatings, KeepRatings and Compatible are as in [contest.Options].
	ResetRatings, KeepRatings, Compatible bool
	// Listen is a host and a port.
	Listen string
	// Workers, FitMemory and Unconfined are as in [fleet.Config].
	Workers               int
	FitMemory, Unconfined bool
	// Certificate and Key are PEM files, or both "".
	Certificate, Key string
	// BehindProxy means that every request comes through a proxy that ends TLS and sets X-Forwarded-For.
	BehindProxy bool
	// StallTimeout is how long a client may stall. The default is 20 s.
	StallTimeout time.Duration
	Version      string
	// Log may be nil.
	Log *slog.Logger
}

// Server is a contest that is listening.
type Server struct {
	// URL is where this machine reaches it.
	URL string
	// Public means that it listens beyond loopback.
	Public bool

	config   Config
	listener net.Listener
	contest  *contest.Contest
	fleet    *fleet.Fleet
	http     *http.Server
	// watching ends when requests that only wait or watch should.
	watching     context.Context
	stopWatching context.CancelFunc
}

// Start opens the contest and listens. The caller must go on to Serve.
func Start(ctx context.Context, config Config) (_ *Server, err error) {
	config.Log, config.StallTimeout = cmp.Or(config.Log, slog.New(slog.DiscardHandler)), cmp.Or(config.StallTimeout, defaultStallTimeout)
	// All are checked, since the settings may choose the game.
	for _, g := range config.Games {
		if err := g.CheckPresets(); err != nil {
			return nil, err
		}
	}
	s := &Server{config: config}
	s.watching, s.stopWatching = context.WithCancel(context.WithoutCancel(ctx))
	defer func() {
		if err != nil {
			_ = s.close()
		}
	}()
	s.http = &http.Server{
		ReadHeaderTimeout: config.StallTimeout, IdleTimeout: idleTimeout, MaxHeaderBytes: maxHeader,
		ErrorLog: slog.NewLogLogger(config.Log.Handler(), slog.LevelWarn),
	}
	if s.http.TLSConfig, err = tlsConfig(config); err != nil {
		return nil, err
	}
	s.contest, err = contest.Open(ctx, contest.Options{
		Dir: config.Dir, Games: config.Games, Game: config.Game, Config: config.Settings, ResetRatings: config.ResetRatings, KeepRatings: config.KeepRatings,
		Compatible: config.Compatible, Unconfined: config.Unconfined, SpareCores: runner.Cores() - config.Workers, Log: config.Log,
	})
	if err != nil {
		return nil, err
	}
	if err := s.listen(); err != nil {
		return nil, err
	}
	s.fleet, err = startFleet(ctx, s.contest, &config)
	if err != nil {
		return nil, err
	}
	s.contest.Reconfiguration.Workers = s.fleet
	if s.http.Handler, err = s.routes(); err != nil {
		return nil, err
	}
	// A full disk must not keep the server from starting.
	if err := os.WriteFile(s.addressPath(), []byte(s.URL+"\n"), 0o600); err != nil {
		config.Log.Warn("cannot note the server's address", "error", err)
	}
	if s.Public && config.Certificate == "" && !config.BehindProxy {
		config.Log.Warn("tokens and source cross the network in the clear; on a network that you do not trust, use --tls-cert or --behind-proxy")
	}
	if config.Unconfined {
		config.Log.Warn("pushed code runs with no sandbox, and can read and change all that this user can")
	}
	config.Log.Info("the organiser's token is in a file", "file", filepath.Join(config.Dir, auth.AdminTokenFile))
	return s, nil
}

// ReadAccess returns the organiser's token from a data folder, and the address of the server that is
// running on that folder, or "" if none is.
func ReadAccess(dir string) (address, token string, err error) {
	tokenFile, err := os.ReadFile(filepath.Join(dir, auth.AdminTokenFile))
	addressFile, _ := os.ReadFile(filepath.Join(dir, AddressFile))
	return string(addressFile), string(tokenFile), err
}

func (s *Server) addressPath() string { return filepath.Join(s.contest.Dir(), AddressFile) }

func (s *Server) listen() (err error) {
	if s.listener, err = net.Listen("tcp", s.config.Listen); err != nil {
		return fmt.Errorf("%w; choose another address with --listen, such as 127.0.0.1:8081", err)
	}
	address := *s.listener.Addr().(*net.TCPAddr)
	if s.Public = !address.IP.IsLoopback(); address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	if s.URL = "http://" + address.String(); s.http.TLSConfig != nil {
		s.URL = "https://" + address.String()
	}
	return nil
}

// Contest returns what is being served.
func (s *Server) Contest() *contest.Contest { return s.contest }

// Serve plays and answers until ctx ends. Then it lets the requests in progress finish, leaves unfinished
// matches for the next start, and releases everything.
func (s *Server) Serve(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var running sync.WaitGroup
	var failure error
	running.Go(func() { s.contest.Scheduler.Run(ctx, s.fleet, s.fleet.Slots) })
	running.Go(func() { s.watchDisk(ctx) })
	running.Go(func() {
		defer stop()
		if s.http.TLSConfig != nil {
			failure = s.http.ServeTLS(s.listener, "", "")
		} else {
			failure = s.http.Serve(s.listener)
		}
	})
	s.config.Log.Info("serving", "url", s.URL, "game", s.contest.Game().Name, "data", s.contest.Dir(), "version", s.config.Version)
	<-ctx.Done()
	s.config.Log.Info("stopping")
	defer time.AfterFunc(watchGrace, s.stopWatching).Stop()
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if s.http.Shutdown(grace) != nil {
		_ = s.http.Close()
	}
	running.Wait()
	if errors.Is(failure, http.ErrServerClosed) {
		failure = nil
	}
	return errors.Join(failure, s.close())
}

func (s *Server) close() error {
	s.stopWatching()
	if s.listener != nil {
		_ = s.listener.Close()
	}
	if s.fleet != nil {
		s.fleet.Close()
	}
	if s.contest == nil {
		return nil
	}
	_ = os.Remove(s.addressPath())
	return s.contest.Close()
}
