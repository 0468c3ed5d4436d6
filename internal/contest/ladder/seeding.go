package ladder

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/bout-arena/bout/internal/contest/ladder/pairing"
	"github.com/bout-arena/bout/internal/contest/store"
)

// The methods in this file are for the finals. Call them under the store's write lock. Each takes teams
// whose Entry is their entry for a tournament.

// Await says which entries a tournament's seeding waits for. They are placed even if they are no longer active.
func (s *Service) Await(entrants []store.Team) {
	awaited := map[int64]int64{}
	for _, t := range entrants {
		awaited[t.Entry.ID] = t.ID
	}
	if !maps.Equal(awaited, s.awaited) {
		s.awaited = awaited
		s.setTeams(s.teams)
	}
}

// Awaits reports whether any tournament's seeding waits for the ladder.
func (s *Service) Awaits() bool { return len(s.awaited) > 0 }

// Settled reports whether every entry has had its placement matches, or all that it can have.
func (s *Service) Settled(entrants []store.Team) bool {
	return !slices.ContainsFunc(entrants, func(t store.Team) bool { return !s.pool.Settled(t.Entry.ID) })
}

// Unplaced names a team whose entry the settled ladder could not place, or returns "".
func (s *Service) Unplaced(entrants []store.Team) string {
	for _, t := range entrants {
		if s.pool.Unplaced(t.Entry.ID) {
			return t.Name
		}
	}
	return ""
}

// Unplayed returns about how many matches it will take to settle.
func (s *Service) Unplayed(entrants []store.Team) (matches int) {
	for _, t := range entrants {
		matches += s.pool.Unplayed(t.Entry.ID)
	}
	return matches / s.seats
}

// Seeding sorts the entrants, best first, by ratings that are fitted here so that none is stale. As on
// the leaderboard, an entry that has not been placed stands where its team's earlier version does.
// Level teams draw lots.
func (s *Service) Seeding(entrants []store.Team) []store.Team {
	standings := s.pool.Snapshot().Fit()
	standing := func(t *store.Team) pairing.Standing {
		entry, ranked := standings[t.Entry.ID], standings[t.Ranked.ID]
		if (entry.Played == 0 || !entry.Settled) && ranked.Played > 0 && t.Ranked.Number < t.Entry.Number {
			return ranked
		}
		return entry
	}
	rand.Shuffle(len(entrants), func(i, j int) { entrants[i], entrants[j] = entrants[j], entrants[i] })
	slices.SortStableFunc(entrants, func(a, b store.Team) int {
		first, second := standing(&a), standing(&b)
		return cmp.Or(byStrength(first, second), cmp.Compare(rounded(second.Rating).Elo, rounded(first.Rating).Elo))
	})
	return entrants
}
