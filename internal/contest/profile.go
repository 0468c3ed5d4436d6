package contest

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/bout-arena/bout/internal/contest/store"
)

// mostVersions bounds a list of versions.
const mostVersions = 100

// Team describes a team.
type Team struct {
	Name         string    `json:"team"`
	House        bool      `json:"house,omitempty"`
	RegisteredAt time.Time `json:"registeredAt"`
	Disqualified bool      `json:"disqualified,omitempty"`
	// Reason is why it is disqualified, for the team and the organiser.
	Reason string `json:"reason,omitempty"`
	// Active is the number of the version that plays on the ladder, or 0.
	Active int `json:"active"`
	// Entry is the number of the version for the finals, or 0. It follows Active until the entries freeze.
	Entry int `json:"entry"`
	// Standing is nil if the team is not on the leaderboard.
	Standing *Standing `json:"standing,omitempty"`
}

func (c *Contest) describeTeam(who Caller, t *team) Team {
	d := Team{
		Name: t.name, House: t.house != "", RegisteredAt: moment(t.registeredAt), Disqualified: t.disqualified,
		Active: t.activeNumber, Entry: t.entryNumber, Standing: c.board.Load().byTeam[t.id],
	}
	if who.owns(t.id) {
		d.Reason = t.reason
	}
	return d
}

// Profile is a team's page. Its matches come from [Contest.Matches].
type Profile struct {
	Team
	// Versions are the last 100, newest first, without their logs. Others see only those that are ready.
	Versions []Version `json:"versions"`
	// History has about 200 points at most, oldest first, and ends with the rating of now.
	History []RatingPoint `json:"history"`
	// Achievements lists all that the game has, earned or not.
	Achievements []Achievement `json:"achievements"`
}

// RatingPoint is a team's rating at one time. Ratings of different epochs cannot be compared.
type RatingPoint struct {
	At      time.Time `json:"at"`
	Epoch   int       `json:"epoch"`
	Version int       `json:"version"`
	Rating
}

// Profile describes a team, or if name is "", the caller's.
func (c *Contest) Profile(ctx context.Context, who Caller, name string) (p Profile, err error) {
	err = c.read(ctx, func(tx *store.Tx) error {
		t, err := findTeam(tx, who, name)
		if err != nil {
			return err
		}
		p = Profile{Team: c.describeTeam(who, t), Versions: c.recentVersions(tx, who, t), Achievements: c.achievements(tx, t.id)}
		p.History = c.history(tx, t.id, p.Standing)
		return nil
	})
	return p, err
}

func (c *Contest) history(tx *store.Tx, team int64, now *Standing) []RatingPoint {
	points := []RatingPoint{}
	for scan := range tx.Rows(`SELECT at, epoch, number, elo, low, high FROM history WHERE team = ? ORDER BY at`, team) {
		var p RatingPoint
		var at int64
		scan(&at, &p.Epoch, &p.Version, &p.Elo, &p.Low, &p.High)
		p.At = moment(at)
		points = append(points, p)
	}
	if now != nil && now.Played > 0 && (len(points) == 0 || points[len(points)-1].Rating != now.Rating) {
		points = append(points, RatingPoint{At: moment(c.millis()), Epoch: c.state.Load().Epoch, Version: now.Version, Rating: now.Rating})
	}
	return points
}

// Status is what a team wants to know of itself.
type Status struct {
	Team
	// Versions are the last 100, newest first. The newest has its log.
	Versions []Version `json:"versions"`
	// FrozenAt is when the entries for the finals froze, if they have.
	FrozenAt time.Time `json:"frozenAt,omitzero"`
	// StoredBytes is the team's use of its storage.
	StoredBytes int64 `json:"storedBytes"`
	// Notice, if any, says why nothing is being played.
	Notice string `json:"notice,omitempty"`
}

// Status describes the caller's team.
func (c *Contest) Status(ctx context.Context, who Caller) (s Status, err error) {
	if err := who.RequireTeam(); err != nil {
		return s, err
	}
	err = c.read(ctx, func(tx *store.Tx) error {
		t, err := findTeam(tx, who, "")
		if err != nil {
			return err
		}
		state := c.state.Load()
		s = Status{Team: c.describeTeam(who, t), Versions: c.recentVersions(tx, who, t), FrozenAt: moment(c.frozenAt(state)), StoredBytes: storedBytes(tx, t.id)}
		if len(s.Versions) > 0 {
			s.Versions[0].Log = versionLog(tx, t.id, s.Versions[0].Version)
		}
		s.Notice = cmp.Or(c.jobs.notice(), c.ladderNotice(state))
		return nil
	})
	return s, err
}

func (c *Contest) ladderNotice(s *state) string {
	playing := 0
	for _, standing := range c.Leaderboard().Standings {
		playing += min(standing.Active, 1)
	}
	switch {
	case s.Paused.Ladder:
		return "the organiser has paused the ladder"
	case c.lowOnDisk():
		return "the ladder is waiting for room on the server's disk"
	case playing < c.settings.Seats:
		return fmt.Sprintf("the ladder starts once %d teams have a working bot; until then you can challenge a house bot", c.settings.Seats)
	}
	return ""
}
