package doctor

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/sandbox"
)

func write(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestExamine(t *testing.T) {
	t.Setenv("PATH", write(t, map[string]string{
		"python3": "#!/bin/sh\necho Python 3.10.2",
		"node":    "#!/bin/sh\necho v16.3.0",
		"javac":   "#!/bin/sh\necho Picked up JAVA_TOOL_OPTIONS: -Dv 1.5; echo javac 21",
		"clang++": "#!/bin/sh\necho Apple clang version 15.0.0",
		"cargo":   "#!/bin/sh\necho no default toolchain; exit 1",
		"bwrap":   "#!/bin/sh\ntest $1 = --version || { echo no namespaces; exit 1; }; echo bubblewrap 0.8.0",
	}))
	t.Setenv("VIRTUAL_ENV", "")
	t.Setenv("BOUT_CACHE", t.TempDir())
	want := map[string]string{
		"python": "ok 3.10.2", "javascript": "unusable 16.3.0", "java": "ok 21", "cpp": "ok 15.0.0", "go": "missing ",
		"rust": "unusable ", "builds": "ok ", "bubblewrap": "unusable 0.8.0",
	}
	for _, f := range Examine(t.Context()) {
		if got := string(f.Status) + " " + f.Version; want[f.Name] != "" && got != want[f.Name] || (f.Remedy == "") != (f.Status == OK) {
			t.Errorf("found %+v, want %q, with a remedy unless it is ok", f, want[f.Name])
		}
		delete(want, f.Name)
	}
	if len(want) > 0 {
		t.Errorf("not checked: %v", want)
	}
}

func TestCgroups(t *testing.T) {
	for want, support := range map[string]sandbox.Support{
		"ok v1 and v2 for memory, processes, CPU, pausing":                       {Works: true, Cgroups: "v1 and v2", Memory: true, Processes: true, CPU: true, Freeze: true},
		"ok v2 for pausing; bout's monitor stands in for memory, processes, CPU": {Works: true, Cgroups: "v2", Freeze: true},
		"ok none bout's monitor stands in for memory, processes, CPU, pausing":   {Works: true},
		"missing": {},
	} {
		f := judgeCgroups(support)
		if got := strings.TrimSpace(string(f.Status) + " " + f.Version + " " + f.Detail); got != want || (f.Remedy == "") != (f.Status == OK) {
			t.Errorf("found %+v, want %q", f, want)
		}
	}
}
