package newgame_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/cli"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

// stockBout is a process of a bout that does not have the template's game.
func stockBout(args []string) {
	os.Exit(cli.Run(context.Background(), engine.Games{stockGame}, args, cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}

// command gives the words that start a program with some arguments.
type command func(args ...string) []string

func bout(args ...string) []string { return testbot.Argv("bout", args...) }

// TestTheGuideToFolders runs the commands of docs/new-game.md in each language, from new-game to a
// pushed bot on the ladder of a server whose only worker is another process.
func TestTheGuideToFolders(t *testing.T) {
	page := readFile(t, filepath.Join("..", "..", "..", "docs", "new-game.md"))
	for _, k := range []kit{pythonKit, compiledKit} {
		t.Run(k.lang, func(t *testing.T) {
			testbot.Need(t, slices.Concat([]string{"python3", k.command[0]}, k.helpers)...)
			t.Chdir(t.TempDir())
			t.Setenv("BOUT_SERVER", "")
			t.Setenv("BOUT_TOKEN", "")
			t.Setenv("BOUT_CONFIG_DIR", t.TempDir())
			a := &author{t: t, kit: k, said: map[string]string{}}
			for _, block := range shellBlock.FindAllStringSubmatch(page, -1) {
				for line := range strings.Lines(block[1]) {
					a.follow(strings.Fields(line))
				}
			}
			wantIn(t, "compare", a.said["compare"], "house:greedy", "20 matches")
			wantIn(t, "push", a.said["push"], "Version 1 is ready")
			wantAt(t, a.viewer+"/", `/renderer.js"`)
			wantAt(t, a.viewer+"/?frames", `"game":"paint"`, `"floor":[[0,-1,`, `"type":"burst"`)
			wantAt(t, a.server+"/rules", "hidden balloons")

			id := playOnTheLadder(t, a.server, bout, shortMatch)
			run(t, nil, bout("download", id, "-o", "ladder.bout")...)
			run(t, nil, bout("replay", "verify", "ladder.bout", "--game", "./ours")...)
		})
	}
}

const shortMatch = 12

type author struct {
	t   *testing.T
	kit kit
	// said holds the last output of each command of bout.
	said           map[string]string
	viewer, server string
}

func (a *author) follow(words []string) {
	t := a.t
	if i := slices.Index(words, "http://127.0.0.1:8080"); i >= 0 {
		words[i] = a.server
	}
	switch verb := words[1]; {
	case words[0] == "cd":
		t.Chdir(words[1])
	case words[0] == "python3":
		run(t, nil, append(slices.Clone(a.kit.command), words[len(pythonKit.command)-1:]...)...)
	case verb == "new-game":
		words[slices.Index(words, "python")] = a.kit.lang
		run(t, nil, bout(words[1:]...)...)
		// Short matches keep the test cheap.
		edit(t, "paint/game.toml", "turns = 50", "turns = 8")
		edit(t, "paint/game.toml", "[presets.blitz]", fmt.Sprintf("[presets.standard]\nwidth = 6\nheight = 5\nturns = %d\n[presets.blitz]", shortMatch))
	case verb == "view":
		a.viewer = start(t, bout(append(words[1:], "--no-open")...)...)
	case verb == "serve":
		a.server = serveWithAWorker(t, bout, words[1:])
		// The worker and the team must get the game from the server.
		check(t, os.Rename("paint", "moved"))
	default:
		a.said[verb] = run(t, nil, bout(words[1:]...)...)
	}
}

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
