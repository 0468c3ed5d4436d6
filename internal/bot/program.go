package bot

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"
)

// findProgram returns the absolute path of the program that a command starts with. A path is taken
// from dir; a bare name is looked for on PATH, and then in dir.
func findProgram(ctx context.Context, name, dir string) (string, error) {
	local := name
	if !filepath.IsAbs(name) {
		var err error
		if local, err = filepath.Abs(filepath.Join(dir, name)); err != nil {
			return "", err
		}
	}
	if filepath.Base(name) != name {
		return exec.LookPath(local)
	}
	if name == "python3" {
		return findPython(ctx, dir)
	}
	path, err := exec.LookPath(name)
	if err != nil && exists(local) {
		return exec.LookPath(local)
	}
	return path, err
}

// pythons remembers, by shim and folder, what a shim starts.
var pythons sync.Map

func findPython(ctx context.Context, dir string) (path string, err error) {
	names := []string{"python3", "python"}
	if runtime.GOOS == "windows" {
		// There python3 is usually a stub that opens the Store.
		names = []string{"py", "python", "python3"}
	}
	for _, name := range names {
		if path, err = exec.LookPath(name); err == nil {
			return behindShim(ctx, path, dir), nil
		}
	}
	return "", err
}

// behindShim asks a version manager's shim, which adds 160 ms to every start, for the real interpreter.
func behindShim(ctx context.Context, path, dir string) string {
	if filepath.Base(filepath.Dir(path)) != "shims" {
		return path
	}
	key := [2]string{path, dir}
	if known, ok := pythons.Load(key); ok {
		return known.(string)
	}
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	ask := exec.CommandContext(ctx, path, "-I", "-c", "import sys; print(sys.executable)")
	ask.Dir = dir
	answer, err := ask.Output()
	if interpreter := strings.TrimSpace(string(answer)); err == nil && exists(interpreter) {
		pythons.Store(key, interpreter)
		return interpreter
	}
	return path
}

// toolchains says what to install for a program that is missing.
var toolchains = map[string]string{
	"python3": "Python 3.9 or later",
	"node":    "Node.js 18 or later",
	"java":    "a JDK, 11 or later",
	"javac":   "a JDK, 11 or later",
	"make":    "make and a C++ compiler",
}

func programError(name string, err error, remedy string) error {
	if remedy != "" {
		remedy = ", or " + remedy
	}
	install := toolchains[name]
	if install == "" {
		install = "it"
	}
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return fmt.Errorf("the program %q is not on PATH; install %s%s", name, install, remedy)
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%s is not executable; try: chmod +x %q", filepath.Base(name), name)
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("the program %s does not exist; build it%s", name, remedy)
	}
	return err
}
