package bot

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"github.com/bout-arena/bout/internal/bot/fileset"
)

var nodeExtensions = []string{".js", ".mjs", ".cjs", ".ts", ".mts", ".cts"}

// usesNode reports whether a listed bot, or its build, may load packages from a node_modules.
func (s *Source) usesNode() bool {
	if s.builder() != nil && len(s.ownSteps()) == 0 {
		return slices.ContainsFunc(s.builder().Extensions, func(extension string) bool { return slices.Contains(nodeExtensions, extension) })
	}
	return s.files.Has("package.json") || len(s.files.Names(nodeExtensions...)) > 0
}

// isBuilt reports whether a build runs before the bot plays.
func (s *Source) isBuilt() bool {
	return len(s.Launch.Build) > 0 || s.builder() != nil && s.builder().Compiled
}

// addPackages adds each node_modules in the bot's folder, for a bot that cannot use them in place.
func (s *Source) addPackages() error {
	if !s.usesNode() {
		return nil
	}
	for _, name := range s.files.OmittedFor(fileset.Environment) {
		if !fileset.InPackages(path.Base(name)) {
			continue
		}
		if err := s.files.AddPackages(name, s.needsDevPackages()); err != nil {
			return fmt.Errorf("with %s, %w, as by `npm prune --omit=dev`", name, err)
		}
	}
	if dir := fileset.Nearest(s.installedIn(), "node_modules"); dir != "" && !s.unpacked {
		if name, err := s.files.Name(dir); err == nil && !filepath.IsLocal(name) && !s.files.HasFolder(name) {
			s.files.Omit(name, fileset.Outside)
			s.note("the packages in %s lie outside its folder, and are left out; %s", name, s.remedyForOutside())
		}
	}
	return nil
}

// needsDevPackages is false only if Node itself starts the bot: a script may use a tool such as tsx.
func (s *Source) needsDevPackages() bool {
	return s.isBuilt() || s.builder() == nil && (s.Launch.Run[0] != "node" || len(s.files.Names(".ts")) > 0)
}

// nodeModules returns the packages that Node would find from the user's own folder, or "".
func (s *Source) nodeModules() string {
	if s.contained() {
		return ""
	}
	return fileset.Nearest(s.installedIn(), "node_modules")
}

// installedIn returns the folder from which to look for the bot's packages. A revision uses the work tree's.
func (s *Source) installedIn() string {
	if s.committed {
		return s.origin
	}
	return cmp.Or(s.listedIn, s.origin)
}

// packagesSum identifies the content of the packages that a listed bot uses in place, or is "".
func (s *Source) packagesSum() (string, error) {
	dir := s.nodeModules()
	if dir == "" || !s.usesNode() {
		return "", nil
	}
	packages, err := fileset.Packages(dir, s.needsDevPackages())
	if err != nil {
		return "", err
	}
	sums, err := packages.Sums()
	all := sha256.New()
	for _, sum := range sums {
		fmt.Fprintf(all, "%q %x\n", sum.Name, sum.Content)
	}
	return fmt.Sprintf("%x", all.Sum(nil)[:sumBytes]), err
}

// environmentLinks maps the places, in a copy of the bot, of its virtual environments and packages to the user's own.
func (s *Source) environmentLinks() map[string]string {
	links := map[string]string{}
	if !s.contained() {
		for _, name := range s.files.OmittedFor(fileset.Environment) {
			links[filepath.Join(s.files.Home(), name)] = filepath.Join(s.listedIn, name)
		}
	}
	return links
}
