package site

import (
	"cmp"
	"runtime"
	"slices"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/scaffold/starters"
)

const (
	// podium is how many of the leaders the front page names.
	podium = 5
	// candidates is how many of the latest matches the featured one is chosen from.
	candidates = 8
)

type startPage struct {
	Summary        string
	Teams, Matches int
	// Leaders are teams, ranked without the house bots. HouseRanked means that the leaderboard has some.
	Leaders     []api.Standing
	HouseRanked bool
	// Champions has each tournament's, which is "" until it has been revealed.
	Champions map[string]string
	// Deadline is the visitor's next, or nil.
	Deadline *deadline
	// Featured is nil until there is a match to watch.
	Featured *api.Match

	Programs, Starters []link
	AllPlatforms       bool
	// Platform is the server's.
	Platform string
	Windows  bool
	// RefereeProgram runs a game that is a folder.
	RefereeProgram string
	// Opponents are the words that fill the other seats of a first match.
	Opponents string
}

func (s *site) start(v *visit) error {
	if s.Contest.RequireOpen(v.who) != nil {
		return s.countdown(v, page{Refresh: seldom})
	}
	board, game := s.Contest.Ladder.Leaderboard(), s.Contest.Game()
	p := startPage{
		Summary: game.Summary, Matches: board.Matches, Starters: starterLinks(), Platform: serverPlatform(), Windows: runtime.GOOS == "windows",
		Opponents: starters.Opponents(game, starterFolder),
	}
	if len(game.Referee) > 0 {
		p.RefereeProgram = game.Referee[0]
	}
	p.Programs, p.AllPlatforms = s.programs()
	for place, standing := range placesAmongTeams(board.Standings) {
		if standing.House {
			p.HouseRanked = true
			continue
		}
		if p.Teams++; standing.Played > 0 && len(p.Leaders) < podium {
			standing.Rank = place
			p.Leaders = append(p.Leaders, standing)
		}
	}
	var own *api.Team
	if v.who.Plays() {
		status, err := s.Contest.Profiles.Status(v.Context(), v.who)
		if err != nil {
			return err
		}
		own = &status.Team
	}
	// The organiser's screen may be on show, so this page has no hidden result.
	p.Deadline = nextDeadline(s.Contest.Info(), own)
	var err error
	if p.Champions, err = s.champions(v); err != nil {
		return err
	}
	if p.Featured, err = s.featured(v, &p); err != nil {
		return err
	}
	p.Featured = s.holdFeature(v, p.Featured)
	return s.render(v, page{Template: "start", Section: "start", Title: "Get started", Data: p})
}

type deadline struct {
	At time.Time
	// Tournament is "" for the contest's own deadline.
	Tournament string
	Extended   bool
}

// nextDeadline returns the first that is still to come. For a team, which may be nil, that is in the
// tournaments that admit it, and with its extension.
func nextDeadline(info api.Info, own *api.Team) (next *deadline) {
	for _, t := range info.Tournaments {
		d, open := deadline{At: cmp.Or(t.FrozenAt, t.Deadline)}, t.FrozenAt.IsZero()
		if d.At.IsZero() {
			continue
		}
		if !d.At.Equal(cmp.Or(info.FrozenAt, info.Deadline)) {
			d.Tournament = t.Name
		}
		if own != nil {
			open = slices.ContainsFunc(own.Entries, func(e api.Entry) bool { return e.Tournament == t.Name && !e.Frozen })
			d.At, d.Extended = d.At.Add(time.Duration(own.ExtensionMs)*time.Millisecond), own.ExtensionMs > 0
		}
		if open && (next == nil || d.At.Before(next.At)) {
			next = &d
		}
	}
	return next
}

// featured chooses a recent match that was played out: of the finals, else the leader's, else anyone's.
func (s *site) featured(v *visit, p *startPage) (*api.Match, error) {
	queries := []api.MatchQuery{{Kind: api.FinalMatch}}
	for _, t := range s.Contest.Finals.Tournaments(auth.Caller{}) {
		if champion := p.Champions[t.Name]; champion != "" {
			queries[0].Team, queries[0].Tournament = champion, t.Name
		}
	}
	if len(p.Leaders) > 0 {
		queries = append(queries, api.MatchQuery{Kind: api.LadderMatch, Team: p.Leaders[0].Name})
	}
	for _, q := range append(queries, api.MatchQuery{}) {
		q.Limit = candidates
		found, err := s.Contest.Matches.List(v.Context(), auth.Caller{}, q)
		if err != nil {
			return nil, err
		}
		for _, m := range found.Matches {
			if m.HasReplay && !slices.ContainsFunc(m.Players, func(r match.PlayerResult) bool { return r.Status != match.OK }) {
				return &m, nil
			}
		}
	}
	return nil, nil
}
