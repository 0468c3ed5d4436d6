package contest_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/contest"
	"github.com/bout-arena/bout/internal/match/replay"
)

func closed(d *contest.Download, err error) error {
	if err == nil {
		return d.Close()
	}
	return err
}

// TestWhoMayDoWhat has a row for every method that takes a caller.
func TestWhoMayDoWhat(t *testing.T) {
	f := start(t, "")
	f.pause(contest.TheLadder, true)
	ann, bob := f.team("ann", 1), f.team("bob", 2)
	f.register("cat")
	v := must(f.Version(bg, ann, "", 1))
	public := f.played(ann, must(f.Challenge(bg, ann, "bob")).ID).ID
	f.ok(f.StartFinals(bg, f.admin, true))
	f.until("the finals are played", func() bool { return f.Info().Finals == contest.FinalsPlayed })
	secret := f.matches(f.admin, contest.MatchQuery{Kind: contest.FinalMatch})[0].ID
	f.slots.Store(0)

	// The outcomes are for a stranger, a worker, another team, the owner and the organiser.
	outcomes := map[byte]error{'y': nil, 'L': contest.ErrNotLoggedIn, 'F': contest.ErrForbidden, 'N': contest.ErrNotFound, 'C': contest.ErrConflict}
	const anyone, teams, owner, unlisted, organiser = "yyyyy", "LFyyF", "LFFyy", "NNNyy", "LFFFy"
	type caller = contest.Caller
	names := 0
	rows := []struct {
		method, want string
		call         func(caller) error
	}{
		{"Register", anyone, func(w caller) error {
			names++
			return errOf(f.Register(bg, w, contest.Signup{Team: strings.Repeat("n", names)}))
		}},
		{"Profile", anyone, func(w caller) error { return errOf(f.Profile(bg, w, "ann")) }},
		{"Finals", anyone, func(w caller) error { return errOf(f.Finals(bg, w)) }},
		{"Counts", anyone, func(w caller) error { return errOf(f.Counts(bg, w)) }},
		{"Matches", anyone, func(w caller) error { return errOf(f.Matches(bg, w, contest.MatchQuery{Team: "ann"})) }},
		{"Matches", owner, func(w caller) error {
			return errOf(f.Matches(bg, w, contest.MatchQuery{Team: "ann", Kind: contest.TrialMatch}))
		}},
		{"Match", anyone, func(w caller) error { return errOf(f.Match(bg, w, public)) }},
		{"Match", unlisted, func(w caller) error { return errOf(f.Match(bg, w, v.Trial)) }},
		{"Match", "NNNNy", func(w caller) error { return errOf(f.Match(bg, w, secret)) }},
		{"WaitMatch", "NNNNy", func(w caller) error { return errOf(f.WaitMatch(bg, w, secret)) }},
		{"Replay", anyone, func(w caller) error { return closed(f.Replay(bg, w, public)) }},
		{"Replay", unlisted, func(w caller) error { return closed(f.Replay(bg, w, v.Trial)) }},
		{"Replay", "NNNNy", func(w caller) error { return closed(f.Replay(bg, w, secret)) }},
		{"Version", owner, func(w caller) error { return errOf(f.Version(bg, w, "ann", 1)) }},
		{"WaitVersion", owner, func(w caller) error { return errOf(f.WaitVersion(bg, w, "ann", 1)) }},
		{"VersionSource", owner, func(w caller) error { return closed(f.VersionSource(bg, w, "ann", 1)) }},
		{"Bot", "LyFFy", func(w caller) error { return closed(f.Bot(w, v.Hash)) }},
		{"Bot", "LNFFN", func(w caller) error { return closed(f.Bot(w, "../admin.token")) }},
		{"Status", teams, func(w caller) error { return errOf(f.Status(bg, w)) }},
		{"Push", teams, func(w caller) error { return errOf(f.upload(w, takerBot(0, ""))) }},
		{"Activate", teams, func(w caller) error { return errOf(f.Activate(bg, w, 1)) }},
		{"Discard", "LFCCF", func(w caller) error { return errOf(f.Discard(bg, w, 1)) }},
		{"Challenge", teams, func(w caller) error { return errOf(f.Challenge(bg, w, "house:idle")) }},
		{"Teams", organiser, func(w caller) error { return errOf(f.Teams(bg, w)) }},
		{"Queue", organiser, func(w caller) error { return errOf(f.Queue(bg, w)) }},
		{"Audit", organiser, func(w caller) error { return errOf(f.Audit(bg, w, contest.Page{})) }},
		{"Export", organiser, func(w caller) error { return f.Export(bg, w, "", io.Discard) }},
		{"Backup", organiser, func(w caller) error { return f.Backup(bg, w, true, io.Discard) }},
		{"ResetToken", organiser, func(w caller) error { return errOf(f.ResetToken(bg, w, "cat")) }},
		{"ResetWorkerToken", organiser, func(w caller) error { return errOf(f.ResetWorkerToken(bg, w)) }},
		{"Disqualify", organiser, func(w caller) error { return f.Disqualify(bg, w, "cat", "") }},
		{"Reinstate", organiser, func(w caller) error { return f.Reinstate(bg, w, "cat") }},
		{"SetPaused", organiser, func(w caller) error { return errOf(f.SetPaused(bg, w, "", true)) }},
		{"VoidMatch", organiser, func(w caller) error { return errOf(f.VoidMatch(bg, w, public, "")) }},
		{"ReplayMatch", organiser, func(w caller) error { return errOf(f.ReplayMatch(bg, w, public)) }},
		{"Reveal", organiser, func(w caller) error { return errOf(f.Reveal(bg, w, false)) }},
		{"CancelFinals", organiser, func(w caller) error { return f.CancelFinals(bg, w) }},
		{"Unfreeze", organiser, func(w caller) error { return f.Unfreeze(bg, w) }},
		{"Freeze", organiser, func(w caller) error { return f.Freeze(bg, w) }},
		{"StartFinals", organiser, func(w caller) error { return f.StartFinals(bg, w, false) }},
	}
	callers, covered := []caller{stranger, f.login(f.token(contest.WorkerTokenFile)), bob, ann, f.admin}, map[string]bool{}
	for _, row := range rows {
		covered[row.method] = true
		for i, who := range callers {
			if err := row.call(who); !errors.Is(err, outcomes[row.want[i]]) {
				t.Errorf("%s by %+v gave %v, want %v", row.method, who, err, outcomes[row.want[i]])
			}
		}
	}
	for method := range reflect.TypeFor[*contest.Contest]().Methods() {
		for parameter := range method.Type.Ins() {
			if parameter == reflect.TypeFor[caller]() && !covered[method.Name] {
				t.Errorf("%s takes a caller, and has no row", method.Name)
			}
		}
	}
}

