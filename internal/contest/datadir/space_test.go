package datadir

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/bout-arena/bout/internal/bot/cache"
)

func TestWhichReplaysGoForWantOfDisk(t *testing.T) {
	d := &Dir{Reserve: 64, Headroom: 50}
	for _, tc := range []struct {
		name                          string
		stored, transient, free, want int64
	}{
		{"none while there is room", 500, 0, 114, 0},
		{"enough for the reserve and one upload", 500, 20, 100, 14},
		{"none for a bot that is larger than they are", 30, 420, 58, 0},
		{"enough for the reserve, if more is out of reach", 30, 0, 50, 14},
		{"none if pushes go on and more is out of reach", 5, 0, 100, 0},
		{"none if even the reserve is out of reach", 30, 0, 10, 0},
	} {
		if got := d.replayExcess(tc.stored, tc.transient, tc.free); got != tc.want {
			t.Errorf("%s: got %d, want %d", tc.name, got, tc.want)
		}
	}
}

func TestATeamTakesNoMoreOfTheDiskThanItLeaves(t *testing.T) {
	d := &Dir{Root: t.TempDir(), Headroom: 10}
	if share := d.TeamShare(); share <= 30 {
		t.Errorf("on a disk with room, a team may have %d bytes", share)
	}
	if d.Reserve = 1 << 60; d.TeamShare() != 30 {
		t.Errorf("on a disk that is short, a team may have %d bytes, want three uploads", d.TeamShare())
	}
}

func TestTheCacheGoesBeforeReplays(t *testing.T) {
	t.Setenv("BOUT_CACHE", t.TempDir())
	build := func(key string) *cache.Entry {
		entry, err := cache.Open(t.Context(), key, nil, func(dir string) error { return os.WriteFile(filepath.Join(dir, "bot"), make([]byte, 1<<20), 0o600) })
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(entry.Close)
		return entry
	}
	idle, playing := build("idle"), build("playing")
	idle.Close()
	d := &Dir{Root: t.TempDir(), Reserve: 1 << 60}
	d.ReplayExcess(1)
	if _, err := os.Stat(idle.Dir); err == nil {
		t.Error("an idle build stayed on a full disk")
	}
	if _, err := os.Stat(playing.Dir); err != nil || d.transientBytes() != 1<<20 {
		t.Errorf("the build in use counts for %d bytes, want 1 MiB: %v", d.transientBytes(), err)
	}
}
