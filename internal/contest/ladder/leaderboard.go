package ladder

import (
	"cmp"
	"math"
	"slices"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/ladder/pairing"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/rating"
)

// board is a leaderboard with the fit that it was made from. It never changes.
type board struct {
	api.Leaderboard
	byTeam    map[int64]*api.Standing
	standings map[int64]pairing.Standing
}

// Leaderboard returns the latest, from memory. It is a new pointer whenever it may have changed, so
// that what is made from it can be cached until then.
func (s *Service) Leaderboard() *api.Leaderboard { return &s.board.Load().Leaderboard }

// Standing returns a team's line on the leaderboard, or nil.
func (s *Service) Standing(team int64) *api.Standing { return s.board.Load().byTeam[team] }

// Rating returns how many matches a version has played in this epoch, and its rating if it has played any.
func (s *Service) Rating(version int64) (played int, _ *api.Rating) {
	if standing := s.board.Load().standings[version]; standing.Played > 0 {
		return standing.Played, new(rounded(standing.Rating))
	}
	return 0, nil
}

func rounded(r rating.Rating) api.Rating {
	tenths := func(elo float64) float64 { return math.Round(elo*10) / 10 }
	return api.Rating{Elo: tenths(r.Elo), Low: tenths(r.Low), High: tenths(r.High)}
}

// rankedVersion keeps a team's old place until its active version has earned its own.
func (s *Service) rankedVersion(t *store.Team) store.VersionRef {
	if active := s.standings[t.Active.ID]; s.standings[t.Ranked.ID].Played == 0 || active.Played > 0 && active.Settled {
		return t.Active
	}
	return t.Ranked
}

// byStrength puts the higher lower bound first, and versions without matches last.
func byStrength(a, b pairing.Standing) int {
	if a.Played == 0 || b.Played == 0 {
		return cmp.Compare(b.Played, a.Played)
	}
	return cmp.Compare(rounded(b.Rating).Low, rounded(a.Rating).Low)
}

func (s *Service) publish() {
	type line struct {
		*store.Team
		pairing.Standing
		number int
	}
	lines := make([]line, len(s.teams))
	for i := range s.teams {
		ranked := s.rankedVersion(&s.teams[i])
		lines[i] = line{&s.teams[i], s.standings[ranked.ID], ranked.Number}
		if lines[i].Rating == (rating.Rating{}) {
			lines[i].Rating = pairing.Unrated(pairing.Base)
		}
	}
	slices.SortFunc(lines, func(a, b line) int { return cmp.Or(byStrength(a.Standing, b.Standing), cmp.Compare(a.Name, b.Name)) })
	b := &board{
		Leaderboard: api.Leaderboard{Standings: make([]api.Standing, len(lines)), Epoch: s.db.State().Epoch, UpdatedAt: s.db.Now().Time()},
		byTeam:      make(map[int64]*api.Standing, len(lines)), standings: s.standings,
	}
	for _, standing := range s.standings {
		b.Matches += standing.Played
	}
	b.Matches /= s.seats
	b.Divisions = map[string][]string{}
	for i, l := range lines {
		b.Standings[i] = api.Standing{
			Rank: i + 1, Name: l.Name, DisplayName: l.DisplayName, Played: l.Played, Wins: l.Wins, Draws: l.Draws, Losses: l.Losses, Points: float64(l.Wins) + float64(l.Draws)/2,
			Rating: rounded(l.Rating), Version: l.number, Active: l.Active.Number, Provisional: !l.Settled || l.Played == 0, House: l.House != "",
		}
		for _, tag := range l.Tags {
			b.Divisions[tag] = append(b.Divisions[tag], l.Name)
		}
		if i > 0 && byStrength(lines[i-1].Standing, l.Standing) == 0 {
			b.Standings[i].Rank = b.Standings[i-1].Rank
		}
		b.byTeam[l.ID] = &b.Standings[i]
	}
	s.board.Store(b)
}
