package contest_test

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/submissions"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/testutil/testbot"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

var (
	toyGame   = engine.New(toy.Def(), toy.House(), nil)
	anonymous auth.Caller
	bg        = context.Background()
)

func TestMain(m *testing.M) {
	// Under -race, each process would otherwise wait a second as it exits.
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	// A pushed bot may name no path outside its files, so it finds the test binary on the PATH.
	os.Setenv("PATH", filepath.Dir(testbot.Argv("")[0])+string(os.PathListSeparator)+os.Getenv("PATH"))
	testbot.Main(m, map[string]func([]string){
		"taker":  taker,
		"crash":  crash,
		"shy":    shy,
		"broken": func([]string) { fmt.Println("line 3: oops"); os.Exit(1) },
		"server": server,

		"dungeon-server": dungeonServer,
	})
}

func crash([]string) {
	fmt.Fprintln(os.Stderr, "secret-traceback")
	os.Exit(3)
}

// shy crashes unless it plays a house bot.
func shy([]string) {
	if start, _ := bufio.NewReader(os.Stdin).ReadString('\n'); !strings.Contains(start, "house:") {
		crash(nil)
	}
	fmt.Println(`{"ready":true}`)
	taker([]string{"1", "shy"})
}

// taker takes so many coins a step, and signs its log, notes and drawings.
func taker(args []string) {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var message struct {
			Type string
			Step int
		}
		_ = json.Unmarshal(lines.Bytes(), &message)
		take, _ := strconv.Atoi(args[0])
		switch message.Type {
		case "start":
			fmt.Println(`{"ready":true}`)
		case "step":
			fmt.Printf("log-of-%s\n"+`{"step":%d,"action":{"take":%d,"note":"note-of-%[1]s"},"draw":[{"type":"text","x":0,"y":0,"text":"drawing-of-%[1]s"}]}`+"\n",
				args[1], message.Step, take)
		}
	}
}

func zipOf(files ...string) []byte {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for i := 0; i < len(files); i += 2 {
		file, _ := w.CreateHeader(&zip.FileHeader{Name: files[i]})
		_, _ = io.WriteString(file, files[i+1])
	}
	_ = w.Close()
	return packed.Bytes()
}

func command(name string, args ...string) string {
	argv := testbot.Argv(name, args...)
	argv[0] = filepath.Base(argv[0])
	return strconv.Quote(strings.Join(argv, " "))
}

func takerBot(take int, signature string) []byte {
	return zipOf("bout.toml", "run = "+command("taker", strconv.Itoa(take), cmp.Or(signature, "anyone")))
}

func crashingBot() []byte { return zipOf("bout.toml", "run = "+command("crash")) }

func unbuildableBot() []byte {
	return zipOf("bout.toml", "build = "+command("broken")+"\nrun = "+command("crash"))
}

func localRunner(c *contest.Contest, games engine.Games) *runner.Local {
	return runner.NewLocal(runner.LocalConfig{Games: games, Slots: 8, NoReuse: true, Source: c.Submissions.Resolve})
}

// A hook stands between the contest and the real runner.
type hook func(ctx context.Context, job runner.Job, next runner.Runner) (runner.Result, error)

// fixture is a running contest of the toy game.
type fixture struct {
	*contest.Contest
	t     *testing.T
	dir   string
	games engine.Games
	// game is "" for the toy.
	game  string
	admin auth.Caller
	slots atomic.Int32
	ahead atomic.Int64
	hook  atomic.Pointer[hook]
	log   testbot.Output
	local *runner.Local
	stop  func()
}

// roomyClock keeps a loaded machine from timing bots out.
const roomyClock = "\n[clock]\nstartup = \"1m\"\nbank = \"1m\"\n"

func start(t *testing.T, config string) *fixture {
	t.Helper()
	t.Parallel()
	f := &fixture{t: t, dir: t.TempDir(), games: engine.Games{toyGame}, stop: func() {}}
	f.slots.Store(2)
	t.Cleanup(func() { f.stop() })
	f.restart(config)
	return f
}

func (f *fixture) now() time.Time { return time.Now().Add(time.Duration(f.ahead.Load())) }

func (f *fixture) restart(config string) {
	f.t.Helper()
	f.stop()
	f.ok(os.WriteFile(filepath.Join(f.dir, "contest.toml"), []byte(config+roomyClock), 0o600))
	f.open()
}

