package store

import "github.com/bout-arena/bout/internal/api"

// Audit records an action of the organiser, and logs it.
func (t *Tx) Audit(act, subject, detail string) {
	t.exec(`INSERT INTO audit (at, act, subject, detail) VALUES (?, ?, ?, ?)`, t.Now(), act, subject, detail)
	t.Log("audit", "act", act, "subject", subject, "detail", detail)
}

// AuditEntries lists those with ids below one, newest first.
func (t *Tx) AuditEntries(below int64, limit int) []api.AuditEntry {
	fields := func(e *api.AuditEntry) []any { return []any{&e.ID, (*timeField)(&e.At), &e.Act, &e.Subject, &e.Detail} }
	return list(t, fields, `SELECT id, at, act, subject, detail FROM audit WHERE id < ? ORDER BY id DESC LIMIT +?`, below, limit)
}
