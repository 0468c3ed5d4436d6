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

var (
	shellWord = pattern(`([\pL\pN_./+-]+)`)
	// writing marks a line whose files are a bot's output, not part of it.
	writing = pattern(`["'][wax]b?\+?["']|(?i:write|append|ofstream|os\.Create|OutputStream|PrintStream|save|dump)|>>`)
)

// dataFiles lists the files that a source's strings name for reading, from its own folder or the main file's.
func (g *gatherer) dataFiles(name string, text []byte) (names []string) {
	if !g.withData {
		return nil
	}
	for line := range bytes.Lines(text) {
		if !bytes.ContainsAny(line, "\"'`") || !bytes.ContainsAny(line, "./") {
			continue
		}
		// Parts of a path are often given one by one, as in join(here, "data", "weights.npy").
		inParts := bytes.Contains(line, []byte("oin(")) || bytes.Contains(line, []byte(" / "))
		bases := slices.Compact([]string{path.Dir(name), g.roots[0]})
		for _, word := range quotedWords(line) {
			if !inParts && !strings.ContainsAny(word, "./") {
				continue
			}
			for _, base := range bases {
				switch candidate := path.Join(base, word); {
				case inParts && len(bases) < 8 && g.isFolder(candidate):
					bases = append(bases, candidate)
				case g.isInput(candidate) && !writing().Match(line):
					names = append(names, candidate)
				}
			}
		}
	}
	return names
}

// quotedWords returns a line's short strings, less a variable at the start, as in f"{here}/weights.npy".
func quotedWords(line []byte) (words []string) {
	for len(words) < 32 {
		open := bytes.IndexAny(line, "\"'`")
		if open < 0 {
			break
		}
		word, rest, closed := bytes.Cut(line[open+1:], line[open:open+1])
		if !closed {
			break
		}
		if word = word[bytes.LastIndexByte(word, '}')+1:]; len(word) > 0 && len(word) <= 200 {
			words = append(words, string(word))
		}
		line = rest
	}
	return words
}

// scriptFiles lists the files beside a shell script that it names, short of redirecting output to them.
func (g *gatherer) scriptFiles(name string, text []byte) (names []string) {
	for line := range bytes.Lines(text) {
		line, _, _ = bytes.Cut(line, []byte(">"))
		for _, word := range shellWord().FindAll(line, 32) {
			// What follows a variable, as in $dir/bot.py, is taken from the script's folder.
			_, tail, _ := strings.Cut(string(word), "/")
			for _, candidate := range []string{path.Join(path.Dir(name), string(word)), path.Join(path.Dir(name), tail)} {
				if g.isInput(candidate) {
					names = append(names, candidate)
				}
			}
		}
	}
	return names
}

func (g *gatherer) isInput(name string) bool {
	return !isOutput(name) && !fileset.InEnvironment(name) && g.isFile(name)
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

// bareCode drops the comments and strings of a language of C's family.
func bareCode(text []byte) []byte {
	code := make([]byte, 0, len(text))
	for {
		at := bytes.IndexAny(text, `/"'`)
		if at < 0 {
			return append(code, text...)
		}
		code, text = append(append(code, text[:at]...), ' '), text[at:]
		switch {
		case bytes.HasPrefix(text, []byte("//")):
			_, text, _ = bytes.Cut(text, []byte("\n"))
		case bytes.HasPrefix(text, []byte("/*")):
			_, text, _ = bytes.Cut(text[2:], []byte("*/"))
		case bytes.HasPrefix(text, []byte(`"""`)):
			_, text, _ = bytes.Cut(text[3:], []byte(`"""`))
		case text[0] == '/':
			text = text[1:]
		default:
			text = afterString(text)
		}
	}
}

// afterString skips the string that text starts with. A line's end closes it too, since 1'000 opens none.
func afterString(text []byte) []byte {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0], '\n':
			return text[i+1:]
		}
	}
	return nil
}
