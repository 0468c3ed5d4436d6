package store

// Thaw holds the entries as they stood when a deadline that had passed was moved or removed.
type Thaw struct {
	Deadline Millis        `json:"deadline"`
	Entries  []FrozenEntry `json:"entries"`
}

// FrozenEntry is a team's entry and its floor, by their ids.
type FrozenEntry struct {
	Team    int64 `json:"team"`
	Version int64 `json:"version"`
	Floor   int   `json:"floor"`
}

// Entries lists every team's.
func (t *Tx) Entries() []FrozenEntry {
	return list(t, func(e *FrozenEntry) []any { return []any{&e.Team, &e.Version, &e.Floor} }, `SELECT id, entry, entry_floor FROM teams WHERE house = ''`)
}

// FreezeEntries makes the entries those of a time that has passed, going by the given ones. One that was
// pushed later, or has been discarded, gives way to its team's newest ready push from before that time.
func (t *Tx) FreezeEntries(at Millis, entries []FrozenEntry) {
	t.exec(`UPDATE versions SET late = pushed_at >= ? WHERE bytes > 0`, at)
	t.exec(`UPDATE teams SET entry = 0, entry_floor = 0 WHERE house = ''`)
	for _, e := range entries {
		t.exec(`UPDATE teams SET entry = ?1, entry_floor = ?2 WHERE id = ?3 AND EXISTS (SELECT 1 FROM versions WHERE id = ?1 AND NOT (late OR discarded))`,
			e.Version, e.Floor, e.Team)
	}
	// This is also how a push counts that was accepted in time, and became ready after those entries were taken.
	t.exec(`UPDATE teams SET entry = v.id, entry_floor = v.number FROM (
			SELECT team, id, max(number) AS number FROM versions WHERE status = 'ready' AND bytes > 0 AND NOT (late OR discarded) GROUP BY team
		) v WHERE v.team = teams.id AND v.number > teams.entry_floor`)
}
