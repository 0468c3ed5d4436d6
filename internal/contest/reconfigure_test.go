package contest_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/runner"
)

const shortLadder = "[ladder]\nmatches = 4\n"

func withTurns(n int) string { return fmt.Sprintf("%s[rules]\nturns = %d\n", shortLadder, n) }

func (f *fixture) edit(config string) {
	f.t.Helper()
	f.ok(os.WriteFile(filepath.Join(f.dir, "contest.toml"), []byte(config+roomyClock), 0o600))
}

func (f *fixture) preview(config string) api.SettingsPreview {
	f.t.Helper()
	f.edit(config)
	p, err := f.Reconfiguration.Preview(bg, f.admin, api.SettingsDraft{})
	f.ok(err)
	return p
}

func (f *fixture) tryApply(config string, ratings api.RatingsChoice) (api.SettingsPreview, error) {
	f.t.Helper()
	return f.Reconfiguration.Apply(bg, f.admin, api.SettingsOrder{Preview: f.preview(config).ID, Ratings: ratings})
}

// apply returns the kinds of effect that the change had.
func (f *fixture) apply(config string, ratings api.RatingsChoice) string {
	f.t.Helper()
	done, err := f.tryApply(config, ratings)
	f.ok(err)
	var kinds []string
	for _, e := range slices.Concat(done.Effects, done.Outcomes[0].Effects) {
		kinds = append(kinds, e.Kind)
	}
	return strings.Join(kinds, " ")
}

// ratedContest has played four ladder matches, and is paused.
func ratedContest(t *testing.T) *fixture {
	f := start(t, withTurns(20))
	f.team("ann", 1)
	f.team("bob", 2)
	f.rest()
	f.pause(api.LadderActivity, true)
	return f
}

func (f *fixture) expectLadder(when string, epoch, matches int) {
	f.t.Helper()
	board := f.Ladder.Leaderboard()
	equal(f.t, "the epoch and its matches "+when, [3]int{f.Info().Epoch, board.Epoch, board.Matches}, [3]int{epoch, epoch, matches})
}

func TestAPreviewChangesNothingAndOnlyItIsApplied(t *testing.T) {
	f := ratedContest(t)
	played, audited := f.Ladder.Leaderboard().Matches, len(must(f.Auth.Audit(bg, f.admin, api.Page{})).Entries)
	next := "title = 'New'\n" + withTurns(30)
	p := f.preview(next)
	equal(t, "the changes", fmt.Sprint(p.Changes), "[rules.turns: 20 → 30 title: The toy contest → New]")
	equal(t, "the announcement", p.Outcomes[0].Announcement, "The rules of play have changed. The ratings are kept.\nrules.turns: 20 → 30")
	apply := func(ratings api.RatingsChoice) error {
		return errOf(f.Reconfiguration.Apply(bg, f.admin, api.SettingsOrder{Preview: p.ID, Ratings: ratings}))
	}
	f.refused(apply(""), api.ErrConflict, "keep or reset")
	f.refused(apply("both"), api.ErrInvalid, "keep or reset")
	f.edit("title = 'Other'\n" + withTurns(30))
	f.refused(apply(api.KeepRatings), api.ErrConflict, "preview them again")
	f.edit("titel = 'New'\n")
	f.refused(apply(api.KeepRatings), api.ErrInvalid, "contest.toml:1")
	f.edit("game = 'other'\n")
	f.refused(apply(api.KeepRatings), api.ErrInvalid, "keeps its game")
	f.expectLadder("after refusals", 1, played)
	equal(t, "the title", f.Info().Title, "The toy contest")
	equal(t, "announcements", len(f.News.List()), 0)
	equal(t, "audited acts", len(must(f.Auth.Audit(bg, f.admin, api.Page{})).Entries), audited)

	f.edit(next)
	f.ok(apply(api.KeepRatings))
	equal(t, "the title", f.Info().Title, "New")
	equal(t, "what was announced", f.News.List()[0].Text, p.Outcomes[0].Announcement)
}

func TestTheAuditLogSaysWhoChangedTheSettings(t *testing.T) {
	f := start(t, "")
	for range 2 {
		f.apply("title = 'Cup'", "")
	}
	var lines []string
	for _, e := range must(f.Auth.Audit(bg, f.admin, api.Page{})).Entries {
		lines = append(lines, fmt.Sprint(e.Actor, " ", e.Act, " ", e.Detail))
	}
	equal(t, "the log", strings.Join(lines, "; "), "organiser change-settings title")
}

