package matches

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/text/clip"
	"github.com/bout-arena/bout/internal/text/plain"
)

// Outcome is how a job ended.
type Outcome struct {
	Result      runner.Result
	Took        time.Duration
	ReplayBytes int64
	// Err is the server's own failure, in which case the rest says nothing.
	Err error
}

// Record stores a match's outcome, and returns the match. It counts a match once: one that is no
// longer queued is left as it is, and Record returns nil.
func (s *Service) Record(tx *store.Tx, id api.MatchID, o Outcome) *store.Match {
	m := tx.Match(id)
	if m == nil || m.State != api.Queued {
		if m != nil && m.ReplayBytes == 0 {
			s.dir.Remove(datadir.ReplayFile(id))
		}
		return nil
	}
	s.update(tx, m, func() {
		m.FinishedAt = tx.Now()
		if o.Err != nil {
			m.State, m.Problem = api.Failed, clip.Error(o.Err.Error())
			return
		}
		m.State, m.Result, m.TookMs, m.ReplayBytes = api.Done, o.Result.Match, o.Took.Milliseconds(), o.ReplayBytes
		m.Worker = cmp.Or(plain.Line(plain.Shorten(o.Result.Worker, api.MaxNote)), "local")
		if m.Kind == api.FinalMatch {
			// A disqualified team may have been removed during its forfeit. Other matches are void then.
			anonymiseResult(tx, m)
		}
	})
	tx.AwardAchievements(m)
	return m
}

// update saves a change to a match, with all that is summed from it.
func (s *Service) update(tx *store.Tx, m *store.Match, change func()) {
	before := m.ReplayBytes
	if m.Kind == api.LadderMatch {
		s.ladder.Update(tx, m, change)
	} else {
		change()
		tx.SaveMatch(m)
	}
	if grown := m.ReplayBytes - before; m.Kind != api.FinalMatch {
		tx.OnCommit(func() { s.replayBytes.Add(grown) })
	}
}

// correct runs an action of the organiser on a match, and returns that as it then is.
func (s *Service) correct(ctx context.Context, who auth.Caller, id api.MatchID, act func(*store.Tx, *store.Match) error) (api.Match, error) {
	err := auth.AdminWrite(ctx, s.db, who, func(tx *store.Tx) error {
		m, err := find(tx, who, id)
		switch {
		case err != nil:
			return err
		case m.Kind == api.TrialMatch:
			return api.Errorf(api.ErrConflict, "match %d is a trial, which counts for nothing; the team can push again", id)
		}
		return act(tx, m)
	})
	if err != nil {
		return api.Match{}, err
	}
	return s.Get(ctx, who, id)
}

// Void takes a ladder match or a challenge out of every count, rating and achievement. The other
// matches on its seed then leave the ratings too. The reason is public.
func (s *Service) Void(ctx context.Context, who auth.Caller, id api.MatchID, reason string) (api.Match, error) {
	return s.correct(ctx, who, id, func(tx *store.Tx, m *store.Match) error {
		reason, err := api.CleanNote(reason)
		switch {
		case err != nil:
			return err
		case m.State == api.Void:
			return api.Errorf(api.ErrConflict, "match %d is void already", id)
		case m.Kind == api.FinalMatch:
			return api.Errorf(api.ErrConflict, "match %d is in the finals, which need a result for it; replay it instead", id)
		}
		s.update(tx, m, func() { m.State, m.Problem = api.Void, cmp.Or(reason, "the organiser voided it") })
		tx.RevokeAchievements(m)
		tx.Audit("void-match", id.String(), reason)
		return nil
	})
}

// Requeue forgets a match's result and has it played again, with the same id, versions and seed.
// In the finals its round becomes hidden again, and all later rounds are played again too.
func (s *Service) Requeue(ctx context.Context, who auth.Caller, id api.MatchID) (api.Match, error) {
	return s.correct(ctx, who, id, func(tx *store.Tx, m *store.Match) error {
		switch {
		case m.State == api.Queued:
			return api.Errorf(api.ErrConflict, "match %d is still waiting to be played", id)
		case m.Kind == api.FinalMatch && m.Stage == 0:
			return api.Errorf(api.ErrConflict, "match %d is no longer a part of the finals", id)
		case m.Kind != api.FinalMatch && m.Epoch != s.db.State().Epoch:
			return api.Errorf(api.ErrConflict, "match %d was played under rules that have since changed", id)
		}
		for _, b := range tx.SeatedBots(m.Seats...) {
			if b.Discarded {
				return api.Errorf(api.ErrConflict, "version %d of %s, which played match %d, was discarded", b.Number, b.Name, id)
			}
		}
		if m.ReplayBytes > 0 {
			tx.OnCommit(func() { s.dir.Remove(datadir.ReplayFile(id)) })
		}
		tx.Audit("replay-match", id.String(), "it was "+summary(m))
		s.update(tx, m, func() {
			m.State, m.Result, m.Problem, m.Worker, m.FinishedAt, m.TookMs, m.ReplayBytes = api.Queued, nil, "", "", 0, 0, 0
		})
		tx.RevokeAchievements(m)
		if m.Kind == api.FinalMatch {
			s.finals.Reopen(tx, m)
		}
		return nil
	})
}

// summary formats a result that is about to be forgotten, for the audit log.
func summary(m *store.Match) string {
	parts := []string{string(m.State)}
	if m.Result != nil {
		for _, p := range m.Result.Players {
			parts = append(parts, fmt.Sprintf("%s rank %d, score %g, %s", p.Name, p.Rank, p.Score, p.Status))
		}
	}
	return strings.Join(parts, "; ")
}
