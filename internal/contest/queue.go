package contest

import (
	"context"
	"time"

	"github.com/bout-arena/bout/internal/contest/store"
)

// Queue is the work in hand.
type Queue struct {
	Slots   int   `json:"slots"`
	Running int   `json:"running"`
	Waiting int   `json:"waiting"`
	Paused  Pause `json:"paused"`
	// Jobs has up to MaxPage of each kind, oldest first.
	Jobs []QueuedJob `json:"jobs"`
}

// QueuedJob is a build or a match that has no outcome yet.
type QueuedJob struct {
	// Kind is "build", or a MatchKind.
	Kind      string     `json:"kind"`
	Match     MatchID    `json:"match,omitempty"`
	Bots      []MatchBot `json:"bots"`
	QueuedAt  time.Time  `json:"queuedAt"`
	Running   bool       `json:"running"`
	StartedAt time.Time  `json:"startedAt,omitzero"`
}

// Queue lists the work in hand, for the organiser.
func (c *Contest) Queue(ctx context.Context, who Caller) (Queue, error) {
	q := Queue{Paused: c.state.Load().Paused, Jobs: []QueuedJob{}}
	err := c.inspect(ctx, who, func(tx *store.Tx) error {
		add := func(key jobKey, kind string, versions []int64, queuedAt int64) {
			job := QueuedJob{Kind: kind, Match: key.match, QueuedAt: moment(queuedAt)}
			job.StartedAt, job.Running = c.jobs.startedAt(key)
			for _, b := range seatedBots(tx, versions) {
				job.Bots = append(job.Bots, MatchBot{Team: b.name, Version: b.number, House: b.house != "", Hash: b.hash})
			}
			q.Jobs = append(q.Jobs, job)
		}
		for scan := range tx.Rows(`SELECT id, pushed_at FROM versions WHERE `+isPending+` AND status != 'trial' ORDER BY id LIMIT ?`, MaxPage) {
			var id, pushedAt int64
			scan(&id, &pushedAt)
			add(jobKey{version: id}, "build", []int64{id}, pushedAt)
		}
		for _, kind := range []MatchKind{TrialMatch, FinalMatch, ChallengeMatch, LadderMatch} {
			for _, m := range queryMatches(tx, `WHERE kind = ? AND state = 'queued' ORDER BY hidden, id LIMIT ?`, kind, MaxPage) {
				add(jobKey{match: m.id}, string(kind), m.seats, m.queuedAt)
			}
		}
		counts := c.count(tx, who)
		q.Slots, q.Running, q.Waiting = counts.Slots, counts.Running, counts.Waiting
		return nil
	})
	return q, err
}
