package contest_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest"
	"github.com/bout-arena/bout/internal/contest/backup"
	"github.com/bout-arena/bout/internal/contest/datadir"
)

// reopen opens and closes the stopped contest with other settings.
func (f *fixture) reopen(config string, resetRatings bool) error {
	f.stop()
	f.ok(os.WriteFile(filepath.Join(f.dir, "contest.toml"), []byte(config+roomyClock), 0o600))
	c, err := contest.Open(bg, contest.Options{Dir: f.dir, Games: f.games, Game: "toy", ResetRatings: resetRatings})
	if err != nil {
		return err
	}
	return c.Close()
}

func (f *fixture) says(err error, words ...string) {
	f.t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			f.t.Errorf("got %v, want it to say %q", err, word)
		}
	}
}

func zerosZip(size int) []byte {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	must(must(w.Create("zeros")).Write(make([]byte, size)))
	_ = w.Close()
	return packed.Bytes()
}

func TestTheQuotaCountsUnpackedSizes(t *testing.T) {
	f := start(t, "[limits]\nupload = '1MiB'\nteam_storage = '5MiB'")
	f.slots.Store(0)
	ann, packed := f.register("ann"), zerosZip(3<<20)
	f.refused(errOf(f.upload(ann, zerosZip(6<<20))), api.ErrTooLarge, "takes 6 MiB unpacked")
	equal(t, "the version's unpacked size", must(f.upload(ann, packed)).UnpackedBytes, 3<<20)
	f.refused(errOf(f.upload(ann, zerosZip(3<<20+1))), api.ErrTooLarge, "discard")
	must(f.upload(ann, packed))
	status := must(f.Profiles.Status(bg, ann))
	equal(t, "the team's unpacked bytes", status.UnpackedBytes, 3<<20)
	equal(t, "the team's stored bytes", status.StoredBytes, int64(len(packed)))
}

func TestReplaysGoOnlyWhereThatHelpsAndAreLogged(t *testing.T) {
	f := start(t, "")
	ann := f.team("ann", 1)
	id := f.played(ann, must(f.Matches.Challenge(bg, ann, "house:idle")).ID).ID

	f.restart("[limits]\nfree_disk = '1000PiB'")
	f.refused(f.Check(bg), api.ErrDiskFull, "full")
	f.played(ann, must(f.Matches.Requeue(bg, f.admin, id)).ID)
	content(f.Matches.Replay(bg, ann, must(f.Submissions.Get(bg, ann, "", 1)).Trial))

	f.restart("[limits]\nreplays = '1B'")
	f.until("the replays are pruned", func() bool { return f.Matches.ReplayBytes() == 0 })
	f.refused(errOf(f.Matches.Replay(bg, ann, id)), api.ErrNotFound, "deleted to save space")
	f.says(errors.New(f.log.String()), "file=replays/0/1.bout", "limits.replays")
}

func TestALostOrDamagedDatabaseIsRefused(t *testing.T) {
	f := start(t, "")
	f.team("ann", 1)
	f.stop()
	path := filepath.Join(f.dir, "contest.db")
	sound := must(os.ReadFile(path))
	refuses := func(data []byte, words string) {
		t.Helper()
		f.ok(os.WriteFile(path, data, 0o600))
		f.says(f.reopen("", false), words, "admin restore")
	}
	f.ok(os.Remove(path))
	f.says(f.reopen("", false), "missing or empty", "admin restore")
	refuses(nil, "missing or empty")
	refuses([]byte("this is no database, though it is long enough for one's header"), "damaged")
	refuses(sound[:len(sound)/2], "damaged")
	refuses(bytes.ReplaceAll(sound, []byte(`"players":`), []byte("\x01players\x01:")), "damaged")
	const page = 4096
	for at := page; at < len(sound); at += page {
		// Only the pages of tables and indexes start so. A free one holds nothing.
		if kind := sound[at]; kind == 0x0a || kind == 0x0d {
			damaged := bytes.Clone(sound)
			clear(damaged[at : at+page])
			refuses(damaged, "damaged")
		}
	}
	f.ok(os.WriteFile(path, sound, 0o600))
	f.ok(f.reopen("", false))
}

func TestAnOlderDatabaseOverwritesNoReplay(t *testing.T) {
	f := start(t, "")
	ann := f.team("ann", 1)
	f.stop()
	older := must(os.ReadFile(filepath.Join(f.dir, "contest.db")))
	f.open()
	replay := filepath.Join(f.dir, datadir.ReplayFile(f.played(ann, must(f.Matches.Challenge(bg, ann, "house:idle")).ID).ID))
	want := must(os.ReadFile(replay))
	f.stop()
	f.ok(os.WriteFile(filepath.Join(f.dir, "contest.db"), older, 0o600))
	f.open()
	f.played(ann, must(f.Matches.Challenge(bg, ann, "ann")).ID)
	kept := must(filepath.Glob(filepath.Join(f.dir, "replays", "0", "*.unknown-*")))
	if len(kept) != 1 || !bytes.Equal(must(os.ReadFile(kept[0])), want) {
		t.Errorf("the replays set aside are %v, want that of the lost match", kept)
	}
}

