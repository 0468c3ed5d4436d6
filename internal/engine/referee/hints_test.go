package referee_test

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestCommandsLeadOnWithAGamesFolder(t *testing.T) {
	dir := newRace(t)
	t.Chdir(filepath.Dir(dir))
	game, cup := "./"+filepath.Base(dir), "cup"
	says := func(want string, args ...string) {
		t.Helper()
		if got := run(t, args...); !strings.Contains(got.Stdout+got.Stderr, want) {
			t.Errorf("%q should say %q: %v", args, want, got)
		}
	}
	says("house:two", "games", game)
	says("rules "+game, "games", game)
	says(`{"game":"`+game+`"}`, "sim", game)
	says(`{"game":"`+game+`"}`, "sim", filepath.Base(dir))
	says("view cup --game "+game, "tournament", game, "house:one", "house:two", "--out", cup)

	// The address is refused, so the commands end where they would begin to serve.
	const warning = "give the game's folder with --game"
	for _, command := range []string{"view", "ceremony"} {
		says(warning, command, cup, "--listen", "no port")
		got := run(t, command, cup, "--listen", "no port", "--game", game)
		if strings.Contains(got.Stderr, warning) || !strings.Contains(got.Stderr, "cannot serve the viewer") {
			t.Errorf("%s --game should get as far as serving, with no warning: %v", command, got)
		}
	}
}
