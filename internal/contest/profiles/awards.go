package profiles

import (
	"context"
	"maps"
	"slices"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/store"
)

// Awards follows from public matches alone, so it is the same for everyone and safe on a projector.
func (s *Service) Awards(ctx context.Context) (api.Awards, error) {
	return store.Get(ctx, s.db, func(tx *store.Tx) (api.Awards, error) {
		awards := []api.Award{}
		for _, id := range slices.Sorted(maps.Keys(s.game.Achievements)) {
			a := tx.Award(id)
			a.Title, a.Description = s.game.Achievements[id], s.game.AchievementDescriptions[id]
			awards = append(awards, a)
		}
		return api.Awards{Awards: awards}, nil
	})
}
