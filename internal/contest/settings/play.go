package settings

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"time"

	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/runner"
)

// inherit fills a stage in from the ladder. A stage with a preset of its own takes only the ladder's
// clock, and with it the rules that state the clock.
func (p *Play) inherit(ladder *Play, g *engine.Game) {
	p.SecretMaps = p.Map != "" || len(p.Maps) > 0
	if p.Preset == "" {
		if p.Preset, p.inherited = ladder.Preset, ladder.Rules; p.Map == "" && len(p.Maps) == 0 {
			p.Map, p.Maps = ladder.Map, ladder.Maps
		}
	} else if changes := map[string]json.RawMessage{}; jsonv1.Unmarshal(ladder.Rules, &changes) == nil {
		maps.DeleteFunc(changes, func(key string, _ json.RawMessage) bool { return !slices.Contains(ClockRuleKeys(g), key) })
		p.inherited, _ = jsonv1.Marshal(changes) // They were JSON a moment ago.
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
	if rules, err = p.resolvePool(rules, dir); err != nil {
		return under("maps", err)
	}
	if err := rules.CheckPlayable(p.Seats); err != nil {
		return under("rules", err)
	}
	if p.MinSeats, err = p.Pool.FewestSeats(rules, p.Seats); err != nil {
		return err
	}
	clock := p.Clock.over(rules.Clock())
	if clock.Startup == 0 || clock.Step+clock.Bank+clock.Increment == 0 {
		return wrong("clock", "leaves a bot no time; give it a startup, and a step or a bank")
	}
	p.Terms, err = runner.NewTerms(rules, clock)
	return err
}

// ClockRuleKeys lists the keys of a game's rules that state its clock.
func ClockRuleKeys(g *engine.Game) []string {
	keys := []string{g.ClockRules.Startup, g.ClockRules.Step, g.ClockRules.Bank, g.ClockRules.Increment}
	slices.Sort(keys)
	return slices.DeleteFunc(slices.Compact(keys), func(key string) bool { return key == "" })
}

// ClockPart is one time limit, with its key under [clock].
type ClockPart struct {
	Key  string
	Time time.Duration
}

// ClockParts lists a clock's limits, in the file's order.
func ClockParts(c game.Clock) []ClockPart {
	return []ClockPart{{"startup", c.Startup}, {"step", c.Step}, {"bank", c.Bank}, {"increment", c.Increment}}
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
