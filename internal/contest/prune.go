package contest

import (
	"github.com/bout-arena/bout/internal/contest/store"
)

// isPrunable is worded as the index on it is.
const isPrunable = `replay_bytes > 0 AND kind != 'final'`

// pruneReplays deletes a batch of the oldest replays, if they are over their budget, or if they
// stand in the way of a push.
func (c *Contest) pruneReplays(tx *store.Tx) {
	limits, stored := &c.settings.Limits, c.replayBytes.Load()
	excess := stored - int64(limits.Replays)
	if free, err := freeSpace(c.Dir()); err == nil {
		excess = max(excess, int64(limits.FreeDisk+limits.Upload)-free)
	}
	if excess <= 0 || stored == 0 {
		return
	}
	var ids []MatchID
	var freed int64
	for scan := range tx.Rows(`SELECT id, replay_bytes FROM matches WHERE ` + isPrunable + ` ORDER BY id LIMIT 500`) {
		var id MatchID
		var size int64
		if freed >= excess || !scan(&id, &size) {
			break
		}
		ids, freed = append(ids, id), freed+size
	}
	// Files go first: a full disk may have no room for the update until they have.
	for _, id := range ids {
		c.remove(replayName(id))
	}
	for _, id := range ids {
		tx.Exec(`UPDATE matches SET replay_bytes = 0 WHERE id = ?`, id)
	}
	tx.OnCommit(func() { c.replayBytes.Add(-freed) })
}

// setReplayBytes keeps the total in step with a row that is about to be saved.
func (c *Contest) setReplayBytes(tx *store.Tx, m *matchRow, size int64) {
	if change := size - m.replayBytes; m.kind != FinalMatch {
		tx.OnCommit(func() { c.replayBytes.Add(change) })
	}
	m.replayBytes = size
}
