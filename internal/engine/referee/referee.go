// Package referee plays a game that is a folder: its settings and schemas are files, and its rules are a
// program that speaks JSON Lines. docs/game-folders.md has the formats.
package referee

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/engine/schema"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/sandbox"
)

// The files that every game's folder has.
const (
	Manifest     = "game.toml"
	RulesSchema  = "rules.schema.json"
	ViewSchema   = "view.schema.json"
	ActionSchema = "action.schema.json"
	rulebook     = "rulebook.md"
)

var (
	requiredFiles = []string{Manifest, RulesSchema, ViewSchema, ActionSchema, rulebook}
	optionalFiles = []string{"renderer.js", "renderer", "maps/*.txt", "starter/[Bb]ot.*", "starter/main.rs", "starter/params.toml", "LICENSE*"}
)

// IsPath reports whether an argument gives a game by its folder, and not by its name.
func IsPath(arg string) bool { return arg == "." || arg == ".." || strings.ContainsAny(arg, `/\`) }

// Options say how a folder's referee runs.
type Options struct {
	// Command turns the words in game.toml into what is launched in dir, which is the folder origin or a copy of
	// it. If it is nil, the game can be shown but not played.
	Command func(argv []string, dir, origin string) (sandbox.Command, error)
	// Setting, if not nil, names all that Command goes by. Once it changes, matches get new referees.
	Setting func() string
	// Log, if not nil, is given what referees write to standard error, from any goroutine.
	Log io.Writer
	// Processes is the most referees that run at once.
	Processes int
}

// Values of Options.Processes.
const (
	// Shared is twice the cores, and at least four, however many matches there are.
	Shared = 0
	// OnePerMatch is for a caller that limits how many matches it plays at once.
	OnePerMatch = math.MaxInt
)

// ReadFunc hands a TOML or JSON file's content to use, as JSON, and places the error that use returns.
type ReadFunc func(path string, use func(data []byte) error) error

// folder is the engine.Backend.
type folder struct {
	*pool
	game                *engine.Game
	model               *schema.Model
	presets             map[string]rules
	clock, contestClock game.Clock
	mapRule             string
}

func (f *folder) Schema() (*schema.Model, error)        { return f.model, nil }
func (f *folder) NewRules(preset string) engine.RuleSet { return new(f.presets[preset]) }

// Open reads a game's folder, and runs nothing. The caller must Close the game.
func Open(dir string, read ReadFunc, options Options) (*engine.Game, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	for _, name := range requiredFiles {
		if !fileio.IsFile(filepath.Join(dir, name)) {
			return nil, fmt.Errorf("%s is not a game's folder, as it has no %s", dir, name)
		}
	}
	var m *manifest
	manifestPath := filepath.Join(dir, Manifest)
	if err := read(manifestPath, func(data []byte) (err error) { m, err = parseManifest(data); return err }); err != nil {
		return nil, err
	}
	f := &folder{mapRule: m.Map}
	if f.model, err = readSchemas(dir, m.Name, read); err != nil {
		return nil, err
	}
	if err := f.configure(m); err != nil {
		// Reading the file again finds the line.
		return nil, read(manifestPath, func([]byte) error { return err })
	}
	f.pool = &pool{game: m.Name, size: cmp.Or(options.Processes, defaultPoolSize()), timeout: time.Duration(m.Timeout), log: cmp.Or(options.Log, io.Discard), command: func() (sandbox.Command, error) {
		if options.Command == nil {
			return sandbox.Command{}, errors.New("this command does not run a game's code")
		}
		argv := slices.Clone(m.Referee)
		for i, word := range argv {
			// A copy has nothing from beside the folder.
			if strings.HasPrefix(word, "../") {
				argv[i] = filepath.Join(absolute, word)
			}
		}
		return options.Command(argv, f.game.RunDir, absolute)
	}}
	f.setting = options.Setting
	f.game = f.describe(m, absolute)
	return f.game, nil
}

func readSchemas(dir, name string, read ReadFunc) (*schema.Model, error) {
	importer := schema.NewImporter(name)
	for _, file := range [][2]string{{RulesSchema, schema.RulesName}, {ViewSchema, schema.ViewName}, {ActionSchema, schema.ActionName}} {
		if err := read(filepath.Join(dir, file[0]), func(data []byte) error { return importer.Read(file[1], data) }); err != nil {
			return nil, err
		}
	}
	return importer.Model(), nil
}

// configure takes the settings that depend on each other, or on the schemas.
func (f *folder) configure(m *manifest) (err error) {
	if f.clock, err = m.Clock.over(game.Clock{Startup: 10 * time.Second, Step: time.Second}, "clock"); err != nil {
		return err
	}
	if f.contestClock, err = m.ContestClock.over(f.clock, "contestClock"); err != nil {
		return err
	}
	fields := f.model.Rules.Def.Fields
	if m.Map != "" && !slices.ContainsFunc(fields, func(rule schema.Field) bool { return rule.Key == m.Map && rule.Type.Kind == schema.String }) {
		return problem("map", "must be the key of a string in %s, not %.40q", RulesSchema, m.Map)
	}
	standard, err := f.readPreset(m, engine.StandardPreset, rules{folder: f})
	if err != nil {
		return err
	}
	given := map[string]bool{}
	_ = codec.Members(standard.all, func(key, _ []byte) { given[string(key)] = true })
	for _, rule := range fields {
		if !given[rule.Key] {
			return fmt.Errorf(`the rule %s has no value; give it one under [presets.standard], or a "default" in %s`, rule.Key, RulesSchema)
		}
	}
	f.presets = map[string]rules{engine.StandardPreset: standard}
	for _, name := range slices.Sorted(maps.Keys(m.Presets)) {
		if f.presets[name], err = f.readPreset(m, name, standard); err != nil {
			return err
		}
	}
	return nil
}

func (f *folder) readPreset(m *manifest, name string, base rules) (rules, error) {
	path := "presets." + name
	switch {
	case !partName.MatchString(name):
		return base, problem(path, partNameRule)
	case name != engine.StandardPreset && (strings.EqualFold(name, engine.StandardPreset) || strings.EqualFold(name, "default")):
		return base, problem(path, "would be taken for the standard preset; call it standard, or something else")
	}
	changes := m.Presets[name]
	if changes == nil {
		changes = []byte("{}")
	}
	err := base.Decode(changes, codec.Options{})
	if bad, ok := errors.AsType[*codec.Error](err); ok && bad.UnknownKey {
		bad.Problem += " (the rules are those in " + RulesSchema + "; after adding one, write the schemas again)"
	}
	return base, codec.Within("presets", codec.Within(name, err))
}

// shipped lists what is part of the game. All else in its folder may be the organiser's own: a bot, notes or a later map.
func shipped(m *manifest, dir string) []string {
	patterns := slices.Concat(requiredFiles, optionalFiles)
	for _, word := range m.Referee {
		// A folder, such as the . of "go run .", would take too much with it.
		if filepath.IsLocal(word) && fileio.IsFile(filepath.Join(dir, word)) {
			patterns = append(patterns, filepath.ToSlash(filepath.Clean(word)))
		}
	}
	for _, included := range m.Include {
		patterns = append(patterns, string(included))
	}
	return patterns
}

func (f *folder) describe(m *manifest, dir string) *engine.Game {
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(f.presets)), func(name string) bool { return name == engine.StandardPreset })
	g := &engine.Game{
		Backend: f, Dir: dir, RunDir: dir, Referee: m.Referee, Shipped: shipped(m, dir), Files: os.DirFS(dir),
		Name: m.Name, Summary: m.Summary, Version: m.Version, MinSeats: m.MinSeats, MaxSeats: m.MaxSeats,
		Presets: append([]string{engine.StandardPreset}, others...), House: []engine.HouseBot{},
		Achievements: map[string]string{}, AchievementDescriptions: map[string]string{},
		ViewImpliesPosition: slices.Contains(m.Features, "fromView"), CanCopy: slices.Contains(m.Features, "copy"), HasEncoder: slices.Contains(m.Features, "encoder"),
		PrivateActions: f.model.Action.HasHidden(), PassWhenLate: m.Clock.Late == "pass",
	}
	for _, bot := range m.House {
		g.House = append(g.House, engine.HouseBot(bot))
	}
	for id, achievement := range m.Achievements {
		g.Achievements[id], g.AchievementDescriptions[id] = achievement.Title, achievement.Description
	}
	for _, s := range m.Finals {
		g.Finals = append(g.Finals, game.Stage(s))
	}
	return g
}
