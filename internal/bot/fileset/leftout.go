package fileset

import (
	"path"
	"slices"
	"strings"
)

// kind says what a file or folder is to a bot. Vendored code keeps all kinds but metadata.
type kind int

const (
	content kind = iota
	// metadata is added to any folder by version control, macOS or Python.
	metadata
	// clutter is left by editors and file managers.
	clutter
	environment
	// transient is a log, a replay, a tool's cache or a run's results.
	transient
	// output is what a build has made, or a cache that may hold a bot's own data.
	output
)

var (
	metadataNames = []string{".git", ".hg", ".svn", ".jj", "__MACOSX"}
	clutterNames  = []string{".idea", ".vscode", ".vs", ".settings", ".ipynb_checkpoints", ".DS_Store", "Thumbs.db", "desktop.ini", ".lock"}
	environments  = []string{".venv", packagesName}
	toolCaches    = []string{".mypy_cache", ".ruff_cache", ".pytest_cache", ".tox", ".gradle"}
	// runFiles are written by compare and tournament. The first two mark a folder as a run's.
	runFiles = []string{"matches.jsonl", "run.json", "bot-files.json", "standings.csv", "report.html"}
	// transientExtensions are those of replays, logs and editors' working files.
	transientExtensions = []string{".bout", ".log", ".swp", ".swo", ".iml"}
	// outputFolders gives the project files, as patterns, beside which a folder is a build's output.
	outputFolders = map[string][]string{
		"target": {"Cargo.toml", "pom.xml"},
		"build":  {"build.gradle", "build.gradle.kts"},
		"bin":    {"*.csproj"},
		"obj":    {"*.csproj"},
	}
	// compiledFrom gives the sources beside which a file is a build's output.
	compiledFrom = map[string][]string{
		".o":     {".c", ".cc", ".cpp", ".cxx"},
		".obj":   {".c", ".cc", ".cpp", ".cxx"},
		".class": {".java"},
		".pyc":   {".py"},
	}
	vendorNames = []string{
		"vendor", "vendored", "_vendor", "third_party", "third-party", "thirdparty", "3rdparty", "external", "extern", "deps",
		"site-packages", packagesName,
	}
)

func isVendorName(name string) bool { return slices.Contains(vendorNames, strings.ToLower(name)) }

// IsVendored reports whether a path lies below a folder of other people's code, such as vendor or third_party.
func IsVendored(name string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(name), "/"), isVendorName)
}

// IsClutter reports whether a path leads through something that is never part of a bot, even in an archive.
func IsClutter(name string) bool {
	vendored := false
	for part := range strings.SplitSeq(name, "/") {
		if isMetadata(part) || !vendored && slices.Contains(clutterNames, part) {
			return true
		}
		vendored = vendored || isVendorName(part)
	}
	return false
}

func isMetadata(name string) bool {
	return slices.Contains(metadataNames, name) || strings.HasPrefix(name, "._")
}

// IsTransient reports whether a name is that of a log or a replay.
func IsTransient(name string) bool { return slices.Contains(transientExtensions, Ext(name)) }

// InEnvironment reports whether a path leads into installed packages, which stay where they are.
func InEnvironment(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return slices.Contains(environments, part) || part == "venv"
	})
}

// folder holds the names in one.
type folder map[string]bool

func (f folder) hasAny(patterns ...string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		suffix, isPattern := strings.CutPrefix(pattern, "*")
		if !isPattern {
			return f[pattern]
		}
		for name := range f {
			if strings.HasSuffix(name, suffix) {
				return true
			}
		}
		return false
	})
}

// isVendored goes by the folder's name, or by what `cargo vendor` and `pip install --target` leave in it.
func (f folder) isVendored(name string) bool {
	return isVendorName(name) || f.hasAny(".cargo-checksum.json", "*.dist-info")
}

// kind goes by the marks that tools leave in their own folders.
func (f folder) kind() kind {
	switch {
	case f.hasAny("pyvenv.cfg", "conda-meta"):
		return environment
	case f.isRun():
		return transient
	// Stored hashes leave out any folder with a matches.jsonl, though it may be the bot's own data.
	case f.hasAny("CACHEDIR.TAG", "CMakeCache.txt", runFiles[0]):
		return output
	}
	return content
}

func (f folder) isRun() bool { return f[runFiles[0]] && f[runFiles[1]] }

// kindOf goes by the name of something in the folder.
func (f folder) kindOf(name string, isDir bool) kind {
	stem, _, _ := strings.Cut(strings.TrimSuffix(name, path.Ext(name)), "$") // Bot$1.class is from Bot.java.
	switch {
	case isMetadata(name), isDir && name == "__pycache__":
		return metadata
	case slices.Contains(clutterNames, name), !isDir && strings.HasSuffix(name, "~"):
		return clutter
	case isDir && slices.Contains(environments, name):
		return environment
	case isDir && slices.Contains(toolCaches, name),
		!isDir && (IsTransient(name) || f.isRun() && slices.Contains(runFiles, name)):
		return transient
	case isDir && (name == ".cache" || f.hasAny(outputFolders[name]...)),
		!isDir && f[runFiles[0]] && slices.Contains(runFiles, name),
		!isDir && slices.ContainsFunc(compiledFrom[Ext(name)], func(source string) bool { return f[stem+source] }):
		return output
	}
	return content
}
