package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/api/client"
	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/program"
	"github.com/bout-arena/bout/internal/text/suggest"
)

const likeServerUsage = "use your contest's rules and clock, and its limits if this machine has a sandbox"

// likeServerFlags make play follow a contest's terms.
type likeServerFlags struct {
	likeServer bool
	contest    client.Choice
}

func (f *likeServerFlags) add(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.likeServer, "like-server", false, likeServerUsage)
	cmd.Flags().StringVar(&f.contest.Server, "server", "", "with --like-server: "+serverUsage)
}

func (f *likeServerFlags) check(cmd *cobra.Command) error {
	if !f.likeServer {
		if f.contest.Server != "" {
			return usage(errors.New("play runs on this machine; add --like-server to take the rules of the contest at --server"))
		}
		return nil
	}
	return checkNoOwnRules(cmd.Flags().Changed)
}

func checkNoOwnRules(given func(flag string) bool) error {
	for _, name := range []string{"from", "preset", "rules", "set", "vary"} {
		if given(name) {
			return usage(fmt.Errorf("--like-server takes the rules from the contest; leave out --%s", name))
		}
	}
	return nil
}

// specLikeServer returns the contest's rules and clock for one match, with its pool of maps if it has one, and
// sets the options' sandbox to its limits.
func (a *app) specLikeServer(ctx context.Context, g *engine.Game, seats int, contest client.Choice, options *matchFlags) (*runner.Spec, config.Pool, error) {
	c, err := connect(contest)
	if err != nil {
		return nil, nil, err
	}
	info, err := c.Contest(ctx)
	switch {
	case err != nil:
		return nil, nil, err
	case info.Game != g.Name:
		return nil, nil, usage(fmt.Errorf("the contest at %s plays %.40q, not %s", c.Server, info.Game, g.Name))
	case info.GameHash != "" && (g.Dir == "" || info.GameVersion != g.Version):
		return nil, nil, fmt.Errorf("the contest plays version %d of %s, and this is another; get it with: %s", info.GameVersion, g.Name, program.Command("download --game"))
	case info.GameVersion != g.Version:
		return nil, nil, fmt.Errorf("the contest plays version %d of %s, and this %s version %d; download the contest's own from %s",
			info.GameVersion, g.Name, program.Name(), g.Version, c.Server)
	case g.CheckSeats(seats) != nil:
		return nil, nil, usage(g.CheckSeats(seats))
	}
	spec := &runner.Spec{Seed: options.seed.orRandom(), Clock: info.Clock.Clock()}
	pool, err := options.chooseFrom(info.Maps)
	if err != nil {
		return nil, nil, usage(err)
	}
	if len(pool) > 0 {
		info.Rules, spec.Map = pool.Nth(spec.Seed).Rules, pool.Nth(spec.Seed).Name
	}
	if spec.Rules, err = g.RestoreRules(info.Preset, info.Rules); err != nil {
		return nil, nil, fmt.Errorf("the contest's rules: %w", err)
	}
	if err := spec.Rules.CheckPlayable(seats); err != nil {
		return nil, nil, usage(err)
	}
	if policy := (sandbox.Policy{Match: info.Limits.Match, Build: info.Limits.Build}); options.sandbox || sandbox.Probe().Check(policy) == nil {
		options.policy = &policy
	} else {
		a.warn("this machine has no sandbox that can enforce the contest's limits on memory, processes and CPU, so they do not apply; see %s", program.Command("doctor"))
	}
	return spec, pool, nil
}

// chooseFrom returns the maps of a contest's pool that --map names, or else all.
func (f *ruleFlags) chooseFrom(pool config.Pool) (chosen config.Pool, err error) {
	names := f.maps
	if f.Map != "" {
		names = []string{f.Map}
	}
	switch {
	case len(names) == 0:
		names = pool.Names()
	case len(pool) == 0:
		return nil, errors.New("--like-server takes the rules from the contest; leave out --map")
	}
	for _, name := range names {
		m, ok := pool.Find(name)
		if !ok {
			return nil, fmt.Errorf("the contest has no map %q%s", name, plain.Line(suggest.Hint(name, pool.Names())))
		}
		m.Source = name
		chosen = append(chosen, m)
	}
	return chosen, nil
}
