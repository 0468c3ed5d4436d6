package finals

import (
	"fmt"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/store"
)

// endExtensions is for a frozen tournament that is about to start. It refuses while an entrant may still
// change its entry, or with force, takes the entries as they are.
func (s *Service) endExtensions(tx *store.Tx, state *store.State, f *store.Finals, force bool) error {
	config, now := s.config(), tx.Now()
	frozen := frozenSince(config, state, f, now)
	var longest store.Team
	running := 0
	for _, t := range tx.Teams() {
		if !f.Admits(t.Tags) || isFrozen(config, state, f, t, now) {
			continue
		}
		// A disqualified team holds nothing up, but may be reinstated.
		if !t.Disqualified {
			if running++; t.Extension > longest.Extension {
				longest = t
			}
		}
		if !f.HasOwnEntries() {
			tx.SetExtension(t.ID, now.Sub(frozen))
		}
		tx.AuditTeam("end-extension", t, title(f)+" started")
	}
	if f.StartedAt = now; running == 0 || force {
		return nil
	}
	whose := longest.DisplayName + " has an extension"
	if running > 1 {
		whose = fmt.Sprintf("%d teams have extensions, and that of %s runs", running, longest.DisplayName)
	}
	return api.Errorf(api.ErrConflict, "%s until %s after the entries freeze, which leaves %s; freeze them and wait, or start with --force, which ends every extension",
		whose, api.FormatDuration(longest.Extension), api.FormatDuration((longest.Extension - now.Sub(frozen)).Round(time.Second)))
}
