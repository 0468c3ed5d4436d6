package server

import (
	"cmp"
	"context"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/server/mirror"
	"github.com/bout-arena/bout/internal/server/rest"
	"github.com/bout-arena/bout/internal/server/site"
)

// formOverhead is what a browser's form may add to an upload.
const formOverhead = 1 << 20

// router sends each request to the workers' routes or to everyone's, and logs and counts it.
type router struct {
	*Server
	everyone, workers *http.ServeMux
	metrics           *metrics
}

func (s *Server) routes() (http.Handler, error) {
	r := &router{Server: s, everyone: http.NewServeMux(), workers: http.NewServeMux(), metrics: newMetrics(s)}
	s.fleet.Mount(r.workers)
	r.everyone.HandleFunc("GET /healthz", s.health)
	r.everyone.Handle("GET /metrics", r.metrics)
	pages, err := site.New(site.Config{
		Contest: s.contest, Games: engine.Games{s.contest.Game()}, Workers: s.workers, Secure: s.http.TLSConfig != nil || s.config.BehindProxy, Log: s.config.Log,
	})
	if err != nil {
		return nil, err
	}
	rest.Mount(r.everyone, rest.Config{Contest: s.contest, Workers: s.workers, ExportSite: mirror.Exporter{Contest: s.contest, Site: pages}.Write, Log: s.config.Log})
	r.everyone.Handle("/", pages)
	return r, nil
}

func (rt *router) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	began := time.Now()
	_, workerRoute := rt.workers.Handler(r)
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	if r.Method == http.MethodGet || workerRoute != "" {
		defer context.AfterFunc(rt.watching, cancel)()
	}
	r = r.WithContext(ctx)
	if rt.config.BehindProxy {
		r.RemoteAddr = cmp.Or(forwardedFor(r), r.RemoteAddr)
	}
	w.Header().Set("X-Content-Type-Options", "nosniff")
	control, stallTimeout := http.NewResponseController(w), rt.config.StallTimeout
	// This also bounds the wait for a body that the handler leaves unread.
	if r.ContentLength != 0 {
		_ = control.SetReadDeadline(began.Add(stallTimeout))
	}
	if workerRoute != "" {
		// These routes lift the limits themselves, for a caller with the right token.
		_ = control.SetWriteDeadline(began.Add(stallTimeout))
		rt.workers.ServeHTTP(w, r)
		return
	}
	if r.ContentLength != 0 {
		limit := int64(rt.contest.Settings().Limits.Upload) + formOverhead
		r.Body = &pacedBody{ReadCloser: http.MaxBytesReader(w, r.Body, limit), control: control, pace: newPace(stallTimeout)}
	}
	response := &pacedResponse{ResponseWriter: w, control: control, pace: newPace(stallTimeout)}
	defer func() {
		// What is still buffered is sent once the handler has returned.
		_ = control.SetWriteDeadline(time.Now().Add(stallTimeout))
		rt.record(r, cmp.Or(response.status, http.StatusOK), time.Since(began))
	}()
	rt.everyone.ServeHTTP(response, r)
}

// forwardedFor returns the address that the proxy itself added, which is the last, or "".
func forwardedFor(r *http.Request) string {
	all := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
	last := strings.TrimSpace(all[strings.LastIndexByte(all, ',')+1:])
	if address, err := netip.ParseAddr(last); err == nil {
		return net.JoinHostPort(address.String(), "0")
	}
	if address, err := netip.ParseAddrPort(last); err == nil {
		return address.String()
	}
	return ""
}

// record names a request by its route alone: its path, query and headers are the caller's, and may hold secrets.
func (rt *router) record(r *http.Request, status int, took time.Duration) {
	route := cmp.Or(r.Pattern, "none")
	rt.metrics.observe(route, status, took)
	level := slog.LevelInfo
	if (r.Method == http.MethodGet || r.Method == http.MethodHead) && (status < http.StatusBadRequest || status == http.StatusNotFound) {
		level = slog.LevelDebug
	}
	rt.config.Log.LogAttrs(r.Context(), level, "request",
		slog.String("route", route), slog.Int("status", status), slog.Int64("ms", took.Milliseconds()), slog.String("from", r.RemoteAddr))
}
