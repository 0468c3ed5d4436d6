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
