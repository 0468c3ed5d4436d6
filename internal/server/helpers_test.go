package server_test

import (
	"archive/zip"
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bout-arena/bout"
	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/server"
	"github.com/bout-arena/bout/internal/testutil/testbot"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

var toyGame = engine.New(toy.Def(), toy.House(), toy.Legacy(false))

func TestMain(m *testing.M) {
	// Under -race, each process would otherwise wait a second as it exits.
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	// A pushed bot may name no path outside its files, so it finds the test binary on the PATH.
	os.Setenv("PATH", filepath.Dir(testbot.Argv("")[0])+string(os.PathListSeparator)+os.Getenv("PATH"))
	testbot.Main(m, map[string]func([]string){"signer": signer, "bout": func(args []string) {
		os.Args = append(os.Args[:1], args...)
		bout.Main(bout.NewGame(toy.Def(), toy.House(), toy.Legacy(false)))
	}})
}

// signer takes a coin a step, or as many as a second argument says, and signs its log and its notes.
func signer(args []string) {
	args = append(args, "1")
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var message struct {
			Type string
			Step int
		}
		switch _ = json.Unmarshal(lines.Bytes(), &message); message.Type {
		case "start":
			fmt.Println(`{"ready":true}`)
		case "step":
			fmt.Printf("log-of-%s\n"+`{"step":%d,"action":{"take":%s,"note":"note-of-%[1]s"}}`+"\n", args[0], message.Step, args[1])
		}
	}
}

// zipOf takes names and contents in turn.
func zipOf(files ...string) string {
	var packed strings.Builder
	w := zip.NewWriter(&packed)
	for i := 0; i < len(files); i += 2 {
		file, _ := w.Create(files[i])
		_, _ = io.WriteString(file, files[i+1])
	}
	_ = w.Close()
	return packed.String()
}

func signerBot(args ...string) string {
	argv := testbot.Argv("signer", args...)
	argv[0] = filepath.Base(argv[0])
	return zipOf("bout.toml", "run = "+strconv.Quote(strings.Join(argv, " ")))
}

// roomyClock keeps a loaded machine from timing bots out.
const roomyClock = "\n[clock]\nstartup = \"1m\"\nbank = \"1m\"\n"

func write(tb testing.TB, path, text string) {
	tb.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		tb.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		tb.Fatal(err)
	}
}

func read(path ...string) string {
	text, _ := os.ReadFile(filepath.Join(path...))
	return strings.TrimSpace(string(text))
}

func parse[T any](tb testing.TB, text string) (value T) {
	tb.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		tb.Fatalf("%v in %.500s", err, text)
	}
	return value
}

func eventually(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatal("still waiting for", what)
		}
	}
}

// running is a server of the toy game inside the test's process.
type running struct {
	*server.Server
	t             *testing.T
	admin, worker string
	log           testbot.Output
	client        *http.Client
	stop          func()
}

func serve(t *testing.T, settings string, config server.Config) *running {
	t.Helper()
	// With no timeout, a request that expects 100-continue sends its body at once, and races the refusal.
	r := &running{t: t, client: &http.Client{Transport: &http.Transport{ExpectContinueTimeout: time.Minute}}}
	if config.Games == nil {
		config.Games = engine.Games{toyGame}
	}
	config.Dir, config.Listen = cmp.Or(config.Dir, t.TempDir()), cmp.Or(config.Listen, "127.0.0.1:0")
	config.Unconfined, config.Log = true, server.NewLog(&r.log, true, slog.LevelDebug)
	write(t, filepath.Join(config.Dir, "contest.toml"), "game = \"toy\"\n"+settings+roomyClock)
	var err error
	if r.Server, err = server.Start(t.Context(), config); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	served := make(chan error, 1)
	go func() { served <- r.Serve(ctx) }()
	r.stop = sync.OnceFunc(func() {
		r.client.CloseIdleConnections()
		cancel()
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(r.stop)
	r.admin, r.worker = read(config.Dir, auth.AdminTokenFile), read(config.Dir, auth.WorkerTokenFile)
	return r
}

type answer struct {
	status int
	header http.Header
	body   string
}

// call takes a route as "METHOD /path", and then headers' names and values in turn.
func (r *running) call(token, route, body string, headers ...string) answer {
	r.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(r.t.Context(), method, r.URL+path, strings.NewReader(body))
	if err != nil {
		r.t.Fatal(err)
	}
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := r.client.Do(request)
	if err != nil {
		r.t.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		r.t.Fatal(route, err)
	}
	return answer{response.StatusCode, response.Header, string(text)}
}

func (r *running) must(token, route, body string) string {
	r.t.Helper()
	got := r.call(token, route, body)
	if got.status >= http.StatusMultipleChoices {
		r.t.Fatalf("%s: %d %s", route, got.status, got.body)
	}
	return got.body
}

func (r *running) register(team string) string {
	r.t.Helper()
	return parse[api.Credentials](r.t, r.must("", "POST /api/v1/teams", `{"team":"`+team+`"}`)).Token
}

func (r *running) pushAndWait(team, token string) api.Version {
	r.t.Helper()
	v := parse[api.Version](r.t, r.must(token, "POST /api/v1/me/versions?note=remark-of-"+team, signerBot(fmt.Sprint(team, time.Now().UnixNano()))))
	eventually(r.t, "a trial", func() bool {
		v = parse[api.Version](r.t, r.must(token, fmt.Sprintf("GET /api/v1/teams/%s/versions/%d?wait=5", team, v.Version), ""))
		return v.Status.Finished()
	})
	if v.Status != api.VersionReady {
		r.t.Fatalf("%s's push: %+v", team, v)
	}
	return v
}
