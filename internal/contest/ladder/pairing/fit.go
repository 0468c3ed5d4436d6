package pairing

import (
	"maps"
	"slices"

	"github.com/bout-arena/bout/internal/rating"
)

// Snapshot is a copy of the ladder, which can be fitted while the ladder goes on.
type Snapshot struct {
	ids       []int64
	standings []Standing
	field     rating.Field
}

// Snapshot copies what a fit needs.
func (l *Ladder) Snapshot() *Snapshot {
	s := &Snapshot{ids: slices.Sorted(maps.Keys(l.versions))}
	s.field = rating.Field{Entrants: len(s.ids), Players: l.seats, Tallies: make([]rating.Tally, len(l.tallies))}
	entrant := make([]int, 1+slices.Max(append([]int64{0}, s.ids...)))
	for i, id := range s.ids {
		v := l.versions[id]
		entrant[id] = i
		s.field.Priors = append(s.field.Priors, v.prior)
		s.standings = append(s.standings, Standing{Record: v.Record, Settled: l.placed(v)})
	}
	for _, v := range l.players {
		s.standings[entrant[v.Version]].Settled = l.Settled(v.Version)
	}
	for i, t := range l.tallies {
		s.field.Tallies[i] = rating.Tally{A: entrant[t.A], B: entrant[t.B], Wins: int(t.Wins), Draws: int(t.Draws), Losses: int(t.Losses), Repeats: int(t.Repeated)}
	}
	return s
}

// Fit rates every version.
func (s *Snapshot) Fit() map[int64]Standing {
	standings := make(map[int64]Standing, len(s.ids))
	for i, r := range rating.Fit(s.field) {
		s.standings[i].Rating = r
		standings[s.ids[i]] = s.standings[i]
	}
	return standings
}

// Adopt has later pairings go by a fit.
func (l *Ladder) Adopt(standings map[int64]Standing) {
	for id, s := range standings {
		l.version(id).estimate = s.Rating
	}
}
