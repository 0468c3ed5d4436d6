package contest

import (
	"bufio"
	"context"
	"encoding/json"
	"io"

	"github.com/bout-arena/bout/internal/contest/store"
)

// Export writes every match that is no longer queued, oldest first, as JSON Lines of [Match], for the
// organiser. kind is "" for all but trials. If it refuses, it has written nothing.
func (c *Contest) Export(ctx context.Context, who Caller, kind MatchKind, w io.Writer) error {
	err := c.administer(ctx, who, func(tx *store.Tx) error {
		c.audit(tx, "export", string(kind), "")
		return kind.check()
	})
	buffered := bufio.NewWriter(w)
	encoder := json.NewEncoder(buffered)
	// Page by page, so that a slow reader holds no transaction.
	for after := MatchID(0); err == nil; {
		var page []Match
		err = c.read(ctx, func(tx *store.Tx) error {
			for _, m := range queryMatches(tx, `WHERE id > ?1 AND +state != 'queued' AND (+kind = ?2 OR ?2 = '' AND +kind != 'trial') ORDER BY id LIMIT ?3`, after, kind, MaxPage) {
				page, after = append(page, c.describeMatch(tx, who, m)), m.id
			}
			return nil
		})
		if err == nil && len(page) == 0 {
			return buffered.Flush()
		}
		for i := 0; i < len(page) && err == nil; i++ {
			err = encoder.Encode(page[i])
		}
	}
	return err
}
