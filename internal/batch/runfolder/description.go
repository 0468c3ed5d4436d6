package runfolder

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/bot/param"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/program"
	"github.com/bout-arena/bout/internal/tournament"
)

const (
	formatName = "bout-run"
	// formatVersion covers the whole folder. It rises when an older bout would misread one.
	formatVersion = 1
)

// Description is all that decides the results of a run.
type Description struct {
	runner.Terms
	Seed int64 `json:"seed"`
	// Bots are a comparison's new and old bots, or a tournament's entrants by seed.
	Bots []runner.Bot `json:"bots"`
	// Tournament is nil for a comparison, whose length and test decide only where it stops.
	Tournament *Tournament `json:"tournament,omitempty"`
}

// Tournament is a [tournament.Config] with its defaults filled in.
type Tournament struct {
	Format  tournament.Format  `json:"format"`
	Players int                `json:"players"`
	Games   int                `json:"games"`
	Rounds  int                `json:"rounds,omitempty"`
	Against []runner.Bot       `json:"against,omitempty"`
	Scoring tournament.Scoring `json:"scoring,omitempty"`
}

// descriptionFile is run.json.
type descriptionFile struct {
	Format        string `json:"format"`
	FormatVersion int    `json:"formatVersion"`
	Description
}

// changes lists what keeps the run that was described as d from going on as now.
type changes []string

func (c *changes) add(format string, args ...any) { *c = append(*c, fmt.Sprintf(format, args...)) }

func (c *changes) compare(what string, was, now any) {
	if was != now {
		c.add("%s was %v, and is now %v", what, was, now)
	}
}

func (d *Description) changesTo(now *Description) (c changes) {
	c.compare("the command", d.command(), now.command())
	c.compare("the game", d.Game, now.Game)
	if len(c) > 0 {
		return c
	}
	c.compare("the version of "+d.Game, d.GameVersion, now.GameVersion)
	c.compare("the seed", d.Seed, now.Seed)
	c.compare("the preset", d.Preset, now.Preset)
	c.compareRules("", d.Rules, now.Rules)
	ms := func(n int64) time.Duration { return time.Duration(n) * time.Millisecond }
	c.compare("the clock's start-up time", ms(d.Clock.StartupMs), ms(now.Clock.StartupMs))
	c.compare("the clock's step time", ms(d.Clock.StepMs), ms(now.Clock.StepMs))
	c.compare("the clock's bank time", ms(d.Clock.BankMs), ms(now.Clock.BankMs))
	c.compare("the clock's increment", ms(d.Clock.IncrementMs), ms(now.Clock.IncrementMs))
	open := false
	if was, t := d.Tournament, now.Tournament; was != nil {
		open = was.Format == tournament.RoundRobin || was.Format == tournament.Gauntlet
		c.compare("--format", was.Format, t.Format)
		c.compare("--players", was.Players, t.Players)
		// More seeds can follow whole ones, where no pairing depends on results.
		if !open || t.Games < was.Games || was.Games%max(was.Players, 1) != 0 {
			c.compare("--games", was.Games, t.Games)
		}
		if was.Format == t.Format {
			c.compare("--rounds", was.Rounds, t.Rounds)
			c.compareBots("the --against bot", was.Against, t.Against, open)
		}
	}
	c.compareBots("bot", d.Bots, now.Bots, open)
	return c
}

func (d *Description) command() string {
	if d.Tournament == nil {
		return program.Command("compare")
	}
	return program.Command("tournament")
}

// compareRules names each rule that differs, by its path.
func (c *changes) compareRules(path string, was, now json.RawMessage) {
	var wasGroup, nowGroup map[string]json.RawMessage
	if jsonv1.Unmarshal(was, &wasGroup) == nil && jsonv1.Unmarshal(now, &nowGroup) == nil {
		keys := slices.AppendSeq(slices.Collect(maps.Keys(wasGroup)), maps.Keys(nowGroup))
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			c.compareRules(path+"."+key, wasGroup[key], nowGroup[key])
		}
		return
	}
	const maxLength = 40
	switch before, after := canonical(was), canonical(now); {
	case before == after:
	case path == "" || len(before) > maxLength || len(after) > maxLength:
		c.add("rules%s has changed", path)
	default:
		c.compare("rules"+path, before, after)
	}
}

// canonical spells a value without regard to spacing or escapes.
func canonical(data json.RawMessage) string {
	var value any
	decoder := jsonv1.NewDecoder(bytes.NewReader(data))
	if decoder.UseNumber(); decoder.Decode(&value) != nil {
		return "unset"
	}
	text, _ := jsonv1.Marshal(value) // It was just decoded.
	return string(text)
}

// compareBots lets an open field gain bots, and list them in any order.
func (c *changes) compareBots(role string, was, now []runner.Bot, open bool) {
	before := len(*c)
	current := map[string]runner.Bot{}
	for _, b := range now {
		current[b.Name] = b
	}
	for _, old := range was {
		switch b, ok := current[old.Name]; {
		case !ok:
			c.add("%s %s is missing", role, plain.Line(old.Name))
		case b.House != old.House || b.Hash != old.Hash:
			c.add("%s %s has changed", role, b.Name)
		case old.Broken != "" && b.Broken == "":
			c.add("%s %s did not build, and now does", role, b.Name)
		case old.Broken == "" && b.Broken != "":
			c.add("%s %s no longer builds", role, b.Name)
		default:
			for _, key := range slices.Sorted(maps.Keys(old.Params)) {
				c.compare("the parameter "+b.Name+"."+plain.Line(key), param.Format(old.Params[key]), param.Format(b.Params[key]))
			}
		}
		delete(current, old.Name)
	}
	if open {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(current)) {
		c.add("%s %s is new, and only a round-robin or a gauntlet can gain bots", role, name)
	}
	if len(*c) == before && !slices.EqualFunc(was, now, func(a, b runner.Bot) bool { return a.Name == b.Name }) {
		c.add("the bots are in another order")
	}
}
