package server_test

import (
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/server"
)

func TestHiddenFinalsShowNeitherTheirRulesNorTheirLength(t *testing.T) {
	t.Parallel()
	const secret = "432101"
	r := serve(t, "[ladder]\nmatches = 2\n[[finals]]\nrules = { turns = 1, padding = "+secret+" }\n", server.Config{Workers: 2})
	for _, team := range []string{"ann", "bob"} {
		r.pushAndWait(team, r.register(team))
	}
	plan := parse[api.Finals](t, r.must(r.admin, "POST /api/v1/admin/finals/start", "")).Plan
	if plan.Matches != 2 || plan.Slots != 2 || plan.Seconds < 1 {
		t.Errorf("the plan is %+v", plan)
	}
	eventually(t, "the finals are played", func() bool {
		return parse[api.Info](t, r.must(r.admin, "GET /api/v1/contest", "")).Finals == api.FinalsPlayed
	})
	for _, path := range []string{"/api/v1/contest", "/api/v1/finals", "/api/v1/matches", "/api/v1/teams/ann", "/", "/rules", "/finals", "/workers", "/metrics"} {
		body := r.must("", "GET "+path, "")
		for _, leak := range []string{":" + secret, ">" + secret, `:"played"`, "go_goroutines", "bout_http_requests_total"} {
			if strings.Contains(body, leak) {
				t.Errorf("%s shows %s", path, leak)
			}
		}
	}
	r.must(r.admin, "POST /api/v1/admin/finals/reveal", "")
	if !strings.Contains(r.must("", "GET /metrics", ""), "bout_http_requests_total") {
		t.Error("the metrics stay hidden after the reveal")
	}
}
