package contest_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/runner"
)

// byAlphabet decides matches without playing them: the earlier initial wins, and equal ones draw.
func byAlphabet(_ context.Context, job runner.Job, _ runner.Runner) (runner.Result, error) {
	if job.Kind == runner.Build {
		return runner.Result{}, nil
	}
	weakness := func(b runner.Bot) byte {
		if b.Broken != "" {
			return 255
		}
		return b.Name[0]
	}
	result := &match.Result{Game: "toy", Seed: job.Seed}
	for _, b := range job.Bots {
		p := match.PlayerResult{Name: b.Name, Rank: 1, Status: match.OK}
		for _, other := range job.Bots {
			if weakness(other) < weakness(b) {
				p.Rank++
			}
		}
		result.Players = append(result.Players, p)
	}
	return runner.Result{Match: result}, nil
}

// alphabet starts a contest with a paused ladder, whose teams register in the order given.
func alphabet(t *testing.T, config string, teams ...string) *fixture {
	t.Helper()
	f := start(t, config)
	f.intercept(byAlphabet)
	f.pause(api.LadderActivity, true)
	for _, name := range teams {
		f.team(name, 1)
	}
	return f
}

func (f *fixture) finals() api.Finals { return must(f.Finals.Get(bg, f.admin, "")) }

func ranking(stage api.Stage) string {
	var lines []string
	for _, s := range stage.Standings {
		if s.Disqualified {
			s.Name += "!"
		}
		lines = append(lines, fmt.Sprint(s.Rank, s.Name))
	}
	return strings.Join(lines, " ")
}

func ids(matches []api.Match) (all []api.MatchID) {
	for _, m := range matches {
		all = append(all, m.ID)
	}
	return all
}

func TestAPausedLadderStillPlacesTheEntries(t *testing.T) {
	f := alphabet(t, "[[finals]]\nentrants = 2", "dan", "cat", "bob", "ann")
	f.playFinals()
	equal(t, "the final", ranking(f.finals().Stages[0]), "1ann 2bob")
	equal(t, "the ladder is still paused", f.Info().Paused.Ladder, true)
}

func TestAnUnplacedEntryIsSeededByItsTeamsRating(t *testing.T) {
	f := alphabet(t, "[[finals]]\nentrants = 2", "dan", "cat", "bob")
	ann := f.team("ann", 1)
	f.pause(api.LadderActivity, false)
	f.rest()
	f.pause(api.LadderActivity, true)
	f.push(ann, takerBot(2, ""))
	f.ok(f.Finals.Start(bg, f.admin, "", api.FinalsStart{Now: true}))
	f.awaitFinals()
	top := f.finals().Stages[0].Standings[0]
	equal(t, "the winner, its seed and its version", fmt.Sprint(top.Name, top.Seed, top.Version), "ann1 2")
}

func TestALadderThatCannotPlayDoesNotSeed(t *testing.T) {
	for name, seats := range map[string]int{"too few teams": 4, "failing matches": 2} {
		t.Run(name, func(t *testing.T) {
			f := alphabet(t, fmt.Sprintf("seats = %d\n[[finals]]\nseats = 2", seats), "cat", "bob", "ann")
			f.intercept(func(context.Context, runner.Job, runner.Runner) (runner.Result, error) {
				return runner.Result{}, errOurs
			})
			f.ok(f.Finals.Start(bg, f.admin, "", api.FinalsStart{}))
			f.until("the finals pause", func() bool { return strings.Contains(f.finals().Reason, "placement") })
			equal(t, "the phase", f.finals().Phase, api.FinalsSettling)
			f.intercept(byAlphabet)
			if seats == 2 {
				f.pause(api.FinalsActivity, false)
			} else {
				f.ok(f.Finals.Start(bg, f.admin, "", api.FinalsStart{Now: true}))
			}
			f.awaitFinals()
			equal(t, "the winner", f.finals().Winner, "ann")
		})
	}
}

