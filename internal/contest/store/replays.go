package store

import "github.com/bout-arena/bout/internal/api"

// isPrunable is worded as the index on it is.
const isPrunable = `replay_bytes > 0 AND kind != 'final'`

// Replay is a match's id, and the size of its replay.
type Replay struct {
	Match api.MatchID
	Bytes int64
	Final bool
}

func (r *Replay) fields() []any { return []any{&r.Match, &r.Bytes, &r.Final} }

// PrunableReplays lists the stored replays except for the finals', oldest first.
func (t *Tx) PrunableReplays(limit int) []Replay {
	return list(t, (*Replay).fields, `SELECT id, replay_bytes, false FROM matches WHERE `+isPrunable+` ORDER BY id LIMIT +?`, limit)
}

// PrunableBytes is the size of them all.
func (t *Tx) PrunableBytes() int64 {
	return value[int64](t, `SELECT sum(replay_bytes) FROM matches WHERE `+isPrunable)
}

// Replays lists the finals' stored replays, and with all, the others too.
func (t *Tx) Replays(all bool) []Replay {
	replays := list(t, (*Replay).fields, `SELECT id, replay_bytes, true FROM matches WHERE kind = 'final' AND replay_bytes > 0`)
	if all {
		replays = append(replays, t.PrunableReplays(NoLimit)...)
	}
	return replays
}

// ForgetReplay notes that a match no longer has its replay, and why.
func (t *Tx) ForgetReplay(id api.MatchID, why api.ReplayAbsence) {
	t.exec(`UPDATE matches SET replay_bytes = 0, replay_absence = ? WHERE id = ?`, why, id)
}

// ReplayAbsence returns what ForgetReplay was told.
func (t *Tx) ReplayAbsence(id api.MatchID) api.ReplayAbsence {
	return value[api.ReplayAbsence](t, `SELECT replay_absence FROM matches WHERE id = ?`, id)
}
