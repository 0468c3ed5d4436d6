package fleet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"runtime"

	"github.com/bout-arena/bout/internal/doctor"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/queue"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/sandbox"
)

// DefaultCacheMiB bounds a worker's bots and builds, unless it is told otherwise.
const DefaultCacheMiB = 10 << 10

// WorkerConfig describes a worker, on the server's machine or another.
type WorkerConfig struct {
	Server, Token string
	// Name defaults to the machine's.
	Name  string
	Slots int
	Games engine.Games
	// Unconfined runs pushed code with no sandbox.
	Unconfined bool
	// CacheMiB defaults to DefaultCacheMiB.
	CacheMiB int64
	Version  string
	Log      *slog.Logger
}

// Work runs a server's jobs until drain ends, and then finishes those in hand, unless ctx ends too.
func Work(ctx, drain context.Context, config WorkerConfig) error {
	link, err := queue.NewLink(config.Server, config.Token)
	if err != nil {
		return err
	}
	machine, err := describe(ctx, &config)
	if err != nil {
		return err
	}
	bots := &botStore{link: link, limit: cmp.Or(config.CacheMiB, DefaultCacheMiB) << 20}
	return queue.Work(ctx, drain, queue.WorkerConfig{
		Link: link, Machine: machine, Games: config.Games, Log: config.Log,
		Equip: func(policy sandbox.Policy) (runner.Runner, error) {
			for _, dir := range policy.ReadOnly {
				if _, err := os.Stat(dir); err != nil {
					return nil, fmt.Errorf("the contest gives bots the folder %s, which this machine lacks; copy it here", dir)
				}
			}
			// With no reuse a runner holds no process between jobs, and so needs no closing.
			local := runner.LocalConfig{Games: config.Games, Source: bots.source, Slots: config.Slots, NoReuse: true}
			if !config.Unconfined {
				local.Sandbox = &policy
			}
			return runner.NewLocal(local), nil
		},
	})
}

func describe(ctx context.Context, config *WorkerConfig) (queue.Machine, error) {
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
	for _, finding := range doctor.Examine(ctx) {
		if finding.Group == "toolchain" && finding.Status == doctor.OK {
			machine.Toolchains[finding.Name] = finding.Version
		}
	}
	return machine, nil
}
