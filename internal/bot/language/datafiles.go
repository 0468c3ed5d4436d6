package language

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/bot/fileset"
)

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
