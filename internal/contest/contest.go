// Package contest opens a contest's data folder, and wires together the packages that run it. It has
// no HTTP and no command line.
//
//	c, err := contest.Open(ctx, contest.Options{Dir: dir, Games: games, Game: "farm"})
//	defer c.Close()
//	pool := runner.NewLocal(runner.LocalConfig{Games: games, Source: c.Submissions.Resolve, Slots: n, NoReuse: true})
//	go c.Scheduler.Run(ctx, pool, func() int { return n })
//	who, err := c.Auth.Authenticate(ctx, token)
//	status, err := c.Profiles.Status(ctx, who)
//
// In each service, a method that takes an [auth.Caller] decides what that caller may do and see, and
// one that takes a [*store.Tx] is for the other services. An [*api.Error] is fit to show to the
// caller. Any other error is our own failure, for the log alone. Names, notes and logs are their
// authors' text: escape them. What a method returns may be shared, so do not change it.
//
// The database is the truth. A match is a row before it is a job, a file is on disk before the row
// that names it, and whatever was unfinished when the server stopped is taken up again.
package contest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/backup"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/finals"
	"github.com/bout-arena/bout/internal/contest/gamefolder"
	"github.com/bout-arena/bout/internal/contest/ladder"
	"github.com/bout-arena/bout/internal/contest/ladder/pairing"
	"github.com/bout-arena/bout/internal/contest/matches"
	"github.com/bout-arena/bout/internal/contest/news"
	"github.com/bout-arena/bout/internal/contest/profiles"
	"github.com/bout-arena/bout/internal/contest/removal"
	"github.com/bout-arena/bout/internal/contest/scheduler"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/contest/submissions"
	"github.com/bout-arena/bout/internal/contest/teams"
	"github.com/bout-arena/bout/internal/contest/upgrade"
	"github.com/bout-arena/bout/internal/engine"
)

// maxSpareCores bounds the memory that costly requests take at once.
const maxSpareCores = 8

// Options say which contest to open.
type Options struct {
	// Dir is the data folder, which is made if need be.
	Dir   string
	Games engine.Games
	// Game is a name or a folder's path. It may be "" if the settings name one.
	Game string
	// Compatible is as in [gamefolder.Config]. Unconfined runs a folder's referee with no sandbox.
	Compatible, Unconfined bool
	// Config is the settings' path. If it is "", they are Dir's contest.toml, which is written if it is missing.
	Config string
	// ResetRatings confirms a change of the rules that resets the ratings although the entries are frozen.
	// KeepRatings keeps them through such a change.
	ResetRatings, KeepRatings bool
	// SpareCores is how many of the machine's cores no bot plays on. The costliest requests keep to
	// that many, or to one, so that they take no time from a bot whose clock runs.
	SpareCores int
	// Log may be nil.
	Log *slog.Logger
	// Now is nil for the real time. RetryDelay is the wait before a job that we failed at is tried
	// again, which then grows; 0 means a second.
	Now        func() time.Time
	RetryDelay time.Duration
}

// Contest is an open contest. Its services may be called from many goroutines.
type Contest struct {
	Auth        *auth.Service
	Teams       *teams.Service
	Removal     *removal.Service
	Profiles    *profiles.Service
	Submissions *submissions.Service
	Matches     *matches.Service
	Ladder      *ladder.Service
	Finals      *finals.Service
	Ceremonies  *finals.Ceremonies
	Scheduler   *scheduler.Service
	Backup      *backup.Service
	News        *news.Service
	// Reconfiguration changes the settings.
	Reconfiguration *Reconfiguration
	// GameFolder is nil if the game is built in.
	GameFolder *gamefolder.Service

	dir      *datadir.Dir
	db       *store.Store
	game     *engine.Game
	settings atomic.Pointer[settings.Settings]
}

