package contest_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/contest/submissions"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/runner"
)

func (f *fixture) found(team, member, email string) auth.Caller {
	return f.login(must(f.Teams.Register(bg, anonymous, api.Signup{Team: team, Person: api.Person{Member: member, Email: email}})).Token)
}

func (f *fixture) join(code, member, email string) (api.Credentials, error) {
	return f.Teams.Join(bg, api.Joining{Code: code, Person: api.Person{Member: member, Email: email}})
}

// acts words the audit log, oldest first.
func (f *fixture) acts() string {
	var acts []string
	for _, e := range slices.Backward(must(f.Auth.Audit(bg, f.admin, api.Page{Limit: api.MaxPage})).Entries) {
		acts = append(acts, strings.Join(strings.Fields(fmt.Sprint(e.Actor, " ", e.By, ": ", e.Act, " ", e.Subject, " ", e.Member, " ", e.Detail)), " "))
	}
	return strings.Join(acts, "\n")
}

// databaseBytes returns all that SQLite has on disk.
func (f *fixture) databaseBytes() (all []byte) {
	for _, suffix := range []string{"", "-wal"} {
		all = append(all, must(os.ReadFile(filepath.Join(f.dir, store.FileName+suffix)))...)
	}
	return all
}

func TestDisplayNames(t *testing.T) {
	f := start(t, "")
	for _, c := range []struct{ given, display, short string }{
		{" Null \u00a0Pointers ", "Null Pointers", "null-pointers"},
		{"O'Brien's Bots", "O'Brien's Bots", "obriens-bots"},
		{"C++ Enjoyers", "C++ Enjoyers", "c-enjoyers"},
		{"C# Enjoyers", "C# Enjoyers", "c-enjoyers-2"},
		{"E\u0301quipe Zoë", "Équipe Zoë", "equipe-zoe"},
		{"Мой бот", "Мой бот", "мой-бот"},
		{"龍之隊\u3000二", "龍之隊 二", "龍之隊-二"},
		{"צוות אחד", "צוות אחד", "צוות-אחד"},
		{"Team שלום", "Team שלום", "team"},
		{"/dev/null", "/dev/null", "dev-null"},
		{"I ❤\ufe0f Bots 🤖", "I ❤ Bots 🤖", "i-bots"},
		{"I <3 Bots", "I <3 Bots", "i-3-bots"},
		{"Team #1", "Team #1", "team-1"},
		{strings.Repeat("a", 30) + " b", strings.Repeat("a", 30) + " b", strings.Repeat("a", 30) + "-b"},
		{strings.Repeat("a", 30) + "&b", strings.Repeat("a", 30) + "&b", strings.Repeat("a", 30) + "-2"},
	} {
		made := must(f.Teams.Register(bg, anonymous, api.Signup{Team: c.given}))
		equal(t, "the names for "+c.given, [2]string{made.DisplayName, made.Team}, [2]string{c.display, c.short})
		for _, name := range []string{c.given, c.display, c.short, strings.ToUpper(c.display)} {
			equal(t, "the team found by "+name, must(f.Profiles.Get(bg, anonymous, name)).Name, c.short)
		}
	}
	for _, taken := range []string{"null  POINTERS", "Null Pоinters", "Nu|| Pointers", "null-pointers", "O’Brien’s Bots", "Ｃ＋＋ Enjoyers"} {
		f.refused(errOf(f.Teams.Register(bg, anonymous, api.Signup{Team: taken})), api.ErrConflict, "is taken")
	}
}

