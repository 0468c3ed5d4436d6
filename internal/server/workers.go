package server

import (
	"context"

	"github.com/bout-arena/bout/internal/api"
)

// workers describes the fleet in the API's terms.
func (s *Server) workers(ctx context.Context) (*api.QueueStatus, error) {
	status, err := s.fleet.Status(ctx)
	if err != nil {
		return nil, err
	}
	d := &api.QueueStatus{Workers: []api.QueueWorkerStatus{}, Queued: status.Queued, Running: status.Running, OldestSeconds: status.OldestSeconds, Missing: status.Missing}
	for _, w := range status.Workers {
		d.Workers = append(d.Workers, api.QueueWorkerStatus{
			Machine: api.Machine(w.Machine), State: api.WorkerState(w.State), Note: w.Note, Running: w.Running, Done: w.Done, LastSeen: w.LastSeen,
		})
	}
	return d, nil
}
