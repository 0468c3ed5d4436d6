package site

import (
	"cmp"
	"errors"
	"io"
	"net/url"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/viewer"
)

// matchList is some matches, from one team's side if it is named.
type matchList struct {
	Matches []api.Match
	Team    string
}

// chip is a label, with the class that colours it.
type chip struct{ Text, Class string }

// Chip says how the list's team did in a match, or is nil if that does not apply. With more than two
// seats it gives the place, and only being behind all the others is a loss.
func (l matchList) Chip(m api.Match) *chip {
	var own, best, worst int
	for seat, b := range m.Bots {
		if rank := m.Players[seat].Rank; b.Team == l.Team {
			own = min(cmp.Or(own, rank), rank)
		} else {
			best, worst = min(cmp.Or(best, rank), rank), max(worst, rank)
		}
	}
	c := chip{Class: "drew"}
	switch {
	case m.State != api.Done || own == 0 || best == 0:
		return nil
	case own < best:
		c.Class = "won"
	case own > worst:
		c.Class = "lost"
	}
	if c.Text = c.Class; len(m.Bots) > 2 {
		c.Text = humanize.Ordinal(own)
	}
	return &c
}

type matchesPage struct {
	Query api.MatchQuery
	List  matchList
	// Newest and Older are the addresses of other pages, if there are any.
	Newest, Older string
}

func (s *site) matches(v *visit) error {
	given := v.URL.Query()
	q := api.MatchQuery{
		Team: strings.TrimSpace(given.Get("team")), Kind: api.MatchKind(given.Get("kind")), State: api.MatchState(given.Get("state")),
		Opponent: strings.TrimSpace(given.Get("opponent")), Outcome: api.Outcome(given.Get("result")),
		Tournament: given.Get("tournament"), RevealedOnly: !given.Has("hidden"), Page: api.Page{Cursor: given.Get("cursor")},
	}
	// A form whose team has been cleared still sends what went with that.
	if q.Team == "" {
		q.Team, q.Opponent, q.Outcome = q.Opponent, "", ""
	} else if version := given.Get("version"); version != "" {
		var err error
		if q.Version, err = strconv.Atoi(version); err != nil {
			return refusal(api.ErrInvalid, "a version is a number")
		}
	}
	data := matchesPage{Query: q}
	p := page{Template: "matches", Section: "matches", Title: "Matches", Data: &data}
	found, err := s.Contest.Matches.List(v.Context(), v.who, q)
	if errors.Is(err, api.ErrNotFound) || errors.Is(err, api.ErrInvalid) {
		s.refuse(v, p, err)
		return nil
	} else if err != nil {
		return err
	}
	data.List = matchList{found.Matches, found.Team}
	if q.Cursor != "" {
		given.Del("cursor")
		data.Newest = "/matches?" + given.Encode()
	}
	if found.Next != "" {
		given.Set("cursor", found.Next)
		data.Older = "/matches?" + given.Encode()
	}
	return s.render(v, p)
}

func (s *site) findMatch(v *visit) (api.Match, error) {
	id, err := api.ParseMatchID(v.PathValue("id"))
	if err != nil {
		return api.Match{}, err
	}
	return s.Contest.Matches.Get(v.Context(), v.who, id)
}

// match opens the viewer, or where there is nothing that counts to watch, says why.
func (s *site) match(v *visit) error {
	m, err := s.findMatch(v)
	if err != nil {
		return err
	}
	if query := v.URL.Query(); !query.Has("frames") && !query.Has("download") && (!m.HasReplay || m.State != api.Done) {
		return s.showResult(v, m)
	}
	s.viewer.ServeShared(v.w, v.Request, s.sharedFrames(v.who, &m), viewer.Replay{
		Name: m.ID.String() + replay.Extension, Assets: viewerAssets, Back: backFrom(m, v.who),
		Open: func() (io.ReadCloser, error) {
			file, err := s.Contest.Matches.Replay(v.Context(), v.who, m.ID)
			if err != nil {
				// The viewer shows the error, which must not be one of our own.
				_, message := s.explain(v, err)
				return nil, errors.New(message)
			}
			return file, nil
		},
	})
	return nil
}

func backFrom(m api.Match, who auth.Caller) string {
	if m.Kind == api.FinalMatch {
		return finalsPath(m.Tournament)
	}
	for _, b := range m.Bots {
		if b.Team == who.Team() {
			return "/matches?team=" + url.QueryEscape(b.Team)
		}
	}
	return "/matches"
}

func (s *site) result(v *visit) error {
	m, err := s.findMatch(v)
	if err != nil {
		return err
	}
	return s.showResult(v, m)
}

func (s *site) showResult(v *visit, m api.Match) error {
	m.Result = *m.DisplayResult()
	p := page{Template: "result", Section: "matches", Title: "Match " + m.ID.String(), Data: m}
	if m.State == api.Queued {
		p.Refresh = eagerly
	}
	return s.render(v, p)
}
