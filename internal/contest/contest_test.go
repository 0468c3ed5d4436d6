package contest_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/backup"
	"github.com/bout-arena/bout/internal/contest/datadir"
)

func TestWholeContest(t *testing.T) {
	f := start(t, "")
	ann, bob := f.team("ann", 1), f.team("bob", 3)
	f.team("cat", 2)
	f.register("late")
	if v := f.push(ann, unbuildableBot()); v.Status != api.VersionFailed || !strings.Contains(v.Log, "line 3: oops") {
		t.Errorf("a broken push gave %+v", v)
	}
	f.rest()
	equal(t, "the order", f.order(), "bob cat ann late")
	equal(t, "the results listed", len(f.matches(anonymous, api.MatchQuery{})), f.Ladder.Leaderboard().Matches)
	equal(t, "a challenge's state", f.played(bob, must(f.Matches.Challenge(bg, bob, "house:idle")).ID).State, api.Done)

	f.ok(f.Finals.Start(bg, f.admin, "", api.FinalsStart{}))
	f.until("the finals are played", func() bool { return f.Finals.Phase(f.admin) == api.FinalsPlayed })
	equal(t, "the winner in secret", must(f.Finals.Get(bg, bob, "")).Winner, "")
	equal(t, "all is revealed", must(f.Finals.Reveal(bg, f.admin, "", true)).All, true)
	equal(t, "the winner", must(f.Finals.Get(bg, anonymous, "")).Winner, "bob")

	var packed bytes.Buffer
	f.ok(f.Backup.Write(bg, f.admin, false, &packed, nil))
	standing, oldToken := f.standing("bob"), f.token(auth.AdminTokenFile)
	f.stop()
	f.ok(os.RemoveAll(f.dir))
	f.dir = filepath.Join(f.dir, "restored")
	must(backup.Restore(&packed, f.dir))
	f.open()
	equal(t, "bob's standing once restored", f.standing("bob"), standing)
	equal(t, "the winner once restored", must(f.Finals.Get(bg, anonymous, "")).Winner, "bob")
	for _, m := range f.matches(anonymous, api.MatchQuery{Kind: api.FinalMatch}) {
		equal(t, "a final's replay is offered", m.HasReplay, true)
		content(f.Matches.Replay(bg, anonymous, m.ID))
	}
	for _, m := range f.matches(anonymous, api.MatchQuery{Kind: api.LadderMatch}) {
		equal(t, "a replay that the backup left out is offered", m.HasReplay, false)
	}
	equal(t, "bob's source", string(content(f.Submissions.Source(bg, bob, "", 1))), string(takerBot(3, "bob")))
	f.refused(errOf(f.Auth.Authenticate(bg, oldToken)), api.ErrNotLoggedIn, "token")
}

func TestStalledDownloadsHoldUpNobodyAndLeaveNothing(t *testing.T) {
	f := start(t, "")
	ann := f.team("ann", 1)
	id := f.played(ann, must(f.Matches.Challenge(bg, ann, "house:idle")).ID).ID
	stalled := make([]*datadir.Download, 20)
	for i := range stalled {
		stalled[i] = must(f.Matches.Replay(bg, anonymous, id))
	}
	want := content(f.Matches.Replay(bg, anonymous, id))
	for _, d := range stalled {
		equal(t, "the size", d.Size, int64(len(want)))
		equal(t, "the replay", string(content(d, nil)), string(want))
	}
	equal(t, "scratch files left", len(must(os.ReadDir(filepath.Join(f.dir, "tmp")))), 0)
}