func TestRenaming(t *testing.T) {
	f := start(t, "")
	f.pause(api.LadderActivity, true)
	ann, bob := f.team("ann", 1), f.team("bob", 2)
	id := f.played(ann, must(f.Matches.Challenge(bg, ann, "bob")).ID).ID
	f.refused(errOf(f.Teams.Rename(bg, ann, "", "BOB")), api.ErrConflict, "is taken")
	f.refused(errOf(f.Teams.Rename(bg, ann, "", "House Idle")), api.ErrInvalid, "house bot")
	must(f.Teams.Rename(bg, ann, "", "First Try"))
	must(f.Teams.Rename(bg, ann, "first try", "Null Pointers"))
	f.refused(errOf(f.Teams.Rename(bg, bob, "", "ann")), api.ErrConflict, "is taken")
	must(f.Teams.Rename(bg, bob, "", "First Try"))

	f.restart("registration = 'closed'")
	f.refused(errOf(f.Teams.Rename(bg, ann, "", "Other")), api.ErrClosed, "only the organiser")
	equal(t, "on the leaderboard", f.standing("ann").DisplayName, "Null Pointers")
	equal(t, "from memory", f.Teams.DisplayName("ann"), "Null Pointers")
	for _, who := range []auth.Caller{anonymous, ann, f.admin} {
		reader := must(replay.NewReader("", bytes.NewReader(content(f.Matches.Replay(bg, who, id)))))
		equal(t, "in the replay", fmt.Sprint(slices.Sorted(slices.Values(reader.Header.Names()))), "[First Try Null Pointers]")
		f.ok(reader.Verify(bg, f.games))
	}
}

func TestMembers(t *testing.T) {
	f := start(t, "[limits]\nteam_size = 3")
	f.pause(api.LadderActivity, true)
	ada := f.found("Null Pointers", "Ada", "ada@example.org")
	for _, name := range []string{"house:idle", "house:idel", "nobody"} {
		f.refused(errOf(f.Teams.Members(bg, ada, name)), api.ErrForbidden, "only a team itself")
	}
	f.refused(errOf(f.join("", "Eve", "")), api.ErrNotFound, "join link")
	revoked := must(f.Teams.MakeLink(bg, ada, "")).JoinCode
	must(f.Teams.RevokeLink(bg, ada, ""))
	code := must(f.Teams.MakeLink(bg, ada, "")).JoinCode
	equal(t, "the link, asked for again", must(f.Teams.MakeLink(bg, ada, "")).JoinCode, code)
	f.refused(errOf(f.join(revoked, "Eve", "")), api.ErrNotFound, "revoked")
	f.refused(errOf(f.join(code, "ADA", "")), api.ErrConflict, "already")
	for _, bad := range [][2]string{{" ", ""}, {"a\x1b[2J", ""}, {"\u200b", ""}, {strings.Repeat("a", 101), ""}, {"Eve", "eve"}, {"Eve", "Eve <eve@example.org>"}} {
		f.refused(errOf(f.join(code, bad[0], bad[1])), api.ErrInvalid, "")
	}
	first, second := must(f.join(code, "Wei Zhang", "wei1@example.org")), must(f.join(code, " Wei  Zhang", "wei2@example.org"))
	f.refused(errOf(f.join(code, "Eve", "")), api.ErrConflict, "is full")

	wei := f.login(first.Token)
	equal(t, "who pushed", f.push(wei, takerBot(1, "")).PushedBy, "Wei Zhang")
	equal(t, "who pushed, to others", must(f.Profiles.Get(bg, anonymous, "null-pointers")).Versions[0].PushedBy, "")
	f.refused(errOf(f.Teams.RemoveMember(bg, wei, "", "Ada")), api.ErrForbidden, "joined after you")
	f.refused(errOf(f.Teams.RemoveMember(bg, ada, "", "wei zhang")), api.ErrInvalid, "2 members")
	f.refused(errOf(f.Teams.ResetMemberToken(bg, ada, "", "wei2@example.org")), api.ErrForbidden, "your own")
	f.refused(errOf(f.Teams.ResetToken(bg, f.admin, "Null Pointers")), api.ErrInvalid, "name one")
	fresh := must(f.Teams.ResetMemberToken(bg, f.admin, "Null Pointers", "WEI2@example.org"))
	f.refused(errOf(f.Auth.Authenticate(bg, second.Token)), api.ErrNotLoggedIn, "token")
	equal(t, "the others, after a reset", f.login(first.Token), wei)

	must(f.Teams.RemoveMember(bg, ada, "", "wei1@example.org"))
	f.refused(errOf(f.Auth.Authenticate(bg, first.Token)), api.ErrNotLoggedIn, "token")
	equal(t, "who pushed, once removed", f.wait(ada, 1).PushedBy, "a former member")
	must(f.Teams.RemoveMember(bg, ada, "", api.Self))
	last := f.login(fresh.Token)
	f.refused(errOf(f.Teams.RemoveMember(bg, last, "", api.Self)), api.ErrConflict, "only token")
	equal(t, "the audit log", f.acts(), `organiser : pause ladder
team a former member: make-link null-pointers
team a former member: revoke-link null-pointers
team a former member: make-link null-pointers
team a former member: join null-pointers
team Wei Zhang: join null-pointers
team a former member: push null-pointers version 1
organiser : reset-token null-pointers Wei Zhang
team a former member: remove-member null-pointers a former member
team a former member: remove-member null-pointers a former member`)

	code = must(f.Teams.MakeLink(bg, last, "")).JoinCode
	f.ok(f.Finals.Freeze(bg, f.admin, ""))
	f.refused(errOf(f.join(code, "Eve", "")), api.ErrClosed, "frozen")
	if log := f.log.String(); strings.Contains(log, "Wei") || strings.Contains(log, "@example") || strings.Contains(log, code) {
		t.Errorf("the server's log has a member or a link:\n%s", log)
	}
}

