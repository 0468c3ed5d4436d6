package server_test

import (
	"bufio"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/server"
)

func TestBadRequestsAreRefusedWithTheirCause(t *testing.T) {
	t.Parallel()
	r := serve(t, "[limits]\nupload = \"1 MiB\"\npushes_per_hour = 1\n", server.Config{})
	token := r.register("ann")
	for _, tc := range []struct {
		route, body string
		status      int
		says        string
	}{
		{"POST /api/v1/teams", `{"team":"ANN"}`, 409, "is taken"},
		{"POST /api/v1/teams", `{"team":"<b>"}`, 422, "cannot be a team's name"},
		{"POST /api/v1/teams", `{"name":"bob"}`, 422, "team"},
		{"POST /api/v1/teams", `{"team":`, 400, "JSON"},
		{"POST /api/v1/teams", `{"team":"` + strings.Repeat("a", 20<<10) + `"}`, 413, "too large"},
		{"GET /api/v1/teams/anne", "", 404, "did you mean"},
		{"GET /api/v1/matches/seven", "", 404, "a number"},
		{"GET /api/v1/matches?limit=501", "", 422, "limit"},
		{"GET /api/v1/matches?kind=friendly", "", 422, "choose ladder"},
		{"GET /api/v1/leaderboard?cursor=-1", "", 422, "not a cursor"},
		{"POST /api/v1/me/versions", "print('hello')", 422, "not a .zip"},
		{"POST /api/v1/me/versions", "PK" + strings.Repeat("x", 1<<20), 413, "limit of 1 MiB"},
		{"POST /api/v1/me/versions", signerBot("ann"), 201, "no worker"},
		{"POST /api/v1/me/versions", signerBot("ann"), 429, "in an hour"},
	} {
		got := r.call(token, tc.route, tc.body, "Expect", "100-continue")
		if got.status != tc.status || !strings.Contains(got.body, tc.says) {
			t.Errorf("%s %.30s: %d %.300s, want %d and %q", tc.route, tc.body, got.status, got.body, tc.status, tc.says)
		}
		if (got.header.Get("Retry-After") != "") != (tc.status == http.StatusTooManyRequests) {
			t.Errorf("%s: a %d has Retry-After %q", tc.route, got.status, got.header.Get("Retry-After"))
		}
	}
	metrics := r.must("", "GET /metrics", "")
	for _, line := range []string{
		"bout_teams 1", "bout_queue_depth 1", `bout_workers{state="working"} 0`, `bout_http_requests_total{code="429",route="POST /api/v1/me/versions"} 1`,
	} {
		if !strings.Contains(metrics, "\n"+line+"\n") {
			t.Errorf("the metrics lack %s", line)
		}
	}
}

func TestPagesMakeUpTheWholeLeaderboard(t *testing.T) {
	t.Parallel()
	r := serve(t, "", server.Config{})
	var want, got []string
	for i := range 5 {
		want = append(want, fmt.Sprint("team", i))
		r.register(want[i])
		if whole := parse[api.Leaderboard](t, r.must("", "GET /api/v1/leaderboard", "")); len(whole.Standings) != i+1 {
			t.Fatalf("with %d teams, the leaderboard has %d", i+1, len(whole.Standings))
		}
		if page := r.must("", "GET /leaderboard", ""); !strings.Contains(page, "/teams/"+want[i]) {
			t.Fatalf("the site's leaderboard lacks %s, which has just registered", want[i])
		}
	}
	var page api.LeaderboardPage
	for range 3 {
		page = parse[api.LeaderboardPage](t, r.must("", "GET /api/v1/leaderboard?limit=2&cursor="+page.Next, ""))
		for _, s := range page.Standings {
			got = append(got, s.Name)
		}
	}
	if !slices.Equal(got, want) || page.Next != "" {
		t.Errorf("three pages of two have %q and then the cursor %q, want %q and none", got, page.Next, want)
	}
}

func TestAnAddressIsForwardedOnlyBehindAProxy(t *testing.T) {
	t.Parallel()
	for behindProxy, want := range map[bool][]int{false: {201, 429, 429}, true: {201, 201, 429}} {
		r := serve(t, "[limits]\nregistrations_per_hour = 1\n", server.Config{BehindProxy: behindProxy})
		// The proxy adds the last address. What comes before is the client's word.
		for i, forwarded := range []string{"192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1"} {
			if got := r.call("", "POST /api/v1/teams", fmt.Sprintf(`{"team":"t%d"}`, i), "X-Forwarded-For", forwarded); got.status != want[i] {
				t.Errorf("behind a proxy: %v; for %s: %d, want %d", behindProxy, forwarded, got.status, want[i])
			}
		}
	}
}