func TestEarlierRulesBringTheirRatingsBack(t *testing.T) {
	const rules, typo = "[ladder]\nmatches = 2\n", "[ladder]\nmatches = 2\n[rules]\nturns = 7\n"
	f := start(t, rules)
	ann := f.team("ann", 3)
	f.team("bob", 1)
	f.rest()
	f.pause(api.LadderActivity, true)
	want := f.standing("ann")

	f.restart(typo)
	equal(t, "matches under the typo", f.standing("ann").Played, 0)
	f.push(ann, takerBot(2, ""))
	f.restart(rules)
	want.Active = 2
	equal(t, "ann's standing", f.standing("ann"), want)
	equal(t, "the epoch", f.Info().Epoch, 1)

	f.ok(f.Finals.Freeze(bg, f.admin, ""))
	for _, change := range []string{typo, "seats = 3\n" + rules} {
		f.says(f.reopen(change, false), "frozen", "--reset-ratings")
	}
	f.ok(f.reopen("seats = 3\n"+rules, true))
	f.restart("seats = 3\n" + rules)
	equal(t, "the epoch once confirmed", f.Info().Epoch, 3)
	f.restart(rules)
	equal(t, "ann's standing, back again with no confirmation", f.standing("ann"), want)
	f.ok(f.Finals.Unfreeze(bg, f.admin, ""))
	f.says(f.reopen("deadline = 2001-01-01T00:00:00Z\n"+typo, false), "--reset-ratings")
}

func TestATypoInTheDeadlineLosesNoEntry(t *testing.T) {
	deadline := "deadline = " + time.Now().Add(time.Hour).UTC().Format(time.RFC3339) + "\n"
	f := start(t, deadline)
	f.pause(api.LadderActivity, true)
	ann := f.team("ann", 1)
	f.push(ann, takerBot(2, ""))
	must(f.Submissions.Activate(bg, ann, 1))
	f.ahead.Add(int64(2 * time.Hour))
	f.push(ann, takerBot(3, ""))
	late := f.team("late", 1)
	entries := func() string {
		return fmt.Sprint(must(f.Profiles.Status(bg, ann)).Entry, must(f.Profiles.Status(bg, late)).Entry)
	}
	equal(t, "the entries", entries(), "1 0")
	f.restart("deadline = 2999-01-01T00:00:00Z\n")
	equal(t, "the entries once thawed", entries(), "3 1")
	f.restart(deadline)
	equal(t, "the entries with the deadline back", entries(), "1 0")
	equal(t, "the third push is late", must(f.Submissions.Get(bg, ann, "", 3)).Late, true)
}

func TestADeadlineThatMovesInThePastChoosesItsOwnEntries(t *testing.T) {
	f := start(t, "")
	f.intercept(byAlphabet)
	f.pause(api.LadderActivity, true)
	ann := f.register("ann")
	var after []string
	for take := range 3 {
		f.push(ann, takerBot(take, ""))
		after = append(after, "deadline = "+f.now().Add(time.Minute).UTC().Format(time.RFC3339)+"\n")
		f.ahead.Add(int64(time.Hour))
	}
	must(f.Submissions.Activate(bg, ann, 2))
	for _, tc := range []struct {
		what, config string
		want         int
	}{
		{"a deadline that is set once it has passed", after[2], 2},
		{"a typo in its year", "deadline = 2001-01-01T00:00:00Z\n", 0},
		{"the typo undone, with the team's own choice", after[2], 2},
		{"an earlier deadline", after[0], 1},
		{"an extension that has passed too", after[1], 2},
	} {
		f.restart(tc.config)
		equal(t, "the entry after "+tc.what, must(f.Profiles.Status(bg, ann)).Entry, tc.want)
	}
	equal(t, "the third push is late", must(f.Submissions.Get(bg, ann, "", 3)).Late, true)
}

func TestABackupNamesWhatIsDamagedAndSavesTheRest(t *testing.T) {
	f := start(t, "")
	f.pause(api.LadderActivity, true)
	file := map[string]string{}
	for i, name := range []string{"ann", "bob", "cat", "dan"} {
		file[name] = datadir.BotFile(must(f.Submissions.Get(bg, f.team(name, 1+i%3), "", 1)).Hash)
	}
	f.ok(os.Truncate(filepath.Join(f.dir, file["ann"]), 10))
	f.ok(os.Remove(filepath.Join(f.dir, file["bob"])))
	f.ok(os.WriteFile(filepath.Join(f.dir, "contest.toml"), []byte("half an edit"), 0o600))
	var packed bytes.Buffer
	var losses []string
	f.ok(f.Backup.Write(bg, f.admin, false, &packed, func(lost []string) { losses = lost }))
	equal(t, "the backup's losses", strings.Join(losses, "\n"),
		"team ann, version 1: "+file["ann"]+" is damaged\nteam bob, version 1: "+file["bob"]+" is missing")

	f.stop()
	f.dir = t.TempDir()
	losses = must(backup.Restore(withDamage(&packed, file["cat"]), f.dir))
	equal(t, "the restore's losses", len(losses), 3)
	equal(t, "the last of them", losses[2], "team cat, version 1: "+file["cat"]+" is damaged")
	f.open()
	equal(t, "dan's source", string(content(f.Submissions.Source(bg, f.admin, "dan", 1))), string(takerBot(1, "dan")))
	f.refused(errOf(f.Submissions.Source(bg, f.admin, "cat", 1)), api.ErrNotFound, "lost the file")
	f.refused(errOf(f.Matches.Replay(bg, f.admin, 1)), api.ErrNotFound, "not in the backup")
	equal(t, "why a replay is gone", must(f.Matches.Get(bg, f.admin, 1)).ReplayAbsence, api.ReplayNotInBackup)
}

// withDamage changes a byte of one file in a backup, which is sound as an archive.
func withDamage(whole io.Reader, name string) io.Reader {
	var damaged bytes.Buffer
	packed := gzip.NewWriter(&damaged)
	in, out := tar.NewReader(must(gzip.NewReader(whole))), tar.NewWriter(packed)
	for header, err := in.Next(); err == nil; header, err = in.Next() {
		data := must(io.ReadAll(in))
		if header.Name == name {
			data[len(data)/2]++
		}
		must(0, out.WriteHeader(header))
		must(out.Write(data))
	}
	must(0, errors.Join(out.Close(), packed.Close()))
	return &damaged
}
