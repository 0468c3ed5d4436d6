package gametest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/match/conformance"
)

// Golden plays house bots under every preset, and compares a hash of every position of each match
// with the file at path. It shows a change of play, which needs a new Def.Version, and when run on
// another CPU it shows that the bits are the same. With UPDATE_GOLDEN=1 in the environment, it
// writes the file instead.
func Golden[R, V, A any](t *testing.T, def game.Def[R, V, A], house game.House[R, V, A], path string) {
	t.Helper()
	var got string
	err := conformance.Check{Run: func() (err error) {
		got, err = newSubject(def, house).Golden()
		return err
	}}.Try()
	if err != nil {
		t.Fatal(err)
	}
	if os.Getenv("UPDATE_GOLDEN") == "1" {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v; write it with UPDATE_GOLDEN=1", err)
	}
	if got != strings.ReplaceAll(string(want), "\r\n", "\n") {
		t.Errorf("play has changed. If that is meant, run again with UPDATE_GOLDEN=1, and raise Version if the rules changed.\nwant:\n%sgot:\n%s", want, got)
	}
}