func TestDisqualificationInEveryFormat(t *testing.T) {
	for _, format := range []string{"'round-robin'", "'round-robin'\nseats = 3", "'swiss'", "'single-elimination'", "'double-elimination'", "'gauntlet'\nagainst = ['idle']",
		"'heats'\nseats = 3", "'gauntlet'\nagainst = ['idle']\nseats = 3"} {
		t.Run(format, func(t *testing.T) {
			f := alphabet(t, "[[finals]]\nentrants = 4\nformat = "+format+"\n[[finals]]\nentrants = 2", "eve", "dan", "cat", "bob", "ann")
			f.playFinals()
			equal(t, "the winner in secret", f.finals().Winner, "ann")

			f.pause(api.FinalsActivity, true)
			f.ok(f.Teams.Disqualify(bg, f.admin, "ann", ""))
			f.refused(errOf(f.Finals.Reveal(bg, f.admin, "", true)), api.ErrConflict, "not been played")
			f.pause(api.FinalsActivity, false)
			f.awaitFinals()
			equal(t, "the winner without ann", f.finals().Winner, "bob")
			equal(t, "eve has the free place", slices.Contains(names(f.finals().Stages[0].Standings), "eve"), true)
			equal(t, "ann's matches", len(f.matches(f.admin, api.MatchQuery{Team: "ann", Kind: api.FinalMatch})), 0)

			f.ok(f.Teams.Reinstate(bg, f.admin, "ann"))
			f.awaitFinals()
			equal(t, "the final with ann again", ranking(f.finals().Stages[1]), "1ann 2bob")

			must(f.Finals.Reveal(bg, f.admin, "", true))
			equal(t, "the champion", must(f.Finals.Get(bg, anonymous, "")).Winner, "ann")
			f.ok(f.Teams.Disqualify(bg, f.admin, "ann", ""))
			seen := must(f.Finals.Get(bg, anonymous, ""))
			equal(t, "after the reveal", fmt.Sprint(seen.Phase, " ", seen.Winner, " ", ranking(seen.Stages[1])), "revealed bob 1bob 0ann!")
			f.ok(f.Teams.Reinstate(bg, f.admin, "ann"))
			equal(t, "the champion again", must(f.Finals.Get(bg, anonymous, "")).Winner, "ann")
		})
	}
}

func TestDisqualificationHalfwayThroughTheReveal(t *testing.T) {
	for _, format := range []string{"single-elimination", "double-elimination", "swiss"} {
		t.Run(format, func(t *testing.T) {
			f := alphabet(t, "[[finals]]\nformat = '"+format+"'\n[[finals]]\nentrants = 2", "dan", "cat", "bob", "ann")
			f.playFinals()
			must(f.Finals.Reveal(bg, f.admin, "", false))
			public := func() []api.MatchID { return ids(f.matches(anonymous, api.MatchQuery{Kind: api.FinalMatch})) }
			revealed := public()
			f.ok(f.Teams.Disqualify(bg, f.admin, "ann", ""))
			f.awaitFinals()
			equal(t, "the revealed round stands", slices.Equal(public(), revealed), true)
			finals := f.finals()
			equal(t, "the winner", finals.Winner, "bob")
			equal(t, "ann's wins, all in round 1", finals.Stages[0].Standings[3].Wins, 2)
			equal(t, "ann is in the next stage", slices.Contains(names(finals.Stages[1].Standings), "ann"), false)

			played := ids(f.matches(f.admin, api.MatchQuery{Kind: api.FinalMatch}))
			f.ok(f.Teams.Disqualify(bg, f.admin, "ann", "another reason"))
			f.restart("")
			equal(t, "nothing more is played again", slices.Equal(ids(f.matches(f.admin, api.MatchQuery{Kind: api.FinalMatch})), played), true)
			f.ok(f.Teams.Reinstate(bg, f.admin, "ann"))
			f.awaitFinals()
			equal(t, "the winner once reinstated", f.finals().Winner, "ann")
		})
	}
}

func TestDisqualificationAtTheEdges(t *testing.T) {
	f := alphabet(t, "", "cat", "bob", "ann")
	f.ok(f.Teams.Disqualify(bg, f.admin, "ann", ""))
	f.playFinals()
	f.ok(f.Teams.Disqualify(bg, f.admin, "bob", ""))
	f.awaitFinals()
	equal(t, "the last team left wins by a walkover", f.finals().Winner, "cat")
	f.ok(f.Teams.Reinstate(bg, f.admin, "ann"))
	f.awaitFinals()
	equal(t, "a team that had no seed earns one", ranking(f.finals().Stages[0]), "1ann 2cat")
	must(f.Finals.Reveal(bg, f.admin, "", true))
	f.ok(f.Teams.Disqualify(bg, f.admin, "ann", ""))
	f.ok(f.Teams.Disqualify(bg, f.admin, "cat", ""))
	equal(t, "the winner, with nobody left", f.finals().Winner, "")
}

