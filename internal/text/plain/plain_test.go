package plain

import (
	"strings"
	"testing"
)

func TestControlsAreSpeltOut(t *testing.T) {
	for _, tc := range []struct{ got, want string }{
		{Text("é\x1b[2J\r\n\tb\rc\u009b\u202e\xff"), "é\\x1b[2J\n\tb\\rc\\u009b\\u202e\uFFFD"},
		{Line("a\nb\t"), `a\nb\t`},
		{Line("a" + strings.Repeat("\u0301", 30) + "b\u0301"), "a\u0301\u0301\u0301…b\u0301"},
		{Line("a" + strings.Repeat("\u20dd\u200d", 5)), "a\u20dd\u200d\u20dd\u200d\u20dd\u200d…\u200d\u200d"},
		{Line("བསྒྲུབས हिन्दी 龍"), "བསྒྲུབས हिन्दी 龍"},
		{Line("\ufdfd\U00012219"), `\ufdfd\U00012219`},
		{Isolate("שלום"), "\u200eשלום\u200e"},
		{Isolate("ann 1"), "ann 1"},
		{Shorten("ééé", 2), "éé…"},
		{Shorten("éé", 2), "éé"},
	} {
		if tc.got != tc.want {
			t.Errorf("got %q, want %q", tc.got, tc.want)
		}
	}
}

func TestShellWords(t *testing.T) {
	for _, tc := range []struct{ word, unix, windows string }{
		{"ann=bots/a-1.py", "ann=bots/a-1.py", "ann=bots/a-1.py"},
		{"", `''`, `""`},
		{"=ls", `'=ls'`, `"=ls"`},
		{`bots\a`, `'bots\a'`, `bots\a`},
		{`it's "é"!`, `'it'\''s "é"!'`, `"it's \"é\"!"`},
		{"a\x1b1'\xff", `$'a\0331\047\377'`, "\"a\x1b1'\xff\""},
	} {
		if unix, windows := shellWord(tc.word, false), shellWord(tc.word, true); unix != tc.unix || windows != tc.windows {
			t.Errorf("%q became %q and %q", tc.word, unix, windows)
		}
	}
}
