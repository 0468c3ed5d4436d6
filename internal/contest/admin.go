package contest

import (
	"cmp"
	"context"
	"time"

	"github.com/bout-arena/bout/internal/contest/store"
)

// administer runs an act for the organiser alone.
func (c *Contest) administer(ctx context.Context, who Caller, act func(*store.Tx) error) error {
	if err := who.RequireAdmin(); err != nil {
		return err
	}
	return c.write(ctx, act)
}

// inspect runs a query for the organiser alone.
func (c *Contest) inspect(ctx context.Context, who Caller, query func(*store.Tx) error) error {
	if err := who.RequireAdmin(); err != nil {
		return err
	}
	return c.read(ctx, query)
}

// TeamSummary is a team in the organiser's list.
type TeamSummary struct {
	Team
	// Versions counts its pushes, and LastStatus and LastPushAt are those of the newest.
	Versions    int           `json:"versions"`
	LastStatus  VersionStatus `json:"lastStatus,omitempty"`
	LastPushAt  time.Time     `json:"lastPushAt,omitzero"`
	StoredBytes int64         `json:"storedBytes"`
}

// Teams lists every team by name, the disqualified too, for the organiser.
func (c *Contest) Teams(ctx context.Context, who Caller) ([]TeamSummary, error) {
	teams := []TeamSummary{}
	err := c.inspect(ctx, who, func(tx *store.Tx) error {
		for _, t := range queryTeams(tx, `WHERE house = '' ORDER BY folded`) {
			s := TeamSummary{Team: c.describeTeam(who, t), StoredBytes: storedBytes(tx, t.id)}
			var pushedAt int64
			tx.Row(`SELECT number, status, pushed_at FROM versions WHERE team = ? ORDER BY number DESC LIMIT 1`, t.id)(&s.Versions, &s.LastStatus, &pushedAt)
			s.LastPushAt = moment(pushedAt)
			teams = append(teams, s)
		}
		return nil
	})
	return teams, err
}

func (c *Contest) changeTeam(ctx context.Context, who Caller, name string, act func(*store.Tx, *team) error) error {
	return c.administer(ctx, who, func(tx *store.Tx) error {
		t, err := findTeam(tx, who, name)
		switch {
		case err != nil:
			return err
		case t.house != "":
			return refuse(ErrInvalid, "%s is a house bot, not a team; contest.toml says which of them stand in the ladder", t.name)
		}
		return act(tx, t)
	})
}

// ResetToken gives a team a new token. The old one stops working at once.
func (c *Contest) ResetToken(ctx context.Context, who Caller, name string) (Credentials, error) {
	fresh := Credentials{Token: newToken()}
	err := c.changeTeam(ctx, who, name, func(tx *store.Tx, t *team) error {
		fresh.Team = t.name
		tx.Exec(`UPDATE teams SET token_hash = ? WHERE id = ?`, hashToken(fresh.Token)[:], t.id)
		c.audit(tx, "reset-token", t.name, "")
		return nil
	})
	if err != nil {
		return Credentials{}, err
	}
	return fresh, nil
}

// ResetWorkerToken replaces the workers' token, in its file too. The old one stops working at once.
func (c *Contest) ResetWorkerToken(ctx context.Context, who Caller) (token string, err error) {
	err = c.administer(ctx, who, func(tx *store.Tx) (err error) {
		c.audit(tx, "reset-worker-token", "", "")
		token, err = c.replaceToken(WorkerTokenFile, &c.workerToken)
		return err
	})
	return token, err
}

// Disqualify takes a team off the ladder and out of the finals, in which it forfeits what it has left
// to play. Its past results stand. The team is told the reason.
func (c *Contest) Disqualify(ctx context.Context, who Caller, name, reason string) error {
	return c.changeTeam(ctx, who, name, func(tx *store.Tx, t *team) error {
		reason, err := checkNote(reason)
		tx.Exec(`UPDATE teams SET disqualified = 1, reason = ? WHERE id = ?`, reason, t.id)
		c.audit(tx, "disqualify", t.name, reason)
		c.fieldChanged(tx)
		return err
	})
}

// Reinstate undoes Disqualify.
func (c *Contest) Reinstate(ctx context.Context, who Caller, name string) error {
	return c.changeTeam(ctx, who, name, func(tx *store.Tx, t *team) error {
		if !t.disqualified {
			return refuse(ErrConflict, "%s is not disqualified", t.name)
		}
		tx.Exec(`UPDATE teams SET disqualified = 0, reason = '' WHERE id = ?`, t.id)
		c.audit(tx, "reinstate", t.name, "")
		c.fieldChanged(tx)
		return nil
	})
}

// Pause says what is paused. Pushes and challenges never are.
type Pause struct {
	Ladder bool `json:"ladder"`
	Finals bool `json:"finals"`
	// Reason, for the organiser, is why the server paused the finals by itself.
	Reason string `json:"reason,omitempty"`
}

// Activity is what can be paused. "" is both.
type Activity string

// The activities.
const (
	TheLadder Activity = "ladder"
	TheFinals Activity = "finals"
)

// SetPaused pauses or resumes. Matches under way are finished. Resuming the finals queues again the
// matches and pushes that the server failed at.
func (c *Contest) SetPaused(ctx context.Context, who Caller, what Activity, paused bool) (now Pause, err error) {
	err = c.changeState(ctx, who, func(tx *store.Tx, s *state) error {
		if what != "" && what != TheLadder && what != TheFinals {
			return refuse(ErrInvalid, "%.40q cannot be paused; name the ladder or the finals, or neither for both", what)
		}
		if what != TheFinals {
			s.Paused.Ladder = paused
			c.ladder.Forgive()
		}
		if what != TheLadder {
			s.Paused.Finals = paused
		}
		if !paused && what != TheLadder {
			s.Paused.Reason = ""
			retryFaults(tx)
			tx.Exec(`UPDATE matches SET state = 'queued', problem = '', finished_at = 0 WHERE kind = 'final' AND state = 'failed'`)
		}
		c.audit(tx, map[bool]string{true: "pause", false: "resume"}[paused], cmp.Or(string(what), "ladder and finals"), "")
		now = s.Paused
		return nil
	})
	return now, err
}
