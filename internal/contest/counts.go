package contest

import (
	"context"

	"github.com/bout-arena/bout/internal/contest/store"
)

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
