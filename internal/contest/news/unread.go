package news

import (
	"context"
	"slices"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/store"
)

// Unread returns the announcements that the calling member has not been shown, newest first. For a token
// that a whole team shares, that is all of them: only each person's own machine can tell.
func (s *Service) Unread(ctx context.Context, who auth.Caller) (api.Announcements, error) {
	return store.Get(ctx, s.db, func(tx *store.Tx) (api.Announcements, error) {
		seen := tx.NewsSeen(who.Member().ID).Time()
		unread := slices.DeleteFunc(slices.Clone(s.List()), func(a api.Announcement) bool { return !a.At.After(seen) })
		return api.Announcements{Announcements: unread}, who.RequireTeam()
	})
}

// MarkRead notes that the calling member has been shown the announcements up to a time.
func (s *Service) MarkRead(ctx context.Context, who auth.Caller, upTo time.Time) error {
	all := s.List()
	last := slices.IndexFunc(all, func(a api.Announcement) bool { return !a.At.After(upTo) })
	if err := who.RequireTeam(); err != nil || last < 0 || who.Member().Shared() {
		return err
	}
	return s.db.WriteSilently(ctx, func(tx *store.Tx) error {
		tx.SetNewsSeen(who.Member().ID, store.Millis(all[last].At.UnixMilli()))
		return nil
	})
}
