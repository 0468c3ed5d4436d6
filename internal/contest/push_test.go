package contest_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/submissions"
	"github.com/bout-arena/bout/internal/runner"
)

func TestABadPushLeavesTheLastGoodOnePlaying(t *testing.T) {
	f := start(t, "")
	ann := f.team("ann", 1)
	for log, packed := range map[string][]byte{
		"line 3: oops":     unbuildableBot(),
		"secret-traceback": crashingBot(),
		"bout.toml":        zipOf("notes.txt", "no bot here"),
		"damaged":          []byte("PK is not enough"),
		"outside":          zipOf("bout.toml", "run = '/bin/cat'"),
		"house:greedy":     zipOf("bout.toml", "run = 'house:greedy'"),
		"escape":           zipOf("../escape", ""),
	} {
		if v := f.push(ann, packed); v.Status != api.VersionFailed || v.ServerFault || !strings.Contains(v.Log, log) || strings.Contains(v.Log, f.dir) {
			t.Errorf("got %+v, want it to fail by its own fault, saying %q", v, log)
		}
	}
	status := must(f.Profiles.Status(bg, ann))
	if status.Active != 1 || status.Entry != 1 || len(status.Versions) != 8 || status.Versions[0].Log == "" {
		t.Errorf("status = %+v", status)
	}
	f.refused(errOf(f.Submissions.Activate(bg, ann, 2)), api.ErrConflict, "failed")
	f.refused(errOf(f.Submissions.Activate(bg, ann, 9)), api.ErrNotFound, "1 to 8")
}

func TestActivateOutranksAPushOnItsWay(t *testing.T) {
	f := start(t, "")
	ann := f.team("ann", 1)
	equal(t, "a push is active", f.push(ann, takerBot(2, "")).Active, true)
	f.slots.Store(0)
	if v := must(f.upload(ann, takerBot(3, ""))); !strings.Contains(v.Notice, "no worker") {
		t.Errorf("with no slot, the push is %+v", v)
	}
	f.refused(errOf(f.Submissions.Activate(bg, ann, 3)), api.ErrConflict, "wait")
	must(f.Submissions.Activate(bg, ann, 1))
	brief, cancel := context.WithTimeout(bg, time.Millisecond)
	defer cancel()
	equal(t, "the status when waiting ends", must(f.Submissions.Wait(brief, ann, "", 3)).Status, api.VersionQueued)
	f.slots.Store(1)
	equal(t, "the push's status", f.wait(ann, 3).Status, api.VersionReady)
	equal(t, "the active version", must(f.Profiles.Status(bg, ann)).Active, 1)
}

func TestPushLimits(t *testing.T) {
	f := start(t, "[limits]\nupload = '2KiB'\nteam_storage = '3KiB'\npending_pushes = 2\npushes_per_hour = 3")
	ann, unread := f.register("ann"), iotest.ErrReader(errors.New("the body was read"))
	push := func(size int, filler string) error {
		return errOf(f.upload(ann, []byte("PK"+strings.Repeat(filler, size-2))))
	}
	f.slots.Store(0)
	f.refused(errOf(f.Submissions.Push(bg, ann, submissions.Upload{Body: unread, Size: 2049})), api.ErrTooLarge, "2 KiB")
	f.refused(push(2049, "a"), api.ErrTooLarge, "2 KiB")
	f.refused(errOf(f.upload(ann, nil)), api.ErrInvalid, ".zip")
	f.refused(errOf(f.upload(ann, []byte("print(1)"))), api.ErrInvalid, ".zip")
	f.refused(errOf(f.Submissions.Push(bg, ann, submissions.Upload{Body: unread, Note: strings.Repeat("x", 201)})), api.ErrInvalid, "200")
	cut := io.MultiReader(strings.NewReader("PK..."), iotest.ErrReader(io.ErrUnexpectedEOF))
	equal(t, "a cut upload's error", errOf(f.Submissions.Push(bg, ann, submissions.Upload{Body: cut})), io.ErrUnexpectedEOF)
	equal(t, "files left by refusals", len(must(filepath.Glob(filepath.Join(f.dir, "*", "*")))), 0)

	f.ok(push(2048, "a"))
	f.refused(push(2048, "b"), api.ErrTooLarge, "discard")
	f.ok(push(2048, "a"))
	f.refused(errOf(f.Submissions.Push(bg, ann, submissions.Upload{Body: unread})), api.ErrTooMany, "2 pushes waiting")
	f.refused(errOf(f.Submissions.Discard(bg, ann, 1)), api.ErrConflict, "to finish")
	f.slots.Store(1)
	f.wait(ann, 2)

	must(f.Submissions.Discard(bg, ann, 1))
	content(f.Submissions.Source(bg, ann, "", 2))
	must(f.Submissions.Discard(bg, ann, 2))
	equal(t, "files left once discarded", len(must(os.ReadDir(filepath.Join(f.dir, "bots")))), 0)
	f.ok(push(2048, "b"))
	f.wait(ann, 3)
	f.refused(push(2048, "b"), api.ErrTooMany, "3 times in an hour")
	f.ahead.Add(int64(time.Hour))
	f.ok(push(2048, "b"))
}

