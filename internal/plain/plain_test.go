package plain

import "testing"

func TestControlsAreSpeltOut(t *testing.T) {
	for _, tc := range []struct{ got, want string }{
		{Text("é\x1b[2J\r\n\tb\rc\u009b\u202e\xff"), "é\\x1b[2J\n\tb\\rc\\u009b\\u202e\uFFFD"},
		{Line("a\nb\t"), `a\nb\t`},
		{Shorten("ééé", 2), "éé…"},
		{Shorten("éé", 2), "éé"},
	} {
		if tc.got != tc.want {
			t.Errorf("got %q, want %q", tc.got, tc.want)
		}
	}
}
