package toolchain

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bout-arena/bout/internal/bot/cache"
)

// versionFiles are where version managers read a folder's choice.
var versionFiles = []string{".python-version", ".node-version", ".nvmrc", ".tool-versions", "mise.toml", ".mise.toml"}

// behindShim returns the interpreter that a version manager's shim starts. A shim adds some 160 ms to
// every start, so its answer is cached until anything changes that it could depend on.
func behindShim(ctx context.Context, name, path string, projects []string) string {
	var question []string
	switch {
	case filepath.Base(filepath.Dir(path)) != "shims":
		return path
	case IsPython(name):
		question = []string{"-I", "-c", "import sys; print(sys.executable)"}
	case name == "node":
		question = []string{"-p", "process.execPath"}
	default:
		return path
	}
	dir := filepath.Dir(path)
	if len(projects) > 0 {
		dir = projects[len(projects)-1]
	}
	entry, err := cache.Folder(ctx, cache.Key("shim", path, shimSettings(path, dir)), nil, func(entry string) error {
		ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
		defer cancel()
		ask := exec.CommandContext(ctx, path, question...)
		ask.Dir, ask.WaitDelay = dir, time.Second
		answer, err := ask.Output()
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(entry, "answer"), answer, 0o644)
	})
	if err != nil {
		return path
	}
	answer, _ := os.ReadFile(filepath.Join(entry, "answer"))
	if interpreter, err := exec.LookPath(strings.TrimSpace(string(answer))); err == nil {
		return interpreter
	}
	return path
}

// shimSettings lists what a shim's choice depends on, when it is run in dir.
func shimSettings(shim, dir string) (settings []string) {
	for _, variable := range os.Environ() {
		if slices.ContainsFunc([]string{"PATH=", "PYENV_", "NODENV_", "ASDF_", "MISE_"}, func(start string) bool { return strings.HasPrefix(variable, start) }) {
			settings = append(settings, variable)
		}
	}
	slices.Sort(settings)
	root := filepath.Dir(filepath.Dir(shim))
	files := []string{shim, filepath.Join(root, "version"), filepath.Join(root, "versions"), filepath.Join(root, "installs")}
	if home, err := os.UserHomeDir(); err == nil {
		files = append(files, filepath.Join(home, ".tool-versions"), filepath.Join(home, ".config", "mise", "config.toml"))
	}
	for last := ""; dir != last; last, dir = dir, filepath.Dir(dir) {
		for _, name := range versionFiles {
			files = append(files, filepath.Join(dir, name))
		}
	}
	for _, file := range files {
		if stamp := Stamp(file); stamp != "" {
			settings = append(settings, stamp)
		}
	}
	return settings
}

// Stamp changes when a file is replaced or edited. It is "" if there is no such file.
func Stamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return path + " " + info.ModTime().UTC().Format(time.RFC3339Nano)
}
