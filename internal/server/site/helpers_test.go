package site

import (
	"archive/zip"
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/submissions"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/testutil/testbot"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

var bg = context.Background()

// markup is what a team writes wherever it can.
const markup = `<img src=x onerror="alert(1)">`

func TestMain(m *testing.M) {
	// Under -race, each process would otherwise wait a second as it exits.
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	// A pushed bot may name no path outside its files, so it finds the test binary on the PATH.
	os.Setenv("PATH", filepath.Dir(testbot.Argv("")[0])+string(os.PathListSeparator)+os.Getenv("PATH"))
	testbot.Main(m, map[string]func([]string){
		"taker":  taker,
		"broken": func([]string) { fmt.Println("build-log " + markup); os.Exit(1) },
	})
}

// taker takes so many coins a step, and signs its log.
func taker(args []string) {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var message struct {
			Type string
			Step int
		}
		_ = json.Unmarshal(lines.Bytes(), &message)
		switch message.Type {
		case "start":
			fmt.Println(`{"ready":true}`)
		case "step":
			fmt.Printf("log-of-%s\n"+`{"step":%d,"action":{"take":%s}}`+"\n", args[1], message.Step, args[0])
		}
	}
}

// packed returns a bot whose manifest gives one command for some keys.
func packed(keys []string, name string, args ...string) []byte {
	argv := testbot.Argv(name, args...)
	argv[0] = filepath.Base(argv[0])
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	file := must(w.Create("mybot/bout.toml"))
	for _, key := range keys {
		_, _ = fmt.Fprintf(file, "%s = %q\n", key, strings.Join(argv, " "))
	}
	_ = w.Close()
	return archive.Bytes()
}

func takerBot(take int, name string) []byte {
	return packed([]string{"run"}, "taker", strconv.Itoa(take), name)
}

func brokenBot() []byte { return packed([]string{"build", "run"}, "broken") }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// fixture is a running contest of the toy game, with its site.
type fixture struct {
	*contest.Contest
	t      testing.TB
	config Config
	site   http.Handler
	// ahead is added to the contest's clock.
	ahead atomic.Int64
	// tokens are by team, with "admin" and "worker".
	tokens map[string]string
	// sessions holds their secrets, by token.
	sessions sync.Map
}

func start(t testing.TB, settings string) *fixture {
	t.Helper()
	dir, games := t.TempDir(), engine.Games{engine.New(toy.Def(), toy.House(), nil)}
	f := &fixture{t: t, tokens: map[string]string{}}
	f.ok(os.WriteFile(filepath.Join(dir, "contest.toml"), []byte(settings+"\n[clock]\nstartup = \"1m\"\nbank = \"1m\"\n"), 0o600))
	f.Contest = must(contest.Open(bg, contest.Options{Dir: dir, Games: games, Game: "toy", Now: func() time.Time {
		return time.Now().Add(time.Duration(f.ahead.Load()))
	}}))
	local := runner.NewLocal(runner.LocalConfig{Games: games, Slots: 2, NoReuse: true, Source: f.Submissions.Resolve})
	ctx, cancel := context.WithCancel(bg)
	done := make(chan struct{})
	go func() {
		defer close(done)
		f.Scheduler.Run(ctx, local, func() int { return 2 })
	}()
	t.Cleanup(func() {
		cancel()
		<-done
		local.Close()
		f.ok(f.Close())
	})
	for name, file := range map[string]string{"admin": auth.AdminTokenFile, "worker": auth.WorkerTokenFile} {
		f.tokens[name] = strings.TrimSpace(string(must(os.ReadFile(filepath.Join(dir, file)))))
	}
	f.config = Config{Contest: f.Contest, Games: games, Log: slog.New(slog.NewTextHandler(t.Output(), nil)), Workers: oneWorker}
	f.site = must(New(f.config))
	return f
}

func oneWorker(context.Context) (*api.QueueStatus, error) {
	machine := api.Machine{Name: "lab-machine", Platform: "linux/amd64", Slots: 2, Toolchains: map[string]string{"python": "3.13", "javascript": "20.20.2"}}
	return &api.QueueStatus{
		Workers: []api.QueueWorkerStatus{{Machine: machine, State: api.Working, Note: "worker-note " + markup}}, OldestSeconds: 600, Missing: []string{"javac"},
	}, nil
}

