package store

import (
	"strconv"
	"strings"

	"github.com/bout-arena/bout/internal/api"
)

// Announcements lists them all, newest first.
func (t *Tx) Announcements() []api.Announcement {
	fields := func(a *api.Announcement) []any { return []any{&a.ID, (*timeField)(&a.At), &a.Text} }
	return list(t, fields, `SELECT id, at, text FROM announcements ORDER BY id DESC`)
}

// AddAnnouncement dates it after all the others, whatever the clock says, since clients go by the time.
// The audit log gets it on one line.
func (t *Tx) AddAnnouncement(text string) (id int64) {
	id = value[int64](t, `INSERT INTO announcements (at, text) SELECT max(?, coalesce(max(at), 0) + 1), ? FROM announcements RETURNING id`, t.Now(), text)
	t.Audit("announce", strconv.FormatInt(id, 10), strings.Join(strings.Fields(text), " "))
	return id
}

// DeleteAnnouncement does nothing if there is no such one.
func (t *Tx) DeleteAnnouncement(id int64) { t.exec(`DELETE FROM announcements WHERE id = ?`, id) }
