package contest_test

import (
	"bytes"
	"database/sql"
	"os"
	"path/filepath"
	"testing"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/store"
)

func TestARemovalThatIsCutShortIsFinishedAtTheNextStart(t *testing.T) {
	f := start(t, "")
	f.pause(api.LadderActivity, true)
	bob := f.team("bob", 1)
	f.team("ann-private", 2)
	path := filepath.Join(f.dir, datadir.ReplayFile(f.played(bob, must(f.Matches.Challenge(bg, bob, "ann-private")).ID).ID))
	named := must(os.ReadFile(path))
	db := must(sql.Open("sqlite", filepath.Join(f.Dir(), store.FileName)+"?_pragma=busy_timeout(60000)"))
	defer db.Close()
	// The folder is left as a crash would leave it, just after the team has left the database.
	must(db.Exec(`CREATE TRIGGER no_state BEFORE INSERT ON state WHEN (SELECT json ->> 'erasing' FROM state) NOTNULL BEGIN SELECT RAISE(ABORT, 'stopped'); END`))
	f.refused(errOf(f.Removal.Remove(bg, f.admin, "ann-private")), api.ErrConflict, "next start")
	f.ok(os.WriteFile(path, named, 0o600))
	equal(t, "the replays still name it", bytes.Contains(f.storedReplays(), []byte("ann-private")), true)

	must(db.Exec(`DROP TRIGGER no_state`))
	f.restart("")
	if replays := f.storedReplays(); bytes.Contains(replays, []byte("ann-private")) || !bytes.Contains(replays, []byte("bob")) {
		t.Error("the replays should name bob, and not the removed team")
	}
	var pending bool
	f.ok(db.QueryRow(`SELECT json ->> 'erasing' NOTNULL FROM state`).Scan(&pending))
	equal(t, "the removal is pending", pending, false)
}
