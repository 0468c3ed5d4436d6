package site

import (
	"fmt"

	"github.com/bout-arena/bout/internal/contest"
	"github.com/bout-arena/bout/internal/runner/queue"
)

// mostJobs is how many of the jobs in hand the organiser is shown.
const mostJobs = 50

type workersPage struct {
	contest.Counts
	Workers []queue.WorkerStatus
	Missing []string
	// Unknown means that the workers could not be listed.
	Unknown bool
	Jobs    []contest.QueuedJob
}

func (s *site) workers(v *visit) error {
	counts, err := s.Contest.Counts(v.Context(), v.who)
	if err != nil {
		return err
	}
	p := workersPage{Counts: counts}
	if s.Workers != nil {
		if status, err := s.Workers(v.Context()); err != nil {
			s.Log.Warn("cannot list the workers", "error", err)
			p.Unknown = true
		} else {
			p.add(status, v.who)
		}
	}
	p.OldestMs -= p.OldestMs % 1000
	if v.who.IsAdmin() {
		inHand, err := s.Contest.Queue(v.Context(), v.who)
		if err != nil {
			return err
		}
		p.Jobs = inHand.Jobs[:min(len(inHand.Jobs), mostJobs)]
	}
	return s.render(v, page{Template: "workers", Section: "workers", Title: "Workers", Refresh: often, Data: p})
}

// add keeps a machine's name and its note, which can quote a team's build, for the organiser.
func (p *workersPage) add(status *queue.Status, who contest.Caller) {
	p.Missing, p.OldestMs = status.Missing, max(p.OldestMs, int64(status.OldestSeconds*1000))
	for i, w := range status.Workers {
		if !who.IsAdmin() {
			w = queue.WorkerStatus{
				State:   w.State,
				Machine: queue.Machine{Name: fmt.Sprint("Worker ", i+1), Platform: w.Platform, Toolchains: w.Toolchains, Slots: w.Slots},
			}
		}
		p.Workers = append(p.Workers, w)
	}
}
