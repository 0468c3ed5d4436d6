package runner_test

import (
	"archive/zip"
	"context"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/bot/cache"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

func TestUploadsTakeOneCopyEachAndAreBuiltAgainOnceEvicted(t *testing.T) {
	testbot.Need(t, "sh")
	t.Setenv("BOUT_CACHE", t.TempDir())
	const botSize = 4 << 20
	uploads := t.TempDir()
	for _, name := range []string{"a", "b"} {
		file, err := os.Create(filepath.Join(uploads, name))
		if err != nil {
			t.Fatal(err)
		}
		archive := zip.NewWriter(file)
		if archive.AddFS(fstest.MapFS{"run.sh": {Data: []byte("echo " + name)}, "zeros": {Data: make([]byte, botSize)}}) != nil || archive.Close() != nil || file.Close() != nil {
			t.Fatal("cannot write the upload")
		}
	}
	f, resolved := newFixture(t, runner.LocalConfig{}), 0
	f.Local = runner.NewLocal(runner.LocalConfig{Games: engine.Games{toyGame}, Source: func(ctx context.Context, g *engine.Game, hash string) (*bot.Source, error) {
		resolved++
		return runner.ResolvePushed(ctx, g, filepath.Join(uploads, hash))
	}})
	t.Cleanup(f.Close)
	build := func(names ...string) {
		for _, name := range names {
			if result := f.mustRun(t, f.BuildJob(program(name))); result.BuildFailed {
				t.Fatal(result.BuildLog)
			}
		}
	}
	build("a", "b", "a")
	if copies := cache.Size() / botSize; copies != 2 || resolved != 2 {
		t.Errorf("two bots were unpacked %d times, and take %d copies", resolved, copies)
	}
	// A job's leases end just after it does.
	cache.SetLimit(0)
	defer cache.SetLimit(cache.DefaultLimit)
	for deadline := time.Now().Add(time.Minute); cache.Size() > 0; time.Sleep(time.Millisecond) {
		if cache.Trim(); time.Now().After(deadline) {
			t.Fatal("bots that no job uses cannot be evicted")
		}
	}
	cache.SetLimit(cache.DefaultLimit)
	if build("a"); resolved != 3 || cache.Size() < botSize {
		t.Error("an evicted bot was not built again")
	}
}
