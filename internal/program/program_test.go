package program

import "testing"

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

func TestReword(t *testing.T) {
	for text, want := range map[string]string{
		"bout games\n  bout rules x":            "paint games\n  paint rules x",
		"`bout new` writes one (bout doctor)":   "`paint new` writes one (paint doctor)",
		"bout replay feed match.bout --seat 0":  "paint replay feed match.bout --seat 0",
		"this bout version 1":                   "this paint version 1",
		"x is not a bout replay":                "x is not a bout replay",
		"this bout.toml is about play":          "this bout.toml is about play",
		"match.bout status, bin/bout play":      "match.bout status, bin/bout play",
		"a bout server, and how bout registers": "a bout server, and how bout registers",
	} {
		if got := reword(text, "paint"); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
