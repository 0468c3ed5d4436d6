package site

import (
	"errors"
	"io"
	"net/url"
	"strconv"
	"strings"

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

// Outcome says how the list's team did in a match: "won", "drew", "lost" or, if it does not apply, "".
func (l matchList) Outcome(m api.Match) string {
	own, others := 0, 0
	for seat, b := range m.Bots {
		rank := m.Players[seat].Rank
		if strings.EqualFold(b.Team, l.Team) {
			own = rank
		} else if others == 0 || rank < others {
			others = rank
		}
	}
	switch {
	case m.State != api.Done || own == 0 || others == 0:
		return ""
	case own < others:
		return "won"
	case own == others:
		return "drew"
	}
	return "lost"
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
		RevealedOnly: !given.Has("hidden"), Page: api.Page{Cursor: given.Get("cursor")},
	}
	if version := given.Get("version"); version != "" {
		var err error
		if q.Version, err = strconv.Atoi(version); err != nil || q.Team == "" {
			return refusal(api.ErrInvalid, "a version is a number, and goes with a team")
		}
	}
	data := matchesPage{Query: q}
	p := page{Template: "matches", Section: "matches", Title: "Matches", Data: &data}
	found, err := s.Contest.Matches.List(v.Context(), v.who, q)
	if errors.Is(err, api.ErrNotFound) {
		s.refuse(v, p, err)
		return nil
	} else if err != nil {
		return err
	}
	data.List = matchList{found.Matches, q.Team}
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
	s.viewer.ServeReplay(v.w, v.Request, viewer.Replay{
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
		return "/finals"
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
	p := page{Template: "result", Section: "matches", Title: "Match " + m.ID.String(), Data: m}
	if m.State == api.Queued {
		p.Refresh = eagerly
	}
	return s.render(v, p)
}
