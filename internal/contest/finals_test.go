package contest_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/runner"
)

// standIns play house bots in place of teams, which spares a test some hundreds of processes.
func standIns(houses map[string]string) hook {
	return func(ctx context.Context, job runner.Job, next runner.Runner) (runner.Result, error) {
		job.Bots = slices.Clone(job.Bots)
		for seat, b := range job.Bots {
			if house := houses[b.Name]; house != "" {
				job.Bots[seat].House, job.Bots[seat].Hash = house, ""
			}
		}
		return next.Run(ctx, job)
	}
}

// field registers ann, bob and more, of whom ann is the strongest, then bob, and the rest are level.
func (f *fixture) field(size int) map[string]string {
	houses := map[string]string{"ann": "greedy", "bob": "random", "cat": "idle", "dan": "idle", "eve": "idle"}
	f.intercept(standIns(houses))
	for _, name := range []string{"eve", "dan", "cat", "bob", "ann"}[5-size:] {
		f.team(name, 0)
	}
	return houses
}

// longMatches leaves the random bot no real chance of drawing with the greedy or the idle one.
const longMatches = "[rules]\nturns = 30\n[ladder]\nmatches = 30\n"

func (f *fixture) playFinals() {
	f.t.Helper()
	f.ok(f.Finals.Start(bg, f.admin, "", api.FinalsStart{}))
	f.awaitFinals()
}

func (f *fixture) awaitFinals() {
	f.t.Helper()
	f.until("the finals are played", func() bool { return f.Finals.Phase(f.admin) == api.FinalsPlayed })
}

func names(standings []api.StageStanding) (all []string) {
	for _, s := range standings {
		all = append(all, s.Name)
	}
	return all
}

func TestTwoStagesAreRevealedRoundByRound(t *testing.T) {
	f := start(t, longMatches+`
[limits]
replays = "0"
[[finals]]
name = "Semifinal"
format = "round-robin"
seats = 4
[[finals]]
preset = "original"
format = "single-elimination"
entrants = 3
rules = { turns = 60 }
`)
	f.field(5)
	f.rest()
	public := func() string {
		counts := must(f.Scheduler.Counts(bg, anonymous))
		return string(must(json.Marshal([]any{
			f.Ladder.Leaderboard().Standings, counts, f.matches(anonymous, api.MatchQuery{}), f.matches(anonymous, api.MatchQuery{Team: "ann"}),
			f.matches(anonymous, api.MatchQuery{State: api.Void}), must(f.Profiles.Get(bg, anonymous, "ann")).Achievements,
		})))
	}
	before := public()
	f.refused(errOf(f.Finals.Reveal(bg, f.admin, "", false)), api.ErrConflict, "not started")
	f.playFinals()
	f.rest()
	equal(t, "all that is public", public(), before)
	secret, seen := must(f.Finals.Get(bg, f.admin, "")), must(f.Finals.Get(bg, anonymous, ""))
	equal(t, "the winner, to the organiser", secret.Winner, "ann")
	equal(t, "matches in the semifinal: 5 tables from 4 seats", secret.Stages[0].Matches, 20)
	if first := seen.Stages[0]; first.Matches != 0 || first.Standings[0].Name != "ann" || first.Standings[0].Points != 0 || len(seen.Stages[1].Standings) != 0 {
		t.Errorf("before any reveal, an anonymous caller sees %+v", seen)
	}

	for i, want := range []struct {
		revealed api.Revealed
		matches  int
		winner   string
	}{
		{api.Revealed{Tournament: "finals", Stage: 1, Name: "Semifinal", Round: 1}, 20, ""},
		{api.Revealed{Tournament: "finals", Stage: 2, Name: "Final", Round: 1}, 22, ""},
		{api.Revealed{Tournament: "finals", Stage: 2, Name: "Final", Round: 2, All: true}, 24, "ann"},
	} {
		equal(t, "what was revealed", must(f.Finals.Reveal(bg, f.admin, "", false)), want.revealed)
		equal(t, "matches listed", len(f.matches(anonymous, api.MatchQuery{Kind: api.FinalMatch})), want.matches)
		seen = must(f.Finals.Get(bg, anonymous, ""))
		equal(t, "the winner", seen.Winner, want.winner)
		equal(t, "bob is known to be in the last round", seen.Stages[1].Rounds[1].Pairings[0].Sides[1].Name == "bob", i > 0)
	}
	f.refused(errOf(f.Finals.Reveal(bg, f.admin, "", false)), api.ErrConflict, "every round")
	last := must(f.Matches.Get(bg, anonymous, seen.Stages[1].Rounds[1].Pairings[0].Matches[0]))
	equal(t, "the last stage's rules", fmt.Sprint(last.Preset, last.Steps), "original60")
	content(f.Matches.Replay(bg, anonymous, last.ID))
}

