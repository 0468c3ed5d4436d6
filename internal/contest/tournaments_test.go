package contest_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/runner"
)

const twoCups = `
[[finals]]
format = "round-robin"
[[tournament]]
name = "Novices' cup"
include = ["Novice", "school"]
exclude = ["staff"]
[[tournament]]
name = "open"
exclude = ["staff"]
`

const novices = "Novices' cup"

// cups starts a contest in which bob, cat and dan are novices, ann is not, and eve is of the staff.
func cups(t *testing.T, config string) *fixture {
	t.Helper()
	f := alphabet(t, config, "ann", "bob", "cat", "dan", "eve")
	for team, tags := range map[string][]string{"bob": {"novice"}, "cat": {"school"}, "dan": {"novice", "school"}, "eve": {"novice", "staff"}} {
		f.ok(f.SetDivision(team, 0, tags...))
	}
	return f
}

func (f *fixture) cup(who auth.Caller, name string) api.Finals {
	return must(f.Finals.Get(bg, who, name))
}

func (f *fixture) awaitCup(name string) {
	f.t.Helper()
	f.until(name+" is played", func() bool { return f.cup(f.admin, name).Phase == api.FinalsPlayed })
}

func (f *fixture) playCup(name string) {
	f.t.Helper()
	f.ok(f.Finals.Start(bg, f.admin, name, api.FinalsStart{Now: true}))
	f.awaitCup(name)
}

