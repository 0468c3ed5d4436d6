package contest_test

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/store"
)

// outcome works out from a match itself how a team placed against an opponent, or with "" against all others.
func outcome(m api.Match, team, opponent string) (_ api.Outcome, met bool) {
	var own, others []int
	for seat, b := range m.Bots {
		if b.Team == team {
			own = append(own, m.Players[seat].Rank)
		} else if opponent == "" || b.Team == opponent {
			others = append(others, m.Players[seat].Rank)
		}
	}
	switch {
	case own == nil || others == nil:
		return "", own != nil && opponent == ""
	case slices.Min(own) < slices.Min(others):
		return api.Won, true
	case slices.Min(own) == slices.Min(others):
		return api.Drew, true
	}
	return api.Lost, true
}

func TestFiltersAndHeadToHeadAgreeWithTheMatches(t *testing.T) {
	f := start(t, "seats = 3\n[ladder]\nmatches = 6\n")
	f.pause(api.LadderActivity, true)
	names := []string{"ann", "bob", "cat", "dan"}
	ann := f.team("ann", 2)
	for i, take := range []int{2, 1, 3} {
		f.team(names[1+i], take)
	}
	f.played(ann, must(f.Matches.Challenge(bg, ann, "ann")).ID)
	f.played(ann, must(f.Matches.Challenge(bg, ann, "ann", "dan")).ID)
	f.pause(api.LadderActivity, false)
	f.until("all are rated", func() bool {
		return !slices.ContainsFunc(f.Ladder.Leaderboard().Standings, func(s api.Standing) bool { return s.Played < 3 })
	})
	// A pause leaves queued matches unplayed, so it is kept only once it finds none.
	f.until("the ladder rests", func() bool {
		f.pause(api.LadderActivity, true)
		rests := len(f.matches(f.admin, api.MatchQuery{State: api.Queued})) == 0
		f.pause(api.LadderActivity, rests)
		return rests
	})

	all, seen := f.matches(anonymous, api.MatchQuery{}), map[api.Outcome]bool{}
	check := func() {
		t.Helper()
		for _, team := range names {
			for _, opponent := range append([]string{""}, names...) {
				for _, result := range []api.Outcome{"", api.Won, api.Drew, api.Lost} {
					if opponent == team {
						continue
					}
					var got, want []api.MatchID
					for _, m := range all {
						if o, met := outcome(m, team, opponent); met && (result == "" || o == result) {
							want, seen[o] = append(want, m.ID), true
						}
					}
					for _, m := range f.matches(anonymous, api.MatchQuery{Team: team, Opponent: opponent, Outcome: result}) {
						got = append(got, m.ID)
					}
					equal(t, fmt.Sprintf("what %s %s against %q", team, result, opponent), fmt.Sprint(got), fmt.Sprint(want))
				}
			}
		}
	}
	check()
	equal(t, "every outcome came up", seen[api.Won] && seen[api.Drew] && seen[api.Lost], true)

	for _, team := range names {
		records := must(f.Profiles.Get(bg, anonymous, team)).HeadToHead
		equal(t, team+" has met two others", len(records) >= 2, true)
		for _, h := range records {
			count := func(result api.Outcome) int {
				return len(f.matches(anonymous, api.MatchQuery{Team: team, Opponent: h.Opponent, Outcome: result, Kind: api.LadderMatch}))
			}
			equal(t, team+"'s record", h, api.HeadToHead{Opponent: h.Opponent, DisplayName: h.Opponent, Wins: count(api.Won), Draws: count(api.Drew), Losses: count(api.Lost)})
		}
	}
	for _, q := range []api.MatchQuery{{Outcome: api.Won}, {Opponent: "ann"}, {Team: "ann", Opponent: "ANN"}, {Team: "ann", Outcome: "tied"}} {
		if _, err := f.Matches.List(bg, anonymous, q); !errors.Is(err, api.ErrInvalid) {
			t.Errorf("%+v gave %v, want a refusal", q, err)
		}
	}

	// The migration finds the same places in matches that were stored without them.
	migration := string(must(os.ReadFile("store/migrations/0005_places.sql")))
	_, backfill, _ := strings.Cut(migration, "UPDATE")
	backfill, _, _ = strings.Cut(backfill, ";")
	db := must(sql.Open("sqlite", filepath.Join(f.Dir(), store.FileName)+"?_pragma=busy_timeout(60000)"))
	defer db.Close()
	must(db.ExecContext(bg, "UPDATE appearances SET place = 0, rival = 0; UPDATE"+backfill))
	check()
}
