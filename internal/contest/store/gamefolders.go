package store

// GameFolder names one copy of a game that is a folder.
type GameFolder struct {
	Version int `json:"version"`
	// Hash is that of all its files, and Code of those that can decide a match.
	Hash string `json:"hash"`
	Code string `json:"code"`
}

// HasPlayed reports whether any match has a result from a version of the game.
func (t *Tx) HasPlayed(gameVersion int) bool {
	return value[bool](t, `SELECT EXISTS (SELECT 1 FROM matches WHERE json_extract(nullif(result, ''), '$.gameVersion') = ?)`, gameVersion)
}

// LatestReplays lists the last matches of a version of the game that have their replays.
func (t *Tx) LatestReplays(gameVersion, limit int) (matches []*Match) {
	for m := range t.matches(`WHERE replay_bytes > 0 AND json_extract(nullif(result, ''), '$.gameVersion') = ? ORDER BY finished_at DESC LIMIT +?`, gameVersion, limit) {
		matches = append(matches, m)
	}
	return matches
}
