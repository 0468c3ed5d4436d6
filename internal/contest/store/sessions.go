package store

// AddSession inserts a session. Those from before oldest go, and so do all but the token's newest few.
func (t *Tx) AddSession(hash, tokenHash []byte, oldest Millis, keep int) {
	t.exec(`INSERT INTO sessions (hash, token_hash, started_at) VALUES (?, ?, ?)`, hash, tokenHash, t.Now())
	t.exec(`DELETE FROM sessions WHERE token_hash = ?1 AND (started_at < ?2
		OR id NOT IN (SELECT id FROM sessions WHERE token_hash = ?1 ORDER BY id DESC LIMIT +?3))`, tokenHash, oldest, keep)
}

// SessionToken returns the hash of the token that began a session since oldest, or nil.
func (t *Tx) SessionToken(hash []byte, oldest Millis) []byte {
	return value[[]byte](t, `SELECT token_hash FROM sessions WHERE hash = ? AND started_at >= ?`, hash, oldest)
}

// CountSessions counts those that a token began since oldest, but for one.
func (t *Tx) CountSessions(tokenHash, except []byte, oldest Millis) int {
	return value[int](t, `SELECT count(*) FROM sessions WHERE token_hash = ? AND hash != ? AND started_at >= ?`, tokenHash, except, oldest)
}

// DeleteSession does nothing if there is no such one.
func (t *Tx) DeleteSession(hash []byte) { t.exec(`DELETE FROM sessions WHERE hash = ?`, hash) }

// DeleteSessions deletes those that a token began, but for one.
func (t *Tx) DeleteSessions(tokenHash, except []byte) {
	t.exec(`DELETE FROM sessions WHERE token_hash = ? AND hash != ?`, tokenHash, except)
}
