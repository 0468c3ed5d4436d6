package fleet_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/bout-arena/bout"
	"github.com/bout-arena/bout/internal/testutil/testbot"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

func TestMain(m *testing.M) {
	testbot.Main(m, map[string]func([]string){"bout": func(args []string) {
		os.Args = append(os.Args[:1], args...)
		bout.Main(bout.NewGame(toy.Def(), toy.House(), nil))
	}})
}

const unconfined = "--unsafe-no-sandbox"

// gatedBot notes that it has started, waits while there is a gate, and then plays by the die. In a
// sandbox it sees neither file, and just plays.
const gatedBot = `#!/bin/sh
read -r start
echo $PPID >> DIR/started
while [ -e DIR/gate ]; do sleep 0.05; done
echo '{"ready":true}'
step=0
while read -r line; do
	case $line in
	*'"die":'[123]*) echo "{\"step\":$step,\"action\":{\"take\":3}}" ;;
	*'"die":'*) echo "{\"step\":$step,\"action\":null}" ;;
	esac
	step=$((step + 1))
done
`

// cluster is a contest with real processes.
type cluster struct {
	*testing.T
	dir, url string
	server   *process
	// inside starts the command line of the server, and of what talks to it as the organiser.
	inside []string
}

type process struct {
	*exec.Cmd
	log  string
	done chan struct{}
}

func newCluster(t *testing.T) *cluster {
	t.Parallel()
	h := &cluster{T: t, dir: t.TempDir()}
	// What it writes must not be among its own files.
	if err := os.Mkdir(filepath.Join(h.dir, "bot"), 0o755); err != nil {
		t.Fatal(err)
	}
	h.write("bot/bot.sh", strings.ReplaceAll(gatedBot, "DIR", h.dir))
	return h
}

func (h *cluster) path(name string) string { return filepath.Join(h.dir, name) }

func (h *cluster) write(name, text string) {
	if err := os.WriteFile(h.path(name), []byte(text), 0o755); err != nil {
		h.Fatal(err)
	}
}

func (h *cluster) read(name string) string {
	text, _ := os.ReadFile(h.path(name))
	return strings.TrimSpace(string(text))
}

func (h *cluster) start(prefix []string, args ...string) *process {
	log, err := os.CreateTemp(h.dir, "log-")
	if err != nil {
		h.Fatal(err)
	}
	defer log.Close()
	argv := slices.Concat(prefix, testbot.Argv("bout", args...))
	p := &process{Cmd: exec.CommandContext(h.Context(), argv[0], argv[1:]...), log: filepath.Base(log.Name()), done: make(chan struct{})}
	p.Dir, p.Stdout, p.Stderr = h.dir, log, log
	p.Env = append(os.Environ(), "BOUT_WORKER_LEASE=6s", "TMPDIR="+h.dir)
	if err := p.Start(); err != nil {
		h.Fatal(err)
	}
	go func() {
		_ = p.Wait()
		close(p.done)
	}()
	h.Cleanup(func() {
		if <-p.done; h.Failed() {
			h.Logf("bout %s:\n%.3000s", args[0], h.read(p.log))
		}
	})
	return p
}

func (p *process) kill() {
	_ = p.Process.Kill()
	<-p.done
}

func (h *cluster) eventually(what string, holds func() bool) {
	h.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			h.Fatal("still waiting for", what)
		}
	}
}

// exit waits for a process, and returns its status.
func (h *cluster) exit(p *process) int {
	h.Helper()
	h.eventually("the end of "+p.log, func() bool {
		select {
		case <-p.done:
			return true
		default:
			return false
		}
	})
	return p.ProcessState.ExitCode()
}

func (h *cluster) serve(listen string, flags ...string) {
	h.url, h.server = "", h.start(h.inside, append([]string{"serve", "--game", "toy", "--data", "data", "--workers", "0", "--listen", listen}, flags...)...)
	h.eventually("the server's address", func() bool {
		for word := range strings.FieldsSeq(h.read(h.server.log)) {
			if strings.HasPrefix(word, "http://") {
				h.url = strings.TrimRight(word, "/")
			}
		}
		return h.url != ""
	})
}

