package toolchain

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/bout-arena/bout/internal/sandbox"
)

// FindConfined is Find for a bot in a sandbox. It takes what the sandbox shows anyway, or else a
// toolchain that has an Installation.
func FindConfined(ctx context.Context, name string, policy *sandbox.Policy) (string, error) {
	for _, candidate := range candidates(name) {
		for _, dir := range policy.Path() {
			path, err := exec.LookPath(filepath.Join(dir, filepath.Base(candidate)))
			if target, _ := filepath.EvalSymlinks(path); err == nil && policy.Shows(target) {
				return path, nil
			}
		}
	}
	path, err := Find(ctx, name)
	if err != nil {
		return "", err
	}
	if target, _ := filepath.EvalSymlinks(path); len(Installation(target)) > 0 {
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
	prefix := filepath.Dir(filepath.Dir(program))
	has := func(pattern string) bool {
		found, _ := fs.Glob(os.DirFS(prefix), pattern)
		return len(found) > 0
	}
	switch name := filepath.Base(program); {
	case filepath.Base(filepath.Dir(program)) != "bin":
	case name == "go" && has("pkg/tool"), strings.HasPrefix(name, "java") && has("lib/modules"):
		return []string{prefix}
	case strings.HasPrefix(name, "python") && has("lib/python3*/os.py"), name == "node" && has("lib"):
		return []string{program, filepath.Join(prefix, "lib")}
	}
	return nil
}
