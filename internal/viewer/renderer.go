package viewer

import (
	"bytes"
	"io/fs"
	"path"
	"regexp"
	"slices"
)

// A game's files may hold a renderer, with a folder of the modules that it imports.
const (
	rendererEntry  = "renderer.js"
	rendererFolder = "renderer"
)

// gameFolder is where the assets hold a game's modules, laid out as in its files so that relative imports work.
func gameFolder(game string) string { return "games/" + game + "/" }

// readRenderer returns a renderer's modules by their paths, or nil for a game that has none.
func readRenderer(files fs.FS) map[string][]byte {
	entry, err := fs.ReadFile(files, rendererEntry)
	if err != nil {
		return nil
	}
	modules := map[string][]byte{rendererEntry: entry}
	// A module that cannot be read is a missing one, which the page explains.
	_ = fs.WalkDir(files, rendererFolder, func(name string, _ fs.DirEntry, _ error) error {
		if path.Ext(name) == ".js" {
			if source, err := fs.ReadFile(files, name); err == nil {
				modules[name] = source
			}
		}
		return nil
	})
	return modules
}

// relativeImport matches the path in `from "./a.js"`, `import "./a.js"` and `import("./a.js")`.
var relativeImport = regexp.MustCompile(`\b(?:from|import\s*\(?)\s*["'](\.\.?/[^"'\n]*)["']`)

// relink returns the source of the named module with each relative import replaced by what link
// makes of the name that it leads to.
func relink(name string, source []byte, link func(imported string) string) []byte {
	var linked []byte
	done := 0
	for _, at := range relativeImport.FindAllSubmatchIndex(source, -1) {
		start, end := at[2], at[3]
		linked = append(linked, source[done:start]...)
		linked = append(linked, link(path.Join(path.Dir(name), string(source[start:end])))...)
		done = end
	}
	return append(linked, source[done:]...)
}

// missingModules lists what a renderer seems to import and lacks. A browser would not say which it is.
func missingModules(modules map[string][]byte) (missing []string) {
	for name, source := range modules {
		for line := range bytes.Lines(source) {
			if !bytes.Contains(line, []byte("./")) {
				continue // The pattern is slow, and this runs as each viewer starts.
			}
			for _, match := range relativeImport.FindAllSubmatch(line, -1) {
				imported := path.Join(path.Dir(name), string(match[1]))
				// Declarations are imported only in comments.
				if _, found := modules[imported]; !found && path.Ext(imported) != ".ts" {
					missing = append(missing, imported)
				}
			}
		}
	}
	slices.Sort(missing)
	return slices.Compact(missing)
}
