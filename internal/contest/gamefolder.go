package contest

import (
	"context"
	"errors"
	"fmt"

	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/gamefolder"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/referee"
	"github.com/bout-arena/bout/internal/sandbox"
)

// openGameFolder opens the contest's game if that is a folder, and puts it in the options by its name.
func (c *Contest) openGameFolder(ctx context.Context, o *Options, settingsPath string) (err error) {
	config := gamefolder.Config{Dir: c.dir, Compatible: o.Compatible, SettingsPath: settingsPath, Settings: c.Settings, Log: o.Log}
	if c.db != nil {
		config.Kept, err = store.Get(ctx, c.db, func(tx *store.Tx) ([]store.GameFolder, error) { return tx.ReadState().GameFolders, nil })
	}
	switch {
	case err != nil:
		return err
	case referee.IsPath(o.Game):
		config.Source = o.Game
	case o.Compatible:
		return errors.New("--compatible is for a change to a game that is a folder; name the folder with --game")
	case len(config.Kept) == 0:
		if config.Source = settings.GameFolder(settingsPath); config.Source == "" {
			return nil
		}
	}
	config.Policy = func() *sandbox.Policy { return nil }
	if !o.Unconfined {
		if err := sandbox.Probe().Err(); err != nil {
			return fmt.Errorf("the server runs the game's referee in a sandbox, unless you give --unsafe-no-sandbox: %w", err)
		}
		sandbox.Hide(c.Dir())
		// The settings cannot be loaded until the referee runs.
		atStart := settings.RefereePolicy(settingsPath)
		config.Policy = func() *sandbox.Policy {
			if inForce := c.Settings(); inForce != nil {
				return new(inForce.Sandbox.Policy())
			}
			return &atStart
		}
	}
	if c.GameFolder, err = gamefolder.Open(ctx, config); err != nil {
		return err
	}
	o.Games = append(engine.Games{c.GameFolder.Game()}, o.Games...)
	if o.Game == "" || referee.IsPath(o.Game) {
		o.Game = c.GameFolder.Game().Name
	}
	return nil
}

// gameAt returns the game that a replay of some version is read with.
func (c *Contest) gameAt(ctx context.Context, version int) (*engine.Game, error) {
	if c.GameFolder == nil {
		return c.game, nil
	}
	return c.GameFolder.GameAt(ctx, version)
}

// gameHash is as in [api.Info].
func (c *Contest) gameHash() string {
	if c.GameFolder == nil {
		return ""
	}
	_, hash, _ := c.GameFolder.Public(c.game.Version) // The ladder's version is in memory.
	return hash
}

// DownloadGame opens a zip of a version of the game, or with 0 of the ladder's, once the contest is open.
func (c *Contest) DownloadGame(who auth.Caller, version int) (*datadir.Download, error) {
	if err := c.RequireOpen(who); err != nil {
		return nil, err
	}
	return c.GameFolder.Download(version)
}
