// Package contest is a contest without its HTTP or command line: teams, their versions, the ladder,
// challenges, the finals and the organiser's acts, all kept in one data folder.
//
//	c, err := contest.Open(ctx, contest.Options{Dir: dir, Games: games, Game: "farm"})
//	defer c.Close()
//	pool := runner.NewLocal(runner.LocalConfig{Games: games, Source: c.Source, Slots: n, NoReuse: true})
//	go c.Run(ctx, pool, func() int { return n })
//	who, err := c.Authenticate(ctx, token)
//	status, err := c.Status(ctx, who)
//
// A method that takes a [Caller] decides what that caller may do and see; one that takes none gives
// only what is public. An [*Error] is fit to show to the caller. Any other error is our own failure,
// for the log alone. Names, notes and logs are their authors' text: escape them. What a method
// returns may be shared, so do not change it.
//
// The database is the truth. A match is a row before it is a job, a file is on disk before the row
// that names it, and whatever was unfinished when the server stopped is taken up again by Run.
package contest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bout-arena/bout/internal/contest/ladder"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/fileio"
)

// Options say which contest to open.
type Options struct {
	// Dir is the data folder, which is made if need be.
	Dir   string
	Games engine.Games
	// Game may be "" if the settings name one.
	Game string
	// Config is the settings' path. If it is "", they are Dir's contest.toml, which is written if it is missing.
	Config string
	// Log may be nil.
	Log *slog.Logger
	// Now is nil for the real time. RetryDelay is the wait before a job that we failed at is tried
	// again, which then grows; 0 means a second.
	Now        func() time.Time
	RetryDelay time.Duration
}

// Contest is an open contest. Its methods may be called from many goroutines.
type Contest struct {
	folder     folder
	games      engine.Games
	game       *engine.Game
	settings   *settings.Settings
	db         *store.Store
	log        *slog.Logger
	now        func() time.Time
	retryDelay time.Duration

	adminToken, workerToken atomic.Pointer[tokenHash]
	registrations           addressLimiter
	uploads                 uploads
	// backups counts those under way, during which no bot's file may be deleted.
	backups atomic.Int32
	// redactions has an entry for each replay that is being redacted.
	redactions chan struct{}

	// mu is held for every write, and guards what mirrors the database: the fields up to the blank line.
	mu     sync.Mutex
	ladder *ladder.Ladder
	fit    fit
	// field holds the teams that are not disqualified, and is nil when it has to be read again.
	field []*team
	// stage is the finals' stage in play, or nil if that has to be worked out again.
	stage *stageInPlay
	// laddersTurn means that a challenge has started since the ladder's last match did.
	laddersTurn bool
	// challengeTurns holds, by team, when a challenge of its asking last started.
	challengeTurns turns

	state       atomic.Pointer[state]
	board       atomic.Pointer[board]
	bracket     atomic.Pointer[publicBracket]
	replayBytes atomic.Int64
	jobs        jobs
	// work wakes the scheduler, and stale the fitter.
	work, stale                              chan struct{}
	versionChanged, matchEnded, boardChanged signal
}

// Open opens a data folder, which no other server may have open. Nothing is played until Run.
func Open(ctx context.Context, o Options) (_ *Contest, err error) {
	c := &Contest{
		games: o.Games, log: cmp.Or(o.Log, slog.New(slog.DiscardHandler)), now: o.Now, retryDelay: cmp.Or(o.RetryDelay, time.Second),
		work: make(chan struct{}, 1), stale: make(chan struct{}, 1), redactions: make(chan struct{}, mostRedactions()),
	}
	if c.now == nil {
		c.now = time.Now
	}
	if c.folder, err = newFolder(o.Dir); err != nil {
		return nil, err
	}
	if err := c.loadSettings(o); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(c.Dir(), 0o700); err != nil {
		return nil, fmt.Errorf("make the data folder: %w", err)
	}
	if c.db, err = store.Open(ctx, c.Dir()); err != nil {
		return nil, err
	}
	if err := c.resume(ctx); err != nil {
		_ = c.Close()
		return nil, err
	}
	return c, nil
}

func (c *Contest) loadSettings(o Options) (err error) {
	path := cmp.Or(o.Config, c.folder.path(settings.FileName))
	if _, err := os.Stat(path); o.Config == "" && errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(c.folder.path(store.FileName)); err == nil {
			// The defaults might be other rules, and would then start the ratings afresh.
			return fmt.Errorf("%s holds a contest but no %s; name its settings with --config, or put them there", o.Dir, settings.FileName)
		}
		if o.Game == "" {
			return fmt.Errorf("%s has no %s; add --game to start a new contest there", o.Dir, settings.FileName)
		}
		g, err := o.Games.Find(o.Game)
		if err != nil {
			return err
		}
		if err := os.MkdirAll(c.Dir(), 0o700); err != nil {
			return fmt.Errorf("make the data folder: %w", err)
		}
		if err := fileio.WriteAtomic(path, func(w io.Writer) error { return settings.WriteDefault(w, g) }); err != nil {
			return err
		}
	}
	c.settings, c.game, err = settings.Load(path, o.Games, o.Game)
	return err
}

// resume brings the folder and the database into line with the settings, and memory with the database.
func (c *Contest) resume(ctx context.Context) error {
	if err := errors.Join(c.folder.prepare(), c.loadToken(AdminTokenFile, &c.adminToken), c.loadToken(WorkerTokenFile, &c.workerToken)); err != nil {
		return err
	}
	err := c.write(ctx, func(tx *store.Tx) error {
		if err := c.adoptSettings(tx); err != nil {
			return err
		}
		tx.Exec(`UPDATE versions SET status = 'queued' WHERE ` + isPending + ` AND status = 'building'`)
		retryFaults(tx)
		c.replayBytes.Store(tx.Int(`SELECT sum(replay_bytes) FROM matches WHERE ` + isPrunable))
		return nil
	})
	if err == nil {
		err = c.db.Read(ctx, c.loadLadder)
	}
	if err != nil {
		return err
	}
	return c.refit(ctx)
}

// Close releases the folder. Run must have returned.
func (c *Contest) Close() error { return c.db.Close() }

// Dir returns the data folder's absolute path.
func (c *Contest) Dir() string { return string(c.folder) }

// Game returns the contest's game.
func (c *Contest) Game() *engine.Game { return c.game }

// Settings returns contest.toml, which has secrets in it: [Contest.Info] is what anyone may see.
func (c *Contest) Settings() *settings.Settings { return c.settings }

// Check reports whether the database answers, for a health check.
func (c *Contest) Check(ctx context.Context) error {
	return c.read(ctx, func(tx *store.Tx) error {
		readState(tx)
		return nil
	})
}

func (c *Contest) read(ctx context.Context, do func(*store.Tx) error) error {
	return explain(c.db.Read(ctx, do))
}

// write runs a transaction under mu, and wakes the scheduler to see what it changed.
func (c *Contest) write(ctx context.Context, do func(*store.Tx) error) error {
	defer nudge(c.work)
	return c.writeQuietly(ctx, do)
}

func (c *Contest) writeQuietly(ctx context.Context, do func(*store.Tx) error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.db.Write(ctx, do); err != nil {
		return explain(err)
	}
	if c.field == nil && c.ladder != nil {
		c.reloadField()
	}
	return nil
}

func (c *Contest) millis() int64 { return c.now().UnixMilli() }

// moment is the time of a column, in which 0 means none.
func moment(millis int64) time.Time {
	if millis == 0 {
		return time.Time{}
	}
	return time.UnixMilli(millis).UTC()
}
