package fleet

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"sync"
	"sync/atomic"

	"github.com/bout-arena/bout/internal/bot/gamepack"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/referee"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/runner/queue"
	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/text/program"
)

// GameFolder is a contest's game, if that is a folder.
type GameFolder interface {
	// Game returns the version that the ladder plays.
	Game() *engine.Game
	// Public returns a version as workers get it.
	Public(version int) (pack *gamepack.Pack, hash string, err error)
	// CodeHash returns the hash of the files that decide a version's matches.
	CodeHash(version int) (string, error)
}

// shipper is the server's side: it names the game to workers by hash, and hands over only what it has named.
type shipper struct {
	GameFolder
	// offered holds packs by hash.
	offered sync.Map
}

// Hash implements [queue.GameFolder].
func (s *shipper) Hash(version int) (string, error) {
	pack, hash, err := s.Public(version)
	if err == nil {
		s.offered.Store(hash, pack)
	}
	return hash, err
}

// Write implements [queue.GameFolder].
func (s *shipper) Write(hash string, w io.Writer) error {
	pack, ok := s.offered.Load(hash)
	if !ok {
		return fs.ErrNotExist
	}
	return pack.(*gamepack.Pack).Zip(w)
}

// Run implements [runner.Runner]. Finals that began under an earlier version of a folder go on under it.
func (f *Fleet) Run(ctx context.Context, job runner.Job) (_ runner.Result, err error) {
	if f.shipper != nil {
		if job.GameHash, err = f.shipper.Hash(job.GameVersion); err != nil {
			return runner.Result{}, err
		}
	}
	return f.Broker.Run(ctx, job)
}

// resolveGame checks that the workers have the game of an organiser's own run. Such a job names a folder by
// the hash of its code, and is given the hash that workers fetch.
func (f *Fleet) resolveGame(job *runner.Job) (err error) {
	if job.GameHash == "" {
		_, err := f.config.Games.Find(job.Game)
		return err
	}
	if f.shipper != nil {
		if code, _ := f.shipper.CodeHash(job.GameVersion); code == job.GameHash {
			job.GameHash, err = f.shipper.Hash(job.GameVersion)
			return err
		}
	}
	return fmt.Errorf("the workers play only the contest's own copy of a game folder, and your %.32s differs from it; leave out --server, or use the folder that was given to %s",
		job.Game, program.Command("serve"))
}

// UseGame makes the jobs name the code of a game that is a folder, so that the server refuses to play other code in its place.
func (r *Remote) UseGame(g *engine.Game) error {
	if g.Dir == "" {
		return nil
	}
	pack, _, err := gamepack.Read(g.Dir, g.Shipped)
	if err == nil {
		r.gameHash = pack.Code().Hash()
	}
	return err
}

// gameStore is the worker's side: it fetches games, and keeps their referees between jobs.
type gameStore struct {
	client *queue.Client
	// policy is nil if referees are not confined.
	policy atomic.Pointer[sandbox.Policy]

	mu    sync.Mutex
	games map[string]*engine.Game
}

// confine sets the policy of the referees to come.
func (s *gameStore) confine(policy *sandbox.Policy) { s.policy.Store(policy) }

// open returns the game with a hash. If its referee does not start here, the error is a [queue.UnfitError].
func (s *gameStore) open(ctx context.Context, hash string) (*engine.Game, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if g := s.games[hash]; g != nil {
		return g, nil
	}
	var pack *gamepack.Pack
	err := s.client.FetchGame(ctx, hash, func(zipped io.Reader) (err error) {
		pack, err = gamepack.Unzip(zipped, hash)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("fetch the game: %w", err)
	}
	g, err := runner.OpenPack(ctx, pack, s.policy.Load, referee.OnePerMatch)
	if err != nil {
		return nil, queue.UnfitError{Err: fmt.Errorf("it cannot run the game's referee: %w", err)}
	}
	if s.games == nil {
		s.games = map[string]*engine.Game{}
	}
	s.games[hash] = g
	return g, nil
}

func (s *gameStore) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, g := range s.games {
		g.Close()
	}
}
