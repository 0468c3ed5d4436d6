package contest_test

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
)

// entry describes a team's entry, its late versions, and whether it is told that the entry has frozen.
func (f *fixture) entry(who auth.Caller) string {
	status := must(f.Profiles.Status(bg, who))
	words := []string{fmt.Sprint("v", status.Entry)}
	for _, v := range status.Versions {
		if v.Late {
			words = append(words, fmt.Sprint("late", v.Version))
		}
	}
	if !status.FrozenAt.IsZero() {
		words = append(words, "frozen")
	}
	return strings.Join(words, " ")
}

func TestAnExtensionMovesOneTeamsDeadline(t *testing.T) {
	deadline := time.Now().Add(time.Hour).Truncate(time.Second)
	config := func(deadline time.Time) string { return "deadline = " + deadline.Format(time.RFC3339) + "\n" }
	f := start(t, config(deadline))
	f.pause(api.LadderActivity, true)
	after := func(hours time.Duration) { f.ahead.Store(int64(time.Until(deadline) + hours*time.Hour)) }
	extend := func(by, want string, who auth.Caller) {
		t.Helper()
		f.ok(f.Teams.Extend(bg, f.admin, who.Team(), by))
		equal(t, "with an extension of "+by, f.entry(who), want)
	}
	ann, bob := f.team("ann", 1), f.team("bob", 1)
	f.push(ann, takerBot(2, ""))
	must(f.Submissions.Activate(bg, ann, 1))
	after(2)
	f.push(ann, takerBot(3, ""))
	f.push(bob, takerBot(3, ""))

	extend("1h", "v1 late3 frozen", ann)
	extend("3h", "v3", ann)
	// The entry that ann chose comes back, and not her newest push in time.
	extend("0", "v1 late3 frozen", ann)
	extend("1d", "v3", ann)
	equal(t, "bob, who has none", f.entry(bob), "v1 late2 frozen")
	equal(t, "ann's deadline", must(f.Profiles.Status(bg, ann)).ExtendedUntil.Sub(deadline), 24*time.Hour)
	equal(t, "what bob sees of it", must(f.Profiles.Get(bg, bob, "ann")).ExtensionMs, 0)

	must(f.Submissions.Activate(bg, ann, 2))
	equal(t, "after activating", f.entry(ann), "v2")
	after(10)
	f.push(ann, takerBot(1, "again"))
	f.restart(config(deadline))
	equal(t, "after a push and a restart", f.entry(ann), "v4")
	f.restart(config(deadline.Add(-20 * time.Minute)))
	equal(t, "with an earlier deadline, but time left", f.entry(ann), "v4")
	after(25)
	f.push(ann, takerBot(2, "late"))
	must(f.Submissions.Activate(bg, ann, 1))
	equal(t, "once it has run out", f.entry(ann), "v4 late5 frozen")
	f.restart(config(deadline.Add(3 * time.Hour)))
	equal(t, "with a later deadline", f.entry(ann)+", "+f.entry(bob), "v1, v2 frozen")
	extend("1h", "v1 late5 late4 frozen", ann)

	for _, bad := range []string{"", "24", "-1h", "366d", "tomorrow", "1d2", "999d2562047h"} {
		f.refused(f.Teams.Extend(bg, f.admin, "ann", bad), api.ErrInvalid, "not an extension")
	}
}

func TestTheFinalsWaitForAnExtension(t *testing.T) {
	f := start(t, "")
	f.pause(api.LadderActivity, true)
	ann, bob := f.team("ann", 1), f.team("bob", 2)
	f.ok(f.Teams.Extend(bg, f.admin, "ann", "1d 12h"))
	f.refused(f.Finals.Start(bg, f.admin, "", api.FinalsStart{Now: true}), api.ErrConflict, "ann has an extension until 36h after")
	equal(t, "after the refusal", f.entry(ann)+", "+f.entry(bob), "v1, v1")
	f.ok(f.Finals.Freeze(bg, f.admin, ""))
	equal(t, "ann's deadline", must(f.Profiles.Status(bg, ann)).ExtendedUntil.Sub(f.Info().FrozenAt), 36*time.Hour)
	f.push(ann, takerBot(3, ""))
	f.push(bob, takerBot(3, ""))

	f.ok(f.Finals.Start(bg, f.admin, "", api.FinalsStart{Now: true, Force: true}))
	f.push(ann, takerBot(0, ""))
	must(f.Submissions.Activate(bg, ann, 1))
	equal(t, "once they have started", f.entry(ann)+", "+f.entry(bob), "v2 late3 frozen, v1 late2 frozen")
	f.refused(f.Teams.Extend(bg, f.admin, "bob", "1h"), api.ErrConflict, "cancel them first")
	f.until("the finals are played", func() bool { return f.Finals.Phase(f.admin) == api.FinalsPlayed })
	equal(t, "the winner", must(f.Finals.Get(bg, f.admin, "")).Winner, "ann")
}

func TestAnExtensionHoldsUpOnlyItsTeamsTournaments(t *testing.T) {
	f := start(t, "[[tournament]]\nname = \"novices\"\ninclude = [\"novice\"]\n[[tournament]]\nname = \"open\"\n"+
		"[[tournament]]\nname = \"sprint\"\ndeadline = "+time.Now().Add(time.Hour).Format(time.RFC3339)+"\n")
	f.pause(api.LadderActivity, true)
	ann := f.team("ann", 1)
	for _, name := range []string{"bob", "cat"} {
		f.team(name, 2)
		f.ok(f.Teams.Tag(bg, f.admin, name, api.Tagging{Add: []string{"novice"}}))
	}
	f.ok(f.Finals.Freeze(bg, f.admin, ""))
	f.ok(f.Finals.Start(bg, f.admin, "novices", api.FinalsStart{Now: true}))
	f.ok(f.Teams.Extend(bg, f.admin, "ann", "24h"))
	f.push(ann, takerBot(3, ""))
	for _, name := range []string{"open", "sprint"} {
		f.refused(f.Finals.Start(bg, f.admin, name, api.FinalsStart{Now: true}), api.ErrConflict, "extension")
	}
	f.ok(f.Finals.Start(bg, f.admin, "sprint", api.FinalsStart{Now: true, Force: true}))
	f.until("the sprint is played", func() bool { return must(f.Finals.Get(bg, f.admin, "sprint")).Winner != "" })
	f.push(ann, takerBot(0, ""))
	equal(t, "ann's entries", fmt.Sprint(must(f.Profiles.Status(bg, ann)).Entries), "[{open 3 false} {sprint 2 true}]")

	export := func(q api.StandingsQuery) error { return f.Teams.WriteStandings(bg, f.admin, q, io.Discard) }
	f.refused(export(api.StandingsQuery{}), api.ErrInvalid, "name one")
	f.refused(export(api.StandingsQuery{Tournament: "open"}), api.ErrConflict, "no ranking")
	f.ok(export(api.StandingsQuery{Tournament: "sprint"}))
	f.ok(export(api.StandingsQuery{Ladder: true}))
}
