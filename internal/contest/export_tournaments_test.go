package contest

import (
	"context"
	"time"

	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/contest/teams"
)

// SetDivision gives a team its extension and its tags.
func (c *Contest) SetDivision(name string, extension time.Duration, tags ...string) error {
	return c.db.Write(context.Background(), func(tx *store.Tx) error {
		t, err := teams.Find(tx, auth.Caller{}, name)
		tx.SetTags(t.ID, tags)
		tx.SetExtension(t.ID, extension)
		return err
	})
}
