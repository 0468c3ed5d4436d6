package newgame_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/cli"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

// stockBout is a process of a bout that does not have the template's game.
func stockBout(args []string) {
	os.Exit(cli.Run(context.Background(), engine.Games{stockGame}, args, cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}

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
		// Short matches, and no compilers for check-game to run, keep the test cheap.
		for _, file := range []string{"bot.ts", "bot.go", "Bot.java", "bot.cpp", "main.rs", "Bot.cs"} {
			check(t, os.Remove(filepath.Join("paint", "starter", file)))
		}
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
