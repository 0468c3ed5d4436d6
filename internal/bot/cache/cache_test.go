package cache

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestOnlyAFinishedEntryIsKeptAndOnlyWhileItIsUsed(t *testing.T) {
	t.Setenv("BOUT_CACHE", t.TempDir())
	fills := 0
	get := func(key string, outcome error) string {
		t.Helper()
		dir, err := Folder(t.Context(), key, nil, func(dir string) error {
			fills++
			return errors.Join(os.Mkdir(filepath.Join(dir, "made"), 0o755), outcome)
		})
		if !errors.Is(err, outcome) {
			t.Fatalf("error = %v, want %v", err, outcome)
		}
		return dir
	}
	get("idle", errors.New("failed"))
	idle, used := get("idle", nil), get("used", nil)
	monthAgo := time.Now().AddDate(0, 0, -31)
	for _, path := range []string{idle + ".lock", filepath.Join(idle, doneMark), used + ".lock", filepath.Join(used, doneMark)} {
		if err := os.Chtimes(path, monthAgo, monthAgo); err != nil {
			t.Fatal(err)
		}
	}
	get("used", nil)
	get("new", nil)
	get("used", nil)
	if _, err := os.Stat(idle); err == nil || fills != 4 {
		t.Errorf("%d fills, want 4; the idle entry gives %v, and should be gone", fills, err)
	}
}
