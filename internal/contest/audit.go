package contest

import (
	"context"
	"strconv"
	"time"

	"github.com/bout-arena/bout/internal/contest/store"
)

func (c *Contest) audit(tx *store.Tx, act, subject, detail string) {
	tx.Exec(`INSERT INTO audit (at, act, subject, detail) VALUES (?, ?, ?, ?)`, c.millis(), act, subject, detail)
	tx.OnCommit(func() { c.log.Info("audit", "act", act, "subject", subject, "detail", detail) })
}

// AuditEntry is one act of the organiser's, or of the server in the organiser's place.
type AuditEntry struct {
	ID      int64     `json:"id"`
	At      time.Time `json:"at"`
	Act     string    `json:"act"`
	Subject string    `json:"subject,omitempty"`
	Detail  string    `json:"detail,omitempty"`
}

// AuditPage is a part of the audit log, newest first.
type AuditPage struct {
	Entries []AuditEntry `json:"entries"`
	Next    string       `json:"next,omitempty"`
}

// Audit lists the organiser's acts, for the organiser.
func (c *Contest) Audit(ctx context.Context, who Caller, p Page) (AuditPage, error) {
	page := AuditPage{Entries: []AuditEntry{}}
	err := c.inspect(ctx, who, func(tx *store.Tx) error {
		below, limit, err := p.bounds()
		if err != nil {
			return err
		}
		for scan := range tx.Rows(`SELECT id, at, act, subject, detail FROM audit WHERE id < ? ORDER BY id DESC LIMIT ?`, below, limit+1) {
			if len(page.Entries) == limit {
				page.Next = strconv.FormatInt(page.Entries[limit-1].ID, 10)
				break
			}
			var e AuditEntry
			var at int64
			scan(&e.ID, &at, &e.Act, &e.Subject, &e.Detail)
			e.At = moment(at)
			page.Entries = append(page.Entries, e)
		}
		return nil
	})
	return page, err
}
