package language

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bout-arena/bout/internal/bot/fileset"
)

// Gather adds a file to a set, with what it imports and the data files that it names, and theirs in
// turn. It takes nothing else: the file may lie in a home folder, among other bots.
func Gather(files *fileset.Set, main string) error { return gather(files, main, true) }

// GatherImports is Gather without the data files.
func GatherImports(files *fileset.Set, main string) error { return gather(files, main, false) }

func gather(files *fileset.Set, main string, withData bool) error {
	g := &gatherer{files: files, withData: withData, roots: []string{path.Dir(main)}, seen: map[string]bool{}, declared: map[string]bool{}}
	for queue := []string{main}; len(queue) > 0; queue = queue[1:] {
		name := g.shortest(queue[0])
		if g.seen[name] || name == "" {
			continue
		}
		g.seen[name] = true
		if err := files.Add(name); err != nil {
			return err
		}
		if files.Has(name) {
			queue = append(queue, g.uses(name)...)
		}
	}
	return nil
}

type gatherer struct {
	files    *fileset.Set
	withData bool
	// roots are the folders that imports start from. The first is the main file's.
	roots []string
	seen  map[string]bool
	// declared holds the top-level names of the files taken so far, in languages whose files share them.
	declared map[string]bool
	// parsed holds what each neighbouring file declares.
	parsed map[string]declarations
}

// shortest gives a file one name, however it was reached.
func (g *gatherer) shortest(name string) string {
	relative, _ := filepath.Rel(g.files.Dir, g.files.Path(name))
	return filepath.ToSlash(relative)
}

func (g *gatherer) uses(name string) []string {
	lang := OfFile(name)
	if slices.Contains(headers, fileset.Ext(name)) {
		lang = cpp
	}
	if lang == jar {
		return jarUses(g, name, nil)
	}
	if lang != nil {
		text := g.files.Text(name)
		return append(lang.uses(g, name, text), g.dataFiles(name, text)...)
	}
	if fileset.Ext(name) == ".sh" || bytes.HasPrefix(fileset.Start(g.files.Path(name), 2), []byte("#!")) {
		text := g.files.Text(name)
		switch first, _, _ := bytes.Cut(text, []byte("\n")); {
		case !bytes.Contains(first, []byte("#!")):
		case bytes.Contains(first, []byte("python")):
			return append(pythonUses(g, name, text), g.dataFiles(name, text)...)
		case bytes.Contains(first, []byte("node")):
			return append(javascriptUses(g, name, text), g.dataFiles(name, text)...)
		}
		return g.scriptFiles(name, text)
	}
	return nil
}

// pattern compiles at first use, so that starting bout does not pay for it.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

func (g *gatherer) isFile(name string) bool {
	info, err := os.Stat(g.files.Path(name))
	return err == nil && info.Mode().IsRegular()
}

func (g *gatherer) isFolder(name string) bool {
	info, err := os.Stat(g.files.Path(name))
	return err == nil && info.IsDir()
}

// existing keeps the names of files.
func (g *gatherer) existing(names ...string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return !g.isFile(name) })
}

// list returns the files directly in a folder that have one of the extensions.
func (g *gatherer) list(dir string, extensions ...string) (names []string) {
	entries, _ := os.ReadDir(g.files.Path(dir))
	for _, entry := range entries {
		if !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && slices.Contains(extensions, fileset.Ext(entry.Name())) {
			names = append(names, path.Join(dir, entry.Name()))
		}
	}
	return names
}

// above returns the nearest file of this name in dir or a folder that holds it, or "".
func (g *gatherer) above(dir, base string) string {
	for last := ""; g.files.Path(dir) != last; last, dir = g.files.Path(dir), path.Join(dir, "..") {
		if name := path.Join(dir, base); g.isFile(name) {
			return name
		}
	}
	return ""
}
