//go:build unix

package toolchain

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAShimIsAskedOnceForEachChoice(t *testing.T) {
	root, project := t.TempDir(), t.TempDir()
	write := func(path, text string) {
		t.Helper()
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("ROOT", root)
	t.Setenv("PATH", filepath.Join(root, "shims"))
	t.Setenv("BOUT_CACHE", t.TempDir())
	t.Setenv("VIRTUAL_ENV", "")
	write(filepath.Join(root, "shims/python3"), "#!/bin/sh\necho >>\"$ROOT/asked\"\nv=default\ntest -f .python-version && read v <.python-version\necho \"$ROOT/$v\"")
	write(filepath.Join(root, "default"), "")
	write(filepath.Join(root, "chosen"), "")
	find := func(want string, projects ...string) {
		t.Helper()
		for range 2 {
			if got, err := Find(t.Context(), "python3", projects...); got != filepath.Join(root, want) {
				t.Errorf("found %q, %v; want %s", got, err, want)
			}
		}
	}
	find("default", project)
	write(filepath.Join(project, ".python-version"), "chosen\n")
	find("chosen", project)
	find("default")
	if asked, _ := os.ReadFile(filepath.Join(root, "asked")); len(asked) != 2 {
		t.Errorf("the shim was asked %d times about two choices", len(asked))
	}
}
