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

// Entry returns one team's.
func (t *Tx) Entry(team int64) FrozenEntry {
	e := FrozenEntry{Team: team}
	t.row(`SELECT entry, entry_floor FROM teams WHERE id = ?`, team)(&e.Version, &e.Floor)
	return e
}

// FreezeEntries makes the entries those of a time that has passed, plus each team's extension, going by the given
// ones. One that was pushed later, or has been discarded, gives way to its team's newest ready push from before then.
func (t *Tx) FreezeEntries(at Millis, entries []FrozenEntry) { t.freezeEntries(at, 0, entries) }

// FreezeEntry is FreezeEntries for one team.
func (t *Tx) FreezeEntry(at Millis, e FrozenEntry) { t.freezeEntries(at, e.Team, []FrozenEntry{e}) }

// freezeEntries takes a team's id, or 0 for all.
func (t *Tx) freezeEntries(at Millis, team int64, entries []FrozenEntry) {
	t.exec(`UPDATE versions SET late = pushed_at >= ? + (SELECT extension_ms FROM teams WHERE id = team) WHERE bytes > 0 AND ? IN (0, team)`, at, team)
	t.exec(`UPDATE teams SET entry = 0, entry_floor = 0 WHERE house = '' AND ? IN (0, id)`, team)
	for _, e := range entries {
		t.exec(`UPDATE teams SET entry = ?1, entry_floor = ?2 WHERE id = ?3 AND EXISTS (SELECT 1 FROM versions WHERE id = ?1 AND NOT (late OR discarded))`,
			e.Version, e.Floor, e.Team)
	}
	// This is also how a push counts that was accepted in time, and became ready after those entries were taken.
	t.exec(`UPDATE teams SET entry = v.id, entry_floor = v.number FROM (
			SELECT team, id, max(number) AS number FROM versions WHERE status = 'ready' AND bytes > 0 AND NOT (late OR discarded) GROUP BY team
		) v WHERE v.team = teams.id AND v.number > teams.entry_floor AND ? IN (0, teams.id)`, team)
	t.exec(`UPDATE teams SET entry = active, entry_floor = active_floor WHERE extension_ms > max(?, 0) AND ? IN (0, id)`, t.Now()-at, team)
}
