package gametest

import (
	"testing"

	"github.com/bout-arena/bout/game"
)

// Fuzz is the body of a fuzz target that loads a position and plays an action on it. Neither may
// cause a panic, and the action must play the same once it has been through a replay.
func Fuzz[R, V, A any](f *testing.F, def game.Def[R, V, A]) {
	f.Helper()
	g := newSubject(def, nil)
	if err := g.Samples(func(position, action []byte) { f.Add(position, action) }); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, position, action []byte) {
		if err := g.TrySample(position, action); err != nil {
			t.Fatal(err)
		}
	})
}