// versions lists a tournament's entries, by team.
func (f *fixture) versions(name string) string {
	var all []string
	for _, s := range f.cup(f.admin, name).Stages[0].Standings {
		all = append(all, fmt.Sprint(s.Name, s.Version))
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

func TestEachTournamentHasItsOwnTeamsAndProgress(t *testing.T) {
	f := cups(t, twoCups)
	f.refused(errOf(f.Finals.Get(bg, anonymous, "")), api.ErrInvalid, `"Novices' cup", "open"`)
	f.refused(f.Finals.Start(bg, f.admin, "sprint", api.FinalsStart{}), api.ErrNotFound, `"Novices' cup", "open"`)
	f.refused(f.Finals.Start(bg, anonymous, "sprint", api.FinalsStart{}), api.ErrNotLoggedIn, "")

	must(f.Scheduler.SetPaused(bg, f.admin, "", "open", true))
	f.playCup("NOVICES' CUP")
	equal(t, "the contest is open while a tournament is", f.Info().FrozenAt.IsZero(), true)
	f.ok(f.Finals.Start(bg, f.admin, "open", api.FinalsStart{Now: true}))
	equal(t, "the contest is open once all have started", f.Info().FrozenAt.IsZero(), false)
	f.refused(errOf(f.Finals.Reveal(bg, f.admin, "open", true)), api.ErrConflict, "not been played")
	equal(t, "all of the cup is revealed", must(f.Finals.Reveal(bg, f.admin, novices, true)).All, true)
	equal(t, "the cup", overall(f.cup(anonymous, novices)), "1bob/Final 2cat/Final 3dan/Final")
	equal(t, "the paused tournament", f.cup(f.admin, "open").Phase, api.FinalsSettling)

	must(f.Scheduler.SetPaused(bg, f.admin, "", "open", false))
	equal(t, "the ladder stays paused", f.Info().Paused, api.Pause{Ladder: true})
	f.awaitCup("open")
	f.restart(twoCups)
	equal(t, "the open one", overall(f.cup(f.admin, "open")), "1ann/Final 2bob/Final 3cat/Final 4dan/Final")
	equal(t, "the open one in public", overall(f.cup(anonymous, "open")), "")
	equal(t, "the contest's phase", f.Info().Finals, api.FinalsPlaying)

	cup := f.matches(anonymous, api.MatchQuery{Kind: api.FinalMatch})
	f.ok(f.Finals.Cancel(bg, f.admin, "open"))
	equal(t, "the cup's matches, once the other is cancelled", fmt.Sprint(len(cup), len(f.matches(f.admin, api.MatchQuery{Kind: api.FinalMatch}))), "6 6")
	f.playCup("open")
	must(f.Matches.Requeue(bg, f.admin, cup[0].ID))
	equal(t, "the open one, while the cup is played again", f.cup(f.admin, "open").Phase, api.FinalsPlayed)
	f.awaitCup(novices)

	// Results outlive their tournament's place in the settings.
	f.restart("[[tournament]]\nname = 'open'")
	equal(t, "the cup's winner", f.cup(f.admin, novices).Winner, "bob")
	f.ok(f.Finals.Cancel(bg, f.admin, novices))
	equal(t, "the one that is left", f.finals().Tournament, "open")
}

func TestASprintTakesTheVersionsOfItsDeadline(t *testing.T) {
	config := fmt.Sprintf("[ladder]\nmatches = 12\n[[tournament]]\nname = 'sprint'\ndeadline = %s\n[[tournament]]\nname = 'final'",
		time.Now().Add(time.Hour).Format(time.RFC3339))
	f := alphabet(t, config)
	ann, bob, cat, dan := f.team("ann", 1), f.team("bob", 1), f.team("cat", 1), f.team("dan", 1)
	f.push(bob, takerBot(2, ""))
	must(f.Submissions.Activate(bg, bob, 1))
	f.ok(f.SetDivision("cat", time.Hour))
	// dan's push comes in time, and is tried only after the sprint has started.
	f.slots.Store(0)
	must(f.upload(dan, takerBot(2, "")))

	f.ahead.Store(int64(90 * time.Minute))
	must(f.Submissions.Activate(bg, bob, 2))
	eve := f.register("eve")
	for _, who := range []auth.Caller{ann, cat, dan, eve} {
		must(f.upload(who, takerBot(3, "")))
	}
	equal(t, "bob's entries", fmt.Sprint(must(f.Profiles.Status(bg, bob)).Entries), "[{sprint 1 true} {final 2 false}]")
	equal(t, "cat's entries", fmt.Sprint(must(f.Profiles.Status(bg, cat)).Entries), "[{sprint 1 false} {final 1 false}]")
	f.refused(errOf(f.Submissions.Discard(bg, bob, 1)), api.ErrConflict, "sprint")

	f.ahead.Store(int64(3 * time.Hour))
	f.ok(f.Finals.Start(bg, f.admin, "sprint", api.FinalsStart{}))
	f.slots.Store(2)
	f.awaitCup("sprint")
	equal(t, "the sprint's entries", f.versions("sprint"), "ann1 bob1 cat2 dan2")
	equal(t, "the best seed, from placement matches of versions that are no longer active", f.cup(f.admin, "sprint").Stages[0].Standings[0].Seed, 1)
	equal(t, "a later push is late", f.push(ann, takerBot(4, "")).Late, false)
	f.rest()
	// cat's extension holds for the final too.
	f.ok(f.Finals.Freeze(bg, f.admin, "final"))
	f.refused(f.Finals.Start(bg, f.admin, "final", api.FinalsStart{}), api.ErrConflict, "cat has an extension")
	f.ahead.Store(int64(5 * time.Hour))
	f.playCup("final")
	equal(t, "the final's entries", f.versions("final"), "ann3 bob2 cat2 dan3 eve1")
}

func TestATournamentWithoutADeadlineFreezesOnlyItsOwnEntries(t *testing.T) {
	f := alphabet(t, "[[tournament]]\nname = 'sprint'\n[[tournament]]\nname = 'final'", "bob")
	ann := f.team("ann", 1)
	f.playCup("sprint")
	f.ahead.Store(int64(time.Minute))
	f.push(ann, takerBot(2, ""))
	f.refused(f.Finals.Unfreeze(bg, f.admin, "sprint"), api.ErrConflict, "cancel them first")
	f.ok(f.Finals.Cancel(bg, f.admin, "sprint"))
	f.playCup("sprint")
	equal(t, "the entries after a cancellation", f.versions("sprint"), "ann1 bob1")
	f.ok(f.Finals.Cancel(bg, f.admin, "sprint"))
	f.ok(f.Finals.Unfreeze(bg, f.admin, "sprint"))
	f.playCup("sprint")
	equal(t, "the entries once they were opened again", f.versions("sprint"), "ann2 bob1")
}

func TestTheLadderGoesOnDuringASprint(t *testing.T) {
	f := alphabet(t, "[[tournament]]\nname = 'sprint'\n[[tournament.stages]]\ngames = 40\n[[tournament]]\nname = 'final'", "ann", "bob")
	f.slots.Store(0)
	f.pause(api.LadderActivity, false)
	f.ok(f.Finals.Start(bg, f.admin, "sprint", api.FinalsStart{Now: true}))
	f.slots.Store(1)
	f.awaitCup("sprint")
	all := f.matches(f.admin, api.MatchQuery{})
	isFinal := func(m api.Match) bool { return m.Kind == api.FinalMatch }
	during := all[slices.IndexFunc(all, isFinal):]
	equal(t, "ladder matches came before the sprint's last", len(during) > 40, true)
}

func TestTheServersFailurePausesOnlyItsTournament(t *testing.T) {
	f := cups(t, twoCups)
	var mended atomic.Bool
	f.intercept(func(ctx context.Context, job runner.Job, next runner.Runner) (runner.Result, error) {
		if job.Bots[0].Name == "ann" && !mended.Load() {
			return runner.Result{}, errors.New("the disk is on fire")
		}
		return byAlphabet(ctx, job, next)
	})
	f.ok(f.Finals.Start(bg, f.admin, "open", api.FinalsStart{Now: true}))
	f.until("it is paused", func() bool { return f.cup(f.admin, "open").Paused })
	f.playCup(novices)
	equal(t, "the reason names it", strings.HasPrefix(must(f.Scheduler.Queue(bg, f.admin)).Paused.Reason, "open: match"), true)
	f.until("no match is under way", func() bool { return must(f.Scheduler.Counts(bg, f.admin)).Running == 0 })
	mended.Store(true)
	f.pause(api.FinalsActivity, false)
	f.awaitCup("open")
}

// The hidden tournament is played before the other or never, and with a disqualification that plays it again.
func TestATournamentSaysNothingOfAnothersHiddenMatches(t *testing.T) {
	t.Parallel()
	seen := make([]string, 2)
	t.Run("contests", func(t *testing.T) {
		for i := range seen {
			t.Run(fmt.Sprint(i), func(t *testing.T) {
				f := cups(t, twoCups)
				// A tournament gets its range of ids when the organiser first acts on it, which is public.
				must(f.Scheduler.SetPaused(bg, f.admin, "", "open", false))
				if i == 1 {
					f.playCup("open")
					f.ok(f.Teams.Disqualify(bg, f.admin, "ann", ""))
					f.awaitCup("open")
					f.ok(f.Teams.Reinstate(bg, f.admin, "ann"))
					f.awaitCup("open")
				}
				f.playCup(novices)
				must(f.Finals.Reveal(bg, f.admin, novices, true))
				var ids []api.MatchID
				for _, m := range f.matches(anonymous, api.MatchQuery{Page: api.Page{Limit: 2}}) {
					ids = append(ids, m.ID)
				}
				equal(t, "the other's matches", len(f.matches(anonymous, api.MatchQuery{Tournament: "open"})), 0)
				equal(t, "the load is hidden", f.Finals.HidesLoad(anonymous), i == 1)
				seen[i] = string(must(json.Marshal([]any{ids, must(f.Scheduler.Counts(bg, anonymous)), overall(f.cup(anonymous, novices))})))
			})
		}
	})
	equal(t, "what a visitor sees", seen[1], seen[0])
}

func TestMatchesOfSeveralTournamentsAreListedInOneOrder(t *testing.T) {
	f := cups(t, "[ladder]\nmatches = 6\n"+twoCups)
	f.pause(api.LadderActivity, false)
	f.ok(f.Finals.Start(bg, f.admin, "open", api.FinalsStart{Now: true}))
	f.playCup(novices)
	f.awaitCup("open")
	f.rest()
	ids := func(q api.MatchQuery) (all []api.MatchID) {
		for _, m := range f.matches(f.admin, q) {
			if all = append(all, m.ID); q.Tournament != "" && m.Tournament != q.Tournament {
				t.Errorf("match %d of %q is listed under %q", m.ID, m.Tournament, q.Tournament)
			}
		}
		return all
	}
	whole := ids(api.MatchQuery{Page: api.Page{Limit: api.MaxPage}})
	equal(t, "the matches", len(whole), 6+12+f.Ladder.Leaderboard().Matches)
	for _, limit := range []int{1, 2, 5} {
		equal(t, fmt.Sprint("in pages of ", limit), fmt.Sprint(ids(api.MatchQuery{Page: api.Page{Limit: limit}})), fmt.Sprint(whole))
		equal(t, "the cup's", len(ids(api.MatchQuery{Tournament: novices, Page: api.Page{Limit: limit}})), 6)
	}
}
