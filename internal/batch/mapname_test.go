package batch_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
)

func TestAResultAndItsReplayNameTheMap(t *testing.T) {
	g, dir := mappedGame(), t.TempDir()
	cave, saved := filepath.Join(dir, "cave.txt"), filepath.Join(dir, "match.bout")
	check(t, os.WriteFile(cave, []byte(`{"turns":3}`), 0o644))
	played := bouttest.Play(t, g, "house:idle", "house:idle", "--map", cave, "--replay", saved)
	continued := bouttest.Play(t, g, "house:idle", "house:idle", "--from", saved, "--at", "1", "--replay", filepath.Join(dir, "on.bout"))
	reader, err := replay.Open(saved)
	check(t, err)
	defer reader.Close()
	if got := [...]string{played.Map, continued.Map, reader.Header.Map}; got != [...]string{"cave", "cave", "cave"} {
		t.Errorf("the result, one that goes on from it and the replay name %q, want cave", got)
	}
}