func (f *fixture) ok(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

// put writes a file in the data folder.
func (f *fixture) put(name, text string) {
	f.t.Helper()
	file := filepath.Join(f.Dir(), name)
	f.ok(os.MkdirAll(filepath.Dir(file), 0o700))
	f.ok(os.WriteFile(file, []byte(text), 0o600))
}

func (f *fixture) caller(name string) auth.Caller {
	return must(f.Auth.Authenticate(bg, f.tokens[name]))
}

// team registers a team, and pushes its bots in turn.
func (f *fixture) team(name string, bots ...[]byte) {
	f.t.Helper()
	f.tokens[name] = must(f.Teams.Register(bg, f.caller("admin"), api.Signup{Team: name})).Token
	f.push(name, bots...)
}

func (f *fixture) push(name string, bots ...[]byte) {
	f.t.Helper()
	for _, bot := range bots {
		number := must(f.Submissions.Push(bg, f.caller(name), submissions.Upload{Body: bytes.NewReader(bot), Note: "own-note " + markup})).Version
		f.until("a push is finished", func() bool { return must(f.Submissions.Get(bg, f.caller(name), "", number)).Status.Finished() })
	}
}

func (f *fixture) until(what string, holds func() bool) {
	f.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			f.t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func (f *fixture) playFinals() {
	f.t.Helper()
	f.ok(f.Finals.Start(bg, f.caller("admin"), "", api.FinalsStart{Now: true}))
	f.until("the finals are played", func() bool { return f.Finals.Phase(f.caller("admin")) == api.FinalsPlayed })
}

// firstMatch waits for a match that the organiser can see.
func (f *fixture) firstMatch(q api.MatchQuery) string {
	f.t.Helper()
	var found []api.Match
	f.until("there is a match", func() bool {
		found = must(f.Matches.List(bg, f.caller("admin"), q)).Matches
		return len(found) > 0
	})
	return found[0].ID.String()
}

// lacks checks that an answer has none of some words.
func (f *fixture) lacks(answer *httptest.ResponseRecorder, words ...string) {
	f.t.Helper()
	for _, word := range words {
		if strings.Contains(answer.Body.String(), word) {
			f.t.Errorf("the answer has %q:\n%s", word, answer.Body)
		}
	}
}

type form struct{ contentType, body string }

func fields(encoded string) form { return form{"application/x-www-form-urlencoded", encoded} }

func uploadOf(bot []byte) form {
	var body strings.Builder
	w := multipart.NewWriter(&body)
	_ = w.WriteField("note", "from-the-form")
	_, _ = must(w.CreateFormFile("bot", "bot.zip")).Write(bot)
	_ = w.Close()
	return form{w.FormDataContentType(), body.String()}
}

// session returns the secret of a session for a token, and starts one if the last has ended. A token that cannot
// log in gets a secret that the site does not know.
func (f *fixture) session(token string) string {
	if secret, found := f.sessions.Load(token); found && must(f.Auth.Resume(bg, secret.(string))) != (auth.Caller{}) {
		return secret.(string)
	}
	who, _ := f.Auth.Authenticate(bg, token)
	secret, err := f.Auth.StartSession(bg, who)
	if err != nil {
		return "unknown"
	}
	f.sessions.Store(token, secret)
	return secret
}

// ask sends a request such as "GET /rules" with somebody's cookie, and pairs of headers.
func (f *fixture) ask(who, request string, sent form, headers ...string) *httptest.ResponseRecorder {
	method, target, _ := strings.Cut(request, " ")
	var body io.Reader
	if sent.body != "" {
		body = strings.NewReader(sent.body)
	}
	r := httptest.NewRequest(method, "http://contest.test"+target, body)
	r.Header.Set("Content-Type", sent.contentType)
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	if token := f.tokens[who]; token != "" {
		r.AddCookie(&http.Cookie{Name: sessionCookie, Value: f.session(token)})
	}
	w := httptest.NewRecorder()
	f.site.ServeHTTP(w, r)
	return w
}

func (f *fixture) expect(answer *httptest.ResponseRecorder, status int, words ...string) {
	f.t.Helper()
	if answer.Code != status {
		f.t.Errorf("status = %d, want %d\n%s", answer.Code, status, answer.Body)
	}
	for _, word := range words {
		if !strings.Contains(answer.Body.String(), word) {
			f.t.Errorf("the answer lacks %q:\n%s", word, answer.Body)
		}
	}
}
