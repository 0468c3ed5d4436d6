package workspace_test

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/bout-arena/bout/internal/bot/workspace"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newCopy returns a folder of n files, all of one size, and a copy of it.
func newCopy(t testing.TB, n int) (string, *workspace.Copy) {
	t.Helper()
	t.Setenv("BOUT_CACHE", t.TempDir())
	source := t.TempDir()
	for i := range n {
		check(t, os.MkdirAll(filepath.Join(source, fmt.Sprint("d", i%3)), 0o755))
		check(t, os.WriteFile(filepath.Join(source, name(i)), fmt.Appendf(nil, "%05d", i), 0o644))
	}
	c, err := workspace.New(source, nil)
	check(t, err)
	t.Cleanup(c.Close)
	return source, c
}

func name(i int) string { return fmt.Sprintf("d%d/f%d", i%3, i) }

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	check(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil {
			data, _ := os.ReadFile(filepath.Join(dir, name))
			found[name] = fmt.Sprint(entry.Type(), string(data))
		}
		return err
	}))
	return found
}

func TestEveryWriteIsSeenAndUndone(t *testing.T) {
	writes := []func(file string) error{
		func(file string) error { return os.WriteFile(file, []byte("other"), 0o644) },
		func(file string) error { return os.WriteFile(file+".new", nil, 0o644) },
		func(file string) error { return os.MkdirAll(file+".d/deep", 0o755) },
		os.Remove,
		func(file string) error { return os.RemoveAll(filepath.Dir(file)) },
		func(file string) error { return os.Rename(filepath.Dir(file), filepath.Dir(file)+".old") },
		func(file string) error { return os.Rename(file, filepath.Join(file, "../../top")) },
		func(file string) error { _ = os.Remove(file); return os.Mkdir(file, 0o555) },
		func(file string) error {
			_ = os.RemoveAll(filepath.Dir(file))
			return os.WriteFile(filepath.Dir(file), nil, 0o644)
		},
	}
	// From its second check on, a copy is watched, where the system can.
	for _, checks := range []int{1, 3} {
		const n = 12
		source, c := newCopy(t, n)
		want, random := contents(t, source), rand.New(rand.NewPCG(1, 2))
		for round := range 3 * len(writes) {
			for range checks {
				if got := contents(t, c.Dir); !maps.Equal(got, want) || c.Changed() {
					t.Fatalf("%d checks, round %d: changed = %t, and it holds %q", checks, round, c.Changed(), got)
				}
			}
			check(t, writes[round%len(writes)](filepath.Join(c.Dir, name(random.IntN(n)))))
			for range 2 {
				if !c.Changed() {
					t.Fatalf("%d checks, round %d: the write was not seen", checks, round)
				}
			}
			_, err := c.Restore()
			check(t, err)
		}
	}
}

func TestOnlyAbandonedCopiesAreRemoved(t *testing.T) {
	source, live := newCopy(t, 1)
	abandoned := filepath.Join(filepath.Dir(live.Dir), "killed")
	check(t, os.MkdirAll(filepath.Join(abandoned, "bot"), 0o755))
	c, err := workspace.New(source, nil)
	check(t, err)
	c.Close()
	left, err := os.ReadDir(filepath.Dir(live.Dir))
	if check(t, err); len(left) != 2 || live.Changed() {
		t.Errorf("want only the live copy and its lock, but there are %v", left)
	}
}

// BenchmarkChanged is what a match in which nothing is written pays.
func BenchmarkChanged(b *testing.B) {
	for _, n := range []int{10, 5000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			_, c := newCopy(b, n)
			c.Changed()
			c.Changed()
			for b.Loop() {
				c.Changed()
			}
		})
	}
}
