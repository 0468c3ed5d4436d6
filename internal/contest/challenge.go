package contest

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/engine"
)

// Challenge queues an unrated match between the caller's active version and those of its opponents:
// one, or more if the game has the seats. An opponent is a team, the caller's own too, or a house bot
// such as "house:greedy". The seats are drawn by lot.
func (c *Contest) Challenge(ctx context.Context, who Caller, opponents ...string) (d Match, err error) {
	err = c.write(ctx, func(tx *store.Tx) error {
		t, err := playingTeam(tx, who)
		if err != nil {
			return err
		}
		if c.game.CheckSeats(1+len(opponents)) != nil {
			return refuse(ErrInvalid, "a match of %s has %s players, so it cannot have you and %d more", c.game.Name, c.game.Seats(), len(opponents))
		}
		m := &matchRow{kind: ChallengeMatch, seed: engine.RandomSeed(), origin: t.id}
		for _, name := range append([]string{t.name}, opponents...) {
			version, err := challenger(tx, name)
			if err != nil {
				return err
			}
			m.seats = append(m.seats, version)
		}
		if err := c.mayChallenge(tx, t); err != nil {
			return err
		}
		rand.Shuffle(len(m.seats), func(i, j int) { m.seats[i], m.seats[j] = m.seats[j], m.seats[i] })
		c.queueMatch(tx, m)
		d = c.describeMatch(tx, who, m)
		return nil
	})
	return d, err
}

// challenger returns the version that plays a team's challenges.
func challenger(tx *store.Tx, name string) (int64, error) {
	if name == "" {
		return 0, refuse(ErrInvalid, "name the team to challenge")
	}
	switch t, err := findTeam(tx, Caller{}, name); {
	case err != nil:
		return 0, err
	case t.disqualified:
		return 0, refuse(ErrConflict, "%s is disqualified, so it cannot play", t.name)
	case t.house != "":
		return houseVersion(tx, t.house), nil
	case t.active == 0:
		return 0, refuse(ErrConflict, "%s has no active bot yet; it needs a push that passes its trial", t.name)
	default:
		return t.active, nil
	}
}

func (c *Contest) mayChallenge(tx *store.Tx, t *team) error {
	limits := &c.settings.Limits
	switch {
	case limits.ChallengesHour == 0:
		return refuse(ErrClosed, "this contest has no challenges")
	case c.lowOnDisk():
		return errDiskFull
	case tx.Int(`SELECT count(*) FROM matches WHERE kind = 'challenge' AND state = 'queued' AND origin = ?`, t.id) >= int64(limits.PendingChallenges):
		return refuseFor(10*time.Second, "your team has %d challenges waiting to be played, which is the limit", limits.PendingChallenges)
	}
	earliest := tx.Int(`SELECT queued_at FROM matches WHERE kind = 'challenge' AND origin = ? ORDER BY queued_at DESC LIMIT 1 OFFSET ?`, t.id, limits.ChallengesHour-1)
	if wait := c.untilAnHourAfter(earliest); wait > 0 {
		return refuseFor(wait, "your team has made %d challenges in an hour, which is the limit", limits.ChallengesHour)
	}
	return nil
}

// challenge is one that is waiting, with the team that asked for it.
type challenge struct {
	match MatchID
	team  int64
}

// turns numbers the challenges as they start, and keeps each team's last.
type turns struct {
	started int
	last    map[int64]int
}

// next picks the first challenge of the team whose last turn was longest ago, and counts it as started.
func (t *turns) next(waiting []challenge) (index int) {
	for i, c := range waiting {
		if t.last[c.team] < t.last[waiting[index].team] {
			index = i
		}
	}
	if t.last == nil {
		t.last = map[int64]int{}
	}
	t.started++
	t.last[waiting[index].team] = t.started
	return index
}
