package starters_test

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/bout-arena/bout/internal/bot/toolchain"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match/conformance"
	"github.com/bout-arena/bout/internal/scaffold/starters"
	"github.com/bout-arena/bout/internal/testutil/testbot"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

func TestAStaleStarterIsFound(t *testing.T) {
	testbot.Need(t, "python3")
	t.Setenv("BOUT_CACHE", t.TempDir())
	for action, want := range map[string]string{
		``:                       "",
		`{"take": view["die"]}`:  "", // Some of these are illegal, which is a starter's right.
		`{"take": view["dice"]}`: "KeyError: 'dice'",
		`{"take": "all"}`:        "take must be a whole number",
	} {
		def, files := toy.Def(), fstest.MapFS{}
		if def.Files = files; action != "" {
			files["starter/bot.py"] = &fstest.MapFile{Data: []byte(`from protocol import run
class Bot:
    def __init__(self, setup): pass
    def act(self, view, turn): return ` + action + "\nrun(Bot)\n")}
		}
		err := starters.Check(t.Context(), engine.New(def, nil, nil), "python")
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", action, err, want)
		}
	}
}

func TestAMissingToolchainIsNoFlaw(t *testing.T) {
	t.Setenv("BOUT_CACHE", t.TempDir())
	t.Setenv("PATH", t.TempDir())
	for _, language := range []string{"javascript", "cpp"} {
		err := starters.Check(t.Context(), engine.New(toy.Def(), toy.House(), nil), language)
		if _, ok := errors.AsType[*toolchain.MissingError](err); !ok || !errors.Is(err, conformance.ErrSkipped) {
			t.Errorf("%s: got %v", language, err)
		}
	}
}