// Open opens a data folder, which no other server may have open. Nothing is played until the scheduler runs.
func Open(ctx context.Context, o Options) (*Contest, error) {
	if o.Dir == "" {
		return nil, errors.New("a contest needs a data folder; name one with --data")
	}
	root, err := filepath.Abs(o.Dir)
	if err != nil {
		return nil, err
	}
	o.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	c := &Contest{dir: &datadir.Dir{Root: root, Log: o.Log}}
	err = c.openFolder(ctx, o)
	if err == nil {
		err = c.startServices(ctx, o)
	}
	if err != nil {
		if c.GameFolder.Close(); c.db != nil {
			_ = c.db.Close()
		}
		return nil, err
	}
	return c, nil
}

// openFolder opens the database and the settings. An old contest is upgraded before its settings are read,
// and a new one is not made unless they are sound.
func (c *Contest) openFolder(ctx context.Context, o Options) error {
	if err := backup.CheckFinished(c.Dir()); err != nil {
		return err
	}
	settingsPath := cmp.Or(o.Config, c.dir.Path(settings.FileName))
	if _, err := os.Stat(c.dir.Path(store.FileName)); err == nil || c.dir.Used() {
		if err := c.openStore(ctx, o); err != nil {
			return err
		}
		if err := upgrade.Run(ctx, &upgrade.Folder{Dir: c.dir, DB: c.db, Settings: settingsPath, Games: o.Games, Game: o.Game}); err != nil {
			return err
		}
	}
	if err := c.openGameFolder(ctx, &o, settingsPath); err != nil {
		return err
	}
	if err := c.loadSettings(o, settingsPath); err != nil {
		return err
	}
	c.Reconfiguration = &Reconfiguration{c: c, path: settingsPath, games: o.Games}
	c.setSettings(c.Settings())
	if c.db == nil {
		if err := os.MkdirAll(c.Dir(), 0o700); err != nil {
			return fmt.Errorf("make the data folder: %w", err)
		}
		if err := c.openStore(ctx, o); err != nil {
			return err
		}
	}
	err := c.db.Write(ctx, func(tx *store.Tx) error {
		if err := c.GameFolder.Record(ctx, tx); err != nil {
			return err
		}
		return c.resume(tx, o)
	})
	if err != nil {
		return err
	}
	// The subfolders mark the folder as used, so they come once the database holds a contest.
	return c.dir.Prepare()
}

func (c *Contest) startServices(ctx context.Context, o Options) (err error) {
	db, dir, config, game := c.db, c.dir, settings.Current(c.Settings), c.game
	cores := min(max(o.SpareCores, 1), maxSpareCores)
	if c.Auth, err = auth.New(db, dir); err != nil {
		return err
	}
	if c.News, err = news.New(ctx, db); err != nil {
		return err
	}
	if c.Ladder, err = ladder.New(ctx, db, config(), o.Log); err != nil {
		return err
	}
	if c.Finals, err = finals.New(ctx, db, config, c.Ladder, func() int { return c.Scheduler.Slots() }); err != nil {
		return err
	}
	if c.Matches, err = matches.New(ctx, db, dir, config, game, c.gameAt, c.Ladder, c.Finals, cores); err != nil {
		return err
	}
	notice := func() string { return c.Scheduler.Notice() }
	c.Teams = teams.New(db, config, game, c.Ladder, c.Finals)
	if err := c.Teams.LoadNames(ctx); err != nil {
		return err
	}
	c.Submissions = submissions.New(db, dir, config, game, c.Ladder, cores, notice)
	c.Removal = removal.New(db, dir, c.Teams, c.Submissions, c.Matches, c.Finals)
	c.Removal.Resume(ctx)
	c.Profiles = profiles.New(db, dir, config, game, c.Ladder, c.Submissions, notice)
	c.Ceremonies = finals.NewCeremonies(c.Finals, c.Profiles.Awards)
	c.Backup = backup.New(db, dir, config, c.Submissions)
	c.Scheduler = scheduler.New(scheduler.Config{
		DB: db, Dir: dir, Settings: config, Submissions: c.Submissions, Matches: c.Matches, Ladder: c.Ladder, Finals: c.Finals,
		Log: o.Log, RetryDelay: cmp.Or(o.RetryDelay, time.Second),
	})
	return nil
}

