package dungeon_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/bout-arena/bout/game/wire"
	"github.com/bout-arena/bout/games/dungeon"
	"github.com/bout-arena/bout/games/internal/alloctest"
)

func TestPositionKeepsNothingOfTheLastAndAllocatesNothing(t *testing.T) {
	states := record(t, 4).states
	var reused dungeon.State
	// Going backwards, each position tends to have less in it than the one before.
	for i, state := range slices.Backward(states) {
		var fresh dungeon.State
		fresh.CopyFrom(state)
		reused.CopyFrom(state)
		want, wantErr := wire.Append(nil, fresh.Position())
		if got, err := wire.Append(nil, reused.Position()); err != nil || wantErr != nil || !bytes.Equal(got, want) {
			t.Fatalf("step %d: got %s, %v\nwant %s, %v", i, got, err, want, wantErr)
		}
	}
	if n := alloctest.Count(3, func() {
		for _, state := range states {
			reused.CopyFrom(state)
			reused.Position()
		}
	}); n != 0 {
		t.Errorf("Position allocates %v times in a match", n)
	}
}
