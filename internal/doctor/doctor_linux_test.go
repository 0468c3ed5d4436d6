package doctor

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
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
	for _, tc := range []struct {
		membership string
		files      map[string]string
		want       string
	}{
		{"0::/a\n", map[string]string{"a/cgroup.controllers": "cpu io memory pids\n"}, "ok 2"},
		{"0::/a\n", map[string]string{"a/cgroup.controllers": "memory pids\n"}, "unusable 2 no controller for cpu"},
		{"3:pids:/\n2:memory:/a\n1:cpu,cpuacct:/\n0::/\n", map[string]string{"pids/x": "", "memory/a/x": "", "cpu,cpuacct/x": ""}, "ok 1"},
		{"", nil, "missing"},
	} {
		f := checkCgroups(write(t, tc.files), tc.membership)
		if got := string(f.Status) + " " + f.Version + " " + f.Detail; !strings.HasPrefix(got, tc.want) {
			t.Errorf("%q: found %q, want %q", tc.membership, got, tc.want)
		}
	}
}