func (f *fixture) open() {
	f.t.Helper()
	c, err := contest.Open(bg, contest.Options{Dir: f.dir, Games: f.games, Game: cmp.Or(f.game, "toy"), Now: f.now, RetryDelay: time.Millisecond, Log: slog.New(slog.NewTextHandler(&f.log, nil))})
	f.ok(err)
	f.Contest, f.local = c, localRunner(c, f.games)
	f.admin = f.login(f.token(auth.AdminTokenFile))
	ctx, cancel := context.WithCancel(bg)
	done := make(chan struct{})
	go func() {
		defer close(done)
		c.Scheduler.Run(ctx, hooked{f}, func() int { return int(f.slots.Load()) })
	}()
	f.stop = func() {
		cancel()
		<-done
		f.local.Close()
		f.ok(c.Close())
		f.stop = func() {}
	}
}

type hooked struct{ *fixture }

func (h hooked) Run(ctx context.Context, job runner.Job) (runner.Result, error) {
	if hook := h.hook.Load(); hook != nil && *hook != nil {
		return (*hook)(ctx, job, h.local)
	}
	return h.local.Run(ctx, job)
}

func (f *fixture) intercept(h hook) { f.hook.Store(&h) }

func (f *fixture) ok(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

// must is for calls that cannot fail but by a bug, whose stack then says where.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errOf[T any](_ T, err error) error { return err }

// refused checks an error's kind, and that its message has some words in it.
func (f *fixture) refused(err, kind error, words string) {
	f.t.Helper()
	if _, typed := errors.AsType[*api.Error](err); !typed || !errors.Is(err, kind) || !strings.Contains(err.Error(), words) {
		f.t.Errorf("got error %v; want %q, saying %q", err, kind, words)
	}
}

func (f *fixture) token(file string) string {
	return strings.TrimSpace(string(must(os.ReadFile(filepath.Join(f.dir, file)))))
}

func (f *fixture) login(token string) auth.Caller { return must(f.Auth.Authenticate(bg, token)) }

func (f *fixture) register(name string) auth.Caller {
	return f.login(must(f.Teams.Register(bg, anonymous, api.Signup{Team: name})).Token)
}

func (f *fixture) upload(who auth.Caller, packed []byte) (api.Version, error) {
	return f.Submissions.Push(bg, who, submissions.Upload{Body: bytes.NewReader(packed)})
}

const waitTimeout = 2 * time.Minute

func (f *fixture) wait(who auth.Caller, number int) api.Version {
	f.t.Helper()
	ctx, cancel := context.WithTimeout(bg, waitTimeout)
	defer cancel()
	v := must(f.Submissions.Wait(ctx, who, "", number))
	if !v.Status.Finished() {
		f.t.Fatalf("version never finished: %+v\n%s", v, f.log.String())
	}
	return v
}

func (f *fixture) push(who auth.Caller, packed []byte) api.Version {
	f.t.Helper()
	return f.wait(who, must(f.upload(who, packed)).Version)
}

// team registers a team, with an active bot that takes so many coins a step.
func (f *fixture) team(name string, take int) auth.Caller {
	f.t.Helper()
	who := f.register(name)
	if v := f.push(who, takerBot(take, name)); v.Status != api.VersionReady {
		f.t.Fatalf("%s's push: %+v", name, v)
	}
	return who
}

func (f *fixture) until(what string, holds func() bool) {
	f.t.Helper()
	for deadline := time.Now().Add(waitTimeout); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			f.t.Fatalf("gave up waiting until %s\n%+v\n%s", what, f.Ladder.Leaderboard(), f.log.String())
		}
	}
}

// rest waits until there is nothing to play, and the leaderboard has every result.
func (f *fixture) rest() {
	f.t.Helper()
	f.until("the ladder rests", func() bool { return f.AtRest(f.admin) })
}

func (f *fixture) pause(what api.Activity, paused bool) {
	must(f.Scheduler.SetPaused(bg, f.admin, what, "", paused))
}

func (f *fixture) matches(who auth.Caller, q api.MatchQuery) (all []api.Match) {
	for {
		page := must(f.Matches.List(bg, who, q))
		if all = append(all, page.Matches...); page.Next == "" {
			return all
		}
		q.Cursor = page.Next
	}
}

func (f *fixture) played(who auth.Caller, id api.MatchID) api.Match {
	ctx, cancel := context.WithTimeout(bg, waitTimeout)
	defer cancel()
	return must(f.Matches.Wait(ctx, who, id))
}

func (f *fixture) standing(name string) api.Standing {
	f.t.Helper()
	for _, s := range f.Ladder.Leaderboard().Standings {
		if s.Name == name {
			return s
		}
	}
	f.t.Fatalf("%s is not on the leaderboard", name)
	return api.Standing{}
}

func (f *fixture) order() string {
	var names []string
	for _, s := range f.Ladder.Leaderboard().Standings {
		names = append(names, s.Name)
	}
	return strings.Join(names, " ")
}

func content(d *datadir.Download, err error) []byte {
	defer must(d, err).Close()
	return must(io.ReadAll(d))
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}
