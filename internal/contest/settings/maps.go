package settings

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/engine"
)

// resolvePool fills in Pool, and returns the rules of its first map. The rules already have the map of Map.
func (p *Play) resolvePool(rules *engine.Rules, dir string) (*engine.Rules, error) {
	p.mapFiles = map[string]string{}
	switch {
	case p.Map != "" && len(p.Maps) > 0:
		return nil, errors.New("map is set too; keep one of the two")
	case p.Map != "":
		data, err := rules.JSON()
		source := p.locate(p.Map, dir)
		p.Pool = config.Pool{{Name: config.MapName(source), Rules: data, Source: source}}
		return rules, err
	case len(p.Maps) == 0:
		return rules, nil
	}
	var sources []string
	for _, name := range p.Maps {
		if !config.IsPattern(name) || isFile(findMap(name, dir)) {
			sources = append(sources, p.locate(name, dir))
			continue
		}
		files, err := p.glob(name, dir)
		if err != nil {
			return nil, err
		}
		sources = append(sources, files...)
	}
	var err error
	if p.Pool, err = config.ReadPool(rules, sources, p.Seats); err != nil {
		return nil, err
	}
	return rules.Game.RestoreRules(rules.Preset, p.Pool[0].Rules)
}

// locate is findMap, which also notes a file for backups.
func (p *Play) locate(name, dir string) string {
	source := findMap(name, dir)
	if isFile(source) {
		p.mapFiles[backupName(name)] = source
	}
	return source
}

// glob is locate for a pattern. A backup has the files of one that leads out of dir in a folder of their own.
func (p *Play) glob(pattern, dir string) ([]string, error) {
	saved := path.Dir(backupName(pattern))
	files, err := config.GlobMaps(dir, pattern)
	if err == nil && len(files) == 0 && !filepath.IsLocal(pattern) {
		files, err = config.GlobMaps(dir, path.Join(saved, "*"))
	}
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("no file matches %q, from the folder of the settings", pattern)
	}
	for _, file := range files {
		name := path.Join(saved, filepath.Base(file))
		if within, err := filepath.Rel(dir, file); err == nil && filepath.IsLocal(pattern) {
			name = backupName(within)
		}
		p.mapFiles[name] = file
	}
	return files, err
}

// AllRules returns the rules of every map, in an order that does not depend on the pool's.
func (p *Play) AllRules() []byte {
	if len(p.Pool) == 0 {
		return p.Terms.Rules
	}
	var all [][]byte
	for _, m := range p.Pool {
		all = append(all, m.Rules)
	}
	slices.SortFunc(all, bytes.Compare)
	return bytes.Join(all, nil)
}

// findMap looks for a map's file beside the settings, before any other meaning of its name. For one
// from elsewhere that is not there, it takes the copy that a backup made.
func findMap(name, dir string) string {
	if beside := filepath.Join(dir, name); isFile(beside) && !filepath.IsAbs(name) {
		return beside
	}
	if saved := filepath.Join(dir, backupName(name)); !isFile(name) && isFile(saved) {
		return saved
	}
	return name
}

// backupName returns a map's name within a backup.
func backupName(name string) string {
	if filepath.IsLocal(name) {
		return filepath.ToSlash(filepath.Clean(name))
	}
	return fmt.Sprintf("maps/%.8x/%s", sha256.Sum256([]byte(name)), filepath.Base(name))
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}