func TestATeamsChangesAreLimited(t *testing.T) {
	f := start(t, "")
	ann := f.register("ann")
	for i := range 60 {
		must(f.Teams.Rename(bg, ann, "", fmt.Sprint("Name ", i)))
	}
	// The allowance comes back at one a minute, which a slow machine may have taken.
	var err error
	for i := 0; i < 10 && err == nil; i++ {
		err = errOf(f.Teams.RevokeLink(bg, ann, ""))
	}
	f.refused(err, api.ErrTooMany, "60 times")
	must(f.Teams.Rename(bg, f.admin, "ann", "ann"))
}

func TestEachMemberIsToldOnce(t *testing.T) {
	f := start(t, "")
	ada, shared := f.found("one", "Ada", ""), f.register("two")
	bob := f.login(must(f.Teams.Add(bg, f.admin, "one", api.Person{Member: "Bob"})).Token)
	must(f.News.Announce(bg, f.admin, "first"))
	for _, who := range []auth.Caller{ada, shared} {
		f.ok(f.News.MarkRead(bg, who, f.now().Add(time.Hour)))
	}
	must(f.News.Announce(bg, f.admin, "second"))
	for who, want := range map[auth.Caller]int{ada: 1, bob: 2, shared: 2} {
		equal(t, "unread by "+who.Member().Name, len(must(f.News.Unread(bg, who)).Announcements), want)
	}
}

// Pages split and merge as rows come and go, which leaves copies of rows in them.
func TestRemovedMembersLeaveNoTrace(t *testing.T) {
	f := start(t, "")
	f.register("ann")
	random := rand.New(rand.NewPCG(1, 2))
	name := func(i int) string { return fmt.Sprintf("person-%03d-", i) }
	for i := range 150 {
		must(f.Teams.Add(bg, f.admin, "ann", api.Person{Member: name(i) + strings.Repeat("x", random.IntN(80)), Email: name(i) + "@example.org"}))
	}
	for _, i := range random.Perm(150)[:100] {
		equal(t, "stored beforehand", bytes.Contains(f.databaseBytes(), []byte(name(i))), true)
		must(f.Teams.RemoveMember(bg, f.admin, "ann", name(i)+"@example.org"))
		equal(t, name(i)+" is on disk", bytes.Contains(f.databaseBytes(), []byte(name(i))), false)
	}
	f.restart("")
	equal(t, "the members left", len(must(f.Teams.Members(bg, f.admin, "ann")).Members), 51)
}

