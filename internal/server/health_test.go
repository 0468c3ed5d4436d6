package server_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/server"
)

func TestHealthAndMetricsShowThatPushesAreRefused(t *testing.T) {
	t.Setenv("BOUT_CACHE", t.TempDir()) // A full disk empties it.
	for _, tc := range []struct {
		settings, metric string
		status           int
	}{
		{"", "bout_accepting_pushes 1", http.StatusOK},
		{"[limits]\nfree_disk = '1000PiB'\n", "bout_accepting_pushes 0", http.StatusServiceUnavailable},
	} {
		r := serve(t, tc.settings, server.Config{})
		if got := r.call("", "GET /healthz", ""); got.status != tc.status || !strings.Contains(r.must("", "GET /metrics", ""), tc.metric) {
			t.Errorf("with %q, /healthz gave %d %s; want %d, and the metric %s", tc.settings, got.status, got.body, tc.status, tc.metric)
		}
		r.stop()
	}
}