func (h *cluster) worker(prefix []string, server string, flags ...string) *process {
	return h.start(prefix, append([]string{"worker", "--server", server, "--token", h.read("data/worker.token"), "-j", "1"}, flags...)...)
}

func (h *cluster) tournament(out string, flags ...string) *process {
	return h.start(h.inside, append([]string{
		"tournament", "toy", "bot/bot.sh", "house:random", "house:greedy", "--games", "4", "--seed", "5", "--startup-time", "10m", "--out", out,
	}, flags...)...)
}

func (h *cluster) remoteTournament() *process {
	return h.tournament("remote", "--server", h.url, "--token", h.read("data/admin.token"))
}

// holdMatches starts a remote tournament, and returns once n of its matches are stuck at the gate.
func (h *cluster) holdMatches(n int) *process {
	h.write("gate", "")
	run := h.remoteTournament()
	h.awaitStarts(n)
	return run
}

func (h *cluster) awaitStarts(n int) {
	h.eventually(fmt.Sprint(n, " bots to start"), func() bool { return len(strings.Fields(h.read("started"))) >= n })
}

func (h *cluster) openGate() { _ = os.Remove(h.path("gate")) }

// checkAgainstLocal waits for the remote run, and compares it with a local one.
func (h *cluster) checkAgainstLocal(remote *process) {
	h.Helper()
	if h.exit(remote) != 0 || h.exit(h.tournament("local")) != 0 {
		h.Fatal("a tournament failed")
	}
	checksums := func(out string) map[string]string {
		found := map[string]string{}
		for lines := bufio.NewScanner(strings.NewReader(h.read(out + "/matches.jsonl"))); lines.Scan(); {
			var m struct{ ID, Checksum, Fingerprint string }
			if err := json.Unmarshal(lines.Bytes(), &m); err != nil || found[m.ID] != "" {
				h.Fatalf("%s counts a match twice, or is damaged: %s", out, lines.Text())
			}
			found[m.ID] = m.Checksum + m.Fingerprint
		}
		return found
	}
	replays, _ := filepath.Glob(h.path("remote/replays/*.bout"))
	if got, want := checksums("remote"), checksums("local"); len(want) != 12 || len(replays) != 12 || !maps.Equal(got, want) {
		h.Errorf("on workers, %d replays and %v\nlocally %v", len(replays), got, want)
	}
	if h.read("remote/standings.csv") != h.read("local/standings.csv") {
		h.Error("the standings differ")
	}
}

// flakyNetwork stands between a worker and the server.
type flakyNetwork struct {
	url string
	cut atomic.Bool
	// answersToLose is how many results reach the server without their worker hearing so.
	answersToLose, outcomes atomic.Int32
	connections             sync.Map
}

func (h *cluster) flakyNetwork() *flakyNetwork {
	n := new(flakyNetwork)
	target, _ := url.Parse(h.url)
	proxy := &httputil.ReverseProxy{
		Rewrite:      func(r *httputil.ProxyRequest) { r.SetURL(target) },
		ErrorHandler: func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) },
	}
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if n.cut.Load() {
			panic(http.ErrAbortHandler)
		}
		if strings.Contains(r.URL.Path, "/outcomes/") {
			if n.outcomes.Add(1); n.answersToLose.Add(-1) >= 0 {
				proxy.ServeHTTP(httptest.NewRecorder(), r)
				panic(http.ErrAbortHandler)
			}
		}
		proxy.ServeHTTP(w, r)
	}))
	server.Config.ConnContext = func(ctx context.Context, c net.Conn) context.Context {
		n.connections.Store(c, nil)
		return ctx
	}
	server.Start()
	h.Cleanup(func() { n.sever(); server.Close() })
	n.url = server.URL
	return n
}

func (n *flakyNetwork) sever() {
	n.cut.Store(true)
	for c := range n.connections.Range {
		_ = c.(net.Conn).Close()
	}
}

func signal(p *process, s syscall.Signal) { _ = p.Process.Signal(s) }
