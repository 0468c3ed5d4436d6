package runner

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"sync"
	"syscall"
	"time"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/sandbox"
)

// maxCachedRules is more sets of rules than a contest has in play at once.
const maxCachedRules = 8

// rulesCache spares each match the decoding of its rules.
type rulesCache struct {
	mu sync.Mutex
	// recent has the newest first.
	recent []restoredRules
}

type restoredRules struct {
	data  []byte
	rules *engine.Rules
}

func (c *rulesCache) get(g *engine.Game, preset string, data []byte) (*engine.Rules, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, r := range c.recent {
		if r.rules.Game == g && r.rules.Preset == preset && bytes.Equal(r.data, data) {
			return r.rules, nil
		}
	}
	rules, err := g.RestoreRules(preset, data)
	if err != nil {
		return nil, err
	}
	c.recent = append([]restoredRules{{bytes.Clone(data), rules}}, c.recent[:min(len(c.recent), maxCachedRules-1)]...)
	return rules, nil
}

// buildTTL is how long a build is reused without asking whether its toolchain has changed.
const buildTTL = 15 * time.Minute

// builds remembers the bots that have been built. It forgets failures, whose cause may be fixed.
type builds struct {
	source   SourceFunc
	progress io.Writer

	mu     sync.Mutex
	byHash map[buildKey]*build
}

type buildKey struct {
	game *engine.Game
	hash string
}

type build struct {
	began time.Time
	// done is closed once bot is set, or is known to stay nil.
	done chan struct{}
	bot  *bot.Bot
}

func (b *build) stale() bool { return time.Since(b.began) > buildTTL }

// get returns the bot with a hash, which one caller builds while the others wait. Its files stay in
// the cache until ctx ends. Between jobs they may be evicted, and are then built again.
// Callers' policies may differ only in the limits of the build.
func (c *builds) get(ctx context.Context, g *engine.Game, hash string, policy *sandbox.Policy) (*bot.Bot, error) {
	key := buildKey{g, hash}
	for {
		b, mine := c.claim(key)
		if mine {
			return c.fill(ctx, key, b, policy)
		}
		select {
		case <-b.done:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		if b.bot == nil {
			continue
		}
		lease, err := b.bot.Entry.Reopen(ctx)
		if errors.Is(err, fs.ErrNotExist) {
			c.forget(key, b)
			continue
		}
		context.AfterFunc(ctx, lease.Close)
		return b.bot, err
	}
}

func (c *builds) claim(key buildKey) (b *build, mine bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if b = c.byHash[key]; b != nil && !b.stale() {
		return b, false
	}
	if c.byHash == nil {
		c.byHash = map[buildKey]*build{}
	}
	maps.DeleteFunc(c.byHash, func(_ buildKey, b *build) bool { return b.stale() })
	b = &build{began: time.Now(), done: make(chan struct{})}
	c.byHash[key] = b
	return b, true
}

func (c *builds) forget(key buildKey, b *build) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byHash[key] == b {
		delete(c.byHash, key)
	}
}

func (c *builds) fill(ctx context.Context, key buildKey, b *build, policy *sandbox.Policy) (_ *bot.Bot, err error) {
	defer close(b.done)
	if b.bot, err = c.make(ctx, key, policy); err != nil {
		c.forget(key, b)
		return nil, err
	}
	context.AfterFunc(ctx, b.bot.Entry.Close)
	return b.bot, nil
}

func (c *builds) make(ctx context.Context, key buildKey, policy *sandbox.Policy) (*bot.Bot, error) {
	if c.source == nil {
		return nil, errors.New("this runner plays only house bots")
	}
	source, err := c.source(ctx, key.game, key.hash)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	built, err := source.Confined(policy).Build(ctx, c.progress)
	if err != nil && ctx.Err() == nil && IsBotsFault(err) {
		return nil, BrokenError{err}
	}
	return built, err
}

// IsBotsFault reports whether the bot is to blame for a failure to copy or build it, as it is for naming
// a program that is not there. What the system refused is not the bot's fault.
func IsBotsFault(err error) bool {
	if failed, ok := errors.AsType[*bot.BuildError](err); ok {
		return !failed.DiskFull()
	}
	_, unrunnable := errors.AsType[*sandbox.ExecError](err)
	_, refused := errors.AsType[syscall.Errno](err)
	_, unconfined := errors.AsType[*sandbox.SetupError](err)
	return unrunnable || !refused && !unconfined
}
