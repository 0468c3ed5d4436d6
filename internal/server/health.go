package server

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/bot/cache"
)

func (s *Server) health(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	switch err := s.contest.Check(r.Context()); {
	case err == nil:
		_, _ = io.WriteString(w, "ok\n")
	case errors.Is(err, api.ErrDiskFull):
		http.Error(w, "the disk is full, so pushes are refused", http.StatusServiceUnavailable)
	default:
		s.config.Log.Error("the health check failed", "error", err)
		http.Error(w, "the database or the data folder does not answer, so pushes are refused; the log says why", http.StatusServiceUnavailable)
	}
}

// watchDisk bounds the build cache by the room on its disk, and logs when pushes stop and start, until ctx ends.
func (s *Server) watchDisk(ctx context.Context) {
	log, wasLow := s.config.Log, false
	cache.OnRemove(func(r cache.Removal) {
		log.Info("removed from the build cache", "entry", r.Key, "bytes", r.Bytes, "lastUsed", r.LastUsed)
	})
	for tick := time.Tick(time.Second); ; {
		low := s.contest.TendDisk()
		if low && !wasLow {
			log.Error("the disk is full: pushes and challenges are refused, and the ladder waits", "data", s.contest.Dir())
		} else if wasLow && !low {
			log.Info("the disk has room again")
		}
		wasLow = low
		select {
		case <-tick:
		case <-ctx.Done():
			return
		}
	}
}
