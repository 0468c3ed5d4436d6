// Package toolchain finds the compilers and interpreters that bots need, and says how to get those that are missing.
package toolchain

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
)

// Find returns the path of the program with a bare name. A name such as python3 or g++ stands for
// whatever this system calls that tool. projects are the folders whose own choice of version counts,
// such as a .venv; with none, nothing that a bot has written is read. It returns a *MissingError.
func Find(ctx context.Context, name string, projects ...string) (string, error) {
	if IsPython(name) {
		if path := environmentPython(projects); path != "" {
			return path, nil
		}
	}
	for _, candidate := range candidates(name) {
		if path, err := exec.LookPath(candidate); err == nil {
			return behindShim(ctx, name, path, projects), nil
		}
	}
	return "", &MissingError{Program: name}
}

// IsPython reports whether a program's name means any Python 3.
func IsPython(name string) bool { return name == "python3" || name == "python" || name == "py" }

func candidates(name string) []string {
	switch {
	case IsPython(name) && runtime.GOOS == "windows":
		// There python3 is usually a stub that opens the Store.
		return []string{"py", "python", "python3"}
	case IsPython(name):
		return []string{name, "python3", "python"}
	case name == "node":
		return []string{name, "nodejs"}
	case name == "g++", name == "c++":
		return []string{name, "g++", "clang++", "c++"}
	case name == "gcc", name == "cc":
		return []string{name, "gcc", "clang", "cc"}
	case name == "make":
		return []string{name, "gmake", "mingw32-make"}
	case name == "java", name == "javac", name == "javap":
		return jdkCandidates(name)
	case name == "dotnet" && os.Getenv("DOTNET_ROOT") != "":
		return []string{name, filepath.Join(os.Getenv("DOTNET_ROOT"), name)}
	}
	return []string{name}
}

// jdkCandidates prefers the java that lies beside javac: an older one, earlier on PATH, could not run its classes.
func jdkCandidates(name string) []string {
	names := []string{name}
	if javac, err := exec.LookPath("javac"); err == nil {
		names = append([]string{filepath.Join(filepath.Dir(javac), name)}, names...)
		// Some installers link only java and javac into PATH.
		if target, err := filepath.EvalSymlinks(javac); err == nil {
			names = append(names, filepath.Join(filepath.Dir(target), name))
		}
		return names
	}
	if home := os.Getenv("JAVA_HOME"); home != "" {
		return append([]string{filepath.Join(home, "bin", name)}, names...)
	}
	return names
}

// environmentPython returns the interpreter of a project's virtual environment or the active one, or "".
func environmentPython(projects []string) string {
	var environments []string
	for _, project := range projects {
		environments = append(environments, filepath.Join(project, ".venv"), filepath.Join(project, "venv"))
	}
	if len(projects) > 0 {
		environments = append(environments, os.Getenv("VIRTUAL_ENV"))
	}
	for _, environment := range slices.DeleteFunc(environments, func(dir string) bool { return dir == "" }) {
		for _, place := range []string{"bin/python", "Scripts/python.exe"} {
			if path, err := exec.LookPath(filepath.Join(environment, place)); err == nil {
				return path
			}
		}
	}
	return ""
}

// MissingError is a program that this machine lacks.
type MissingError struct{ Program string }

func (e *MissingError) Error() string {
	install := "it"
	if tool, known := Of(e.Program); known {
		install = tool.Install()
	}
	return fmt.Sprintf("the program %q is not on PATH; install %s", e.Program, install)
}
