package language

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/bot/fileset"
)

func gathered(t testing.TB, main string, files map[string]string) *fileset.Set {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	set := fileset.New(dir)
	if err := Gather(set, main); err != nil {
		t.Fatal(err)
	}
	return set
}

// Every file is needed, but for those with "not" in their names.
func TestALoneFileTakesWhatItNeedsAndNoMore(t *testing.T) {
	for main, files := range map[string]map[string]string{
		"a.py": {
			"a.py": "import os, b as x\ntry: import c\nexcept: pass\nw = load(f'{here}/w.npy')\nprint(\"it's\", open('t.txt'))\nopen('not.txt', 'w')\nimportlib.import_module('d')\nname = 'notes'",
			"b.py": "import a", "c.py": "", "d.py": "", "w.npy": "", "t.txt": "", "not.txt": "", "not.py": "", "notes/x.py": "", "notes/y": "",
		},
		"a.js": {"a.js": "require('./b'); import('./c.mjs'); fs.writeFileSync('not.json', x)", "b/index.js": "require('../d')", "c.mjs": "", "d.json": "", "not.json": "", "not.js": ""},
		"a.go": {
			"a.go": "package main\nfunc main() { newT().run() }", "t.go": "package main\ntype T struct{}\nfunc newT() *T", "m.go": "package main\nfunc (*T) run() {}",
			"not.go": "package main\nfunc main() {}\nfunc newT()", "not_test.go": "package main\nfunc run()", "not2.go": "package main\nfunc other()",
		},
		"A.java": {"A.java": "class A { B b; /* Not */ String s = \"Not\"; }", "B.java": "class B {}", "Anot.java": "class B {}", "not.java": "class Not {}"},
		"a.cpp":  {"a.cpp": "#include <vector>\n # include \"b.h\"\n#include \"not.hpp\"", "b.h": "#include <c.h>", "include/c.h": "", "b.cpp": "// int main()", "not.cpp": ""},
		"a.sh":   {"a.sh": "exec python3 $here/b.py 2>not.txt", "b.py": "", "not.txt": "", "not.py": ""},
	} {
		var want []string
		for name := range files {
			if !strings.Contains(name, "not") {
				want = append(want, name)
			}
		}
		slices.Sort(want)
		if got := gathered(t, main, files).Names(); !slices.Equal(got, want) {
			t.Errorf("%s takes %q, want %q", main, got, want)
		}
	}
}

func FuzzSources(f *testing.F) {
	f.Add([]byte("package main\nimport \"x\"\nfunc (t *T) main() { '\\'' /* */ }"))
	f.Add([]byte("package a.b; class A { void main() { \"\"\" } }"))
	f.Fuzz(func(t *testing.T, text []byte) {
		if code := bareCode(text); len(code) > len(text) {
			t.Errorf("%q grew to %q", text, code)
		}
		goDeclarations(text)
		quotedWords(text)
		if mainClass("Bot.java", text) == "" {
			t.Error("no main class")
		}
	})
}
