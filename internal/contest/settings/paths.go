package settings

import (
	"fmt"
	"path/filepath"
	"slices"
)

const editOnServer = "names %q on the server's disk, which settings that are sent to it may not; change the file on the server itself"

// checkPaths refuses the folders, and the maps outside dir, that the settings in force do not name.
func (s *Settings) checkPaths(inForce *Settings, dir string) error {
	for _, folder := range s.Sandbox.ReadOnly {
		if !slices.Contains(inForce.Sandbox.ReadOnly, folder) {
			return wrong("sandbox.read_only", editOnServer, folder)
		}
	}
	known := inForce.mapNames()
	for name, key := range s.mapNames() {
		// A name that is not a file beside the settings is also looked for in the server's working folder.
		if known[name] == "" && (!filepath.IsLocal(name) || isFile(name) && !isFile(filepath.Join(dir, name))) {
			return wrong(key, editOnServer, name)
		}
	}
	return nil
}

// mapNames returns, for each map or pattern, a key that names it.
func (s *Settings) mapNames() map[string]string {
	keys := map[string]string{}
	note := func(prefix string, p *Play) {
		if p.Map != "" {
			keys[p.Map] = prefix + "map"
		}
		for _, name := range p.Maps {
			keys[name] = prefix + "maps"
		}
	}
	note("", &s.Play)
	for i := range s.Finals {
		note(fmt.Sprintf("finals[%d].", i), &s.Finals[i].Play)
	}
	for i, t := range s.Tournaments {
		for j := range t.Stages {
			note(fmt.Sprintf("tournament[%d].stages[%d].", i, j), &t.Stages[j].Play)
		}
	}
	return keys
}
