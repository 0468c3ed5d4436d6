package upgrade_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// The first release did not zero what it deleted, so its free pages hold old rows.
func TestRemovingATeamOfAReleasedContest(t *testing.T) {
	c := openReleased(t, `CREATE TABLE old AS SELECT hex(zeroblob(200000)) || result FROM matches WHERE id = 9; DROP TABLE old`)
	admin := must(c.Auth.Authenticate(t.Context(), string(must(os.ReadFile(filepath.Join(c.Dir(), "admin.token"))))))
	gone := must(c.Removal.Remove(t.Context(), admin, "ann"))
	if got := fmt.Sprint(gone.DeletedCopies, gone.UnchangedReplays); got != "[contest.db.format-1] []" {
		t.Errorf("the copies deleted, and the replays left: %s", got)
	}
	for _, path := range must(filepath.Glob(filepath.Join(c.Dir(), "contest.db*"))) {
		for _, trace := range []string{"not today", `"ann"`, "/ann/"} {
			if bytes.Contains(must(os.ReadFile(path)), []byte(trace)) {
				t.Errorf("%s still has %s", filepath.Base(path), trace)
			}
		}
	}
}
