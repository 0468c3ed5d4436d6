package newgame_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

// command gives the words that start a program with some arguments.
type command func(args ...string) []string

// serveWithAWorker starts a server that plays nothing itself and a worker with a cache of its own, and returns the address.
func serveWithAWorker(t *testing.T, program command, serve []string) string {
	var unconfined []string
	if sandbox.Probe().Err() != nil {
		unconfined = []string{"--unsafe-no-sandbox"}
	}
	server := start(t, program(slices.Concat(serve, unconfined, []string{"--listen", "127.0.0.1:0", "--workers", "0"})...)...)
	token := strings.TrimSpace(readFile(t, "contest/worker.token"))
	words := append(program("worker", "--server", server, "--token", token, "-j", "1"), unconfined...)
	var log testbot.Output
	worker := exec.CommandContext(t.Context(), words[0], words[1:]...)
	worker.Env, worker.Stderr, worker.WaitDelay = append(os.Environ(), "BOUT_CACHE="+t.TempDir()), &log, time.Second
	check(t, worker.Start())
	t.Cleanup(func() {
		if _ = worker.Wait(); t.Failed() { // The test's context has killed it.
			t.Logf("the worker logged:\n%.6000s", log.String())
		}
	})
	return server
}

// playOnTheLadder pushes a rival to owls' bot, and returns the id of a match that they played for all its steps.
func playOnTheLadder(t *testing.T, server string, program command, steps int) string {
	t.Helper()
	rival := []string{"BOUT_CONFIG_DIR=" + t.TempDir()}
	run(t, rival, program("register", "larks", "--server", server)...)
	run(t, rival, program("push", "mybot", "--wait")...)
	type standing struct {
		Name   string
		Played int
	}
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(200 * time.Millisecond) {
		var board struct{ Standings []standing }
		check(t, json.Unmarshal([]byte(run(t, nil, program("leaderboard", "--json")...)), &board))
		if slices.ContainsFunc(board.Standings, func(s standing) bool { return s.Name == "owls" && s.Played > 0 }) {
			break
		} else if time.Now().After(deadline) {
			t.Fatalf("owls has played no match: %+v", board)
		}
	}
	run(t, nil, program("admin", "pause", "--data", "contest")...)
	return anyMatch(t, program, steps)
}
