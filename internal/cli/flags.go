package cli

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/sandbox"
)

// ruleFlags choose the rules.
type ruleFlags struct {
	config.RuleChoice
	// takesPool lets --map be repeated. Its values are then in maps, and not in Map.
	takesPool bool
	maps      []string
}

// mapFlag is --map.
type mapFlag struct{ *ruleFlags }

func (f mapFlag) Type() string   { return "string" }
func (f mapFlag) String() string { return "" }

func (f mapFlag) Set(source string) error {
	switch {
	case source == "":
	case f.takesPool:
		f.maps = append(f.maps, source)
	case f.Map != "":
		return fmt.Errorf("this command takes one map, and already has %q; tournament and compare take several", f.Map)
	default:
		f.Map = source
	}
	return nil
}

func (f *ruleFlags) add(a *app, cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.Preset, "preset", "", "the `NAME` of the set of rules to start from (default standard)")
	flags.StringVar(&f.File, "rules", "", "a TOML or JSON `FILE` of rules to change")
	flags.StringArrayVar(&f.Settings, "set", nil, "change one rule, as `KEY=VALUE`; may be repeated")
	help := "a shipped map's `NAME`, or a map file, in a game that has maps"
	if f.takesPool {
		help += "; may be repeated, or be a pattern"
	}
	flags.Var(mapFlag{f}, "map", help)
	a.completeRuleFlags(cmd)
}

// resolve returns the rules, having checked that so many seats can play by them.
func (f *ruleFlags) resolve(g *engine.Game, seats int) (*engine.Rules, error) {
	if err := g.CheckSeats(seats); err != nil {
		return nil, usage(err)
	}
	rules, err := f.Resolve(g)
	if err == nil {
		err = rules.CheckPlayable(seats)
	}
	return rules, usage(err)
}

// resolvePool is resolve with takesPool. The rules are those of the pool's first map, if it has any.
func (f *ruleFlags) resolvePool(g *engine.Game, seats int) (*engine.Rules, config.Pool, error) {
	if len(f.maps) == 0 || g.CheckSeats(seats) != nil {
		rules, err := f.resolve(g, seats)
		return rules, nil, err
	}
	rules, err := f.Resolve(g)
	if err != nil {
		return nil, nil, usage(err)
	}
	var sources []string
	for _, source := range f.maps {
		// What matches nothing is taken as a name, whose error says so.
		if files, _ := config.GlobMaps(".", source); config.IsPattern(source) && len(files) > 0 {
			sources = append(sources, files...)
		} else {
			sources = append(sources, source)
		}
	}
	pool, err := config.ReadPool(rules, sources, seats)
	if err != nil {
		return nil, nil, usage(err)
	}
	rules, err = g.RestoreRules(rules.Preset, pool[0].Rules)
	return rules, pool, err
}

// matchFlags are shared by the commands that play.
type matchFlags struct {
	ruleFlags
	seed                seedFlag
	startup, step, bank durationFlag
	noClock             bool
	sandbox             bool
	params              []string
	// policy is nil unless bots are confined. A command may set it before calling confinement.
	policy *sandbox.Policy
}

func (f *matchFlags) add(a *app, cmd *cobra.Command) {
	f.ruleFlags.add(a, cmd)
	flags := cmd.Flags()
	flags.Var(&f.seed, "seed", "the number `N` that fixes all that is random (default random)")
	flags.Var(&f.startup, "startup-time", "the `TIME` that a bot has to get ready, such as 10s")
	flags.Var(&f.step, "step-time", "the `TIME` that a bot has for each step, such as 50ms")
	flags.Var(&f.bank, "bank-time", "the `TIME` in reserve for steps that take longer")
	flags.StringArrayVar(&f.params, "param", nil, "set a parameter of the bot called NAME, as `NAME.KEY=VALUE`; may be repeated")
	flags.BoolVar(&f.noClock, "no-clock", false, "let bots take as long as they like, as under a debugger")
	flags.BoolVar(&f.sandbox, "sandbox", false, "build and run the bots confined: no network, none of your files, and limits (Linux)")
}

// confinement settles the policy, and fails if this machine cannot enforce it.
func (f *matchFlags) confinement() error {
	if f.sandbox && f.policy == nil {
		f.policy = new(sandbox.Policy)
	}
	if f.policy == nil {
		return nil
	}
	return sandbox.Probe().Check(*f.policy)
}

// clock returns base, which is usually the game's default, with the flags' changes.
func (f *matchFlags) clock(base game.Clock) (game.Clock, error) {
	if f.noClock {
		return match.NoClock, nil
	}
	f.startup.override(&base.Startup)
	f.step.override(&base.Step)
	f.bank.override(&base.Bank)
	switch {
	case base.Startup <= 0:
		return base, usage(errors.New("--startup-time must be above 0; for no limit, use --no-clock"))
	case base.Step <= 0 && base.Bank <= 0 && base.Increment <= 0:
		return base, usage(errors.New("--step-time and --bank-time cannot both be 0; for no limit, use --no-clock"))
	}
	return base, nil
}

// seedFlag is a seed that is random unless it is given.
type seedFlag struct {
	value int64
	given bool
}

func (f *seedFlag) Type() string   { return "int" }
func (f *seedFlag) String() string { return "" }

func (f *seedFlag) Set(text string) (err error) {
	if f.value, err = strconv.ParseInt(text, 10, 64); err != nil || engine.CheckSeed(f.value) != nil {
		return fmt.Errorf("a seed is a whole number from 0 to %d", int64(engine.MaxSeed))
	}
	f.given = true
	return nil
}

func (f *seedFlag) orRandom() int64 {
	if f.given {
		return f.value
	}
	return engine.RandomSeed()
}

// durationFlag is a time that overrides a default only if it is given.
type durationFlag struct {
	value time.Duration
	given bool
}

func (f *durationFlag) Type() string   { return "duration" }
func (f *durationFlag) String() string { return "" }

// maxDuration keeps sums of times, in milliseconds, within a bot's 32-bit integers.
const maxDuration = 7 * 24 * time.Hour

func (f *durationFlag) Set(text string) (err error) {
	if f.value, err = time.ParseDuration(text); err != nil || f.value < 0 || f.value > maxDuration {
		return errors.New("a time is a number with a unit, such as 50ms or 2s, from 0 to 168h")
	}
	f.given = true
	return nil
}

func (f *durationFlag) override(d *time.Duration) {
	if f.given {
		*d = f.value
	}
}
