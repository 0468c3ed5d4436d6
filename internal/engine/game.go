// Package engine is a game with its types erased, as the rest of the platform sees it.
package engine

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/engine/schema"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/suggest"
)

// StandardPreset is the preset that every game has, and the default.
const StandardPreset = "standard"

// Game is a game.Def with its house bots and its legacy adapter, or a game's folder.
type Game struct {
	Backend
	// Dir is the absolute path of the folder, and Referee the words of its command. A game in Go has neither.
	Dir     string
	Referee []string
	// Shipped has a pattern, as for path.Match, for each file and folder in Dir that goes to workers and teams.
	Shipped []string
	// RunDir is where referees start: Dir, or the copy of it that a run plays.
	RunDir string

	Name, Summary               string
	Version, MinSeats, MaxSeats int
	// Presets starts with the standard one.
	Presets      []string
	House        []HouseBot
	Achievements map[string]string
	// AchievementDescriptions may lack any id.
	AchievementDescriptions map[string]string
	Files                   fs.FS
	// ViewImpliesPosition is true if State.LoadView can work.
	ViewImpliesPosition bool
	// CanCopy is true if State.Clone and State.CopyFrom can work.
	CanCopy bool
	// HasEncoder is true if NewEncoder can work.
	HasEncoder bool
	// PrivateActions is true if an action can hold private fields.
	PrivateActions bool
	// Finals are the stages that the game suggests.
	Finals []game.Stage
	// ClockRules names the rules that state the clock.
	ClockRules game.ClockRules
	// PassWhenLate is true if a bot that runs out of time in a step passes, and does not forfeit.
	PassWhenLate bool
	// Legacy is nil if the game has no original contest.
	Legacy *Legacy
}

// HouseBot describes a built-in bot.
type HouseBot struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
}

// Legacy holds the untyped parts of a game.Legacy.
type Legacy struct {
	Preset    string
	Detect    func(dir fs.FS) (*game.Launch, error)
	Args      func(port int) []string
	CanExport bool
}

// parts is everything that a game's author supplies.
type parts[R, V, A any] struct {
	def    game.Def[R, V, A]
	house  game.House[R, V, A]
	legacy *game.Legacy[R, V, A]
	// orderLists are the lists at the top of an action.
	orderLists []orderList
	// untypedActions is true if an action can hold an interface.
	untypedActions bool
	schema         func() (*schema.Model, error)
}

func (p *parts[R, V, A]) Schema() (*schema.Model, error) { return p.schema() }
func (*parts[R, V, A]) Check() error                     { return nil }
func (*parts[R, V, A]) Close()                           {}

func (p *parts[R, V, A]) NewRules(preset string) RuleSet {
	return &rules[R, V, A]{parts: p, value: p.def.Presets[preset]()}
}

// New erases a game's types. It panics if the definition lacks a required field.
func New[R, V, A any](def game.Def[R, V, A], house game.House[R, V, A], legacy *game.Legacy[R, V, A]) *Game {
	if field := missingField(def); field != "" {
		panic(fmt.Sprintf("the definition of game %q needs %s", def.Name, field))
	}
	action := reflect.TypeFor[A]()
	p := &parts[R, V, A]{def: def, house: house, legacy: legacy, orderLists: orderListsOf(action), untypedActions: holdsInterface(action, map[reflect.Type]bool{})}
	p.schema = sync.OnceValues(func() (*schema.Model, error) { return schema.FromGo(def) })
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(def.Presets)), func(name string) bool { return name == StandardPreset })
	g := &Game{
		Name: def.Name, Summary: def.Summary, Version: def.Version, MinSeats: def.MinSeats, MaxSeats: def.MaxSeats,
		Presets: append([]string{StandardPreset}, others...), House: []HouseBot{}, Files: def.Files,
		Achievements: def.Achievements, AchievementDescriptions: def.AchievementDescriptions,
		ViewImpliesPosition: def.FromView != nil, CanCopy: def.Copy != nil, PrivateActions: codec.HasPrivate(action), ClockRules: def.ClockRules,
		Finals: def.Finals, PassWhenLate: def.PassWhenLate,
		HasEncoder: def.NewEncoder != nil,
		Backend:    p,
	}
	for _, bot := range house {
		g.House = append(g.House, HouseBot{Name: bot.Name, Summary: bot.Summary})
	}
	if legacy != nil {
		g.Legacy = &Legacy{Preset: legacy.Preset, Detect: legacy.Detect, Args: legacy.Args, CanExport: legacy.Export != nil}
	}
	return g
}

