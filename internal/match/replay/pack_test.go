package replay

import (
	"bytes"
	"io"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/bout-arena/bout/games/galapagos"
	"github.com/bout-arena/bout/games/galapagos/house"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/player"
)

func TestASpoolGivesBackWhatItWasGivenAndLeavesNoFile(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	random := rand.NewChaCha8([32]byte{})
	for _, sizes := range [][]int{{}, {1}, {spoolMemory}, {spoolMemory, 1}, {7, 2 * spoolMemory, 9, spoolMemory - 9, 1}} {
		s, want := newSpool(), []byte{}
		for _, size := range sizes {
			text := make([]byte, size)
			_, _ = random.Read(text)
			if want = append(want, text...); s.add(text) != nil {
				t.Fatal("the spool failed")
			}
		}
		if got, err := io.ReadAll(s.reader()); err != nil || !bytes.Equal(got, want) || (s.file != nil) != (len(want) > spoolMemory) {
			t.Errorf("pieces of %v: got %d bytes, %v, file %v", sizes, len(got), err, s.file)
		}
		s.close()
		s.close()
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}

// In this match both tribes thrive to the last turn, and the usual level makes 400 KB of it.
func TestACrowdedMatchIsPackedWithinTheGoal(t *testing.T) {
	t.Parallel()
	rules, err := engine.New(galapagos.Def(), house.Bots(), nil).Rules("")
	if err != nil {
		t.Fatal(err)
	}
	recorder, err := NewRecorder()
	if err != nil {
		t.Fatal(err)
	}
	defer recorder.Close()
	result, err := match.Run(t.Context(), match.Config{
		Rules: rules, Seed: 103, Clock: rules.Clock(), Names: []string{"a", "b"},
		Players: []match.Player{player.House("greedy"), player.House("greedy")}, Watchers: []match.Watcher{recorder.Watch},
	})
	if err != nil {
		t.Fatal(err)
	}
	var usual, tight bytes.Buffer
	if err := pack(&usual, NewHeader(result), recorder.copyFrames); err != nil {
		t.Fatal(err)
	}
	if err := recorder.Pack(&tight, result); err != nil {
		t.Fatal(err)
	}
	if usual.Len() <= sizeGoal || tight.Len() > sizeGoal || unpacked(t, usual.Bytes()) != unpacked(t, tight.Bytes()) {
		t.Errorf("the usual level gives %d bytes, and Pack %d, or they unpack differently", usual.Len(), tight.Len())
	}
}
