package contest

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/bout-arena/bout/internal/store"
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

func (c *Contest) audit(tx *store.Tx, act, subject, detail string) {
	tx.Exec(`INSERT INTO audit (at, act, subject, detail) VALUES (?, ?, ?, ?)`, c.millis(), act, subject, detail)
	tx.OnCommit(func() { c.log.Info("audit", "act", act, "subject", subject, "detail", detail) })
}

// AuditEntry is one act of the organiser's, or of the server in the organiser's place.
type AuditEntry struct {
	ID      int64     `json:"id"`
	At      time.Time `json:"at"`
	Act     string    `json:"act"`
	Subject string    `json:"subject,omitempty"`
	Detail  string    `json:"detail,omitempty"`
}

// AuditPage is a part of the audit log, newest first.
type AuditPage struct {
	Entries []AuditEntry `json:"entries"`
	Next    string       `json:"next,omitempty"`
}

// Audit lists the organiser's acts, for the organiser.
func (c *Contest) Audit(ctx context.Context, who Caller, p Page) (AuditPage, error) {
	page := AuditPage{Entries: []AuditEntry{}}
	err := c.inspect(ctx, who, func(tx *store.Tx) error {
		below, limit, err := p.bounds()
		if err != nil {
			return err
		}
		for scan := range tx.Rows(`SELECT id, at, act, subject, detail FROM audit WHERE id < ? ORDER BY id DESC LIMIT ?`, below, limit+1) {
			if len(page.Entries) == limit {
				page.Next = strconv.FormatInt(page.Entries[limit-1].ID, 10)
				break
			}
			var e AuditEntry
			var at int64
			scan(&e.ID, &at, &e.Act, &e.Subject, &e.Detail)
			e.At = moment(at)
			page.Entries = append(page.Entries, e)
		}
		return nil
	})
	return page, err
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

func (c *Contest) correctMatch(ctx context.Context, who Caller, id MatchID, act func(*store.Tx, *matchRow) error) (Match, error) {
	err := c.administer(ctx, who, func(tx *store.Tx) error {
		m, err := findMatch(tx, who, id)
		switch {
		case err != nil:
			return err
		case m.kind == TrialMatch:
			return refuse(ErrConflict, "match %d is a trial, which counts for nothing; the team can push again", id)
		}
		tx.OnCommit(c.matchEnded.fire)
		return act(tx, m)
	})
	if err != nil {
		return Match{}, err
	}
	return c.Match(ctx, who, id)
}

// VoidMatch takes a ladder match or a challenge out of every count, rating and achievement. The other
// matches on its seed then leave the ratings too. The reason is public.
func (c *Contest) VoidMatch(ctx context.Context, who Caller, id MatchID, reason string) (Match, error) {
	return c.correctMatch(ctx, who, id, func(tx *store.Tx, m *matchRow) error {
		reason, err := checkNote(reason)
		switch {
		case err != nil:
			return err
		case m.state == Void:
			return refuse(ErrConflict, "match %d is void already", id)
		case m.kind == FinalMatch:
			return refuse(ErrConflict, "match %d is in the finals, which need a result for it; replay it instead", id)
		}
		c.changeMatch(tx, m, func() { m.state, m.problem = Void, cmp.Or(reason, "the organiser voided it") })
		revoke(tx, m)
		c.audit(tx, "void-match", id.String(), reason)
		return nil
	})
}

// ReplayMatch forgets a match's result and has it played again, with the same id, versions and seed.
// In the finals its round becomes hidden again, and all later rounds are played again too.
func (c *Contest) ReplayMatch(ctx context.Context, who Caller, id MatchID) (Match, error) {
	return c.correctMatch(ctx, who, id, func(tx *store.Tx, m *matchRow) error {
		switch {
		case m.state == Queued:
			return refuse(ErrConflict, "match %d is still waiting to be played", id)
		case m.kind == FinalMatch && m.stage == 0:
			return refuse(ErrConflict, "match %d is no longer a part of the finals", id)
		case m.kind != FinalMatch && m.epoch != c.state.Load().Epoch:
			return refuse(ErrConflict, "match %d was played under rules that have since changed", id)
		}
		for _, b := range seatedBots(tx, m.seats) {
			if b.discarded {
				return refuse(ErrConflict, "version %d of %s, which played match %d, was discarded", b.number, b.name, id)
			}
		}
		if m.replayBytes > 0 {
			tx.OnCommit(func() { c.remove(replayName(id)) })
		}
		c.audit(tx, "replay-match", id.String(), "it was "+m.summary())
		c.changeMatch(tx, m, func() {
			m.state, m.result, m.problem, m.worker, m.finishedAt, m.took = Queued, nil, "", "", 0, 0
			c.setReplayBytes(tx, m, 0)
		})
		revoke(tx, m)
		if m.kind == FinalMatch {
			c.reopenStage(tx, m)
		}
		return nil
	})
}

// summary keeps a result that is about to be forgotten.
func (m *matchRow) summary() string {
	parts := []string{string(m.state)}
	if m.result != nil {
		for _, p := range m.result.Players {
			parts = append(parts, fmt.Sprintf("%s rank %d, score %g, %s", p.Name, p.Rank, p.Score, p.Status))
		}
	}
	return strings.Join(parts, "; ")
}