// Close releases the folder. Run must have returned.
func (c *Contest) Close() error {
	c.GameFolder.Close()
	return c.db.Close()
}

// Dir returns the data folder's absolute path.
func (c *Contest) Dir() string { return c.dir.Root }

// Published lists the organiser's pages and logo, by name within [Contest.Dir].
func (c *Contest) Published() datadir.Published { return c.dir.Published() }

// Programs lists the builds of the program that the organiser gives out, by name within [Contest.Dir].
func (c *Contest) Programs() []string { return c.dir.Programs() }

// Game returns the contest's game.
func (c *Contest) Game() *engine.Game { return c.game }

// Settings returns the contest.toml in force, which has secrets in it: [Contest.Info] is what anyone may see.
func (c *Contest) Settings() *settings.Settings { return c.settings.Load() }

// Check returns why the contest cannot take pushes, if it cannot: its database or its disk.
func (c *Contest) Check(ctx context.Context) error {
	err := c.db.Read(ctx, func(tx *store.Tx) error {
		tx.ReadState()
		return nil
	})
	return cmp.Or(err, c.dir.CheckWritable())
}

// TendDisk trims this machine's build cache to the room on its disk, and reports whether the data folder's is full.
func (c *Contest) TendDisk() (full bool) {
	c.dir.TrimCache()
	return c.dir.LowOnSpace()
}

// RequireOpen refuses all but the organiser until the contest opens. The services do not ask it: the
// API and the site do, for every route that they have not listed as safe before then.
func (c *Contest) RequireOpen(who auth.Caller) error {
	if who.IsAdmin() {
		return nil
	}
	return c.Settings().CheckOpen(c.Now())
}

// Now returns the contest's time.
func (c *Contest) Now() time.Time { return c.db.Now().Time() }

// Info describes the contest as anyone may see it, from memory.
func (c *Contest) Info() api.Info { return c.InfoFor(auth.Caller{}) }

// InfoFor has nothing of the game for a caller that has to wait for the contest to open.
func (c *Contest) InfoFor(who auth.Caller) api.Info {
	all := c.info()
	if c.RequireOpen(who) == nil {
		return all
	}
	early := api.Info{
		Title: c.Settings().TitleBeforeOpening(), Help: all.Help, Registration: all.Registration, Opens: all.Opens, Sealed: true, Deadline: all.Deadline,
		FrozenAt: all.FrozenAt, Paused: all.Paused, Finals: all.Finals, Tournaments: all.Tournaments,
		House: []string{}, Limits: all.Limits, Libraries: all.Libraries,
	}
	early.Game = api.SecretGame
	return early
}

func (c *Contest) info() api.Info {
	state, config := c.db.State(), c.Settings()
	limits, policy := &config.Limits, config.Sandbox.Policy()
	info := api.Info{
		Title: config.Title, Help: config.Help, Terms: config.Terms, GameHash: c.gameHash(), Seats: config.Seats, Registration: string(config.Registration),
		Deadline: config.Deadline.Time, FrozenAt: state.FrozenSince(config.Deadline.Time, c.db.Now()).Time(),
		Paused: api.Pause{Ladder: state.Paused.Ladder, Finals: c.Finals.Pause(state).Finals},
		Finals: c.Finals.Phase(auth.Caller{}), Tournaments: c.Finals.Tournaments(auth.Caller{}),
		Epoch: state.Epoch, Placement: pairing.Placement, House: []string{},
		Opens: config.Opens.Time, Libraries: config.Sandbox.Libraries,
		Limits: api.Limits{
			TeamSize: limits.TeamSize, UploadBytes: int64(limits.Upload), StorageBytes: int64(limits.TeamStorage), PushesPerHour: limits.PushesHour,
			PendingPushes: limits.PendingPushes, ChallengesPerHour: limits.ChallengesHour, PendingChallenges: limits.PendingChallenges,
			Match: policy.Match, Build: policy.Build,
		},
	}
	if len(config.Pool) > 1 {
		info.Maps = config.Pool
	}
	for _, name := range c.game.HouseNames() {
		info.House = append(info.House, settings.HousePrefix+name)
	}
	return info
}
