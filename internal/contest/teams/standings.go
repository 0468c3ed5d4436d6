package teams

import (
	"cmp"
	"context"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/fileio/sheet"
)

var standingsHeader = []string{
	"rank", "team", "member", "email", "tags", "shortName", "rankedBy", "reached",
	"ladderRank", "proven", "rating", "played", "wins", "draws", "losses", "version", "entry", "note",
}

// placed is a team in the standings.
type placed struct {
	store.Team
	// standing is nil unless the team has played on the ladder.
	standing *api.Standing
	reached  string
	// The ranks are 0 for none.
	rank, ladderRank int
}

// WriteStandings writes CSV with a row for each member, or for a team that has none, best first. It goes by
// the finals' overall ranking once they have been played, revealed or not, and until then by the ladder.
// Ranks are among the teams that are listed, so house bots take no place.
func (s *Service) WriteStandings(ctx context.Context, who auth.Caller, q api.StandingsQuery, w io.Writer) error {
	if err := who.RequireAdmin(); err != nil {
		return err
	}
	finals, err := s.finalsToRankBy(ctx, who, q)
	if err != nil {
		return err
	}
	rows, rankedBy := [][]string{standingsHeader}, "ladder"
	if len(finals.Ranking) > 0 {
		rankedBy = sheet.Text(finals.Tournament)
	}
	err = s.db.Read(ctx, func(tx *store.Tx) error {
		teams, err := withTag(tx.Teams(), q.Tag)
		for _, p := range s.place(teams, finals.Ranking) {
			members := slices.DeleteFunc(tx.Members(p.ID), store.Member.Shared)
			if len(members) == 0 {
				members = []store.Member{{}}
			}
			results := slices.Concat([]string{strings.Join(p.Tags, " "), p.Name, rankedBy, sheet.Text(p.reached)}, p.ladderCells(), []string{unlessZero(p.Entry.Number), p.note(tx)})
			for _, m := range members {
				rows = append(rows, append([]string{unlessZero(p.rank), sheet.Text(p.DisplayName), sheet.Text(m.Name), sheet.Text(m.Email)}, results...))
			}
		}
		return err
	})
	if err != nil {
		return err
	}
	return sheet.Write(w, rows)
}

// finalsToRankBy has no ranking until a tournament has been played, and then needs a name if there are several.
// A tournament that is named must have one.
func (s *Service) finalsToRankBy(ctx context.Context, who auth.Caller, q api.StandingsQuery) (api.Finals, error) {
	switch {
	case q.Ladder && q.Tournament != "":
		return api.Finals{}, api.Errorf(api.ErrInvalid, "ask for either the ladder or a tournament")
	case q.Ladder:
		return api.Finals{}, nil
	case q.Tournament != "":
		finals, err := s.finals.Get(ctx, who, q.Tournament)
		if err == nil && len(finals.Ranking) == 0 {
			err = api.Errorf(api.ErrConflict, "%s have no ranking until they have been played", api.FinalsTitle(finals.Tournament))
		}
		return finals, err
	}
	all := s.finals.Tournaments(who)
	if !slices.ContainsFunc(all, func(t api.Tournament) bool { return t.Phase == api.FinalsPlayed || t.Phase == api.FinalsRevealed }) {
		return api.Finals{}, nil
	}
	return s.finals.Get(ctx, who, "")
}

// withTag keeps all teams for a tag of "".
func withTag(teams []store.Team, given string) ([]store.Team, error) {
	if given == "" {
		return teams, nil
	}
	tag, err := api.CleanTag(given)
	if teams = slices.DeleteFunc(teams, func(t store.Team) bool { return !slices.Contains(t.Tags, tag) }); err == nil && len(teams) == 0 {
		err = api.Errorf(api.ErrNotFound, "no team has the tag %q", tag)
	}
	return teams, err
}

// place ranks teams by the finals' ranking, or if that is empty, by the ladder.
func (s *Service) place(teams []store.Team, ranking []api.Placing) []placed {
	onLadder, inFinals := map[string]*api.Standing{}, map[string]api.Placing{}
	for _, standing := range s.ladder.Leaderboard().Standings {
		if standing.Played > 0 {
			onLadder[standing.Name] = &standing
		}
	}
	for _, placing := range ranking {
		inFinals[placing.Name] = placing
	}
	all := make([]placed, len(teams))
	for i, t := range teams {
		all[i] = placed{Team: t, standing: onLadder[t.Name], rank: inFinals[t.Name].Rank, reached: inFinals[t.Name].Stage}
		if standing := all[i].standing; standing != nil {
			all[i].ladderRank = standing.Rank
		}
		if len(ranking) == 0 {
			all[i].rank = all[i].ladderRank
		}
	}
	rerank(all, func(p *placed) *int { return &p.ladderRank })
	rerank(all, func(p *placed) *int { return &p.rank })
	return all
}

// rerank sorts by a rank, and closes the gaps that the teams left out have made. Ties stay.
func rerank(all []placed, rank func(*placed) *int) {
	slices.SortStableFunc(all, func(a, b placed) int {
		return cmp.Compare(cmp.Or(*rank(&a), math.MaxInt), cmp.Or(*rank(&b), math.MaxInt))
	})
	var was, now int
	for i := 0; i < len(all) && *rank(&all[i]) != 0; i++ {
		if *rank(&all[i]) != was {
			was, now = *rank(&all[i]), i+1
		}
		*rank(&all[i]) = now
	}
}

func unlessZero(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

// ladderCells has whole numbers only, which every locale reads alike.
func (p *placed) ladderCells() []string {
	s := cmp.Or(p.standing, &api.Standing{})
	return []string{
		unlessZero(p.ladderRank), unlessZero(int(math.Round(s.Low))), unlessZero(int(math.Round(s.Elo))),
		strconv.Itoa(s.Played), strconv.Itoa(s.Wins), strconv.Itoa(s.Draws), strconv.Itoa(s.Losses), unlessZero(s.Version),
	}
}

// note has what a grade should allow for.
func (p *placed) note(tx *store.Tx) string {
	switch {
	case p.Disqualified:
		return "disqualified"
	case p.Entry.ID == 0:
		return "no entry"
	case p.standing != nil && tx.TeamVersion(p.ID, p.standing.Version).Late:
		return "the ladder rates a late version"
	}
	return ""
}