func TestAPreviewShowsEachChangeOnce(t *testing.T) {
	f := start(t, withTurns(20))
	for config, want := range map[string]string{
		"# only a comment\n" + withTurns(20):                       "[]",
		"deadline = 2999-01-02T03:04:05Z\n" + withTurns(20):        "[deadline: (none) → 2999-01-02T03:04:05Z]",
		withTurns(20) + "[limits]\nteam_storage = '1030MiB'\n":     "[limits.team_storage: 1 GiB → 1030 MiB]",
		withTurns(20) + "[sandbox]\nenv = { A = '' }\n":            `[sandbox.env.A: (none) → ""]`,
		withTurns(20) + "[limits]\nchallenges_per_hour = 0\n":      "[limits.challenges_per_hour: 120 → 0]",
		withTurns(21) + "[[finals]]\n[finals.rules]\nturns = 20\n": "[rules.turns: 20 → 21]",
	} {
		equal(t, config, fmt.Sprint(f.preview(config).Changes), want)
	}
}

func TestTheChoiceOfRatingsLasts(t *testing.T) {
	f := ratedContest(t)
	played := f.Ladder.Leaderboard().Matches
	equal(t, "resetting", f.apply(withTurns(30), api.ResetRatings), "ratings-reset queue")
	f.expectLadder("once reset", 2, 0)
	f.pause(api.LadderActivity, false)
	f.rest()
	f.pause(api.LadderActivity, true)
	equal(t, "going back", f.apply(withTurns(20), api.ResetRatings), "ratings-restored queue")
	f.expectLadder("once back", 1, played)
	equal(t, "keeping", f.apply(withTurns(30), api.KeepRatings), "ratings-kept queue")
	f.expectLadder("once kept", 1, played)
	announced := len(f.News.List())
	f.restart(withTurns(30))
	f.expectLadder("after a restart", 1, played)
	equal(t, "announcements after a restart", len(f.News.List()), announced)
	f.refused(errOf(f.tryApply("seats = 3\n"+withTurns(30), api.KeepRatings)), api.ErrConflict, "cannot be kept")
	// Epoch 2 has lost its rules to epoch 1, and its results must not pass to other rules.
	f.apply(withTurns(20), api.ResetRatings)
	f.expectLadder("once reset again", 3, 0)
	f.restart(withTurns(40))
	equal(t, "a patch at a start is announced", strings.HasSuffix(f.News.List()[0].Text, "start again.\nrules.turns: 20 → 40"), true)
}

func TestARunningMatchCountsOnlyUnderItsOwnRules(t *testing.T) {
	for name, restarts := range map[string]bool{"it finishes": false, "the server stops": true} {
		t.Run(name, func(t *testing.T) {
			f := start(t, withTurns(20))
			started, finish := make(chan bool, 8), make(chan bool)
			release := sync.OnceFunc(func() { close(finish) })
			f.intercept(func(ctx context.Context, job runner.Job, next runner.Runner) (runner.Result, error) {
				if !job.Urgent {
					started <- true
					select {
					case <-finish:
					case <-ctx.Done():
					}
				}
				return next.Run(ctx, job)
			})
			f.pause(api.LadderActivity, true)
			f.team("ann", 1)
			f.team("bob", 2)
			f.slots.Store(1)
			f.pause(api.LadderActivity, false)
			<-started
			f.pause(api.LadderActivity, true)
			f.apply(withTurns(30), "")
			count := func(state api.MatchState) int {
				return len(f.matches(f.admin, api.MatchQuery{Kind: api.LadderMatch, State: state}))
			}
			equal(t, "the rotation's running and waiting match", [2]int{count(api.Queued), count(api.Void)}, [2]int{1, 1})
			if restarts {
				f.restart(withTurns(30))
				equal(t, "void matches", count(api.Void), 2)
				return
			}
			release()
			f.until("the match ends", func() bool { return count(api.Done) == 1 })
			equal(t, "its epoch", f.matches(f.admin, api.MatchQuery{Kind: api.LadderMatch})[0].Epoch, 1)
			f.ok(f.Ladder.Refit(bg))
			f.expectLadder("afterwards", 2, 0)
			f.intercept(func(ctx context.Context, job runner.Job, next runner.Runner) (runner.Result, error) {
				equal(t, "a later match has the new rules", strings.Contains(string(job.Rules), `"turns":30`), true)
				return next.Run(ctx, job)
			})
			f.pause(api.LadderActivity, false)
			f.rest()
			f.expectLadder("at rest", 2, count(api.Done)-1)
		})
	}
}

