package submissions

import (
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/store"
)

// Erase discards all of a removed team's pushes. A file stays if another team has pushed it too.
func (s *Service) Erase(tx *store.Tx, team int64) error {
	if s.holds.Load() > 0 {
		return api.RetryLater(10*time.Second, "the server is taking a backup")
	}
	for _, hash := range tx.EraseVersions(team) {
		if len(tx.HashOwners(hash)) == 0 {
			tx.OnCommit(func() { s.dir.Remove(datadir.BotFile(hash)) })
		}
	}
	return nil
}
