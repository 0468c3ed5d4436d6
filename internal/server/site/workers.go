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

// load describes the workers and counts their jobs, as far as the visitor may know.
func (s *site) load(v *visit) (p workersPage, err error) {
	if p.Counts, err = s.Contest.Scheduler.Counts(v.Context(), v.who); err != nil {
		return p, err
	}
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
	return p, nil
}

func (s *site) workersScreen(v *visit) (page, error) {
	p, err := s.load(v)
	if err == nil && v.who.IsAdmin() {
		var unfinished api.Queue
		unfinished, err = s.Contest.Scheduler.Queue(v.Context(), v.who)
		p.Jobs = unfinished.Jobs[:min(len(unfinished.Jobs), maxJobs)]
	}
	for i, job := range p.Jobs {
		// Who meets in a round tells who won the one before.
		if job.Kind == string(api.FinalMatch) && !v.URL.Query().Has("hidden") {
			p.Jobs[i].Bots = nil
		}
	}
	return page{Template: "workers", Section: "workers", Title: "Workers", Refresh: often, Data: p}, err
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
