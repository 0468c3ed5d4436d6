package fileset

import (
	"path"
	"slices"
	"strings"
)

var (
	// clutter is left by version control, editors and file managers.
	clutter = []string{
		".git", ".hg", ".svn", ".jj", ".idea", ".vscode", ".vs", ".settings", ".ipynb_checkpoints",
		"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".lock",
	}
	environments = []string{".venv", "node_modules"}
	toolCaches   = []string{"__pycache__", ".mypy_cache", ".ruff_cache", ".pytest_cache", ".tox", ".gradle", ".cache"}
	// runFiles are written by compare and tournament. The first marks a folder as a run's.
	runFiles = []string{"matches.jsonl", "run.json", "standings.csv", "report.html"}
	// passingExtensions are those of replays, logs and editors' working files.
	passingExtensions = []string{".bout", ".log", ".swp", ".swo", ".iml"}
	// generatedMarks each show that a tool made the folder that holds it.
	generatedMarks = []string{"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", "CMakeCache.txt", runFiles[0]}
	// outputFolders gives the project files beside which a folder is a build's output.
	outputFolders = map[string][]string{
		"target": {"Cargo.toml", "pom.xml"},
		"build":  {"build.gradle", "build.gradle.kts"},
	}
	// compiledFrom gives the sources beside which a file is a build's output.
	compiledFrom = map[string][]string{
		".o":     {".c", ".cc", ".cpp", ".cxx"},
		".obj":   {".c", ".cc", ".cpp", ".cxx"},
		".class": {".java"},
		".pyc":   {".py"},
	}
)

// IsClutter reports whether a path leads through something that is never part of a bot, even in an archive.
func IsClutter(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return slices.Contains(clutter, part) || strings.HasPrefix(part, "._")
	})
}

// InEnvironment reports whether a path leads into installed packages, which stay where they are.
func InEnvironment(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return slices.Contains(environments, part) || part == "venv"
	})
}

// folder holds the names in one.
type folder map[string]bool

func (f folder) hasAny(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return f[name] })
}

func (f folder) isGenerated() bool { return f.hasAny(generatedMarks) }

func (f folder) leavesOut(name string, isDir bool) bool {
	if IsClutter(name) {
		return true
	}
	if isDir {
		return slices.Contains(environments, name) || slices.Contains(toolCaches, name) || f.hasAny(outputFolders[name])
	}
	stem, _, _ := strings.Cut(strings.TrimSuffix(name, path.Ext(name)), "$") // Bot$1.class is from Bot.java.
	return slices.Contains(passingExtensions, Ext(name)) || strings.HasSuffix(name, "~") ||
		f[runFiles[0]] && slices.Contains(runFiles, name) ||
		slices.ContainsFunc(compiledFrom[Ext(name)], func(source string) bool { return f[stem+source] })
}
