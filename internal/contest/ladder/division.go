package ladder

import "github.com/bout-arena/bout/internal/api"

// Division is the leaderboard of the teams with a tag, ranked among themselves, or with "", all of it.
func (s *Service) Division(tag string) (_ *api.Leaderboard, err error) {
	all := s.Leaderboard()
	if tag == "" {
		return all, nil
	}
	division := *all
	if division.Tag, err = api.CleanTag(tag); err != nil {
		return nil, err
	}
	division.Standings = []api.Standing{}
	var last api.Standing
	// A division names its teams in the leaderboard's order.
	names := all.Divisions[division.Tag]
	for _, standing := range all.Standings {
		if len(names) == 0 || standing.Name != names[0] {
			continue
		}
		names = names[1:]
		if standing.OverallRank, standing.Rank = standing.Rank, len(division.Standings)+1; standing.OverallRank == last.OverallRank {
			standing.Rank = last.Rank
		}
		division.Standings, last = append(division.Standings, standing), standing
	}
	return &division, nil
}
