package player_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

// webBot takes a coin in every step, but answers one message, "start" or "step 2", with odd.
func webBot(at string, odd http.HandlerFunc, ends *atomic.Int32) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var m struct {
			Type string
			Step int
		}
		body, _ := io.ReadAll(r.Body)
		if json.Unmarshal(body, &m) != nil || r.Method != http.MethodPost || r.Header.Get("Content-Type") != "application/json" {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		switch {
		case at == m.Type, at == fmt.Sprint(m.Type, " ", m.Step):
			odd(w, r)
		case m.Type == "start":
			fmt.Fprint(w, "{\n  \"ready\": true\n}\n")
		case m.Type == "step":
			fmt.Fprintf(w, "{\r\n  \"step\": %d,\r\n  \"action\": {\r\n    \"take\": 1\r\n  }\r\n}\r\n", m.Step)
		default:
			ends.Add(1)
		}
	}
}

func playWeb(t *testing.T, args ...string) *match.Result {
	t.Helper()
	return bouttest.Play(t, engine.New(toy.Def(), toy.House(), nil), args...)
}

func TestAnHTTPBotPlaysBothSeatsOnKeptConnections(t *testing.T) {
	var ends, connections atomic.Int32
	server := httptest.NewUnstartedServer(webBot("", nil, &ends))
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			connections.Add(1)
		}
	}
	server.Start()
	defer server.Close()
	for _, p := range playWeb(t, server.URL, server.URL, "--set", "turns=50").Players {
		if p.Score != 50 || p.Status != match.OK {
			t.Errorf("result = %+v, want 50 coins", p)
		}
	}
	if ends.Load() != 2 || connections.Load() > 10 {
		t.Errorf("%d ends, and %d connections for 104 messages", ends.Load(), connections.Load())
	}
}

func TestHTTPBotsThatMisbehave(t *testing.T) {
	says := func(status int, body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(status)
			fmt.Fprint(w, body)
		}
	}
	for _, tc := range []struct {
		name, at string
		odd      http.HandlerFunc
		status   match.Status
		reason   string
	}{
		{"an empty body passes", "step 2", says(204, ""), match.OK, ""},
		{"NaN passes", "step 2", says(200, `{"step":2,"action":{"take":NaN}}`), match.OK, ""},
		{"an old step passes", "step 2", says(200, `{"step":1,"action":{"take":1}}`), match.OK, ""},
		{"not ready", "start", says(200, "hello"), match.FailedToStart, "`hello`"},
		{"a redirect", "start", says(307, ""), match.FailedToStart, "redirects are not followed"},
		{"an error", "step 2", says(500, "KeyError: x\n"), match.Crashed, "500 Internal Server Error; its last line was `KeyError: x`"},
		{"too long", "step 2", says(200, strings.Repeat("x", 1<<20+1)), match.OverLimit, "1 MiB"},
		{"a dropped connection", "step 2", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, match.Crashed, "no complete HTTP response"},
		{"a body that never ends", "step 2", func(w http.ResponseWriter, r *http.Request) {
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		}, match.Timeout, "no response within 2s"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			t.Parallel()
			server := httptest.NewServer(webBot(tc.at, tc.odd, new(atomic.Int32)))
			defer server.Close()
			p := playWeb(t, server.URL, "house:idle", "--step-time", "2s", "--bank-time", "0s").Players[0]
			if p.Status != tc.status || !strings.Contains(p.Explain(), tc.reason) || tc.status == match.OK && (p.Score != 4 || p.Rejected != 1) {
				t.Errorf("result = %+v, want %s with %q", p, tc.status, tc.reason)
			}
		})
	}
}

func TestAnHTTPBotThatIsNotListeningFailsToStart(t *testing.T) {
	server := httptest.NewServer(nil)
	server.Close()
	p := playWeb(t, server.URL, "house:idle", "--startup-time", "1s").Players[0]
	if p.Status != match.FailedToStart || !strings.Contains(p.Reason, "is its server running?") {
		t.Errorf("result = %+v", p)
	}
}