func TestRemovingATeam(t *testing.T) {
	f := start(t, "[ladder]\nmatches = 4")
	f.team("ann", 1)
	bob := f.team("bob", 3)
	made := must(f.Teams.Register(bg, f.admin, api.Signup{Team: "Secret Name", Person: api.Person{Member: "secret-member", Email: "secret@example.org"}}))
	gone := f.login(made.Token)
	session := must(f.Auth.StartSession(bg, gone))
	must(f.Submissions.Push(bg, gone, submissions.Upload{Body: bytes.NewReader(takerBot(2, "secret")), Note: "secret-note"}))
	hash := f.wait(gone, 1).Hash
	f.push(gone, crashingBot())
	f.rest()
	f.pause(api.LadderActivity, true)
	played := f.played(bob, must(f.Matches.Challenge(bg, bob, "Secret Name")).ID).ID
	f.played(bob, must(f.Matches.Requeue(bg, f.admin, played)).ID)
	must(f.Teams.Rename(bg, gone, "", "Secret Too"))
	f.ok(f.Teams.Disqualify(bg, f.admin, "Secret Too", "secret-reason"))
	f.ok(f.Teams.Reinstate(bg, f.admin, "Secret Too"))
	f.rest()
	before := [2]api.Rating{f.standing("ann").Rating, f.standing("bob").Rating}

	// One match is being played, and a push waits.
	started, release := make(chan struct{}), make(chan struct{})
	f.slots.Store(1)
	f.intercept(func(ctx context.Context, job runner.Job, next runner.Runner) (runner.Result, error) {
		result, err := next.Run(ctx, job)
		f.intercept(nil)
		close(started)
		<-release
		return result, err
	})
	running := must(f.Matches.Challenge(bg, bob, "secret-name")).ID
	<-started
	must(f.upload(gone, takerBot(1, "later")))
	removed := must(f.Removal.Remove(bg, f.admin, "secret too"))
	close(release)
	f.rest()

	var backup bytes.Buffer
	f.ok(f.Backup.Write(bg, f.admin, true, &backup, func(losses []string) { equal(t, "the backup's losses", len(losses), 0) }))
	var backedUp []byte
	for files := tar.NewReader(must(gzip.NewReader(&backup))); errOf(files.Next()) == nil; {
		backedUp = append(backedUp, must(io.ReadAll(files))...)
	}
	var frames strings.Builder
	f.ok(must(replay.NewReader("", bytes.NewReader(content(f.Matches.Replay(bg, f.admin, played))))).ExportJSONL(&frames))
	shown := must(json.Marshal([]any{f.matches(f.admin, api.MatchQuery{}), f.acts(), must(f.Profiles.List(bg, f.admin)), f.Ladder.Leaderboard()}))
	for where, data := range map[string][]byte{"the database": f.databaseBytes(), "the replays": f.storedReplays(), "a backup": backedUp, "a replay": []byte(frames.String()), "the API": shown} {
		// The schema's comments have the word by itself.
		data = bytes.ReplaceAll(bytes.ToLower(data), []byte("the secret in"), nil)
		if at := bytes.Index(data, []byte("secret")); at >= 0 || !bytes.Contains(data, []byte("bob")) {
			t.Errorf("%s lacks bob, or has %q", where, data[max(0, at-60):min(at+60, len(data))])
		}
	}
	equal(t, "its file is gone", os.IsNotExist(errOf(os.Stat(filepath.Join(f.dir, datadir.BotFile(hash))))), true)
	f.refused(errOf(f.Auth.Authenticate(bg, made.Token)), api.ErrNotLoggedIn, "token")
	equal(t, "its session", must(f.Auth.Resume(bg, session)), anonymous)
	f.refused(f.Teams.Reinstate(bg, f.admin, removed.Team), api.ErrNotFound, "has been removed")
	equal(t, "the match that was being played", f.played(bob, running).State, api.Void)

	f.restart("[ladder]\nmatches = 4")
	f.rest()
	equal(t, "the order", f.order(), "bob ann")
	equal(t, "the others' ratings", [2]api.Rating{f.standing("ann").Rating, f.standing("bob").Rating}, before)
	equal(t, "its name in a match", slices.Contains(f.played(bob, played).DisplayResult().Names(), removed.DisplayName), true)
	f.register("Secret Name")
	f.refused(errOf(f.upload(gone, takerBot(1, ""))), api.ErrNotLoggedIn, "removed")
}

// storedReplays returns the text of all the replays in the data folder.
func (f *fixture) storedReplays() []byte {
	var text bytes.Buffer
	f.ok(filepath.WalkDir(f.dir, func(path string, _ fs.DirEntry, err error) error {
		if err == nil && filepath.Ext(path) == replay.Extension {
			err = must(replay.NewReader(path, bytes.NewReader(must(os.ReadFile(path))))).ExportJSONL(&text)
		}
		return err
	}))
	return text.Bytes()
}

