package contest_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/contest"
	"github.com/bout-arena/bout/internal/contest/backup"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

func TestOpening(t *testing.T) {
	t.Parallel()
	other := toy.Def()
	other.Name = "other"
	name := "a contest #1?"
	if runtime.GOOS == "windows" {
		name = "a contest #1" // No name there holds a question mark.
	}
	dir, games := filepath.Join(t.TempDir(), name, "data"), engine.Games{toyGame, engine.New(other, nil, nil)}
	refuses := func(o contest.Options, words string) {
		t.Helper()
		o.Dir, o.Games = dir, games
		if _, err := contest.Open(bg, o); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("opening with %+v gave %v, want it to say %q", o, err, words)
		}
	}
	refuses(contest.Options{}, "add --game")
	refuses(contest.Options{Game: "tot"}, `"toy"`)
	if _, err := os.Stat(dir); err == nil {
		t.Error("a refusal made the folder")
	}

	c := must(contest.Open(bg, contest.Options{Dir: dir, Games: games, Game: "toy"}))
	equal(t, "registration", c.Info().Registration, "open")
	equal(t, "a second server is refused", errors.Is(errOf(contest.Open(bg, contest.Options{Dir: dir, Games: games})), store.ErrLocked), true)
	equal(t, "health", c.Check(bg), nil)
	equal(t, "closing", c.Close(), nil)
	equal(t, "health once closed", c.Check(bg), store.ErrClosed)

	refuses(contest.Options{Game: "other"}, "keeps its game")
	elsewhere := filepath.Join(t.TempDir(), "mine.toml")
	equal(t, "moving the settings", os.Rename(filepath.Join(dir, "contest.toml"), elsewhere), nil)
	refuses(contest.Options{Game: "toy"}, "--config")
	equal(t, "closing", must(contest.Open(bg, contest.Options{Dir: dir, Games: games, Config: elsewhere})).Close(), nil)
	equal(t, "changing the game", os.WriteFile(elsewhere, []byte("game = 'other'"), 0o600), nil)
	refuses(contest.Options{Config: elsewhere}, "holds a contest of toy")
}

func TestRestoreRefusesWhatIsNoWholeBackup(t *testing.T) {
	f := start(t, "")
	var whole, escaping bytes.Buffer
	f.ok(f.Backup.Write(bg, f.admin, true, &whole, nil))
	packed := gzip.NewWriter(&escaping)
	archive := tar.NewWriter(packed)
	f.ok(errors.Join(archive.WriteHeader(&tar.Header{Name: "../escaped"}), archive.Close(), packed.Close()))
	parent := t.TempDir()
	for _, damaged := range [][]byte{nil, []byte("text"), whole.Bytes()[:whole.Len()/2], whole.Bytes()[:whole.Len()-1], escaping.Bytes()} {
		if errOf(backup.Restore(bytes.NewReader(damaged), filepath.Join(parent, "data"))) == nil {
			t.Errorf("%d bytes were restored", len(damaged))
		}
		equal(t, "files left", len(must(filepath.Glob(filepath.Join(parent, "*", "*"))))+len(must(filepath.Glob(filepath.Join(parent, "escaped")))), 0)
	}
	if _, err := backup.Restore(&whole, f.dir); err == nil || !strings.Contains(err.Error(), "not empty") {
		t.Errorf("restoring over a contest gave %v", err)
	}
}

func TestALongHistoryIsThinnedEvenly(t *testing.T) {
	f := start(t, "")
	const points = 1000
	f.ok(f.InventHistory("house:idle", points, time.Minute))
	history := must(f.Profiles.Get(bg, anonymous, "house:idle")).History
	equal(t, "the span", history[len(history)-1].At.Sub(history[0].At), (points-1)*time.Minute)
	for i := 1; i < len(history); i++ {
		if gap := history[i].At.Sub(history[i-1].At); len(history) > 200 || gap > 15*time.Minute {
			t.Fatalf("of %d points, two are %v apart; an even spread has them 5 minutes apart", len(history), gap)
		}
	}
}