func (r *running) dial(text string) net.Conn {
	connection, err := net.Dial("tcp", strings.TrimPrefix(r.URL, "http://"))
	if err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(func() { connection.Close() })
	_ = connection.SetDeadline(time.Now().Add(time.Minute))
	_, _ = io.WriteString(connection, text)
	return connection
}

func pushHeader(token string, size int) string {
	return fmt.Sprintf("POST /api/v1/me/versions HTTP/1.1\r\nHost: bout\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n", token, size)
}

func TestSlowClientsAreCutOff(t *testing.T) {
	t.Parallel()
	r := serve(t, "", server.Config{StallTimeout: 2 * time.Second})
	token := r.register("ann")
	connections := map[string]net.Conn{
		"stalls in its headers":       r.dial("GET /healthz HTTP/1.1\r\n"),
		"stalls in its upload":        r.dial(pushHeader(token, 100_000) + "\r\nPK"),
		"stalls after its refusal":    r.dial(pushHeader("", 1000) + "\r\nPK"),
		"stalls at a worker's route":  r.dial("POST /worker/v1/heartbeat HTTP/1.1\r\nHost: bout\r\nContent-Length: 9\r\n\r\n{"),
		"trickles through its upload": r.dial(pushHeader(token, 100_000) + "\r\nPK"),
	}
	go func(trickling net.Conn) {
		for err := error(nil); err == nil; time.Sleep(100 * time.Millisecond) {
			_, err = trickling.Write([]byte("x"))
		}
	}(connections["trickles through its upload"])
	for name, connection := range connections {
		if _, err := io.Copy(io.Discard, connection); errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("a client that %s is still connected after a minute", name)
		}
	}
	if status := parse[api.Status](t, r.must(token, "GET /api/v1/me", "")); len(status.Versions) != 0 {
		t.Errorf("parts of uploads became versions: %+v", status.Versions)
	}
	// The server's own waiting is not the client's slowness.
	r.must(token, "POST /api/v1/me/versions", signerBot("ann"))
	r.must(token, "GET /api/v1/teams/ann/versions/1?wait=3", "")
}

func TestShutdownLetsAnUploadFinish(t *testing.T) {
	t.Parallel()
	r := serve(t, "", server.Config{})
	packed := signerBot("ann")
	connection := r.dial(pushHeader(r.register("ann"), len(packed)) + "Expect: 100-continue\r\n\r\n")
	answers := bufio.NewReader(connection)
	expect := func(status int) {
		t.Helper()
		response, err := http.ReadResponse(answers, nil)
		if err != nil || response.StatusCode != status {
			t.Fatalf("got %v, %v; want status %d", response, err, status)
		}
		response.Body.Close()
	}
	expect(http.StatusContinue)
	go r.stop()
	eventually(t, "the shutdown to begin", func() bool { return strings.Contains(r.log.String(), `"stopping"`) })
	_, _ = io.WriteString(connection, packed)
	expect(http.StatusCreated)
}

func TestTLS(t *testing.T) {
	t.Parallel()
	lender := httptest.NewTLSServer(nil)
	lender.Close()
	certificate := lender.TLS.Certificates[0]
	key, err := x509.MarshalPKCS8PrivateKey(certificate.PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	config := server.Config{Certificate: filepath.Join(t.TempDir(), "cert.pem"), Key: filepath.Join(t.TempDir(), "key.pem")}
	write(t, config.Certificate, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Certificate[0]})))
	write(t, config.Key, string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
	r := serve(t, "", config)
	trusted := x509.NewCertPool()
	trusted.AddCert(lender.Certificate())
	r.client.Transport = &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}, ForceAttemptHTTP2: true}
	if v := parse[api.Version](t, r.must(r.register("ann"), "POST /api/v1/me/versions", signerBot("ann"))); v.Version != 1 || !strings.HasPrefix(r.URL, "https://") {
		t.Errorf("a push to %s gave %+v", r.URL, v)
	}
	// No process trusts this certificate.
	organiser := person{tb: t, dir: t.TempDir(), name: "organiser"}
	organiser.expect(0, "ann", "admin", "teams", "--data", r.Contest().Dir())
	organiser.expect(1, "cannot be trusted", "admin", "teams", "--data", r.Contest().Dir(), "--server", r.URL)
	organiser.expect(1, "cannot be trusted", "leaderboard", "--server", r.URL)
}