// The new short names sort elsewhere than the old, and matches are named in order of name.
func TestRemovingAFinalist(t *testing.T) {
	for _, format := range []string{"round-robin", "swiss", "double-elimination"} {
		t.Run(format, func(t *testing.T) {
			f := start(t, "[[finals]]\nformat = '"+format+"'\ngames = 1")
			f.pause(api.LadderActivity, true)
			for name, take := range map[string]int{"ann-private": 3, "bob": 2, "zed-private": 1, "dan": 0} {
				f.team(name, take)
			}
			f.ok(f.Finals.Start(bg, f.admin, "", api.FinalsStart{Now: true}))
			played := func() bool { return must(f.Finals.Get(bg, f.admin, "")).Phase == api.FinalsPlayed }
			f.until("the finals are played", played)
			if format != "round-robin" {
				must(f.Finals.Reveal(bg, f.admin, "", false))
			}
			must(f.Removal.Remove(bg, f.admin, "zed-private"))
			f.until("they are played without it", played)
			must(f.Finals.Reveal(bg, f.admin, "", true))

			places := func() string {
				finals := must(f.Finals.Get(bg, anonymous, ""))
				var places []string
				for _, s := range finals.Stages[0].Standings {
					places = append(places, fmt.Sprint(s.Rank, " ", finals.DisplayNames.Of(s.Name)))
				}
				return strings.Join(places, ", ")
			}
			before := places()
			equal(t, "ann is first in "+before, strings.HasPrefix(before, "1 ann-private, "), true)
			champion := must(f.Removal.Remove(bg, f.admin, "ann-private"))
			for range 2 {
				equal(t, "the places", places(), strings.Replace(before, "ann-private", champion.DisplayName, 1))
				shown := must(json.Marshal(must(f.Finals.Get(bg, f.admin, ""))))
				for where, data := range map[string][]byte{"the database": f.databaseBytes(), "the replays": f.storedReplays(), "the finals": shown} {
					if bytes.Contains(data, []byte("-private")) || !bytes.Contains(data, []byte("bob")) {
						t.Errorf("%s should name bob, and no removed team", where)
					}
				}
				f.restart("")
			}
			f.register("ann-private")
			equal(t, "the winner, once the name is taken again", must(f.Finals.Get(bg, anonymous, "")).Winner, champion.Team)
		})
	}
}

func TestRemovingATeamDuringItsForfeit(t *testing.T) {
	f := start(t, "[[finals]]\ngames = 1")
	f.pause(api.LadderActivity, true)
	for name, take := range map[string]int{"ann": 3, "bob": 1} {
		f.team(name, take)
	}
	f.ok(f.Finals.Start(bg, f.admin, "", api.FinalsStart{Now: true}))
	played := func() bool { return must(f.Finals.Get(bg, f.admin, "")).Phase == api.FinalsPlayed }
	f.until("the finals are played", played)
	started, release := make(chan struct{}), make(chan struct{})
	f.intercept(func(ctx context.Context, job runner.Job, next runner.Runner) (runner.Result, error) {
		f.intercept(nil)
		close(started)
		<-release
		return next.Run(ctx, job)
	})
	f.ok(f.Teams.Disqualify(bg, f.admin, "ann", ""))
	<-started
	must(f.Removal.Remove(bg, f.admin, "ann"))
	close(release)
	f.until("they are played without ann", played)
	equal(t, "the winner", must(f.Finals.Get(bg, f.admin, "")).Winner, "bob")
}

func TestRemovingATeamDeletesTheCopiesThatHoldIt(t *testing.T) {
	f := start(t, "")
	f.register("ann")
	for name, age := range map[string]time.Duration{"contest.db.format-1": time.Hour, "contest.db.format-6": -time.Hour} {
		path, at := filepath.Join(f.dir, name), time.Now().Add(-age)
		f.ok(os.WriteFile(path, nil, 0o600))
		f.ok(os.Chtimes(path, at, at))
	}
	equal(t, "the copies deleted", fmt.Sprint(must(f.Removal.Remove(bg, f.admin, "ann")).DeletedCopies), "[contest.db.format-6]")
	equal(t, "the copies left", fmt.Sprint(must(fs.Glob(os.DirFS(f.dir), "*.format-*"))), "[contest.db.format-1]")
}
