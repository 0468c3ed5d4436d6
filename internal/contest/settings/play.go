package settings

import (
	"cmp"
	"os"
	"path/filepath"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/runner"
)

// The default clock is the game's, cut so that one bot's steps add up to about a minute at most.
const (
	stepsBudget  = time.Minute
	longestStep  = 100 * time.Millisecond
	shortestStep = 10 * time.Millisecond
	largestBank  = 10 * time.Second
)

// inherit fills a stage in from the ladder. A stage with a preset of its own starts from that alone.
func (p *Play) inherit(ladder *Play) {
	if p.Preset == "" {
		p.Preset, p.Map, p.inherited = ladder.Preset, cmp.Or(p.Map, ladder.Map), ladder.Rules
	}
	p.Clock = Clock{
		cmp.Or(p.Clock.Startup, ladder.Clock.Startup), cmp.Or(p.Clock.Step, ladder.Clock.Step),
		cmp.Or(p.Clock.Bank, ladder.Clock.Bank), cmp.Or(p.Clock.Increment, ladder.Clock.Increment),
	}
}

func (p *Play) resolve(g *engine.Game, dir string) error {
	p.Seats = cmp.Or(p.Seats, max(2, g.MinSeats))
	if err := g.CheckSeats(p.Seats); err != nil {
		return under("seats", err)
	}
	if _, err := g.Rules(p.Preset); err != nil {
		return under("preset", err)
	}
	rules, err := config.RuleChoice{Preset: p.Preset, Map: findMap(p.Map, dir)}.Resolve(g)
	if err != nil {
		return under("map", err)
	}
	for _, changes := range [][]byte{p.inherited, p.Rules} {
		if len(changes) > 0 {
			if err := rules.Merge(changes); err != nil {
				return under("rules", err)
			}
		}
	}
	steps, err := stepsWhenPassing(rules, p.Seats)
	if err != nil {
		return under("rules", err)
	}
	clock := p.Clock.over(tighten(rules.Clock(), steps))
	if clock.Startup == 0 || clock.Step+clock.Bank+clock.Increment == 0 {
		return wrong("clock", "leaves a bot no time; give it a startup, and a step or a bank")
	}
	p.Terms, err = runner.NewTerms(rules, clock)
	return err
}

// findMap looks for a map's file beside the settings, before any other meaning of its name.
func findMap(name, dir string) string {
	beside := filepath.Join(dir, name)
	if info, err := os.Stat(beside); err == nil && !info.IsDir() && !filepath.IsAbs(name) {
		return beside
	}
	return name
}

// stepsWhenPassing estimates a match's length, and shows whether these rules can be played at all.
func stepsWhenPassing(rules *engine.Rules, seats int) (steps int, err error) {
	state, err := rules.NewState(seats, 0)
	if err != nil {
		return 0, err
	}
	// An engine that fails in play is each match's failure, and no mistake in the settings.
	defer engine.Recover(new(error))
	for ; len(state.ToAct()) > 0 && steps < int(stepsBudget/shortestStep); steps++ {
		if _, failure := state.Step(false); failure != nil {
			break
		}
	}
	return steps, nil
}

func tighten(clock game.Clock, steps int) game.Clock {
	most := min(longestStep, (stepsBudget / time.Duration(max(steps, 1))).Truncate(shortestStep))
	if clock.Step > most {
		// The bank makes up for it where a step is slow by chance, as while a JVM warms up.
		clock.Step, clock.Bank = most, largestBank
	}
	clock.Increment, clock.Bank = min(clock.Increment, most), min(clock.Bank, largestBank)
	return clock
}

func (c Clock) over(clock game.Clock) game.Clock {
	for limit, given := range map[*time.Duration]*Duration{
		&clock.Startup: c.Startup, &clock.Step: c.Step, &clock.Bank: c.Bank, &clock.Increment: c.Increment,
	} {
		if given != nil {
			*limit = time.Duration(*given)
		}
	}
	return clock
}
