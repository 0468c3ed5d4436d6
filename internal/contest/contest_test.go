package contest_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/contest"
)

func TestWholeContest(t *testing.T) {
	f := start(t, "")
	ann, bob := f.team("ann", 1), f.team("bob", 3)
	f.team("cat", 2)
	f.register("late")
	if v := f.push(ann, unbuildableBot()); v.Status != contest.VersionFailed || !strings.Contains(v.Log, "line 3: oops") {
		t.Errorf("a broken push gave %+v", v)
	}
	f.rest()
	equal(t, "the order", f.order(), "bob cat ann late")
	equal(t, "the results listed", len(f.matches(stranger, contest.MatchQuery{})), f.Leaderboard().Matches)
	equal(t, "a challenge's state", f.played(bob, must(f.Challenge(bg, bob, "house:idle")).ID).State, contest.Done)

	f.ok(f.StartFinals(bg, f.admin, false))
	f.until("the finals are played", func() bool { return f.Info().Finals == contest.FinalsPlayed })
	equal(t, "the winner in secret", must(f.Finals(bg, bob)).Winner, "")
	equal(t, "all is revealed", must(f.Reveal(bg, f.admin, true)).All, true)
	equal(t, "the winner", must(f.Finals(bg, stranger)).Winner, "bob")

	var backup bytes.Buffer
	f.ok(f.Backup(bg, f.admin, false, &backup))
	standing, oldToken := f.standing("bob"), f.token(contest.AdminTokenFile)
	f.stop()
	f.ok(os.RemoveAll(f.dir))
	f.dir = filepath.Join(f.dir, "restored")
	f.ok(contest.Restore(&backup, f.dir))
	f.open()
	equal(t, "bob's standing once restored", f.standing("bob"), standing)
	equal(t, "the winner once restored", must(f.Finals(bg, stranger)).Winner, "bob")
	for _, m := range f.matches(stranger, contest.MatchQuery{Kind: contest.FinalMatch}) {
		equal(t, "a final's replay is offered", m.HasReplay, true)
		content(f.Replay(bg, stranger, m.ID))
	}
	for _, m := range f.matches(stranger, contest.MatchQuery{Kind: contest.LadderMatch}) {
		equal(t, "a replay that the backup left out is offered", m.HasReplay, false)
	}
	equal(t, "bob's source", string(content(f.VersionSource(bg, bob, "", 1))), string(takerBot(3, "bob")))
	f.refused(errOf(f.Authenticate(bg, oldToken)), contest.ErrNotLoggedIn, "token")
}

func TestStalledDownloadsHoldUpNobodyAndLeaveNothing(t *testing.T) {
	f := start(t, "")
	ann := f.team("ann", 1)
	id := f.played(ann, must(f.Challenge(bg, ann, "house:idle")).ID).ID
	stalled := make([]*contest.Download, 20)
	for i := range stalled {
		stalled[i] = must(f.Replay(bg, stranger, id))
	}
	want := content(f.Replay(bg, stranger, id))
	for _, d := range stalled {
		equal(t, "the size", d.Size, int64(len(want)))
		equal(t, "the replay", string(content(d, nil)), string(want))
	}
	equal(t, "scratch files left", len(must(os.ReadDir(filepath.Join(f.dir, "tmp")))), 0)
}
