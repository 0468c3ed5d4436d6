package upgrade_test

import (
	"database/sql"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/bout-arena/bout/games/farm"
	farmhouse "github.com/bout-arena/bout/games/farm/house"
	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/engine"
)

const released = "../../../testdata/released/1"

// openReleased opens a copy of the first release's contest, after a change to its database.
func openReleased(t *testing.T, statement string) *contest.Contest {
	t.Helper()
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS(released+"/contest")))
	db := must(sql.Open("sqlite", filepath.Join(dir, "contest.db")))
	must(db.ExecContext(t.Context(), statement))
	check(t, db.Close())
	c := must(contest.Open(t.Context(), contest.Options{Dir: dir, Games: engine.Games{engine.New(farm.Def(), farmhouse.Bots(), nil)}}))
	t.Cleanup(func() { check(t, c.Close()) })
	return c
}

func TestAQuoteInAReleasedContestStaysPrivate(t *testing.T) {
	// Ann's bot died in this trial, and its stored reason ends in: its last line was `not today`.
	const id, quote = 9, "not today"
	c := openReleased(t, `UPDATE matches SET kind = 'challenge' WHERE id = 9`)
	ann := must(c.Auth.Authenticate(t.Context(), string(must(os.ReadFile(released+"/team.token")))))
	for reader, who := range map[string]auth.Caller{"ann": ann, "an outsider": {}} {
		match := must(c.Matches.Get(t.Context(), who, id))
		if reason := match.Players[0].Reason; reason != "exited with status 1 before it was ready" {
			t.Errorf("%s is given the reason %q", reader, reason)
		}
		download := must(c.Matches.Replay(t.Context(), who, id))
		unpacked := must(zstd.NewReader(download))
		for what, text := range map[string][]byte{
			"the match":  must(json.Marshal(match)),
			"the list":   must(json.Marshal(must(c.Matches.List(t.Context(), who, api.MatchQuery{})))),
			"the replay": must(io.ReadAll(unpacked)),
		} {
			if shown := strings.Contains(string(text), quote); shown != (reader == "ann") {
				t.Errorf("%s shows the quote to %s: %v", what, reader, shown)
			}
		}
		unpacked.Close()
		check(t, download.Close())
	}
}

func TestAReleasedDatabaseIsKeptAsItWas(t *testing.T) {
	path := filepath.Join(openReleased(t, `UPDATE teams SET reason = 'kept'`).Dir(), "contest.db.format-1")
	if mode := must(os.Stat(path)).Mode().Perm(); mode != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the copy has the mode %v", mode)
	}
	db := must(sql.Open("sqlite", path))
	defer db.Close()
	var format int
	var reason string
	check(t, db.QueryRowContext(t.Context(), `SELECT max(version_id), (SELECT reason FROM teams) FROM goose_db_version`).Scan(&format, &reason))
	if format != 1 || reason != "kept" {
		t.Errorf("the copy has format %d, and the reason %q", format, reason)
	}
}
