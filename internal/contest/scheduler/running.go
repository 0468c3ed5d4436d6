package scheduler

import "github.com/bout-arena/bout/internal/api"

// RunningMatches lists those that have started, and whose outcomes are not yet in the database.
func (s *Service) RunningMatches() (ids []api.MatchID) {
	s.jobs.mu.Lock()
	defer s.jobs.mu.Unlock()
	for key := range s.jobs.running {
		if key.match != 0 {
			ids = append(ids, key.match)
		}
	}
	return ids
}
