// Package gamefolder keeps the game of a contest whose game is a folder. The contest plays its own copy,
// never the organiser's folder, and keeps every copy that has played.
package gamefolder

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"path"
	"slices"
	"sync"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/bot/gamepack"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/referee"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/text/program"
)

// Config says which game to open.
type Config struct {
	Dir *datadir.Dir
	// Kept is as in [store.State].
	Kept []store.GameFolder
	// Source is the organiser's folder, to be taken in, or "" for the copy that played last.
	Source string
	// Compatible is the organiser's word that Source plays as the kept copy of its version does.
	Compatible bool
	// SettingsPath is kept out of the game, should it lie in Source.
	SettingsPath string
	// Settings returns those in force. It is not called by Open.
	Settings settings.Current
	// Policy returns the one in force, or nil if the referee is not confined.
	Policy func() *sandbox.Policy
	Log    *slog.Logger
}

// Service holds the copies of a game. Kept changes only before the contest starts, in Record.
type Service struct {
	c       Config
	game    *engine.Game
	current store.GameFolder

	mu sync.Mutex
	// packs and games hold, by hash, the copies that have been read, and those that have been started.
	packs map[string]*gamepack.Pack
	games map[string]*engine.Game
	// public is what was last given out of each version.
	public map[int]*publicCopy
}

// publicCopy is a version less its secret maps.
type publicCopy struct {
	secrets []string
	pack    *gamepack.Pack
	hash    string
	zip     func() ([]byte, error)
}

// Open starts the game's referee, and changes nothing in the data folder. The caller must Close the service.
func Open(ctx context.Context, c Config) (*Service, error) {
	s := &Service{c: c, packs: map[string]*gamepack.Pack{}, games: map[string]*engine.Game{}, public: map[int]*publicCopy{}}
	open := s.openSource
	if c.Source == "" {
		open = s.openKept
	}
	if err := open(ctx); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Service) openKept(ctx context.Context) (err error) {
	s.current = s.c.Kept[len(s.c.Kept)-1]
	if s.game, err = s.start(ctx, s.current); err == nil {
		s.c.Log.Info("playing the contest's own copy of the game; to take in a change, start with --game FOLDER", "version", s.current.Version)
	}
	return err
}

// Close ends the referees. It accepts nil.
func (s *Service) Close() {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, g := range s.games {
		g.Close()
	}
}

// Game returns the version that the ladder plays.
func (s *Service) Game() *engine.Game { return s.game }

// find returns the latest copy of a version.
func (s *Service) find(version int) (store.GameFolder, error) {
	for _, kept := range slices.Backward(s.c.Kept) {
		if kept.Version == version {
			return kept, nil
		}
	}
	return store.GameFolder{}, api.Errorf(api.ErrNotFound, "the contest keeps no version %d of %s; it plays version %d", version, s.game.Name, s.game.Version)
}

// read needs the lock.
func (s *Service) read(kept store.GameFolder) (*gamepack.Pack, error) {
	if pack := s.packs[kept.Hash]; pack != nil {
		return pack, nil
	}
	pack, err := s.c.Dir.ReadGame(kept.Hash)
	if err != nil {
		return nil, fmt.Errorf("the contest's copy of version %d of its game, %s, cannot be used: %w; put it back from a backup, or take the same folder in again with: %s",
			kept.Version, datadir.GameFile(kept.Hash), err, program.Command("serve --game FOLDER"))
	}
	s.packs[kept.Hash] = pack
	return pack, nil
}

func (s *Service) start(ctx context.Context, kept store.GameFolder) (*engine.Game, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.games[kept.Hash] == nil {
		pack, err := s.read(kept)
		if err != nil {
			return nil, err
		}
		g, err := runner.OpenPack(ctx, pack, s.c.Policy, referee.Shared)
		if err != nil {
			return nil, err
		}
		s.games[kept.Hash] = g
	}
	return s.games[kept.Hash], nil
}

// GameAt returns a version that the contest has had, to read its replays with.
func (s *Service) GameAt(ctx context.Context, version int) (*engine.Game, error) {
	kept, err := s.find(version)
	if err != nil {
		return nil, err
	}
	return s.start(ctx, kept)
}

// CodeHash returns the hash of the files that decide a version's matches.
func (s *Service) CodeHash(version int) (string, error) {
	kept, err := s.find(version)
	return kept.Code, err
}

// publicCopy follows the settings in force, which may have made a map secret since the start.
func (s *Service) publicCopy(version int) (*publicCopy, error) {
	kept, err := s.find(version)
	if err != nil {
		return nil, err
	}
	secrets := s.c.Settings().SecretMaps()
	s.mu.Lock()
	defer s.mu.Unlock()
	if p := s.public[version]; p != nil && slices.Equal(p.secrets, secrets) {
		return p, nil
	}
	whole, err := s.read(kept)
	if err != nil {
		return nil, err
	}
	pack := whole.Without(func(name string) bool { return slices.Contains(secrets, path.Base(name)) })
	s.public[version] = &publicCopy{secrets: secrets, pack: pack, hash: pack.Hash(), zip: sync.OnceValues(func() ([]byte, error) {
		var zipped bytes.Buffer
		err := pack.Zip(&zipped)
		return zipped.Bytes(), err
	})}
	return s.public[version], nil
}

// Public returns a version as workers and teams get it, with its hash.
func (s *Service) Public(version int) (pack *gamepack.Pack, hash string, err error) {
	p, err := s.publicCopy(version)
	if err != nil {
		return nil, "", err
	}
	return p.pack, p.hash, nil
}

// Download is Public as a zip, for anyone who may know the game. Version 0 is the ladder's. It accepts nil.
func (s *Service) Download(version int) (*datadir.Download, error) {
	if s == nil {
		return nil, api.Errorf(api.ErrNotFound, "this contest's game is built into %s, so there is nothing to download", program.Name())
	}
	version = cmp.Or(version, s.game.Version)
	p, err := s.publicCopy(version)
	if err != nil {
		return nil, err
	}
	zipped, err := p.zip()
	if err != nil {
		return nil, err
	}
	return &datadir.Download{ReadCloser: io.NopCloser(bytes.NewReader(zipped)), Name: fmt.Sprintf("%s-%d.zip", s.game.Name, version), Size: int64(len(zipped))}, nil
}
