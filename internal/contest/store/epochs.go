package store

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/bout-arena/bout/internal/api"
)

// HashTerms sums up all that a rating depends on.
func HashTerms(gameVersion, seats int, rules json.RawMessage) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%d %d %s", gameVersion, seats, rules)))
}

// EpochOf returns the epoch that was played under a hash of terms, or 0.
func (t *Tx) EpochOf(terms string) int {
	return value[int](t, `SELECT epoch FROM epochs WHERE terms = ?`, terms)
}

// LastEpoch returns the highest number that an epoch has had.
func (t *Tx) LastEpoch() int { return value[int](t, `SELECT max(epoch) FROM epochs`) }

// AddEpoch notes an epoch's terms, unless another epoch has them.
func (t *Tx) AddEpoch(epoch int, terms string) {
	t.exec(`INSERT OR IGNORE INTO epochs (terms, epoch) VALUES (?, ?)`, terms, epoch)
}

// SetEpoch gives terms to an epoch, which may have others too. One that had them keeps a row, so that its number is never used again.
func (t *Tx) SetEpoch(epoch int, terms string) {
	t.exec(`UPDATE OR REPLACE epochs SET terms = 'superseded ' || epoch WHERE terms = ?`, terms)
	t.AddEpoch(epoch, terms)
}

// RatedSeats returns the seats of an epoch's ladder matches, or 0 if it has no results.
func (t *Tx) RatedSeats(epoch int) int {
	return value[int](t, `SELECT 1 + sum(wins + draws + losses) / nullif(sum(played), 0) FROM records WHERE epoch = ?`, epoch)
}

// RankActiveVersions ranks each team by its active version, as at the start of an epoch.
func (t *Tx) RankActiveVersions() { t.exec(`UPDATE teams SET ranked = active`) }

// LeaveOtherEpochs voids the ladder's queued matches of other epochs, and moves their trials and challenges
// to this one. It leaves alone the matches that are running, which end as they began.
func (t *Tx) LeaveOtherEpochs(epoch int, running []api.MatchID) (voided, moved int64) {
	const stale = `state = 'queued' AND epoch != ?1 AND id NOT IN (SELECT value FROM json_each(?2))`
	ids := t.encode(append([]api.MatchID{}, running...))
	voided = t.exec(`UPDATE matches SET state = 'void', problem = 'the rules changed before it was played' WHERE kind = 'ladder' AND `+stale, epoch, ids)
	moved = t.exec(`UPDATE matches SET epoch = ?1 WHERE kind IN ('trial', 'challenge') AND `+stale, epoch, ids)
	t.OnCommit(t.store.MatchChanges.notify)
	return voided, moved
}

// CountRated counts the seats in an epoch's ladder matches.
func (t *Tx) CountRated(epoch int) int {
	return value[int](t, `SELECT sum(played) FROM records WHERE epoch = ?`, epoch)
}

// RestoreRanks gives each team the place that it last had in an epoch, and has a version that became
// active since then start from that rating.
func (t *Tx) RestoreRanks(epoch int) {
	const last = `(SELECT team, number, elo, max(at) FROM history WHERE epoch = ?1 GROUP BY team) h`
	t.exec(`UPDATE teams SET ranked = v.id FROM `+last+` JOIN versions v ON v.team = h.team AND v.number = h.number
		WHERE teams.id = h.team AND teams.active != 0`, epoch)
	t.exec(`INSERT OR IGNORE INTO records (epoch, version, prior) SELECT ?1, t.active, h.elo FROM `+last+` JOIN teams t ON t.id = h.team
		WHERE t.active != 0`, epoch)
}

// EpochReplay is a match that was played under its epoch's terms, and has its replay.
type EpochReplay struct {
	Epoch int
	Match api.MatchID
}

// ReplaysOfUnknownEpochs lists a few for each epoch that has ratings but no known terms, the most played epoch first.
func (t *Tx) ReplaysOfUnknownEpochs() []EpochReplay {
	return list(t, func(r *EpochReplay) []any { return []any{&r.Epoch, &r.Match} }, `
		SELECT m.epoch, m.id FROM (
			SELECT epoch, id, row_number() OVER (PARTITION BY epoch ORDER BY id DESC) AS n FROM matches
			WHERE kind IN ('ladder', 'trial') AND replay_bytes > 0 AND epoch NOT IN (SELECT epoch FROM epochs)
		) m JOIN (SELECT epoch, sum(played) AS played FROM records GROUP BY epoch) r USING (epoch)
		WHERE n <= 10 AND played > 0 ORDER BY played DESC, m.epoch DESC`)
}
