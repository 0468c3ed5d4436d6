package config

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/engine"
)

// MaxPool is the most maps in a pool.
const MaxPool = 100

// Map is one map of a pool.
type Map struct {
	Name string `json:"name"`
	// Rules holds every rule, the map among them.
	Rules json.RawMessage `json:"rules"`
	// Source is the file or the shipped map that it was read from.
	Source string `json:"-"`
}

// Pool is the maps that matches are spread over. Their names are unique.
type Pool []Map

// MapName returns the name under which results give a map: a file's, less its folder and extension.
func MapName(source string) string {
	name := filepath.Base(source)
	return strings.ToValidUTF8(strings.TrimSuffix(name, filepath.Ext(name)), "?")
}

// ReadPool puts each file or shipped map into a copy of the rules, and checks that so many seats can play it.
func ReadPool(base *engine.Rules, sources []string, seats int) (pool Pool, err error) {
	if len(sources) > MaxPool {
		return nil, fmt.Errorf("a pool has at most %d maps, not %d", MaxPool, len(sources))
	}
	data, err := base.JSON()
	if err != nil {
		return nil, err
	}
	for _, source := range sources {
		m := Map{Name: MapName(source), Source: source}
		if other, taken := pool.Find(m.Name); taken {
			return nil, fmt.Errorf("the maps %s and %s are both named %q; rename one, or leave it out", other.Source, source, m.Name)
		}
		rules, err := base.Game.RestoreRules(base.Preset, data)
		if err == nil {
			err = setMap(rules, source)
		}
		if err != nil {
			return nil, err
		}
		if err := rules.CheckPlayable(seats); err != nil {
			return nil, fmt.Errorf("map %s: %w", source, err)
		}
		if m.Rules, err = rules.JSON(); err != nil {
			return nil, err
		}
		pool = append(pool, m)
	}
	return pool, nil
}

// FewestSeats is [engine.Rules.FewestSeats] for the rules and for every map, if there are any.
func (p Pool) FewestSeats(rules *engine.Rules, most int) (int, error) {
	fewest := rules.FewestSeats(most)
	for _, m := range p {
		onMap, err := rules.Game.RestoreRules(rules.Preset, m.Rules)
		if err != nil {
			return 0, err
		}
		fewest = max(fewest, onMap.FewestSeats(most))
	}
	return fewest, nil
}

// Find returns the map with a name.
func (p Pool) Find(name string) (Map, bool) {
	if i := slices.Index(p.Names(), name); i >= 0 {
		return p[i], true
	}
	return Map{}, false
}

// Names lists the maps' names, in order.
func (p Pool) Names() (names []string) {
	for _, m := range p {
		names = append(names, m.Name)
	}
	return names
}

// Nth returns a map, going round the pool, which must not be empty.
func (p Pool) Nth(n int64) Map { return p[n%int64(len(p))] }

// IsPattern reports whether a map's name has wildcards.
func IsPattern(name string) bool { return strings.ContainsAny(name, "*?[") }

// GlobMaps returns the files that a pattern matches from dir, in order of name. As a shell does, it
// leaves out hidden ones.
func GlobMaps(dir, pattern string) (files []string, err error) {
	switch {
	case filepath.IsLocal(pattern):
		// The folder's own name is no pattern.
		files, err = fs.Glob(os.DirFS(dir), filepath.ToSlash(filepath.Clean(pattern)))
		for i := range files {
			files[i] = filepath.Join(dir, files[i])
		}
	case filepath.IsAbs(pattern):
		files, err = filepath.Glob(pattern)
	default:
		files, err = filepath.Glob(filepath.Join(dir, pattern))
	}
	if err != nil {
		return nil, fmt.Errorf("%q: %w", pattern, err)
	}
	return slices.DeleteFunc(files, func(file string) bool {
		info, err := os.Stat(file)
		return err == nil && info.IsDir() || strings.HasPrefix(filepath.Base(file), ".")
	}), nil
}
