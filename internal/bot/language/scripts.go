package language

import (
	_ "embed"
	"path"
	"slices"
	"strings"
)

// Python runs a script, or a package that has a __main__.py.
var Python = &Language{
	Name: "python", aliases: []string{"python3", "py"}, Extensions: []string{".py"},
	Programs: []string{"python3"}, interpreter: []string{"python3"}, Build: startPython,
}

// JavaScript runs a script in Node.
var JavaScript = &Language{
	Name: "javascript", aliases: []string{"js", "node", "nodejs"}, Extensions: []string{".js", ".mjs", ".cjs"},
	Programs: []string{"node"}, interpreter: []string{"node"}, Build: startJavaScript,
}

var (
	//go:embed imports.py
	pythonImports string
	//go:embed imports.cjs
	nodeImports string

	askPythonImports = []string{"python3", "-I", "-X", "utf8", "-c", pythonImports}
	askNodeImports   = []string{"node", "--expose-internals", "-e", nodeImports, "--"}
)

// scriptMain returns the main file, or else the one likely candidate that no other imports. ask is a
// command that prints which of its arguments are imported. It parses them, and runs none.
func (w *Workspace) scriptMain(ask []string) (string, error) {
	if w.Main != "" {
		return w.Main, nil
	}
	const maxAsked = 32
	short := Shortlist(w.Candidates)
	if len(short) > 1 && len(short) <= maxAsked {
		output, err := w.query(slices.Concat(ask, short)...)
		if err != nil && !rejected(err) {
			return "", err
		}
		if rest := without(short, strings.Split(strings.ReplaceAll(output, "\r", ""), "\n")); len(rest) > 0 {
			short = rest
		}
	}
	if len(short) > 1 && path.Base(short[0]) == "__main__.py" && path.Base(short[1]) != "__main__.py" {
		return short[0], nil
	}
	return soleEntry(short)
}

func startJavaScript(w *Workspace) (Program, error) {
	main, err := w.scriptMain(askNodeImports)
	return Program{Run: append([]string{"node"}, Arguments(main)...)}, err
}

// runPackage is `python -m NAME` for the package in a folder, which in a copy may have another name.
// The folder also goes last on the path, for a __main__.py that imports its neighbours as a script would.
const runPackage = "import importlib.util as u, os, runpy, sys; n = sys.argv.pop(1); d = os.path.abspath(sys.argv.pop(1)); " +
	"sys.path[0] = os.path.dirname(d) if d != os.getcwd() else d; sys.path.append(d); " +
	"s = u.spec_from_file_location(n, os.path.join(d, '__init__.py')); sys.modules[n] = m = u.module_from_spec(s); " +
	"os.path.exists(s.origin) and s.loader.exec_module(m); runpy.run_module(n + '.__main__', run_name='__main__', alter_sys=True)"

// DisplayCommand returns a command that Build gave as the bot's author would write it.
func DisplayCommand(argv []string) []string {
	if len(argv) > 3 && argv[2] == runPackage {
		return []string{argv[0], "-m", argv[3]}
	}
	return argv
}

func startPython(w *Workspace) (Program, error) {
	main, err := w.scriptMain(askPythonImports)
	if path.Base(main) != "__main__.py" {
		return Program{Run: append([]string{"python3"}, Arguments(main)...)}, err
	}
	dir := path.Dir(main)
	name := path.Base(dir)
	if dir == "." {
		name = w.FolderName
	}
	// A module of the package's own name, such as bot/bot.py, must not be hidden by it.
	if w.read(path.Join(dir, name+".py")) != nil && dir == "." || strings.Contains(name, ".") {
		name = "__bot__"
	}
	return Program{Run: []string{"python3", "-c", runPackage, name, dir}}, nil
}
