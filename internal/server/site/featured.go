package site

import (
	"slices"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/viewer"
)

// featureTime is how long a match keeps the front page from newer ones of its kind.
const featureTime = time.Minute

// feature is the match on the front page. Every visitor loads it, so its frames are made once.
type feature struct {
	id              api.MatchID
	finished, since time.Time
	bots            []api.MatchBot
	frames          viewer.SharedFrames
}

// is tells a match from the same one played again, or with a team that has since been renamed or removed.
func (f *feature) is(m *api.Match) bool {
	return f != nil && f.id == m.ID && f.finished.Equal(m.FinishedAt) && slices.Equal(f.bots, m.Bots)
}

// holdFeature returns the match to show, given the newest choice, which may be nil. A busy ladder would
// otherwise give each visitor another.
func (s *site) holdFeature(v *visit, choice *api.Match) *api.Match {
	held, now := s.feature.Load(), s.Contest.Now()
	if choice == nil || held.is(choice) {
		return choice
	}
	// A round of the finals that has just been revealed does not wait.
	if held != nil && now.Sub(held.since) < featureTime && choice.Kind != api.FinalMatch {
		m, err := s.Contest.Matches.Get(v.Context(), auth.Caller{}, held.id)
		if err == nil && held.is(&m) && m.Kind == choice.Kind && m.State == api.Done && m.HasReplay {
			return &m
		}
	}
	s.feature.Store(&feature{id: choice.ID, finished: choice.FinishedAt, since: now, bots: choice.Bots})
	return choice
}

// sharedFrames returns nil unless the match is the featured one, and nothing of it is private to the caller.
func (s *site) sharedFrames(who auth.Caller, m *api.Match) *viewer.SharedFrames {
	held := s.feature.Load()
	if !held.is(m) || who.IsAdmin() || slices.ContainsFunc(m.Bots, func(b api.MatchBot) bool { return b.Hash != "" || b.Team == who.Team() }) {
		return nil
	}
	return &held.frames
}
