package language

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// ReadDepFiles adds to Inputs what the compilers' .d files beneath a folder name.
func (w *Workspace) ReadDepFiles(dir string) {
	for _, name := range w.find(dir, ".d") {
		for _, rule := range makeRules(string(w.read(name))) {
			w.Inputs = append(w.Inputs, filter(rule[1:], filepath.IsAbs)...)
		}
	}
	slices.Sort(w.Inputs)
	w.Inputs = slices.Compact(w.Inputs)
}

// makeRules parses what `g++ -M` writes. Each rule is its target, then the prerequisites.
func makeRules(text string) (rules [][]string) {
	// NUL stands in for an escaped space until the words are split.
	text = strings.NewReplacer("\\\r\n", " ", "\\\n", " ", `\ `, "\x00", `\#`, "#", "$$", "$").Replace(text)
	for line := range strings.Lines(text) {
		words := strings.Fields(line)
		if len(words) == 0 || !strings.HasSuffix(words[0], ":") {
			continue
		}
		words[0] = strings.TrimSuffix(words[0], ":")
		for i, word := range words {
			words[i] = path.Clean(filepath.ToSlash(strings.ReplaceAll(word, "\x00", " ")))
		}
		rules = append(rules, words)
	}
	return rules
}
