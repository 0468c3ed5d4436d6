package gametest

import (
	"errors"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match/conformance"
	"github.com/bout-arena/bout/internal/scaffold/starters"
)

// Starters writes the game's starter in each language as `bout new` would, builds it, and plays it
// under every preset against the weakest house bot. It finds a file in starter/ that the game's types
// have left behind: one that does not build, forfeits, or sends an action of the wrong shape.
//
// A language whose toolchain is missing, broken or too old is skipped, and with -short they all are.
// It sets an environment variable, so its test cannot be parallel.
func Starters[R, V, A any](t *testing.T, def game.Def[R, V, A], house game.House[R, V, A]) {
	t.Helper()
	if testing.Short() {
		t.Skip("building the starters takes some seconds")
	}
	t.Setenv("BOUT_CACHE", t.TempDir())
	g := engine.New(def, house, nil)
	for _, language := range starters.Languages() {
		t.Run(language, func(t *testing.T) {
			if err := starters.Check(t.Context(), g, language); errors.Is(err, conformance.ErrSkipped) {
				t.Skip(err)
			} else if err != nil {
				t.Fatal(err)
			}
		})
	}
}
