package compare

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/bot/param"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/runner"
)

// PlayCommand spells the command that plays one match under a run's rules, given its map's name, its bots and further flags.
type PlayCommand func(mapName string, bots, flags []string) string

// Commands spells the commands that play a run's matches again.
type Commands struct {
	// AllParams sets even the parameters that have their file's value, because that may change.
	AllParams bool

	game *engine.Game
	play PlayCommand
	// args holds each bot's argument, by its name in the run.
	args map[string]argument
}

// argument is a bot argument as given, and without the name that it may have been given with.
type argument struct{ given, unnamed string }

// number is what tells apart the bots that have one name.
var number = regexp.MustCompile(`#\d+$`)

// NewCommands takes the arguments from which a lineup was made.
func NewCommands(g *engine.Game, lineup *batch.Lineup, args []string, play PlayCommand) *Commands {
	c := &Commands{game: g, play: play, args: map[string]argument{}}
	for i, b := range lineup.Bots {
		unnamed, named := strings.CutPrefix(args[i], b.Name+"=")
		if !named {
			unnamed = strings.TrimPrefix(args[i], number.ReplaceAllString(b.Name, "")+"=")
		}
		c.args[b.Name] = argument{args[i], unnamed}
	}
	return c
}

// Alias makes name another name of a bot of the lineup.
func (c *Commands) Alias(name, of string) { c.args[name] = c.args[of] }

func (c *Commands) argument(name string) argument {
	if arg, ok := c.args[name]; ok {
		return arg
	}
	// It is a copy that fills a seat.
	return c.args[number.ReplaceAllString(name, "")]
}

// Repeat spells the command that plays a job which has no result.
func (c *Commands) Repeat(lineup *batch.Lineup, job *runner.Job, varied map[string]float64) string {
	e := &runfolder.Entry{Result: match.Result{Seed: job.Seed, Map: job.Map}, Varied: varied}
	for _, b := range job.Bots {
		// A tuning plays its bot under other names.
		same := slices.IndexFunc(lineup.Bots, func(other runner.Bot) bool { return other.Hash == b.Hash && other.House == b.House })
		if c.argument(b.Name).given == "" && same >= 0 {
			c.Alias(b.Name, lineup.Bots[same].Name)
		}
		e.Players = append(e.Players, match.PlayerResult{Name: b.Name, Params: b.Params})
	}
	return c.spell(e)
}

func (c *Commands) spell(e *runfolder.Entry) string {
	names := e.Names()
	bots := make([]string, len(names))
	for seat, name := range names {
		bots[seat] = c.argument(name).given
	}
	// A bot can see the names, and those that are not given depend on who else plays, and where.
	sources, err := bot.ResolveAll(c.game, bots)
	for seat, name := range names {
		if err != nil || sources[seat].Name != name {
			bots[seat] = name + "=" + c.argument(name).unnamed
		}
	}
	flags := []string{"--seed", strconv.FormatInt(e.Seed, 10)}
	for _, key := range slices.Sorted(maps.Keys(e.Varied)) {
		flags = append(flags, "--set", batch.Setting(key, e.Varied[key]))
	}
	for seat, p := range e.Players {
		for _, key := range slices.Sorted(maps.Keys(p.Params)) {
			if c.AllParams || err != nil || sources[seat].Params.Values()[key] != p.Params[key] {
				flags = append(flags, "--param", p.Name+"."+key+"="+param.Format(p.Params[key]))
			}
		}
	}
	return c.play(e.Map, bots, flags)
}
