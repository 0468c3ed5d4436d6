package ladder

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/bout-arena/bout/internal/contest/ladder/pairing"
	"github.com/bout-arena/bout/internal/contest/store"
)

// The methods in this file are for the finals. Call them under the store's write lock.

// entrants lists the teams that have an entry and are not disqualified.
func (s *Service) entrants() []store.Team {
	return slices.DeleteFunc(slices.Clone(s.teams), func(t store.Team) bool { return t.House != "" || t.Entry.ID == 0 })
}

// Settled reports whether every entry has had its placement matches, or all that it can have.
func (s *Service) Settled() bool {
	return !slices.ContainsFunc(s.entrants(), func(t store.Team) bool { return !s.pool.Settled(t.Entry.ID) })
}

// Unplaced names a team whose entry the settled ladder could not place, or returns "".
func (s *Service) Unplaced() string {
	for _, t := range s.entrants() {
		if s.pool.Unplaced(t.Entry.ID) {
			return t.Name
		}
	}
	return ""
}

// Unplayed returns about how many matches it will take to settle.
func (s *Service) Unplayed() (matches int) {
	for _, t := range s.entrants() {
		matches += s.pool.Unplayed(t.Entry.ID)
	}
	return matches / s.seats
}

// Seeding lists the entrants, best first, by ratings that are fitted here so that none is stale. As on
// the leaderboard, an entry that has not been placed stands where its team's earlier version does.
// Level teams draw lots.
func (s *Service) Seeding() []store.Team {
	standings, entrants := s.pool.Snapshot().Fit(), s.entrants()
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
