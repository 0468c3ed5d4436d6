package fleet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"reflect"
	"runtime"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/bot/cache"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/runner/queue"
	"github.com/bout-arena/bout/internal/sandbox"
)

// DefaultCacheMiB bounds a worker's bots and builds, unless it is told otherwise.
const DefaultCacheMiB = cache.DefaultLimit >> 20

// WorkerConfig describes a worker, on the server's machine or another.
type WorkerConfig struct {
	Server, Token string
	// Name defaults to the machine's.
	Name  string
	Slots int
	// FitMemory lowers Slots, in a sandbox, to the jobs that the machine's memory holds.
	FitMemory bool
	Games     engine.Games
	// Unconfined runs pushed code with no sandbox.
	Unconfined bool
	// CacheMiB defaults to DefaultCacheMiB.
	CacheMiB int64
	Version  string
	Log      *slog.Logger
}

// Work runs a server's jobs until drain ends, and then finishes the running ones, unless ctx ends too.
func Work(ctx, drain context.Context, config WorkerConfig) error {
	client, err := queue.NewClient(config.Server, config.Token)
	if err != nil {
		return err
	}
	machine, err := describeMachine(&config)
	if err != nil {
		return err
	}
	cache.SetLimit(cmp.Or(config.CacheMiB, DefaultCacheMiB) << 20)
	cache.OnRemove(func(r cache.Removal) {
		config.Log.Info("removed from the build cache", "entry", r.Key, "bytes", r.Bytes, "lastUsed", r.LastUsed)
	})
	bots := &botStore{client: client}
	games := &gameStore{client: client}
	defer games.close()
	var tools *toolchains
	return queue.Work(ctx, drain, queue.WorkerConfig{
		Client: client, Machine: machine, Games: config.Games, OpenGame: games.open, FitMemory: config.FitMemory && !config.Unconfined, Log: config.Log,
		NewRunner: func(policy sandbox.Policy) (runner.Runner, map[string]string, error) {
			if err := checkPolicy(policy, config.Unconfined); err != nil {
				return nil, nil, err
			}
			confinement := &policy
			if config.Unconfined {
				confinement = nil
			}
			if tools == nil || !reflect.DeepEqual(tools.policy, confinement) {
				tools = detectToolchains(ctx, confinement, config.Log)
			}
			games.confine(confinement)
			check := tools.check
			source := func(ctx context.Context, g *engine.Game, hash string) (*bot.Source, error) {
				found, err := bots.source(ctx, g, hash)
				if err != nil {
					return nil, err
				}
				return found, check(ctx, found)
			}
			// With no reuse a runner holds no process between jobs, and so needs no closing.
			local := runner.LocalConfig{Games: config.Games, FetchGame: games.open, Source: source, Slots: config.Slots, NoReuse: true, Sandbox: confinement}
			return runner.NewLocal(local), tools.versions, nil
		},
	})
}

func describeMachine(config *WorkerConfig) (queue.Machine, error) {
	host, _ := os.Hostname()
	machine := queue.Machine{
		Name: cmp.Or(config.Name, host, "worker"), Version: config.Version, Platform: runtime.GOOS + "/" + runtime.GOARCH,
		Toolchains: map[string]string{}, Slots: config.Slots,
	}
	if !config.Unconfined {
		support := sandbox.Probe()
		if err := support.Err(); err != nil {
			return machine, errors.Join(err, errors.New("pushed code is run only in a sandbox, unless you give --unsafe-no-sandbox"))
		}
		if warning := support.Warning(); warning != "" {
			config.Log.Warn(warning)
		}
		machine.Sandbox = fmt.Sprintf("bubblewrap %s, cgroups %s", support.Bubblewrap, cmp.Or(support.Cgroups, "none"))
	}
	return machine, nil
}
