package contest

import (
	"context"
	"time"

	"github.com/bout-arena/bout/internal/store"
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

// Counts are the contest in numbers, for metrics and the front page. Only the organiser's include
// the finals' hidden matches.
type Counts struct {
	Teams int `json:"teams"`
	// Versions counts pushes by status.
	Versions map[VersionStatus]int `json:"versions"`
	// Matches counts by kind, and then by state.
	Matches map[MatchKind]map[MatchState]int `json:"matches"`
	// Slots is how many jobs can run at once. Running and Waiting count the jobs in hand.
	Slots   int `json:"slots"`
	Running int `json:"running"`
	Waiting int `json:"waiting"`
	// OldestMs is the age of the oldest push or challenge that is unfinished.
	OldestMs int64 `json:"oldestMs"`
	// Retries counts the jobs that were tried again since the server started.
	Retries int64 `json:"retries"`
	// ReplayBytes leaves out the finals' replays, as the budget does.
	ReplayBytes int64 `json:"replayBytes"`
	// FreeDiskBytes is for the organiser alone.
	FreeDiskBytes int64 `json:"freeDiskBytes"`
}

// Counts reads no more than the versions, however many matches there are.
func (c *Contest) Counts(ctx context.Context, who Caller) (counts Counts, err error) {
	err = c.read(ctx, func(tx *store.Tx) error {
		counts = c.count(tx, who)
		return nil
	})
	return counts, err
}

func (c *Contest) count(tx *store.Tx, who Caller) Counts {
	n := Counts{
		Teams: int(tx.Int(`SELECT count(*) FROM teams WHERE house = ''`)), ReplayBytes: c.replayBytes.Load(),
		Versions: map[VersionStatus]int{}, Matches: map[MatchKind]map[MatchState]int{},
	}
	n.Slots, n.Running = c.jobs.capacity()
	c.jobs.update(func() { n.Retries = c.jobs.retries })
	for _, status := range []VersionStatus{VersionQueued, VersionBuilding, VersionOnTrial, VersionReady, VersionFailed} {
		n.Versions[status] = int(tx.Int(`SELECT count(*) FROM versions WHERE status = ? AND bytes > 0`, status))
	}
	inHand := n.Versions[VersionQueued] + n.Versions[VersionBuilding]
	for _, kind := range []MatchKind{TrialMatch, FinalMatch, ChallengeMatch, LadderMatch} {
		n.Matches[kind] = map[MatchState]int{}
		for _, state := range []MatchState{Queued, Done, Failed, Void} {
			n.Matches[kind][state] = int(tx.Int(`SELECT sum(n) FROM totals WHERE kind = ? AND state = ? AND hidden <= ?`, kind, state, who.IsAdmin()))
		}
		inHand += n.Matches[kind][Queued]
	}
	if who.IsAdmin() {
		n.FreeDiskBytes, _ = freeSpace(c.Dir())
	} else {
		for _, id := range store.Column[MatchID](tx, `SELECT id FROM matches WHERE kind = 'final' AND state = 'queued'`) {
			if c.jobs.has(jobKey{match: id}) {
				n.Running--
			}
		}
	}
	n.Running = max(0, min(n.Running, inHand))
	n.Waiting = inHand - n.Running
	if oldest := tx.Int(`SELECT min(at) FROM (SELECT pushed_at AS at FROM versions WHERE ` + isPending + `
		UNION ALL SELECT queued_at FROM matches WHERE kind = 'challenge' AND state = 'queued')`); oldest != 0 {
		n.OldestMs = max(0, c.millis()-oldest)
	}
	return n
}
