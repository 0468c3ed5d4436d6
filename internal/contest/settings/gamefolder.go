package settings

import (
	"path/filepath"
	"slices"

	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/engine/referee"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/sandbox"
)

// GameFolder returns the folder that the settings at path name as their game, or "".
func GameFolder(path string) string {
	var file struct {
		Game string `json:"game"`
	}
	_ = config.Read(path, func(data []byte) error { return codec.Decode(data, &file, codec.Options{}) }) // Load reports a mistake.
	switch {
	case !referee.IsPath(file.Game):
		return ""
	case filepath.IsAbs(file.Game):
		return file.Game
	}
	return filepath.Join(filepath.Dir(path), file.Game)
}

// RefereePolicy returns the libraries and variables of the settings at path, as far as this machine has
// them. A referee needs them before it can check the rest, so any mistake is left for Load to report.
func RefereePolicy(path string) sandbox.Policy {
	var file struct {
		Sandbox Sandbox `json:"sandbox"`
	}
	_ = config.Read(path, func(data []byte) error { return codec.Decode(data, &file, codec.Options{}) })
	policy := sandbox.Policy{ReadOnly: file.Sandbox.ReadOnly, Env: file.Sandbox.Env}
	if policy.Check() != nil {
		return sandbox.Policy{}
	}
	policy.ReadOnly = slices.DeleteFunc(policy.ReadOnly, func(dir string) bool { return !fileio.Exists(dir) })
	return policy
}

// SecretMaps lists the file names, without folders, of the maps that a tournament uses and the ladder does not.
func (s *Settings) SecretMaps() (names []string) {
	public := s.mapFileNames()
	for _, stage := range s.Stages() {
		for name, path := range stage.mapFileNames() {
			if ladders, shared := public[name]; !shared || ladders != path {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// mapFileNames gives the path of each map by its file's name. That of a map of the game's own is "".
func (p *Play) mapFileNames() map[string]string {
	paths := map[string]string{}
	for _, m := range p.Pool {
		paths[m.Name+".txt"] = ""
	}
	for _, path := range p.mapFiles {
		delete(paths, config.MapName(path)+".txt")
		paths[filepath.Base(path)] = path
	}
	return paths
}