func missingField[R, V, A any](def game.Def[R, V, A]) string {
	switch {
	case def.Name == "":
		return "a Name"
	case def.Version < 1:
		return "a Version of 1 or more"
	case def.MinSeats < 1 || def.MaxSeats < def.MinSeats:
		return "1 <= MinSeats <= MaxSeats"
	case def.Presets[StandardPreset] == nil:
		return `a preset called "standard"`
	case def.Clock == nil:
		return "a Clock"
	case def.New == nil:
		return "a New"
	case def.Files == nil:
		return "Files"
	}
	return ""
}

// Arg is what stands for the game in a command that is suggested, for a shell in the working directory.
func (g *Game) Arg() string { return plain.ShellWord(g.NameFrom(".")) }

// NameFrom returns the game's name, or the path to its folder from dir.
func (g *Game) NameFrom(dir string) string {
	if g.Dir == "" {
		return g.Name
	}
	from, _ := filepath.Abs(dir)
	switch relative, err := filepath.Rel(from, g.Dir); {
	case err != nil, strings.Count(relative, "..") > 2:
		return filepath.ToSlash(g.Dir)
	case filepath.IsLocal(relative) && relative != ".":
		return "./" + filepath.ToSlash(relative)
	default:
		return filepath.ToSlash(relative)
	}
}

// Seats describes the number of players, as in "2" or "2 to 4".
func (g *Game) Seats() string {
	if g.MinSeats == g.MaxSeats {
		return fmt.Sprint(g.MinSeats)
	}
	return fmt.Sprintf("%d to %d", g.MinSeats, g.MaxSeats)
}

// DefaultSeats is 2, or the nearest number that the game takes.
func (g *Game) DefaultSeats() int { return min(max(2, g.MinSeats), g.MaxSeats) }

// CheckSeats refuses a number of players that the game does not take.
func (g *Game) CheckSeats(n int) error {
	if n < g.MinSeats || n > g.MaxSeats {
		return fmt.Errorf("%s takes %s bots, not %d", g.Name, g.Seats(), n)
	}
	return nil
}

// CheckPresets refuses a preset that breaks its own tags, as when a new rule has been given no value.
// Its matches would play, but no worker could take them and no replay of them would verify.
func (g *Game) CheckPresets() (err error) {
	defer Recover(&err)
	for _, preset := range g.Presets {
		rules, err := g.Rules(preset)
		if err != nil {
			return err
		}
		data, err := rules.JSON()
		if err == nil {
			err = rules.Merge(data)
		}
		if err != nil {
			return fmt.Errorf("the preset %s of %s is broken: %w; fix it in the game's source, and build again", preset, g.Name, err)
		}
	}
	return nil
}

// HouseNames lists the house bots.
func (g *Game) HouseNames() []string {
	names := make([]string, len(g.House))
	for i, bot := range g.House {
		names[i] = bot.Name
	}
	return names
}

// CheckHouse refuses a name that is not a house bot's.
func (g *Game) CheckHouse(name string) error {
	if names := g.HouseNames(); !slices.Contains(names, name) {
		return suggest.Unknown("house bot", name, names)
	}
	return nil
}

// Rulebook returns the game's rules for competitors, in Markdown.
func (g *Game) Rulebook() ([]byte, error) { return fs.ReadFile(g.Files, "rulebook.md") }

// Maps lists the maps that ship with the game.
func (g *Game) Maps() []string {
	files, _ := fs.Glob(g.Files, "maps/*.txt") // The pattern is well formed.
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = strings.TrimSuffix(path.Base(file), ".txt")
	}
	return names
}

// Map returns the text of a map that ships with the game.
func (g *Game) Map(name string) ([]byte, error) { return fs.ReadFile(g.Files, "maps/"+name+".txt") }

// Games is the set of games that a command knows: those in its binary, and any folder that it was given.
type Games []*Game

// Names lists the games.
func (games Games) Names() []string {
	names := make([]string, len(games))
	for i, g := range games {
		names[i] = g.Name
	}
	return names
}

// Find returns the game with this name, in any letter case.
func (games Games) Find(name string) (*Game, error) {
	for _, g := range games {
		if strings.EqualFold(g.Name, name) {
			return g, nil
		}
	}
	return nil, suggest.Unknown("game", name, games.Names())
}

// With returns the games with g in place of any that has its name.
func (games Games) With(g *Game) Games {
	return append(slices.DeleteFunc(slices.Clone(games), func(other *Game) bool { return other.Name == g.Name }), g)
}

// Finder finds a game by what a user calls it. Games is one.
type Finder interface {
	Find(name string) (*Game, error)
}

// AchievementTitles returns the titles of a game's achievements. An unknown id stands for its own title.
func (games Games) AchievementTitles(game string, ids []string) []string {
	titles := slices.Clone(ids)
	if g, err := games.Find(game); err == nil {
		for i, id := range ids {
			titles[i] = cmp.Or(g.Achievements[id], id)
		}
	}
	return titles
}
