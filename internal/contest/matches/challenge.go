package matches

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/contest/teams"
	"github.com/bout-arena/bout/internal/engine"
)

// Challenge queues an unrated match between the caller's active version and those of its opponents:
// one, or more if the game has the seats. An opponent is a team, the caller's own too, or a house bot
// such as "house:greedy". The seats are drawn by lot.
func (s *Service) Challenge(ctx context.Context, who auth.Caller, opponents ...string) (d api.Match, err error) {
	err = s.db.Write(ctx, func(tx *store.Tx) error {
		t, err := teams.RequirePlaying(tx, who)
		if err != nil {
			return err
		}
		if s.game.CheckSeats(1+len(opponents)) != nil {
			return api.Errorf(api.ErrInvalid, "a match of %s has %s players, so it cannot have you and %d more", s.game.Name, s.game.Seats(), len(opponents))
		}
		m := &store.Match{Kind: api.ChallengeMatch, Seed: engine.RandomSeed(), Origin: t.ID}
		for _, name := range append([]string{t.Name}, opponents...) {
			version, err := challenger(tx, name)
			if err != nil {
				return err
			}
			m.Seats = append(m.Seats, version)
		}
		if err := s.checkChallenge(tx, t.ID); err != nil {
			return err
		}
		rand.Shuffle(len(m.Seats), func(i, j int) { m.Seats[i], m.Seats[j] = m.Seats[j], m.Seats[i] })
		tx.QueueMatch(m)
		d = s.describe(tx, who, m)
		return nil
	})
	return d, err
}

// challenger returns the version that plays a team's challenges.
func challenger(tx *store.Tx, name string) (int64, error) {
	if name == "" {
		return 0, api.Errorf(api.ErrInvalid, "name the team to challenge")
	}
	switch t, err := teams.Find(tx, auth.Caller{}, name); {
	case err != nil:
		return 0, err
	case t.Disqualified:
		return 0, api.Errorf(api.ErrConflict, "%s is disqualified, so it cannot play", t.DisplayName)
	case t.House != "":
		return tx.HouseVersion(t.House), nil
	case t.Active.ID == 0:
		return 0, api.Errorf(api.ErrConflict, "%s has no active bot yet; it needs a push that passes its trial", t.DisplayName)
	default:
		return t.Active.ID, nil
	}
}

func (s *Service) checkChallenge(tx *store.Tx, team int64) error {
	limits := &s.config().Limits
	switch {
	case limits.ChallengesHour == 0:
		return api.Errorf(api.ErrClosed, "this contest has no challenges")
	case s.dir.LowOnSpace():
		return datadir.ErrFull
	case tx.CountQueuedChallenges(team) >= limits.PendingChallenges:
		return api.RetryLater(10*time.Second, "your team has %d challenges waiting to be played, which is the limit", limits.PendingChallenges)
	}
	if wait := time.Hour - tx.Now().Sub(tx.NthNewestChallenge(team, limits.ChallengesHour)); wait > 0 {
		return api.RetryLater(wait, "your team has made %d challenges in an hour, which is the limit", limits.ChallengesHour)
	}
	return nil
}