func TestADeadlineMovesWithoutARestart(t *testing.T) {
	f := start(t, "")
	ann := f.team("ann", 1)
	deadline := func(in time.Duration) string {
		return "deadline = " + f.now().Add(in).UTC().Format(time.RFC3339) + "\n"
	}
	soon := deadline(time.Hour)
	p := f.preview(soon)
	f.ahead.Add(int64(2 * time.Hour))
	f.push(ann, takerBot(2, ""))
	f.refused(errOf(f.Reconfiguration.Apply(bg, f.admin, api.SettingsOrder{Preview: p.ID})), api.ErrConflict, "preview them again")
	entry := func() int { return must(f.Submissions.Get(bg, ann, "", 0)).Version }
	equal(t, "a deadline that has passed", f.apply(soon, ""), "entries-freeze")
	equal(t, "the entry", entry(), 1)
	equal(t, "a later one", f.apply(deadline(time.Hour), ""), "entries-open")
	equal(t, "the entry", entry(), 2)
}

func TestNothingSecretIsAnnounced(t *testing.T) {
	f := start(t, withTurns(20))
	f.register("ann")
	stage := "[[finals]]\nname = 'Last'\n[finals.rules]\nturns = 77\n"
	equal(t, "a stage's changes", fmt.Sprint(f.preview(withTurns(20)+stage).Changes), "[finals[0].name: Final → Last finals[0].rules.turns: 20 → 77]")
	f.apply(withTurns(20)+stage, "")
	equal(t, "announcements of a stage", len(f.News.List()), 0)
	f.apply(withTurns(21)+stage, "")
	equal(t, "the stage's rule is told", strings.Contains(f.News.List()[0].Text, "77"), false)

	opens := "opens = " + f.now().Add(time.Hour).UTC().Format(time.RFC3339) + "\n"
	equal(t, "sealing", f.apply(opens+withTurns(21), ""), "sealed patches-retracted")
	f.apply(opens+withTurns(22), "")
	f.restart(opens + withTurns(23))
	equal(t, "opening", f.apply(withTurns(24), ""), "opens-now ratings-reset queue")
	equal(t, "announcements of rules that were never public", len(f.News.List()), 0)
}

func TestATournamentUnderWayRefusesChanges(t *testing.T) {
	f := ratedContest(t)
	f.slots.Store(0)
	f.ok(f.Finals.Start(bg, f.admin, "", api.FinalsStart{Now: true, Force: true}))
	f.until("the finals are seeded", func() bool { return f.Info().Finals == api.FinalsPlaying })
	f.refused(errOf(f.tryApply(withTurns(20)+"[[finals]]\ngames = 6\n", "")), api.ErrConflict, "cancel it first")
	f.refused(errOf(f.tryApply(withTurns(20)+"[sandbox]\nmemory = '77MiB'\n", "")), api.ErrConflict, "pause it first")
	equal(t, "the ladder's rules", f.apply(withTurns(30), api.KeepRatings), "tournament-unchanged ratings-kept queue")
	f.ok(f.Finals.Cancel(bg, f.admin, ""))
	equal(t, "once cancelled", f.apply(withTurns(30)+"[sandbox]\nmemory = '77MiB'\n[[finals]]\ngames = 6\n", ""), "sandbox")
}

func TestSentTextReplacesTheFile(t *testing.T) {
	f := start(t, "")
	send := func(text string) error {
		draft := api.SettingsDraft{Text: &text}
		p, err := f.Reconfiguration.Preview(bg, f.admin, draft)
		if err != nil {
			return err
		}
		return errOf(f.Reconfiguration.Apply(bg, f.admin, api.SettingsOrder{SettingsDraft: draft, Preview: p.ID}))
	}
	f.edit("# never applied\n")
	f.refused(send(" \n"), api.ErrInvalid, "empty")
	f.refused(send("title = 'a'\nseats = 1"), api.ErrInvalid, "contest.toml:2")
	outside := filepath.ToSlash(t.TempDir())
	for _, text := range []string{"map = '../x'", "[[finals]]\nmaps = ['" + outside + "/*']", "[sandbox]\nread_only = ['" + outside + "']"} {
		f.refused(send(text), api.ErrInvalid, "on the server itself")
	}
	f.ok(send("\uFEFFtitle = 'Sent'\r\nregistration = 'invite'\r\ninvite_code = 'sesame'\r\n"))
	f.refused(errOf(f.Teams.Register(bg, anonymous, api.Signup{Team: "ann"})), api.ErrForbidden, "invit")
	equal(t, "the text in force", must(f.Reconfiguration.File(f.admin)).Text, "title = 'Sent'\nregistration = 'invite'\ninvite_code = 'sesame'\n")
	equal(t, "the file that was replaced", strings.HasPrefix(f.token("contest.toml.previous"), "# never applied"), true)
	equal(t, "the code is logged", strings.Contains(f.log.String(), "sesame"), false)
	f.stop()
	f.open()
	equal(t, "the title after a restart", f.Info().Title, "Sent")
}