func TestEveryFormat(t *testing.T) {
	f := start(t, `finals = [
	{ format = "gauntlet", against = ["random"] }, { format = "round-robin" }, { format = "swiss" },
	{ format = "double-elimination" }, { format = "single-elimination" },
]
`+longMatches)
	f.field(5)
	f.ok(f.Finals.Start(bg, f.admin, "", api.FinalsStart{}))
	f.until("some are played", func() bool { return must(f.Finals.Get(bg, f.admin, "")).Stages[1].Matches > 0 })
	// Other settings do not reach finals that have started.
	f.restart(longMatches)
	f.awaitFinals()
	must(f.Finals.Reveal(bg, f.admin, "", true))
	finals, total := must(f.Finals.Get(bg, anonymous, "")), 0
	for _, stage := range finals.Stages {
		equal(t, "the best in "+string(stage.Format), stage.Standings[0].Name, "ann")
		equal(t, "its matches", stage.Matches, stage.Total)
		total += stage.Matches
	}
	equal(t, "the phase", finals.Phase, api.FinalsRevealed)
	equal(t, "matches listed", len(f.matches(anonymous, api.MatchQuery{Kind: api.FinalMatch})), total)
}

func TestFinalistsThatDoNotStartEarnNoPoints(t *testing.T) {
	f := start(t, `finals = [{ format = "round-robin" }, { format = "swiss" }]`+"\n"+longMatches)
	houses := f.field(3)
	f.rest()
	f.intercept(func(ctx context.Context, job runner.Job, next runner.Runner) (runner.Result, error) {
		job.Bots = slices.Clone(job.Bots)
		for seat, b := range job.Bots {
			if b.Name != "ann" {
				job.Bots[seat].Broken = "did not build"
			}
		}
		return standIns(houses)(ctx, job, next)
	})
	f.playFinals()
	for _, stage := range must(f.Finals.Get(bg, f.admin, "")).Stages {
		equal(t, "the entrants", len(stage.Standings), 3)
		for _, s := range stage.Standings {
			equal(t, fmt.Sprint(s.Name, " has points in ", stage.Format), s.Points > 0, s.Name == "ann")
		}
	}
}

func TestEntriesFreezeAtTheDeadline(t *testing.T) {
	f := start(t, "deadline = "+time.Now().Add(time.Hour).Format(time.RFC3339))
	f.pause(api.LadderActivity, true)
	ann, bob := f.team("ann", 1), f.team("bob", 2)
	f.slots.Store(0)
	equal(t, "a push in time is late", must(f.upload(ann, takerBot(3, ""))).Late, false)
	f.ahead.Add(int64(time.Hour))
	equal(t, "a push after it is late", must(f.upload(ann, takerBot(0, ""))).Late, true)
	f.refused(f.Finals.Unfreeze(bg, f.admin, ""), api.ErrConflict, "deadline")
	f.ok(f.Finals.Start(bg, f.admin, "", api.FinalsStart{Now: true}))
	f.slots.Store(2)
	f.wait(ann, 3)
	must(f.Submissions.Activate(bg, ann, 1))
	must(f.Submissions.Activate(bg, ann, 3))
	status := must(f.Profiles.Status(bg, ann))
	equal(t, "the active version and the entry", [2]int{status.Active, status.Entry}, [2]int{3, 2})
	f.refused(errOf(f.Submissions.Discard(bg, ann, 2)), api.ErrConflict, "entry")
	f.awaitFinals()
	equal(t, "ann's achievement while it is hidden", must(f.Profiles.Get(bg, bob, "ann")).Achievements[0].Earned, false)
	must(f.Finals.Reveal(bg, f.admin, "", true))
	equal(t, "the winner", must(f.Finals.Get(bg, bob, "")).Winner, "ann")
	equal(t, "ann's achievement once revealed", must(f.Profiles.Get(bg, bob, "ann")).Achievements[0].Earned, true)

	f.ok(f.Finals.Cancel(bg, f.admin, ""))
	equal(t, "ann's achievement once cancelled", must(f.Profiles.Get(bg, bob, "ann")).Achievements[0].Earned, false)
	equal(t, "matches listed", len(f.matches(bob, api.MatchQuery{})), 0)
	f.restart("")
	f.ok(f.Finals.Unfreeze(bg, f.admin, ""))
	equal(t, "the entry once unfrozen", must(f.Profiles.Status(bg, ann)).Entry, 3)
}

