package server

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/server/rest"
)

// metrics serves Prometheus. The contest's figures are read at each scrape, as its caller may see them.
type metrics struct {
	server   *Server
	process  *prometheus.Registry
	requests *prometheus.CounterVec
	seconds  *prometheus.HistogramVec
}

func newMetrics(s *Server) *metrics {
	m := &metrics{
		server: s, process: prometheus.NewRegistry(),
		requests: prometheus.NewCounterVec(prometheus.CounterOpts{Name: "bout_http_requests_total", Help: "Requests answered."}, []string{"route", "code"}),
		seconds:  prometheus.NewHistogramVec(prometheus.HistogramOpts{Name: "bout_http_request_duration_seconds", Help: "Time to answer."}, []string{"route"}),
	}
	m.process.MustRegister(m.requests, m.seconds, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

func (m *metrics) observe(route string, status int, took time.Duration) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
	m.seconds.WithLabelValues(route).Observe(took.Seconds())
}

func (m *metrics) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	who, err := m.server.contest.Auth.Authenticate(r.Context(), rest.Token(r))
	if err != nil {
		http.Error(w, "this contest does not know that token", http.StatusUnauthorized)
		return
	}
	figures, err := m.read(r.Context(), who)
	if err != nil {
		m.server.config.Log.Error("cannot read the metrics", "error", err)
		http.Error(w, "the metrics cannot be read", http.StatusServiceUnavailable)
		return
	}
	now := prometheus.NewRegistry()
	now.MustRegister(figures)
	gatherers := prometheus.Gatherers{now}
	if !m.server.contest.Finals.HidesLoad(who) {
		gatherers = append(gatherers, m.process)
	}
	promhttp.HandlerFor(gatherers, promhttp.HandlerOpts{}).ServeHTTP(w, r)
}

// snapshot is a prometheus.Collector of figures that have been read already.
type snapshot []prometheus.Metric

func (snapshot) Describe(chan<- *prometheus.Desc) {}

func (s snapshot) Collect(into chan<- prometheus.Metric) {
	for _, metric := range s {
		into <- metric
	}
}

func (s *snapshot) add(kind prometheus.ValueType, name, help string, value float64, labels prometheus.Labels) {
	*s = append(*s, prometheus.MustNewConstMetric(prometheus.NewDesc("bout_"+name, help, nil, labels), kind, value))
}

func (m *metrics) read(ctx context.Context, who auth.Caller) (snapshot, error) {
	counts, err := m.server.contest.Scheduler.Counts(ctx, who)
	if err != nil {
		return nil, err
	}
	status, err := m.server.workers(ctx)
	if err != nil {
		return nil, err
	}
	if m.server.contest.Finals.HidesLoad(who) {
		status.Running, status.Queued, status.OldestSeconds = counts.Running, 0, 0
	}
	const gauge = prometheus.GaugeValue
	var s snapshot
	s.add(gauge, "teams", "Registered teams.", float64(counts.Teams), nil)
	for status, n := range counts.Versions {
		s.add(gauge, "versions", "Pushed versions.", float64(n), prometheus.Labels{"status": string(status)})
	}
	for kind, states := range counts.Matches {
		for state, n := range states {
			s.add(gauge, "matches", "Stored matches.", float64(n), prometheus.Labels{"kind": string(kind), "state": string(state)})
		}
	}
	workers, slots := map[api.WorkerState]int{api.Working: 0, api.Leaving: 0, api.Silent: 0, api.Refused: 0}, 0
	for _, w := range status.Workers {
		if workers[w.State]++; w.State == api.Working {
			slots += w.Slots
		}
	}
	for state, n := range workers {
		s.add(gauge, "workers", "Known workers.", float64(n), prometheus.Labels{"state": string(state)})
	}
	s.add(gauge, "worker_slots", "Jobs that the workers can run at once.", float64(slots), nil)
	s.add(gauge, "jobs_running", "Jobs that workers have taken.", float64(status.Running), nil)
	// The contest keeps back what the workers have no room for, and hands over the rest.
	s.add(gauge, "queue_depth", "Jobs that no worker has taken.", float64(counts.Waiting+status.Queued), nil)
	s.add(gauge, "queue_oldest_seconds", "Age of the oldest unfinished push or challenge, or job on offer to workers.",
		max(status.OldestSeconds, float64(counts.OldestMs)/1000), nil)
	s.add(gauge, "missing_programs", "Programs that jobs wait for and no worker has.", float64(len(status.Missing)), nil)
	s.add(prometheus.CounterValue, "job_retries_total", "Jobs tried again after a failure of the server's.", float64(counts.Retries), nil)
	s.add(gauge, "replay_bytes", "Size of the replays that may be pruned.", float64(counts.ReplayBytes), nil)
	accepting := 0.0
	if m.server.contest.Check(ctx) == nil {
		accepting = 1
	}
	s.add(gauge, "accepting_pushes", "1 while the disk and the database can take a push, and else 0.", accepting, nil)
	if who.IsAdmin() {
		s.add(gauge, "free_disk_bytes", "Room on the data folder's disk.", float64(counts.FreeDiskBytes), nil)
	}
	return s, nil
}
