package runfolder

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/bot/param"
	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/program"
	"github.com/bout-arena/bout/internal/tournament"
)

const (
	formatName = "bout-run"
	// formatVersion covers the whole folder. It rises when an older bout would misread one.
	formatVersion = 2
)

// Description is all that decides the results of a run.
type Description struct {
	runner.Terms
	// Maps is empty unless there are several. Terms then has the first.
	Maps config.Pool `json:"maps,omitempty"`
	Seed int64       `json:"seed"`
	// Bots are a comparison's new and old bots, the bot of a tuning, or a tournament's entrants by seed.
	Bots []runner.Bot `json:"bots"`
	// Tournament is nil for a comparison, whose length and test decide only where it stops.
	Tournament *Tournament `json:"tournament,omitempty"`
	// Field is nil unless a comparison or a tuning has common opponents or varied rules.
	Field *Field `json:"field,omitempty"`
	// Tuning is nil unless the run is one.
	Tuning *Tuning `json:"tuning,omitempty"`
}

// Field is the conditions under which two bots are measured.
type Field struct {
	Players int          `json:"players"`
	Against []runner.Bot `json:"against,omitempty"`
	// Vary are KEY=LOW..HIGH, in order of key.
	Vary []string `json:"vary,omitempty"`
}

// Tuning is what steers a search. Its length decides only where it stops.
type Tuning struct {
	Method string `json:"method"`
	By     string `json:"by"`
	// Ranges says in words what each parameter that is searched may be.
	Ranges map[string]string `json:"ranges"`
	// Written are the values that the run last put into the bot's manifest.
	Written game.Params `json:"written,omitempty"`
}

// version is the lowest format version that can hold the run, so that an older bout resumes all that it can.
func (d *Description) version() int {
	if t := d.Tournament; t != nil && (t.Format == tournament.Heats || t.Players > 2 && t.Format != tournament.RoundRobin) {
		return 2
	}
	if d.Field != nil || d.Maps != nil || d.Tuning != nil || slices.ContainsFunc(d.allBots(), func(b *runner.Bot) bool { return len(b.Params) > 0 }) {
		return 2
	}
	return 1
}

// Tournament is a [tournament.Config] with its defaults filled in.
type Tournament struct {
	Format  tournament.Format  `json:"format"`
	Players int                `json:"players"`
	Games   int                `json:"games"`
	Rounds  int                `json:"rounds,omitempty"`
	Advance int                `json:"advance,omitempty"`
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
	c.compareMaps(d.Maps, now.Maps)
	ms := func(n int64) time.Duration { return time.Duration(n) * time.Millisecond }
	c.compare("the clock's start-up time", ms(d.Clock.StartupMs), ms(now.Clock.StartupMs))
	c.compare("the clock's step time", ms(d.Clock.StepMs), ms(now.Clock.StepMs))
	c.compare("the clock's bank time", ms(d.Clock.BankMs), ms(now.Clock.BankMs))
	c.compare("the clock's increment", ms(d.Clock.IncrementMs), ms(now.Clock.IncrementMs))
	open := false
	if was, t := d.Tournament, now.Tournament; was != nil {
		open = was.Format.IsLeague()
		c.compare("--format", was.Format, t.Format)
		c.compare("--players", was.Players, t.Players)
		// More seeds can follow whole ones, where no pairing depends on results.
		if !open || t.Games < was.Games || was.Games%max(was.Players, 1) != 0 {
			c.compare("--games", was.Games, t.Games)
		}
		if was.Format == t.Format {
			c.compare("--rounds", was.Rounds, t.Rounds)
			c.compare("--advance", was.Advance, t.Advance)
			c.compareBots("the --against bot", was.Against, t.Against, open)
			if len(was.Against) < was.Players-1 && !slices.EqualFunc(was.Against, t.Against, sameName) {
				c.add("the --against bots are repeated to fill the seats, so their list cannot change")
			}
		}
	}
	c.compareFields(d.Field, now.Field)
	if was, t := d.Tuning, now.Tuning; was != nil {
		c.compare("the search method", was.Method, t.Method)
		c.compare("--by", was.By, t.By)
		for _, key := range keysOfBoth(was.Ranges, t.Ranges) {
			c.compare("the parameter "+plain.Line(key), cmp.Or(was.Ranges[key], "fixed"), cmp.Or(t.Ranges[key], "fixed"))
		}
	}
	c.compareBots("bot", d.Bots, now.Bots, open)
	return c
}

func (c *changes) compareFields(was, now *Field) {
	was, now = cmp.Or(was, &Field{Players: 2}), cmp.Or(now, &Field{Players: 2})
	c.compare("--players", was.Players, now.Players)
	c.compare("--vary", cmp.Or(strings.Join(was.Vary, " "), "not given"), cmp.Or(strings.Join(now.Vary, " "), "not given"))
	c.compareBots("the --against bot", was.Against, now.Against, false)
}

func (c *changes) compareMaps(was, now config.Pool) {
	list := func(p config.Pool) string { return cmp.Or(plain.Line(strings.Join(p.Names(), ", ")), "not given") }
	// A rule that has changed has done so on every map, and is named already.
	if c.compare("the pool of maps", list(was), list(now)); len(*c) > 0 {
		return
	}
	for _, m := range was {
		if other, _ := now.Find(m.Name); canonical(m.Rules) != canonical(other.Rules) {
			c.add("the map %s has changed", plain.Line(m.Name))
		}
	}
}

func keysOfBoth[V any](a, b map[string]V) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}

func (d *Description) command() string {
	switch {
	case d.Tournament != nil:
		return program.Command("tournament")
	case d.Tuning != nil:
		return program.Command("tune")
	}
	return program.Command("compare")
}

// compareRules names each rule that differs, by its path.
func (c *changes) compareRules(path string, was, now json.RawMessage) {
	var wasGroup, nowGroup map[string]json.RawMessage
	if jsonv1.Unmarshal(was, &wasGroup) == nil && jsonv1.Unmarshal(now, &nowGroup) == nil {
		for _, key := range keysOfBoth(wasGroup, nowGroup) {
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

func sameName(a, b runner.Bot) bool { return a.Name == b.Name }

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
	if len(*c) == before && !slices.EqualFunc(was, now, sameName) {
		c.add("the bots are in another order")
	}
}
