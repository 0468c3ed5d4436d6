package program

import (
	"runtime/debug"
	"testing"
)

func TestName(t *testing.T) {
	for _, tc := range []struct{ mainModule, started, want string }{
		{Module, "/tmp/bout-linux-amd64", "bout"},
		{"", "/tmp/go-build1/exe/main", "bout"},
		{"example.com/paint", "./paint", "paint"},
		{"example.com/paint", "bin/cup-2.EXE", "cup-2"},
		{"example.com/paint", "./paint (1)", "bout"},
	} {
		if got := nameOf(tc.mainModule, tc.started); got != tc.want {
			t.Errorf("%+v: got %q", tc, got)
		}
	}
}

func TestTheVersionIsThatOfTheSource(t *testing.T) {
	for _, tc := range []struct {
		built debug.Module
		want  string
	}{
		{debug.Module{}, "devel"},
		{debug.Module{Version: "(devel)"}, "devel"},
		{debug.Module{Version: "v0.1.0"}, "v0.1.0"},
		{debug.Module{Version: "v0.1.0", Replace: &debug.Module{Path: "/src/bout", Version: "(devel)"}}, "devel"},
		{debug.Module{Version: "v0.1.0", Replace: &debug.Module{Path: "example.com/fork", Version: "v0.2.0"}}, "v0.2.0"},
	} {
		if got := versionOf(tc.built); got != tc.want {
			t.Errorf("%+v: got %q, want %q", tc.built, got, tc.want)
		}
	}
}
