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
			earners := tx.Earners(id)
			a := api.Award{
				ID: id, Title: s.game.Achievements[id], Description: s.game.AchievementDescriptions[id], Teams: len(earners),
				First: []api.Earner{}, Most: []api.Earner{},
			}
			most := 0
			for _, e := range earners {
				most = max(most, e.Times)
			}
			for _, e := range earners {
				if e.Match == earners[0].Match {
					a.First = append(a.First, e)
				}
				if e.Times == most {
					a.Most = append(a.Most, e)
				}
			}
			awards = append(awards, a)
		}
		return api.Awards{Awards: awards}, nil
	})
}
