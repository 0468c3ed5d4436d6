package server

import (
	"context"
	"net/http"

	"github.com/bout-arena/bout/internal/contest"
	"github.com/bout-arena/bout/internal/queue"
	"github.com/bout-arena/bout/internal/runner"
)

// localPool plays on this machine, and only when it may do so without a sandbox.
type localPool struct {
	*runner.Local
	slots int
}

func newLocalPool(c *contest.Contest, config Config) *localPool {
	p := &localPool{Local: runner.NewLocal(runner.LocalConfig{Games: config.Games, Source: c.Source, Slots: config.Workers, NoReuse: true})}
	if config.Unconfined {
		p.slots = config.Workers
	}
	return p
}

func (p *localPool) Slots() int { return p.slots }

func (p *localPool) Mount(*http.ServeMux) {}

func (p *localPool) Status(context.Context) (*queue.Status, error) {
	status := new(queue.Status)
	if p.slots > 0 {
		status.Workers = []queue.WorkerStatus{{Machine: queue.Machine{Name: "server", Slots: p.slots}, State: queue.Working}}
	}
	return status, nil
}
