package contest_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/contest/submissions"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/tournament/ceremony"
)

func closed(d *datadir.Download, err error) error {
	if err == nil {
		return d.Close()
	}
	return err
}

// TestWhoMayDoWhat has a row for every service's method that takes a caller, and that a handler can
// call, since it needs no transaction.
func TestWhoMayDoWhat(t *testing.T) {
	f := start(t, "")
	f.pause(api.LadderActivity, true)
	ann, bob := f.team("ann", 1), f.team("bob", 2)
	f.register("cat")
	v := must(f.Submissions.Get(bg, ann, "", 1))
	public := f.played(ann, must(f.Matches.Challenge(bg, ann, "bob")).ID).ID
	f.ok(f.Finals.Start(bg, f.admin, "", api.FinalsStart{Now: true}))
	f.until("the finals are played", func() bool { return f.Finals.Phase(f.admin) == api.FinalsPlayed })
	secret := f.matches(f.admin, api.MatchQuery{Kind: api.FinalMatch})[0].ID
	f.slots.Store(0)

	// The outcomes are for an anonymous caller, a worker, another team, the owner and the organiser.
	outcomes := map[byte]error{'y': nil, 'L': api.ErrNotLoggedIn, 'F': api.ErrForbidden, 'N': api.ErrNotFound, 'C': api.ErrConflict, 'X': api.ErrClosed}
	const anyone, teams, owner, unlisted, organiser = "yyyyy", "LFyyF", "LFFyy", "NNNyy", "LFFFy"
	type caller = auth.Caller
	names := 0
	rows := []struct {
		method, want string
		call         func(caller) error
	}{
		{"Teams.Register", anyone, func(w caller) error {
			names++
			return errOf(f.Teams.Register(bg, w, api.Signup{Team: strings.Repeat("n", names)}))
		}},
		{"Profiles.Get", anyone, func(w caller) error { return errOf(f.Profiles.Get(bg, w, "ann")) }},
		{"Finals.Phase", anyone, func(w caller) error { f.Finals.Phase(w); return nil }},
		{"Finals.HidesLoad", anyone, func(w caller) error { f.Finals.HidesLoad(w); return nil }},
		{"Finals.Tournaments", anyone, func(w caller) error { f.Finals.Tournaments(w); return nil }},
		{"Finals.Get", anyone, func(w caller) error { return errOf(f.Finals.Get(bg, w, "")) }},
		{"Scheduler.Counts", anyone, func(w caller) error { return errOf(f.Scheduler.Counts(bg, w)) }},
		{"Matches.List", anyone, func(w caller) error { return errOf(f.Matches.List(bg, w, api.MatchQuery{Team: "ann"})) }},
		{"Matches.List", owner, func(w caller) error {
			return errOf(f.Matches.List(bg, w, api.MatchQuery{Team: "ann", Kind: api.TrialMatch}))
		}},
		{"Matches.Get", anyone, func(w caller) error { return errOf(f.Matches.Get(bg, w, public)) }},
		{"Matches.Get", unlisted, func(w caller) error { return errOf(f.Matches.Get(bg, w, v.Trial)) }},
		{"Matches.Get", "NNNNy", func(w caller) error { return errOf(f.Matches.Get(bg, w, secret)) }},
		{"Matches.Wait", "NNNNy", func(w caller) error { return errOf(f.Matches.Wait(bg, w, secret)) }},
		{"Matches.Replay", anyone, func(w caller) error { return closed(f.Matches.Replay(bg, w, public)) }},
		{"Matches.Replay", unlisted, func(w caller) error { return closed(f.Matches.Replay(bg, w, v.Trial)) }},
		{"Matches.Replay", "NNNNy", func(w caller) error { return closed(f.Matches.Replay(bg, w, secret)) }},
		{"Submissions.Get", owner, func(w caller) error { return errOf(f.Submissions.Get(bg, w, "ann", 1)) }},
		{"Submissions.Wait", owner, func(w caller) error { return errOf(f.Submissions.Wait(bg, w, "ann", 1)) }},
		{"Submissions.Source", owner, func(w caller) error { return closed(f.Submissions.Source(bg, w, "ann", 1)) }},
		{"Submissions.Bot", "LyFFy", func(w caller) error { return closed(f.Submissions.Bot(w, v.Hash)) }},
		{"Submissions.Bot", "LNFFN", func(w caller) error { return closed(f.Submissions.Bot(w, "../admin.token")) }},
		{"Profiles.Status", teams, func(w caller) error { return errOf(f.Profiles.Status(bg, w)) }},
		{"Submissions.Push", teams, func(w caller) error { return errOf(f.upload(w, takerBot(0, ""))) }},
		{"Submissions.Activate", teams, func(w caller) error { return errOf(f.Submissions.Activate(bg, w, 1)) }},
		{"Submissions.Discard", "LFCCF", func(w caller) error { return errOf(f.Submissions.Discard(bg, w, 1)) }},
		{"Matches.Challenge", teams, func(w caller) error { return errOf(f.Matches.Challenge(bg, w, "house:idle")) }},
		{"Teams.Members", owner, func(w caller) error { return errOf(f.Teams.Members(bg, w, "ann")) }},
		// The entries have frozen.
		{"Teams.MakeLink", "LFFXX", func(w caller) error { return errOf(f.Teams.MakeLink(bg, w, "ann")) }},
		{"Teams.Rename", "LFFXy", func(w caller) error { return errOf(f.Teams.Rename(bg, w, "ann", "Ann")) }},
		{"Teams.RevokeLink", owner, func(w caller) error { return errOf(f.Teams.RevokeLink(bg, w, "ann")) }},
		{"Teams.Add", organiser, func(w caller) error { return errOf(f.Teams.Add(bg, w, "ann", api.Person{Member: "Ada"})) }},
		{"Teams.ResetMemberToken", organiser, func(w caller) error { return errOf(f.Teams.ResetMemberToken(bg, w, "ann", "Ada")) }},
		{"Teams.RemoveMember", "LFFXy", func(w caller) error { return errOf(f.Teams.RemoveMember(bg, w, "ann", "Ada")) }},
		{"Removal.Remove", organiser, func(w caller) error { return errOf(f.Removal.Remove(bg, w, "n")) }},
		{"Auth.StartSession", "LFyyy", func(w caller) error { return errOf(f.Auth.StartSession(bg, w)) }},
		{"Auth.OtherSessions", "LFyyy", func(w caller) error { return errOf(f.Auth.OtherSessions(bg, w)) }},
		{"Auth.EndOtherSessions", "LFyyy", func(w caller) error { return errOf(f.Auth.EndOtherSessions(bg, w)) }},
		{"Auth.EndSession", anyone, func(w caller) error { return f.Auth.EndSession(bg, w) }},
		{"News.Unread", teams, func(w caller) error { return errOf(f.News.Unread(bg, w)) }},
		{"News.MarkRead", teams, func(w caller) error { return f.News.MarkRead(bg, w, f.now()) }},
		{"Reconfiguration.File", organiser, func(w caller) error { return errOf(f.Reconfiguration.File(w)) }},
		{"Reconfiguration.Preview", organiser, func(w caller) error { return errOf(f.Reconfiguration.Preview(bg, w, api.SettingsDraft{})) }},
		{"Reconfiguration.Apply", organiser, func(w caller) error {
			return errOf(f.Reconfiguration.Apply(bg, w, api.SettingsOrder{Preview: must(f.Reconfiguration.Preview(bg, f.admin, api.SettingsDraft{})).ID}))
		}},
		{"News.Announce", organiser, func(w caller) error { return errOf(f.News.Announce(bg, w, "hello")) }},
		{"News.Retract", organiser, func(w caller) error { return errOf(f.News.Retract(bg, w, 1)) }},
		{"Profiles.ListWithoutSizes", organiser, func(w caller) error { return errOf(f.Profiles.ListWithoutSizes(bg, w)) }},
		{"Profiles.List", organiser, func(w caller) error { return errOf(f.Profiles.List(bg, w)) }},
		{"Scheduler.Queue", organiser, func(w caller) error { return errOf(f.Scheduler.Queue(bg, w)) }},
		{"Auth.Audit", organiser, func(w caller) error { return errOf(f.Auth.Audit(bg, w, api.Page{})) }},
		{"Matches.Export", organiser, func(w caller) error { return f.Matches.Export(bg, w, "", io.Discard) }},
		{"Backup.Write", organiser, func(w caller) error { return f.Backup.Write(bg, w, true, io.Discard, nil) }},
		{"Teams.ResetToken", organiser, func(w caller) error { return errOf(f.Teams.ResetToken(bg, w, "cat")) }},
		{"Auth.ResetWorkerToken", organiser, func(w caller) error { return errOf(f.Auth.ResetWorkerToken(bg, w)) }},
		{"Teams.Disqualify", organiser, func(w caller) error { return f.Teams.Disqualify(bg, w, "cat", "") }},
		{"Teams.Tag", organiser, func(w caller) error { return f.Teams.Tag(bg, w, "cat", api.Tagging{Add: []string{"novice"}}) }},
		{"Teams.Extend", organiser, func(w caller) error { return f.Teams.Extend(bg, w, "cat", "0") }},
		{"Teams.WriteStandings", organiser, func(w caller) error { return f.Teams.WriteStandings(bg, w, api.StandingsQuery{}, io.Discard) }},
		{"Teams.Import", organiser, func(w caller) error {
			return errOf(f.Teams.Import(bg, w, strings.NewReader("team,member\ndan,Dan"), api.ImportOptions{}))
		}},
		{"Teams.Reinstate", organiser, func(w caller) error { return f.Teams.Reinstate(bg, w, "cat") }},
		{"Scheduler.SetPaused", organiser, func(w caller) error { return errOf(f.Scheduler.SetPaused(bg, w, "", "", true)) }},
		{"Matches.Void", organiser, func(w caller) error { return errOf(f.Matches.Void(bg, w, public, "")) }},
		{"Matches.Requeue", organiser, func(w caller) error { return errOf(f.Matches.Requeue(bg, w, public)) }},
		{"Ceremonies.Show", organiser, func(w caller) error { return errOf(f.Ceremonies.Show(bg, w, "")) }},
		{"Ceremonies.Apply", organiser, func(w caller) error { return errOf(f.Ceremonies.Apply(bg, w, "", ceremony.Command{})) }},
		{"Finals.Reveal", organiser, func(w caller) error { return errOf(f.Finals.Reveal(bg, w, "", false)) }},
		{"Finals.Cancel", organiser, func(w caller) error { return f.Finals.Cancel(bg, w, "") }},
		{"Finals.Unfreeze", organiser, func(w caller) error { return f.Finals.Unfreeze(bg, w, "") }},
		{"Finals.Freeze", organiser, func(w caller) error { return f.Finals.Freeze(bg, w, "") }},
		{"Finals.Estimate", organiser, func(w caller) error { return errOf(f.Finals.Estimate(bg, w, "")) }},
		{"Finals.Start", organiser, func(w caller) error { return f.Finals.Start(bg, w, "", api.FinalsStart{}) }},
	}
	callers, covered := []caller{anonymous, f.login(f.token(auth.WorkerTokenFile)), bob, ann, f.admin}, map[string]bool{}
	for _, row := range rows {
		covered[row.method] = true
		for i, who := range callers {
			if err := row.call(who); !errors.Is(err, outcomes[row.want[i]]) {
				t.Errorf("%s by %+v gave %v, want %v", row.method, who, err, outcomes[row.want[i]])
			}
		}
	}
	for service := range reflect.TypeFor[contest.Contest]().Fields() {
		for method := range service.Type.Methods() {
			name, takes := service.Name+"."+method.Name, slices.Collect(method.Type.Ins())
			if slices.Contains(takes, reflect.TypeFor[caller]()) && !slices.Contains(takes, reflect.TypeFor[*store.Tx]()) && !covered[name] {
				t.Errorf("%s takes a caller, and has no row", name)
			}
		}
	}
}

