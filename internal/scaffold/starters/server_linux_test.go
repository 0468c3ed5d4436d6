package starters_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/cli"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/scaffold/starters"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

// A push becomes active only if a worker has built it in the sandbox, and it has played a trial match there.
func TestEveryStarterPlaysOnAServer(t *testing.T) {
	testbot.Need(t, "bwrap")
	t.Parallel()
	for _, g := range shipped {
		t.Run(g.Name, func(t *testing.T) {
			t.Parallel()
			login := startContest(t, g)
			for _, language := range starters.Languages() {
				t.Run(language, func(t *testing.T) {
					output := bouttest.MustRun(t, g, append([]string{"push", newStarter(t, g, language), "--wait", "--json"}, login...)...)
					if !decode[struct{ Active bool }](t, []byte(output)).Active {
						t.Errorf("the push did not become active: %s", output)
					}
				})
			}
		})
	}
}

// startContest starts a server and a separate worker, and returns the flags with which its one team logs in.
// With nobody to meet on the ladder, the team plays only its trials.
func startContest(t *testing.T, g *engine.Game) []string {
	t.Helper()
	data := t.TempDir()
	writeFile(t, data, "contest.toml", "game = '"+g.Name+`'
[clock]
startup = "60s"
step = "60s"
[sandbox.env]
CARGO_PROFILE_RELEASE_OPT_LEVEL = "0" # Optimising is most of a build's cost.
`)
	address := background(t, g, "serve", "--data", data, "--listen", "127.0.0.1:0", "--workers", "0")
	for deadline := time.Now().Add(time.Minute); !strings.HasSuffix(address.String(), "\n"); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the server printed no address")
		}
	}
	url := strings.TrimSpace(address.String())
	workerToken, err := os.ReadFile(filepath.Join(data, "worker.token"))
	check(t, err)
	background(t, g, "worker", "--server", url, "--token", strings.TrimSpace(string(workerToken)), "-j", "1")
	team := decode[struct{ Token string }](t, []byte(bouttest.MustRun(t, g, "admin", "register", "team", "--data", data, "--json")))
	return []string{"--server", url, "--token", team.Token}
}

// background runs a command until the test ends, and returns its standard output.
func background(t *testing.T, g *engine.Game, args ...string) *testbot.Output {
	t.Helper()
	// Unlike the test's own context, this lets the commands stop one by one, the last first.
	ctx, cancel := context.WithCancel(context.WithoutCancel(t.Context()))
	var stdout, stderr testbot.Output
	done := make(chan struct{})
	go func() {
		defer close(done)
		if status := cli.Run(ctx, engine.Games{g}, args, cli.Streams{In: strings.NewReader(""), Out: &stdout, Err: &stderr}); ctx.Err() == nil {
			t.Errorf("bout %s ended early, with status %d:\n%s", args[0], status, stderr.String())
		}
	}()
	t.Cleanup(func() {
		cancel()
		<-done
	})
	return &stdout
}
