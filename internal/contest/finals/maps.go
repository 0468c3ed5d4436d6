package finals

import (
	"slices"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/contest/store"
)

// shareMaps divides the secret maps among the stages that name the same ones, so that revealing a stage does not
// show a later one's. The stage with the smaller pool, or else the later, keeps a map that two have. Stages with
// the same pool split it by their rounds, for a field of so many entries.
func shareMaps(plans []store.Stage, entries int) {
	var groups [][]mapNeed
	field := placeholders(entries)
	for i := range plans {
		trial := plans[i]
		field = chooseField(&trial, field, nil)
		if trial.Field = field; !trial.DealMaps {
			continue
		}
		trial.DealMaps = false // Its Games must not follow from the whole pool.
		need := mapNeed{&plans[i], max(configOf(&trial).MapsWanted(), 1)}
		if same := slices.IndexFunc(groups, func(g []mapNeed) bool { return samePool(g[0].plan.Maps, trial.Maps) }); same >= 0 {
			groups[same] = append(groups[same], need)
		} else {
			groups = slices.Insert(groups, 0, []mapNeed{need})
		}
	}
	slices.SortStableFunc(groups, func(a, b []mapNeed) int { return len(a[0].plan.Maps) - len(b[0].plan.Maps) })
	var taken config.Pool
	for _, group := range groups {
		if free := without(group[0].plan.Maps, taken); len(free) > 0 {
			splitPool(free, group)
			taken = append(taken, free...)
		}
	}
}

// A mapNeed is how many maps a stage takes to repeat none.
type mapNeed struct {
	plan *store.Stage
	maps int
}

// splitPool serves the last stage first, but leaves a map for each of the others. The first stage has the rest.
func splitPool(pool config.Pool, stages []mapNeed) {
	wanted := 0
	for _, s := range stages {
		wanted += s.maps
	}
	each := max(len(pool)/wanted, 1)
	for i, s := range slices.Backward(stages) {
		first := 0
		if i > 0 {
			first = min(max(len(pool)-each*s.maps, i), len(pool)-1)
		}
		s.plan.Maps, pool = pool[first:], pool[:max(first, 1)]
	}
}

func samePool(a, b config.Pool) bool { return len(a) == len(b) && len(without(a, b)) == 0 }

func without(pool, others config.Pool) config.Pool {
	return slices.DeleteFunc(slices.Clone(pool), func(m config.Map) bool {
		return slices.ContainsFunc(others, func(other config.Map) bool { return other.Source == m.Source })
	})
}

// checkMapsMayShow refuses to reveal a tournament while teams could prepare for its secret maps in another.
func (s *Service) checkMapsMayShow(state *store.State, f *store.Finals) error {
	config := s.config()
	own := config.Tournament(f.Name)
	for _, other := range list(config, state) {
		if own == nil || f.Phase == "" || other.Phase != "" || frozenSince(config, state, other, s.db.Now()) != 0 {
			continue
		}
		if config.SharedSecretMap(own, config.Tournament(other.Name)) != "" {
			return api.Errorf(api.ErrConflict, "%s would give away secret maps of %q, whose entries are still open; freeze those first, or give it other maps",
				title(f), other.Name)
		}
	}
	return nil
}