func TestAFullDiskRefusesPushes(t *testing.T) {
	f := start(t, "")
	ann := f.team("ann", 1)
	f.restart("[limits]\nfree_disk = '1000PiB'")
	f.refused(errOf(f.upload(ann, takerBot(2, ""))), api.ErrDiskFull, "disk is full")

	f.restart("")
	f.slots.Store(0)
	f.ok(f.LimitDatabase(1))
	var err error
	pushed := 1
	for ; pushed < 500 && err == nil; pushed++ {
		var credentials api.Credentials
		if credentials, err = f.Teams.Register(bg, anonymous, api.Signup{Team: "t" + api.MatchID(pushed).String()}); err == nil {
			_, err = f.Submissions.Push(bg, f.login(credentials.Token), submissions.Upload{Body: bytes.NewReader(takerBot(2, "")), Note: strings.Repeat("龍", 200)})
		}
	}
	f.refused(err, api.ErrDiskFull, "disk is full")
	f.ok(f.LimitDatabase(1 << 30))
	f.pause(api.LadderActivity, true)
	f.slots.Store(2)
	f.rest()
	equal(t, "versions that are ready", must(f.Scheduler.Counts(bg, f.admin)).Versions[api.VersionReady], pushed-1)
}

var errOurs = errors.New("the worker caught fire")

func failing(kind runner.Kind, times int) hook {
	left := make(chan struct{}, times)
	return func(ctx context.Context, job runner.Job, next runner.Runner) (runner.Result, error) {
		if job.Kind == kind {
			select {
			case left <- struct{}{}:
				return runner.Result{}, errOurs
			default:
			}
		}
		return next.Run(ctx, job)
	}
}

func TestOurFailureDoesNotFailAPush(t *testing.T) {
	f := start(t, "")
	ann := f.register("ann")
	for _, kind := range []runner.Kind{runner.Build, runner.Match} {
		f.intercept(failing(kind, 2))
		equal(t, "the status after two failures", f.push(ann, takerBot(1, "")).Status, api.VersionReady)
		f.intercept(failing(kind, 3))
		v := f.push(ann, takerBot(2, ""))
		if !v.ServerFault || !strings.Contains(v.Log, "not your bot's fault") {
			t.Errorf("after three failures, the version is %+v", v)
		}
		f.restart("")
		equal(t, "it is active after a restart", f.wait(ann, v.Version).Active, true)
	}
}

func TestChallenges(t *testing.T) {
	f := start(t, "[limits]\npending_challenges = 2\nchallenges_per_hour = 3")
	f.pause(api.LadderActivity, true)
	ann, idle := f.team("ann", 3), f.register("new")
	f.refused(errOf(f.Matches.Challenge(bg, idle, "ann")), api.ErrConflict, "new has no active bot")
	f.refused(errOf(f.Matches.Challenge(bg, ann, "nobody-at-all")), api.ErrNotFound, "no team")
	f.refused(errOf(f.Matches.Challenge(bg, ann)), api.ErrInvalid, "2 to 4")
	f.slots.Store(0)
	first, second := must(f.Matches.Challenge(bg, ann, "ann")), must(f.Matches.Challenge(bg, ann, "house:idle", "house:idle", "house:random"))
	equal(t, "the seed before play", first.Seed, 0)
	f.refused(errOf(f.Matches.Replay(bg, ann, first.ID)), api.ErrNotFound, "not been played")
	f.refused(errOf(f.Matches.Challenge(bg, ann, "ann")), api.ErrTooMany, "2 challenges waiting")
	equal(t, "jobs in the queue", len(must(f.Scheduler.Queue(bg, f.admin)).Jobs), 2)
	equal(t, "queued matches listed", len(f.matches(anonymous, api.MatchQuery{Team: "ann", State: api.Queued})), 2)
	f.slots.Store(2)
	first, second = f.played(ann, first.ID), f.played(ann, second.ID)
	equal(t, "the players", strings.Join(first.Names(), " "), "ann ann#2")
	if len(second.Players) != 4 || first.Seed == second.Seed || first.Seed+second.Seed < 1<<32 {
		t.Errorf("challenges %+v and %+v: want four players in the second, and seeds that cannot be guessed", first, second)
	}
	must(f.Matches.Challenge(bg, ann, "ann"))
	f.refused(errOf(f.Matches.Challenge(bg, ann, "ann")), api.ErrTooMany, "3 challenges in an hour")
	f.rest()
	equal(t, "rated matches", f.standing("ann").Played, 0)
	equal(t, "an achievement from a challenge", must(f.Profiles.Get(bg, ann, "")).Achievements[0].Earned, false)
}

func TestOnlyABackupHoldsUpADiscard(t *testing.T) {
	f := start(t, "")
	ann := f.register("ann")
	const versions = 8
	for i := range versions {
		f.push(ann, zipOf("notes.txt", strconv.Itoa(i)))
	}

	reader, writer := io.Pipe()
	go func() { writer.CloseWithError(f.Backup.Write(bg, f.admin, false, writer, nil)) }()
	must(reader.Read(make([]byte, 1)))
	f.refused(errOf(f.Submissions.Discard(bg, ann, 1)), api.ErrTooMany, "backup")
	must(io.Copy(io.Discard, reader))

	var discarding sync.WaitGroup
	for i := range versions {
		discarding.Go(func() {
			if _, err := f.Submissions.Discard(bg, ann, i+1); err != nil {
				t.Errorf("discarding version %d beside the others: %v", i+1, err)
			}
		})
	}
	discarding.Wait()
}

// A failure of ours would be tried again, and would pause the finals.
func TestAnOddArchiveIsNeverOurFailure(t *testing.T) {
	f := start(t, "")
	ann := f.register("ann")
	for _, packed := range [][]byte{
		zipOf("bout.toml/notes.txt", "", "more.txt", ""),
		zipOf("bout-pack.json", `{"version": 1, "folder": "notes.txt"}`, "notes.txt", ""),
		zipOf("bout-pack.json", `{"version": 1, "folder": "notes.txt", "run": ["sh"]}`, "notes.txt", ""),
	} {
		if v := f.push(ann, packed); v.Status != api.VersionFailed || v.ServerFault {
			t.Errorf("got %+v, want it to fail by its own fault", v)
		}
	}
}
