package submissions

import (
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/store"
)

// LockFiles has backups wait until unlock is called. It refuses while one is under way.
func (s *Service) LockFiles() (unlock func(), err error) {
	if !s.erasing.TryLock() {
		return nil, api.RetryLater(10*time.Second, "the server is taking a backup")
	}
	return s.erasing.Unlock, nil
}

// Erase discards all of a removed team's pushes, under LockFiles. A file stays if another team has pushed it too.
func (s *Service) Erase(tx *store.Tx, team int64) {
	for _, hash := range tx.EraseVersions(team) {
		if len(tx.HashOwners(hash)) == 0 {
			tx.OnCommit(func() { s.dir.Remove(datadir.BotFile(hash)) })
		}
	}
}
