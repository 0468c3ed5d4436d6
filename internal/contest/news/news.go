// Package news keeps the organiser's announcements.
package news

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/text/plain"
)

// Service makes and lists announcements.
type Service struct {
	db *store.Store
	// all mirrors the database, since every page shows the latest.
	all atomic.Pointer[[]api.Announcement]
}

// New reads the announcements into memory.
func New(ctx context.Context, db *store.Store) (*Service, error) {
	s := &Service{db: db}
	return s, db.Read(ctx, func(tx *store.Tx) error {
		s.all.Store(new(tx.Announcements()))
		return nil
	})
}

// List returns them all, newest first, from memory.
func (s *Service) List() []api.Announcement { return *s.all.Load() }

// Announce publishes plain text.
func (s *Service) Announce(ctx context.Context, who auth.Caller, text string) (made api.Announcement, err error) {
	text = strings.ToValidUTF8(strings.TrimSpace(text), "\uFFFD")
	err = auth.AdminWrite(ctx, s.db, who, func(tx *store.Tx) error {
		switch {
		case text == "":
			return api.Errorf(api.ErrInvalid, "an announcement needs some text")
		case utf8.RuneCountInString(text) > api.MaxAnnouncement:
			return api.Errorf(api.ErrInvalid, "an announcement has at most %d characters; put the rest on a page in the data folder's pages/", api.MaxAnnouncement)
		case len(s.List()) >= api.MaxAnnouncements:
			return api.Errorf(api.ErrConflict, "a contest keeps at most %d announcements; retract an old one", api.MaxAnnouncements)
		}
		tx.AddAnnouncement(plain.Text(text))
		if all := s.mirror(tx); tx.OK() {
			made = all[0]
		}
		return nil
	})
	return made, err
}

// Retract deletes an announcement, and returns it.
func (s *Service) Retract(ctx context.Context, who auth.Caller, id int64) (gone api.Announcement, err error) {
	err = auth.AdminWrite(ctx, s.db, who, func(tx *store.Tx) error {
		at := slices.IndexFunc(s.List(), func(a api.Announcement) bool { return a.ID == id })
		if at < 0 {
			return api.Errorf(api.ErrNotFound, "there is no announcement %d; the site's /announcements has their numbers", id)
		}
		gone = s.List()[at]
		tx.DeleteAnnouncement(id)
		tx.Audit("retract", strconv.FormatInt(id, 10), "")
		s.mirror(tx)
		return nil
	})
	return gone, err
}

// Changed has the list follow what the transaction has done to announcements so far.
func (s *Service) Changed(tx *store.Tx) { s.mirror(tx) }

// mirror returns the announcements as the transaction has them, and keeps those if it commits.
func (s *Service) mirror(tx *store.Tx) []api.Announcement {
	all := tx.Announcements()
	tx.OnCommit(func() { s.all.Store(&all) })
	return all
}
