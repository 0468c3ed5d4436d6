package cache

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"
)

func TestOnlyAFinishedEntryIsKeptAndOnlyWhileItIsUsed(t *testing.T) {
	t.Setenv("BOUT_CACHE", t.TempDir())
	fills := 0
	get := func(key string, outcome error) string {
		t.Helper()
		e, err := Open(t.Context(), key, nil, func(dir string) error {
			fills++
			return errors.Join(os.Mkdir(filepath.Join(dir, "made"), 0o755), outcome)
		})
		if !errors.Is(err, outcome) {
			t.Fatalf("error = %v, want %v", err, outcome)
		}
		if e == nil {
			return ""
		}
		defer e.Close()
		return e.Dir
	}
	get("idle", errors.New("failed"))
	idle, used := get("idle", nil), get("used", nil)
	monthAgo := time.Now().AddDate(0, 0, -31)
	for _, path := range []string{filepath.Join(idle, doneMark), filepath.Join(used, doneMark)} {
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

// add makes an entry of 1 MiB that was last used some time ago.
func add(t *testing.T, key string, age time.Duration) *Entry {
	t.Helper()
	e, err := Open(t.Context(), key, nil, func(dir string) error { return os.WriteFile(filepath.Join(dir, "file"), make([]byte, 1<<20), 0o644) })
	if then := time.Now().Add(-age); err != nil || os.Chtimes(filepath.Join(e.Dir, doneMark), then, then) != nil {
		t.Fatal(err)
	}
	t.Cleanup(e.Close)
	return e
}

// watch starts an empty cache, and returns the keys that are evicted from it.
func watch(t *testing.T, limit int64) *[]string {
	t.Setenv("BOUT_CACHE", t.TempDir())
	removed := new([]string)
	SetLimit(limit)
	OnRemove(func(r Removal) { *removed = append(*removed, r.Key) })
	t.Cleanup(func() { SetLimit(DefaultLimit); OnRemove(nil) })
	return removed
}

func TestTheLimitEvictsTheLeastRecentlyUsedThatIsNotInUse(t *testing.T) {
	const limit = 7 << 19 // three and a half entries
	removed := watch(t, limit)
	inUse := add(t, "oldest", 3*time.Hour)
	add(t, "recent", time.Second).Close()
	old := add(t, "old", time.Minute)
	old.Close()
	add(t, "new", 0)
	if !slices.Equal(*removed, []string{"old"}) || Size() > limit {
		t.Errorf("removed %q, leaving %d bytes", *removed, Size())
	}
	if _, err := old.Reopen(t.Context()); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("reopening an evicted entry: %v", err)
	}
	before := Size()
	SetLimit(0)
	Trim()
	if freed := before - Size(); freed>>20 != 1 || !slices.Equal(*removed, []string{"old", "recent"}) {
		t.Errorf("freed %d bytes, and removed %q", freed, *removed)
	}
	if _, err := os.Stat(filepath.Join(inUse.Dir, "file")); err != nil {
		t.Error(err)
	}
}

func TestTheCacheTakesHalfOfTheSpareRoom(t *testing.T) {
	for _, tc := range [][3]int64{{400, 400, 400}, {600, 200, 400}, {100, -50, 25}, {100, -500, 0}} {
		if got := diskShare(tc[0], tc[1]); got != tc[2] {
			t.Errorf("a cache of %d with %d to spare may keep %d, want %d", tc[0], tc[1], got, tc[2])
		}
	}
}

func TestAnEntryPastTheLimitGoesWithItsLastLease(t *testing.T) {
	removed := watch(t, 1<<19)
	first := add(t, "large", 0)
	second, err := first.Reopen(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if first.Discard() || len(*removed) > 0 {
		t.Error("an entry in use was removed")
	}
	second.Close()
	if left, _ := os.ReadDir(filepath.Dir(first.Dir)); len(left) > 0 || len(*removed) != 1 {
		t.Errorf("left %v, and reported %q", left, *removed)
	}
}

func TestEvictionNeverTakesAnEntryFromItsUser(t *testing.T) {
	watch(t, 0)
	OnRemove(nil)
	var users sync.WaitGroup
	for range 4 {
		users.Go(func() {
			for range 50 {
				if got, err := Text(t.Context(), "shared", func() ([]byte, error) { return []byte("whole"), nil }); got != "whole" {
					t.Errorf("got %q, %v", got, err)
				}
			}
		})
	}
	users.Wait()
}
