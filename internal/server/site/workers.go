package site

import (
	"fmt"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
)

// maxJobs is how many of the unfinished jobs the organiser is shown.
const maxJobs = 50

type workersPage struct {
	api.Counts
	Workers []api.QueueWorkerStatus
	Missing []string
	// Unknown means that the workers could not be listed.
	Unknown bool
	Jobs    []api.QueuedJob
}

func (s *site) workers(v *visit) error {
	counts, err := s.Contest.Scheduler.Counts(v.Context(), v.who)
	if err != nil {
		return err
	}
	p := workersPage{Counts: counts}
	if s.Workers != nil {
		if status, err := s.Workers(v.Context()); err != nil {
			s.Log.Warn("cannot list the workers", "error", err)
			p.Unknown = true
		} else {
			if s.Contest.Finals.HidesLoad(v.who) {
				status.OldestSeconds = 0
			}
			p.add(status, v.who)
		}
	}
	p.OldestMs -= p.OldestMs % 1000
	if v.who.IsAdmin() {
		unfinished, err := s.Contest.Scheduler.Queue(v.Context(), v.who)
		if err != nil {
			return err
		}
		p.Jobs = unfinished.Jobs[:min(len(unfinished.Jobs), maxJobs)]
	}
	return s.render(v, page{Template: "workers", Section: "workers", Title: "Workers", Refresh: often, Data: p})
}

// add keeps a machine's name and its note, which can quote a team's build, for the organiser.
func (p *workersPage) add(status *api.QueueStatus, who auth.Caller) {
	p.Missing, p.OldestMs = status.Missing, max(p.OldestMs, int64(status.OldestSeconds*1000))
	for i, w := range status.Workers {
		if !who.IsAdmin() {
			w = api.QueueWorkerStatus{
				State:   w.State,
				Machine: api.Machine{Name: fmt.Sprint("Worker ", i+1), Platform: w.Platform, Toolchains: w.Toolchains, Slots: w.Slots},
			}
		}
		p.Workers = append(p.Workers, w)
	}
}