func TestWhatABotWritesIsItsTeams(t *testing.T) {
	f := start(t, "")
	f.pause(api.LadderActivity, true)
	ann, bob := f.team("ann", 1), f.team("bob", 2)
	id := f.played(ann, must(f.Matches.Challenge(bg, ann, "bob")).ID).ID
	for who, sees := range map[auth.Caller]string{anonymous: "", ann: "ann", bob: "bob", f.admin: "ann bob"} {
		packed := content(f.Matches.Replay(bg, who, id))
		f.ok(must(replay.NewReader("", bytes.NewReader(packed))).Verify(bg, f.games))
		var frames strings.Builder
		f.ok(must(replay.NewReader("", bytes.NewReader(packed))).ExportJSONL(&frames))
		for _, b := range must(f.Matches.Get(bg, who, id)).Bots {
			equal(t, sees+" sees the hash of "+b.Team, b.Hash != "", strings.Contains(sees, b.Team))
			for _, part := range []string{"log-of-", "note-of-", "drawing-of-"} {
				equal(t, sees+" sees "+part+b.Team, strings.Contains(frames.String(), part+b.Team), strings.Contains(sees, b.Team))
			}
		}
	}

	// A bot that passes its trial, which is against a house bot, and crashes against a team.
	cat := f.register("cat")
	must(f.Submissions.Push(bg, cat, submissions.Upload{Body: bytes.NewReader(zipOf("bout.toml", "run = "+command("shy"))), Note: "secret-note"}))
	f.wait(cat, 1)
	f.push(cat, unbuildableBot())
	crashed := f.played(cat, must(f.Matches.Challenge(bg, cat, "ann")).ID).ID
	for _, who := range []auth.Caller{anonymous, ann, cat, f.admin} {
		seen := string(must(json.Marshal([]any{must(f.Matches.Get(bg, who, crashed)), f.matches(who, api.MatchQuery{}), must(f.Profiles.Get(bg, who, "cat"))})))
		for _, secret := range []string{"secret-traceback", "secret-note", `"failed"`} {
			equal(t, who.Team()+" sees "+secret, strings.Contains(seen, secret), who == cat || who.IsAdmin())
		}
		equal(t, who.Team()+" sees the worker", strings.Contains(seen, `"worker"`), who.IsAdmin())
	}
}
