package gametest

import (
	"testing"

	"github.com/bout-arena/bout/game"
)

// Traces plays every *.jsonl and *.jsonl.gz file in dir as `bout sim` would, and checks the answers
// written in it under expect, expectView and expectResult.
func Traces[R, V, A any](t *testing.T, def game.Def[R, V, A], dir string) {
	t.Helper()
	traces := newSubject(def, nil).Traces(t.Context(), dir)
	if len(traces) == 0 {
		t.Fatalf("no traces in %s", dir)
	}
	for _, trace := range traces {
		t.Run(trace.Case, func(t *testing.T) {
			if err := trace.Try(); err != nil {
				t.Fatal(err)
			}
		})
	}
}
