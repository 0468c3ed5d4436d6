package gametest

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bout-arena/bout/game"
)

// Golden plays house bots under every preset, and compares a hash of every position of each match
// with the file at path. It shows a change of play, which needs a new Def.Version, and when run on
// another CPU it shows that the bits are the same. With UPDATE_GOLDEN=1 in the environment, it
// writes the file instead.
func Golden[R, V, A any](t *testing.T, def game.Def[R, V, A], house game.House[R, V, A], path string) {
	t.Helper()
	var got string
	err := check{run: func() (err error) {
		got, err = goldenText(newSubject(def, house))
		return err
	}}.try()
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

func goldenText(g *subject) (string, error) {
	var text strings.Builder
	fmt.Fprintf(&text, "%s version %d\n", g.Name, g.Version)
	for _, c := range casesOf(g) {
		for skip := range max(1, len(g.House)-1) {
			seed, bots := int64(skip+1), c.seatedBots(skip)
			t, err := c.open(seed, bots)
			if err != nil {
				return "", err
			}
			hash := sha256.New()
			for !t.over() {
				if err := t.advance(1); err != nil {
					return "", err
				}
				hash.Write(t.publicPosition())
			}
			fmt.Fprintf(&text, "%s seed=%d %v steps=%d scores=%v %x\n", c.preset, seed, bots, t.steps, t.Result().Scores, hash.Sum(nil)[:12])
		}
	}
	return text.String(), nil
}