func TestFinalsOfMoreThanADayNeedForce(t *testing.T) {
	f := alphabet(t, "seats = 4\n[[finals]]\nformat = 'round-robin'")
	f.intercept(func(ctx context.Context, job runner.Job, next runner.Runner) (runner.Result, error) {
		time.Sleep(5 * time.Millisecond)
		return byAlphabet(ctx, job, next)
	})
	f.team("ann", 1)
	f.slots.Store(0)
	for i := range 148 {
		must(f.upload(f.register(fmt.Sprint("a", i)), takerBot(1, "")))
	}
	// Every 4 of 149 teams, from 4 seats.
	f.refused(f.Finals.Start(bg, f.admin, "", api.FinalsStart{}), api.ErrConflict, "78,880,004 matches")
	equal(t, "a refusal leaves the entries open", f.Info().FrozenAt.IsZero(), true)
	f.ok(f.Finals.Start(bg, f.admin, "", api.FinalsStart{Force: true}))
	equal(t, "the plan", f.finals().Plan.Matches, 78_880_004)
	equal(t, "a plan in words", api.FinalsPlan{Matches: 1200, Placement: 40, Slots: 2, Seconds: 3 * 3600}.String(),
		"1,200 matches, after 40 on the ladder: about 3 hours, 2 at a time")
}

func TestOutsidersCannotCountHiddenMatches(t *testing.T) {
	// The two best are level, so the last round has tie-breaks.
	f := alphabet(t, "[[finals]]\nrules = { turns = 4321 }", "cat", "bob", "amy")
	ann := f.team("ann", 1)
	f.pause(api.LadderActivity, false)
	f.rest()
	challenge := func() api.MatchID { return f.played(ann, must(f.Matches.Challenge(bg, ann, "bob")).ID).ID }
	before := challenge()
	f.playFinals()
	equal(t, "the next match's id", challenge(), before+1)
	equal(t, "the phase", f.Info().Finals, api.FinalsPlaying)
	seen := must(f.Finals.Get(bg, ann, ""))
	equal(t, "the finals' phase and plan", fmt.Sprint(seen.Phase, seen.Plan.Matches), "playing0")
	equal(t, "the stage's rules are public", strings.Contains(string(f.Info().Rules), "4321"), false)

	all := f.matches(f.admin, api.MatchQuery{Kind: api.FinalMatch})
	equal(t, "matches, with three pairs of tie-breaks", len(all), 4+8)
	for _, id := range []api.MatchID{all[0].ID, all[0].ID + 1} {
		f.refused(errOf(f.Matches.List(bg, ann, api.MatchQuery{Page: api.Page{Cursor: id.String()}})), api.ErrInvalid, "not a cursor")
	}
	must(f.Finals.Reveal(bg, f.admin, "", false))
	revealed := f.matches(ann, api.MatchQuery{Kind: api.FinalMatch})
	equal(t, "the revealed ids", fmt.Sprint(ids(revealed)), "[1000000004 1000000003 1000000002 1000000001]")
	for _, hidden := range all[:8] {
		for i, m := range revealed {
			if hidden.QueuedAt.Before(all[8+i].FinishedAt) {
				t.Errorf("revealed match %d was played beside hidden match %d", m.ID, hidden.ID)
			}
			if m.QueuedAt.Before(hidden.FinishedAt) {
				t.Errorf("revealed match %d has a time from before hidden match %d ended", m.ID, hidden.ID)
			}
		}
	}
	want := slices.Concat([]api.MatchID{before + 1}, ids(revealed), []api.MatchID{before})
	for _, limit := range []int{1, 2, 50} {
		listed := ids(f.matches(ann, api.MatchQuery{Page: api.Page{Limit: limit}}))
		equal(t, "the newest matches", fmt.Sprint(listed[:len(want)]), fmt.Sprint(want))
		equal(t, "all matches", len(listed), f.Ladder.Leaderboard().Matches+len(want))
	}
}