func TestAFrozenEntryEarnsItsSeed(t *testing.T) {
	f := start(t, "")
	f.pause(api.LadderActivity, true)
	_, bob := f.team("ann", 1), f.team("bob", 3)
	f.ok(f.Finals.Freeze(bg, f.admin, ""))
	f.push(bob, takerBot(0, ""))
	f.pause(api.LadderActivity, false)
	f.playFinals()
	top := must(f.Finals.Get(bg, anonymous, "")).Stages[0].Standings[0]
	equal(t, "the top seed", fmt.Sprint(top.Name, top.Seed, top.Version), "bob1 1")
}

func TestOurFailurePausesTheFinals(t *testing.T) {
	f := start(t, "")
	f.pause(api.LadderActivity, true)
	ann, _ := f.team("ann", 1), f.team("bob", 2)
	f.intercept(failing(runner.Build, 6))
	equal(t, "the push failed by our fault", f.push(ann, takerBot(3, "")).ServerFault, true)
	f.ok(f.Finals.Start(bg, f.admin, "", api.FinalsStart{}))
	paused := func(words string) func() bool {
		return func() bool { return strings.Contains(must(f.Finals.Get(bg, f.admin, "")).Reason, words) }
	}
	f.until("the lost push pauses them", paused("version 2 of ann"))

	f.intercept(func(ctx context.Context, job runner.Job, next runner.Runner) (runner.Result, error) {
		if job.Urgent && job.Bots[0].Name == "bob" {
			return runner.Result{}, errOurs
		}
		return next.Run(ctx, job)
	})
	f.pause(api.FinalsActivity, false)
	f.until("the match pauses them", paused(errOurs.Error()))
	f.rest()
	if seen := must(f.Finals.Get(bg, ann, "")); !seen.Paused || seen.Reason != "" || must(f.Finals.Get(bg, f.admin, "")).Stages[0].Over {
		t.Errorf("a team sees %+v", seen)
	}
	f.refused(errOf(f.Finals.Reveal(bg, f.admin, "", false)), api.ErrConflict, "not been played")
	f.intercept(nil)
	f.pause(api.FinalsActivity, false)
	f.awaitFinals()
	equal(t, "the winner", must(f.Finals.Get(bg, f.admin, "")).Winner, "ann")
}

func TestReplayingAFinalRedoesWhatFollowed(t *testing.T) {
	f := start(t, longMatches+"[[finals]]\ngames = 1\n[[finals]]\nentrants = 2")
	houses := f.field(4)
	f.playFinals()
	must(f.Finals.Reveal(bg, f.admin, "", true))
	opener := must(f.Finals.Get(bg, anonymous, "")).Stages[0].Rounds[0].Pairings[0]
	equal(t, "the opener's winner", opener.Winner, "ann")
	f.refused(errOf(f.Matches.Void(bg, f.admin, opener.Matches[0], "")), api.ErrConflict, "replay it")

	f.ok(f.Teams.Disqualify(bg, f.admin, "ann", ""))
	var gate atomic.Bool
	f.intercept(func(ctx context.Context, job runner.Job, next runner.Runner) (runner.Result, error) {
		for !gate.Load() && ctx.Err() == nil {
			time.Sleep(time.Millisecond)
		}
		return standIns(houses)(ctx, job, next)
	})
	must(f.Matches.Requeue(bg, f.admin, opener.Matches[0]))
	equal(t, "finals matches that are public", len(f.matches(anonymous, api.MatchQuery{Kind: api.FinalMatch})), 0)
	gate.Store(true)
	f.awaitFinals()
	must(f.Finals.Reveal(bg, f.admin, "", true))
	finals := must(f.Finals.Get(bg, anonymous, ""))
	equal(t, "the winner", finals.Winner, "bob")
	equal(t, "ann is in the last stage", slices.Contains(names(finals.Stages[1].Standings), "ann"), false)
	equal(t, "matches listed", len(f.matches(anonymous, api.MatchQuery{Kind: api.FinalMatch})), 3+2)
}
