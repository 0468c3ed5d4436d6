package store

// UpgradePending reports whether a migration has left this change to the folder's files to be made.
func (t *Tx) UpgradePending(name string) bool {
	return value[bool](t, `SELECT count(*) > 0 FROM pending_upgrades WHERE name = ?`, name)
}

// FinishUpgrade notes that the change has been made.
func (t *Tx) FinishUpgrade(name string) { t.exec(`DELETE FROM pending_upgrades WHERE name = ?`, name) }

// ReplaceBotFile points every version that has one stored file at another, which is a .tar.gz.
func (t *Tx) ReplaceBotFile(oldHash, newHash string, bytes int64) {
	t.exec(`UPDATE versions SET hash = ?, bytes = ?, format = '.tar.gz' WHERE hash = ? AND NOT discarded`, newHash, bytes, oldHash)
}