func TestWhatABotWritesIsItsTeams(t *testing.T) {
	f := start(t, "")
	f.pause(contest.TheLadder, true)
	ann, bob := f.team("ann", 1), f.team("bob", 2)
	id := f.played(ann, must(f.Challenge(bg, ann, "bob")).ID).ID
	for who, sees := range map[contest.Caller]string{stranger: "", ann: "ann", bob: "bob", f.admin: "ann bob"} {
		packed := content(f.Replay(bg, who, id))
		f.ok(must(replay.NewReader("", bytes.NewReader(packed))).Verify(bg, f.games))
		var frames strings.Builder
		f.ok(must(replay.NewReader("", bytes.NewReader(packed))).ExportJSONL(&frames))
		for _, b := range must(f.Match(bg, who, id)).Bots {
			equal(t, sees+" sees the hash of "+b.Team, b.Hash != "", strings.Contains(sees, b.Team))
			for _, part := range []string{"log-of-", "note-of-", "drawing-of-"} {
				equal(t, sees+" sees "+part+b.Team, strings.Contains(frames.String(), part+b.Team), strings.Contains(sees, b.Team))
			}
		}
	}

	// A bot that passes its trial, which is against a house bot, and crashes against a team.
	cat := f.register("cat")
	must(f.Push(bg, cat, contest.Upload{Body: bytes.NewReader(zipOf("bout.toml", "run = "+command("shy"))), Note: "secret-note"}))
	f.wait(cat, 1)
	f.push(cat, unbuildableBot())
	crashed := f.played(cat, must(f.Challenge(bg, cat, "ann")).ID).ID
	for _, who := range []contest.Caller{stranger, ann, cat, f.admin} {
		seen := string(must(json.Marshal([]any{must(f.Match(bg, who, crashed)), f.matches(who, contest.MatchQuery{}), must(f.Profile(bg, who, "cat"))})))
		for _, secret := range []string{"secret-traceback", "secret-note", `"failed"`} {
			equal(t, who.Team()+" sees "+secret, strings.Contains(seen, secret), who == cat || who.IsAdmin())
		}
		equal(t, who.Team()+" sees the worker", strings.Contains(seen, `"worker"`), who.IsAdmin())
	}
}
