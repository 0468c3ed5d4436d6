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
	"github.com/bout-arena/bout/internal/sandbox"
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
	answer, err := cache.Text(ctx, cache.Key("shim", path, shimSettings(path, dir)), func() ([]byte, error) {
		return ask(ctx, dir, path, question...)
	})
	if err != nil {
		return path
	}
	if interpreter, err := exec.LookPath(strings.TrimSpace(answer)); err == nil {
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

// ask returns what a tool prints when it is run in dir.
func ask(ctx context.Context, dir, program string, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.WaitDelay = dir, time.Second
	command.Env = append(sandbox.Environ(), NoDownloads...)
	return command.Output()
}

// rustupOf returns the rustup that a program is a proxy for, or "".
func rustupOf(program string) string {
	rustup := filepath.Join(filepath.Dir(program), "rustup"+filepath.Ext(program))
	proxy, proxyErr := os.Stat(program)
	manager, err := os.Stat(rustup)
	if proxyErr != nil || err != nil || !os.SameFile(proxy, manager) {
		return ""
	}
	return rustup
}

// behindRustup returns the program of the default toolchain that a proxy of rustup starts. Any other is returned as it is.
func behindRustup(ctx context.Context, program string) string {
	if rustup := rustupOf(program); rustup != "" {
		if answer, err := ask(ctx, filepath.Dir(program), rustup, "which", filepath.Base(program)); err == nil {
			return strings.TrimSpace(string(answer))
		}
	}
	return program
}
