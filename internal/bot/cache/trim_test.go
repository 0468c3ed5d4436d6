package cache

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestTrimRemovesTheStalestThatCanBeMadeAgain(t *testing.T) {
	t.Setenv("BOUT_CACHE", t.TempDir())
	entry := func(kind string, age time.Duration) string {
		dir, err := Folder(t.Context(), Key(kind, age), nil, func(dir string) error {
			return os.WriteFile(filepath.Join(dir, "file"), make([]byte, 100), 0o644)
		})
		if then := time.Now().Add(-age); err != nil || os.Chtimes(filepath.Join(dir, doneMark), then, then) != nil {
			t.Fatal(err)
		}
		return dir
	}
	frozen, oldest, old, inUse := entry("frozen", 9*time.Hour), entry("build", 5*time.Hour), entry("pushed", 2*time.Hour), entry("build", 0)
	for _, tc := range []struct {
		limit int64
		kept  map[string]bool
	}{
		{300, map[string]bool{frozen: true, oldest: true, old: true, inUse: true}},
		{299, map[string]bool{frozen: true, oldest: false, old: true, inUse: true}},
		{0, map[string]bool{frozen: true, old: false, inUse: true}},
	} {
		Trim(tc.limit)
		for dir, want := range tc.kept {
			if _, err := os.Stat(dir); (err == nil) != want {
				t.Errorf("limit %d: %s kept: %v", tc.limit, filepath.Base(dir), err == nil)
			}
		}
	}
}
