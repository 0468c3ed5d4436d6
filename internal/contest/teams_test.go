package contest_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/contest/auth"
)

func TestNames(t *testing.T) {
	f := start(t, "")
	for given, kept := range map[string]string{
		"Straße\r\n": "Straße", "Cafe\u0301": "Café", "Ｂｏｂ": "Bob", "龍之隊": "龍之隊", "r2-d2_v1.0": "r2-d2_v1.0", "हिन्दी": "हिन्दी",
		"བསྒྲུབས": "བསྒྲུབས", "שלום": "שלום", "greedy": "greedy", "house-of-cards": "house-of-cards", strings.Repeat("é", 32): strings.Repeat("é", 32),
	} {
		equal(t, "the name kept for "+given, f.register(given).Team(), kept)
		if _, err := bot.Resolve(toyGame, kept+"=house:idle"); err != nil {
			t.Errorf("%q is no bot's name: %v", kept, err)
		}
	}
	for _, taken := range []string{"STRASSE", "café", "CAFE\u0301", "bob", "ВОВ", "Βοb"} {
		f.refused(errOf(f.Teams.Register(bg, anonymous, api.Signup{Team: taken})), api.ErrConflict, "is taken")
	}
	for _, bad := range []string{
		"", " ", "..", "-rf", "=1+1", "@x", "<b>", "a\nb", "a\u2800", "House Greedy", "house:nobody", "a#2", "a\x00", "a\u202eb", "a\u200bb", "\xff", "\u3164", strings.Repeat("a", 33),
		"a" + strings.Repeat("\u0301", 30), "x" + strings.Repeat("\u0316\u0903", 10), "a" + strings.Repeat("\u0903", 30), "\U00012219",
		"house:greedy", "house：greedy", "House-Greedy", "houseːgreedy", "hоuse_idle",
	} {
		f.refused(errOf(f.Teams.Register(bg, anonymous, api.Signup{Team: bad})), api.ErrInvalid, "name")
	}
	equal(t, "a team found by another form", must(f.Profiles.Get(bg, anonymous, "CAFE\u0301")).Name, "Café")
	f.refused(errOf(f.Profiles.Get(bg, anonymous, "gredy")), api.ErrNotFound, `did you mean "greedy"`)
}

func TestRegistration(t *testing.T) {
	f := start(t, "registration = 'invite'\ninvite_code = 'sesame'\n[limits]\nregistrations_per_hour = 4\nteams = 3")
	signup := func(name, code, address string) error {
		return errOf(f.Teams.Register(bg, anonymous, api.Signup{Team: name, InviteCode: code, Address: address}))
	}
	f.refused(signup("a", "", "hall"), api.ErrForbidden, "needs an invite code")
	f.refused(signup("a", "barley", "hall"), api.ErrForbidden, "not the invite code")
	f.ok(signup("a", " sesame\n", "hall"))
	f.ok(signup("b", "sesame", "hall"))
	f.refused(signup("c", "sesame", "hall"), api.ErrTooMany, "4 registrations an hour")
	f.ok(signup("c", "sesame", "home"))
	f.ahead.Add(int64(time.Hour))
	f.refused(signup("d", "sesame", "hall"), api.ErrClosed, "full")

	f.restart("registration = 'closed'")
	f.refused(signup("d", "", ""), api.ErrClosed, "closed")
	f.ok(errOf(f.Teams.Register(bg, f.admin, api.Signup{Team: "d"})))
}

func TestTokens(t *testing.T) {
	f := start(t, "")
	first := must(f.Teams.Register(bg, anonymous, api.Signup{Team: "ann"})).Token
	second := must(f.Teams.ResetToken(bg, f.admin, "ANN")).Token
	oldWorker := f.token(auth.WorkerTokenFile)
	worker, admin := must(f.Auth.ResetWorkerToken(bg, f.admin)), f.token(auth.AdminTokenFile)
	for range 2 {
		for _, stale := range []string{first, oldWorker, " ", "bout_"} {
			f.refused(errOf(f.Auth.Authenticate(bg, stale)), api.ErrNotLoggedIn, "token")
		}
		equal(t, "the new token's team", f.login(second+"\r\n").Team(), "ann")
		equal(t, "the worker", f.login(worker).IsWorker() && !f.login(worker).IsAdmin(), true)
		equal(t, "the organiser", f.login(admin).IsAdmin(), true)
		f.restart("")
	}
	f.ok(filepath.WalkDir(f.dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || entry.Name() == "contest.lock" || strings.HasSuffix(path, "-shm") {
			return err
		}
		if mode := must(entry.Info()).Mode(); mode.Perm() != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("%s has mode %v", path, mode)
		}
		for _, token := range []string{first, second, worker, admin} {
			if filepath.Ext(path) != ".token" && bytes.Contains(must(os.ReadFile(path)), []byte(token)) || strings.Contains(f.log.String(), token) {
				t.Errorf("%s or the log holds a token", path)
			}
		}
		return nil
	}))
}

func TestDisqualify(t *testing.T) {
	f := start(t, "")
	ann, bob := f.team("ann", 3), f.team("bob", 1)
	f.rest()
	f.ok(f.Teams.Disqualify(bg, f.admin, "ann", "copied code"))
	equal(t, "the order", f.order(), "bob")
	equal(t, "the reason, to the team", must(f.Profiles.Status(bg, ann)).Reason, "copied code")
	equal(t, "the reason, to another", must(f.Profiles.Get(bg, bob, "ann")).Reason, "")
	f.refused(errOf(f.upload(ann, takerBot(2, ""))), api.ErrForbidden, "copied code")
	f.refused(errOf(f.Matches.Challenge(bg, ann, "bob")), api.ErrForbidden, "disqualified")
	f.refused(errOf(f.Matches.Challenge(bg, bob, "ann")), api.ErrConflict, "disqualified")
	f.refused(f.Finals.Start(bg, f.admin, "", api.FinalsStart{}), api.ErrConflict, "there are 1")
	f.refused(f.Teams.Disqualify(bg, f.admin, "house:idle", ""), api.ErrInvalid, "house bot")
	f.ok(f.Teams.Reinstate(bg, f.admin, "ann"))
	equal(t, "the order", f.order(), "ann bob")

	var acts []string
	for page := (api.Page{Limit: 1}); ; {
		log := must(f.Auth.Audit(bg, f.admin, page))
		acts = append(acts, log.Entries[0].Act+" "+log.Entries[0].Subject)
		if page.Cursor = log.Next; log.Next == "" {
			break
		}
	}
	equal(t, "the audit log", strings.Join(acts, ", "), "reinstate ann, disqualify ann")
}
