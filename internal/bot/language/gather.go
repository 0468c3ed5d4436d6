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
func Gather(files *fileset.Set, main string) error {
	g := &gatherer{files: files, roots: []string{path.Dir(main)}, seen: map[string]bool{}, declared: map[string]bool{}}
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
	files *fileset.Set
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
		return append(lang.uses(g, name, text), g.mentioned(name, text, quoted())...)
	}
	if fileset.Ext(name) == ".sh" || bytes.HasPrefix(fileset.Start(g.files.Path(name), 2), []byte("#!")) {
		text := g.files.Text(name)
		switch first, _, _ := bytes.Cut(text, []byte("\n")); {
		case bytes.Contains(first, []byte("python")):
			return append(pythonUses(g, name, text), g.mentioned(name, text, quoted())...)
		case bytes.Contains(first, []byte("node")):
			return append(javascriptUses(g, name, text), g.mentioned(name, text, quoted())...)
		}
		return g.mentioned(name, text, shellWord())
	}
	return nil
}

// pattern compiles at first use, so that starting bout does not pay for it.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var (
	quoted    = pattern("[\"'`](?:\\$?\\{[^{}\\n]*\\})?([^\"'`\\n]{1,200})[\"'`]")
	shellWord = pattern(`([\pL\pN_./+-]+)`)
	// writing marks a line whose files are a bot's output, not part of it.
	writing = pattern(`["'][wax]b?\+?["']|(?i:write|append|ofstream|os\.Create|OutputStream|PrintStream|save|dump)|>>`)
)

// mentioned lists the files beside a source, or beside the main file, that its text names for reading.
func (g *gatherer) mentioned(name string, text []byte, words *regexp.Regexp) (names []string) {
	for line := range bytes.Lines(text) {
		if words == quoted() && !bytes.ContainsAny(line, "\"'`") {
			continue
		}
		// Parts of a path are often given one by one, as in join(here, "data", "weights.npy").
		bases := []string{path.Dir(name), g.roots[0]}
		for _, match := range words.FindAllSubmatch(line, 32) {
			word := string(match[1])
			if words == quoted() && !strings.Contains(word, ".") && len(bases) == 2 && !bytes.Contains(line, []byte("join")) && !bytes.Contains(line, []byte(" / ")) {
				continue
			}
			for _, base := range slices.Compact(slices.Clone(bases)) {
				switch candidate := path.Join(base, word); {
				case g.isFolder(candidate) && len(bases) < 8:
					bases = append(bases, candidate)
				case g.isFile(candidate) && !isOutput(candidate) && !fileset.InEnvironment(candidate) && !writing().Match(line):
					names = append(names, candidate)
				}
			}
		}
	}
	return names
}

func isOutput(name string) bool { return slices.Contains([]string{".log", ".bout"}, fileset.Ext(name)) }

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

// declarations are what a file offers to the others of its package.
type declarations struct {
	names []string
	// extends holds the types that it adds methods to.
	extends []string
}

var identifier = pattern(`[\pL_][\pL\pN_]*`)

// providers picks, among the neighbours of a file, those that declare something that it uses. One that
// declares a name which is already taken belongs to another bot.
func (g *gatherer) providers(name string, text []byte, neighbours []string, parse func([]byte) declarations) (picked []string) {
	if g.parsed == nil {
		g.parsed = map[string]declarations{}
	}
	declaredBy := func(name string) declarations {
		if _, known := g.parsed[name]; !known {
			g.parsed[name] = parse(g.files.Text(name))
		}
		return g.parsed[name]
	}
	take := func(name string) {
		for _, declared := range declaredBy(name).names {
			g.declared[path.Join(path.Dir(name), declared)] = true
		}
	}
	take(name)
	used := map[string]bool{}
	for _, word := range identifier().FindAll(text, -1) {
		used[string(word)] = true
	}
	for _, neighbour := range neighbours {
		offer := declaredBy(neighbour)
		isTaken := func(declared string) bool { return g.declared[path.Join(path.Dir(neighbour), declared)] }
		isUsed := func(declared string) bool { return used[declared] }
		if !slices.ContainsFunc(offer.names, isTaken) && (slices.ContainsFunc(offer.names, isUsed) || slices.ContainsFunc(offer.extends, isTaken)) {
			take(neighbour)
			picked = append(picked, neighbour)
		}
	}
	return picked
}

var commentOrString = pattern(`(?s)//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'`)

// bareCode blanks the comments and strings of a language of C's family.
func bareCode(text []byte) []byte { return commentOrString().ReplaceAll(text, []byte(" ")) }
