package contest_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/bout-arena/bout/internal/api"
)

// earners works out from the public matches what the toy's one award should say.
func (f *fixture) earners(teams ...string) (all []api.Earner) {
	for _, team := range teams {
		e := api.Earner{Team: team, DisplayName: team}
		for _, m := range f.matches(anonymous, api.MatchQuery{Team: team}) {
			seat := slices.IndexFunc(m.Bots, func(b api.MatchBot) bool { return b.Team == team })
			if m.State != api.Done || m.Kind == api.ChallengeMatch || m.Players[seat].Score < 15 {
				continue
			}
			if e.Times++; e.Times == 1 || m.FinishedAt.Before(e.At) || m.FinishedAt.Equal(e.At) && m.ID < e.Match {
				e.Match, e.At = m.ID, m.FinishedAt
			}
		}
		if e.Times > 0 {
			all = append(all, e)
		}
	}
	return all
}

func TestAwardsCountOnlyWhatIsPublicAndRated(t *testing.T) {
	f := start(t, "[ladder]\nhouse = [\"greedy\"]\n")
	award := func() api.Award { return must(f.Profiles.Awards(bg)).Awards[0] }
	check := func(when string, teams ...string) api.Award {
		t.Helper()
		got, want := award(), f.earners(teams...)
		equal(t, "the teams "+when, got.Teams, len(want))
		equal(t, "the first "+when, fmt.Sprint(got.First), fmt.Sprint(want))
		equal(t, "the most "+when, fmt.Sprint(got.Most), fmt.Sprint(want))
		return got
	}
	check("at first")
	// Only ann and the house bot gather the 15 coins.
	ann := f.team("ann", 3)
	f.team("bob", 1)
	f.rest()
	f.pause(api.LadderActivity, true)
	before := check("on the ladder", "ann").First[0]

	f.played(ann, must(f.Matches.Challenge(bg, ann, "bob")).ID)
	equal(t, "after a challenge", award().First[0], before)

	must(f.Matches.Void(bg, f.admin, before.Match, ""))
	equal(t, "the times after a void", check("after a void", "ann").Most[0].Times, before.Times-1)
	must(f.Matches.Requeue(bg, f.admin, before.Match))
	before = check("with a void match queued again", "ann").First[0]

	f.ok(f.Finals.Start(bg, f.admin, "", api.FinalsStart{Now: true}))
	f.until("the finals are played", func() bool { return f.Finals.Phase(f.admin) == api.FinalsPlayed })
	equal(t, "while the finals are hidden", award().Most[0], before)
	must(f.Finals.Reveal(bg, f.admin, "", true))
	finals := len(f.matches(anonymous, api.MatchQuery{Kind: api.FinalMatch}))
	equal(t, "the times once revealed", check("once revealed", "ann").Most[0].Times, before.Times+finals)
	f.ok(f.Finals.Cancel(bg, f.admin, ""))
	equal(t, "once cancelled", award().Most[0], before)

	f.ok(f.Teams.Disqualify(bg, f.admin, "ann", ""))
	check("without ann")
}

func TestTeamsShareAnAward(t *testing.T) {
	f := start(t, "[ladder]\nhouse = []\n")
	f.team("ann", 3)
	f.team("bob", 3)
	f.rest()
	got, want := must(f.Profiles.Awards(bg)).Awards[0], fmt.Sprint(f.earners("ann", "bob"))
	equal(t, "the teams", got.Teams, 2)
	equal(t, "the first", fmt.Sprint(got.First), want)
	equal(t, "the most", fmt.Sprint(got.Most), want)

	// A latecomer cannot be first, and with two versions plays another number of matches.
	cat := f.team("cat", 3)
	f.rest()
	f.push(cat, takerBot(3, "again"))
	f.rest()
	all := f.earners("ann", "bob", "cat")
	most := slices.MaxFunc(all, func(a, b api.Earner) int { return a.Times - b.Times }).Times
	got = must(f.Profiles.Awards(bg)).Awards[0]
	equal(t, "the first, later", fmt.Sprint(got.First), fmt.Sprint(all[:2]))
	equal(t, "the most, later", fmt.Sprint(got.Most), fmt.Sprint(slices.DeleteFunc(all, func(e api.Earner) bool { return e.Times < most })))
}
