package toolchain

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/sandbox"
)

// FindConfined is Find for a bot in a sandbox. It takes what the sandbox shows anyway, or else a
// toolchain that has an Installation.
func FindConfined(ctx context.Context, name string, policy *sandbox.Policy) (string, error) {
	for _, candidate := range candidates(name) {
		for _, dir := range policy.Path() {
			path, err := exec.LookPath(filepath.Join(dir, filepath.Base(candidate)))
			if target, _ := filepath.EvalSymlinks(path); err == nil && policy.Shows(target) && rustupOf(path) == "" {
				return path, nil
			}
		}
	}
	path, err := Find(ctx, name)
	if err != nil {
		return "", err
	}
	if target, _ := filepath.EvalSymlinks(behindRustup(ctx, path)); len(Installation(target)) > 0 {
		return target, nil
	}
	return "", outsideError{&MissingError{Program: name}}
}

// outsideError is a program that this machine has, but that a confined bot lacks.
type outsideError struct{ missing *MissingError }

func (e outsideError) Unwrap() error { return e.missing }

func (e outsideError) Error() string {
	return fmt.Sprintf("the program %q is not in the sandbox; install it for the whole system, under /usr", e.missing.Program)
}

// Installation lists what a sandbox must show for a toolchain's program to run, or nothing if it is of
// no kind that bout knows. It takes a whole folder only where that holds nothing else: a Python or a
// Node may be installed straight into ~/.local.
func Installation(program string) []string {
	dir := filepath.Dir(program)
	prefix := filepath.Dir(dir)
	glob := func(patterns ...string) (paths []string) {
		for _, pattern := range patterns {
			found, _ := fs.Glob(os.DirFS(prefix), pattern)
			for _, name := range found {
				paths = append(paths, filepath.Join(prefix, name))
			}
		}
		return paths
	}
	has := func(pattern string) bool { return len(glob(pattern)) > 0 }
	switch name := filepath.Base(program); {
	case name == "dotnet" && fileio.Exists(filepath.Join(dir, "host", "fxr")):
		// Conda's is in lib/dotnet, and is linked to the libraries in lib.
		if fileio.Exists(filepath.Join(prefix, "..", "conda-meta")) {
			return []string{prefix}
		}
		return []string{dir}
	case filepath.Base(dir) != "bin":
	case name == "go" && has("pkg/tool"), strings.HasPrefix(name, "java") && has("lib/modules"):
		return []string{prefix}
	case strings.HasPrefix(name, "python") && has("lib/python3*/os.py"), name == "node" && has("lib"):
		return []string{program, filepath.Join(prefix, "lib")}
	case (name == "cargo" || name == "rustc") && has("lib/rustlib"):
		return glob("bin/cargo", "bin/rustc", "lib")
	case name == "cmake" && has("share/cmake*/Modules"):
		return glob("bin/cmake", "share/cmake*", "lib")
	case (name == "tsc" || name == "npm-cli.js") && has("package.json"):
		// TypeScript 7 keeps its compiler in a package of the scope of the same name.
		if scope := filepath.Join(filepath.Dir(prefix), "@"+filepath.Base(prefix)); fileio.Exists(scope) {
			return []string{prefix, scope}
		}
		return []string{prefix}
	}
	return nil
}

// Companions names the other toolchain programs that one may start.
func Companions(program string) []string {
	switch filepath.Base(program) {
	case "tsc":
		return []string{"node"}
	case "npm", "npm-cli.js":
		return []string{"node", "tsc"}
	}
	return nil
}
