package newgame_test

import (
	"bufio"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")

// TestTheGuide runs the commands of docs/go-games.md outside the checkout and with no network, from
// new-game to a pushed bot on the ladder. Its parts share the program, which is slow to link.
func TestTheGuide(t *testing.T) {
	testbot.Need(t, "go", "python3")
	page := readFile(t, filepath.Join("..", "..", "..", "docs", "go-games.md"))
	t.Chdir(t.TempDir())
	// The starters are built where the template lies, so -short leaves them out here.
	for _, setting := range []string{"GOPROXY=off", "GOWORK=off", "GOFLAGS=-short", "BOUT_SERVER=", "BOUT_TOKEN=", "BOUT_CONFIG_DIR=" + t.TempDir()} {
		key, value, _ := strings.Cut(setting, "=")
		t.Setenv(key, value)
	}
	o := &organiser{t: t, said: map[string]string{}}
	for _, block := range shellBlock.FindAllStringSubmatch(page, -1) {
		for line := range strings.Lines(block[1]) {
			o.follow(strings.Fields(line))
		}
	}
	for command, want := range map[string]string{
		"test":     "ok  \texample.com/paint/games/paint",
		"compare":  "house:greedy is stronger",
		"new":      "  paint play paint mybot house:greedy --view",
		"register": "paint push FOLDER",
		"push":     "Version 1 is ready",
	} {
		wantIn(t, command, o.said[command], want)
	}
	t.Run("the viewer draws the game", o.checkViewer)
	t.Run("the pushed bot plays on the ladder", o.checkLadder)
	t.Run("the site gives out the program", o.checkSite)
	t.Run("commands to copy name the program", o.checkWording)
	t.Run("the stock bout works, or says why not", o.checkStock)
}

func paint(args ...string) []string { return append([]string{"./paint"}, args...) }

type organiser struct {
	t *testing.T
	// said holds the last output of each command, by its second word.
	said           map[string]string
	viewer, server string
}

func (o *organiser) follow(words []string) {
	t := o.t
	var env []string
	for strings.Contains(words[0], "=") {
		env, words = append(env, words[0]), words[1:]
	}
	if i := slices.Index(words, "http://127.0.0.1:8080"); i >= 0 {
		words[i] = o.server
	}
	switch verb := words[1]; {
	case words[0] == "cd":
		t.Chdir(words[1])
	case words[0] == "bout":
		bouttest.MustRun(t, stockGame, words[1:]...)
	case verb == "view":
		o.viewer = start(t, append(words, "--no-open")...)
	case verb == "serve":
		o.server = serveWithAWorker(t, paint, words[1:])
	default:
		o.said[verb] = run(t, env, words...)
	}
}

func run(t *testing.T, env []string, words ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), words[0], words[1:]...)
	cmd.Env = append(os.Environ(), env...)
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%q: %v\n%s", words, err, output)
	}
	return string(output)
}

// start runs a command until the test ends, and returns the address that it prints.
func start(t *testing.T, words ...string) string {
	t.Helper()
	var log strings.Builder
	cmd := exec.CommandContext(t.Context(), words[0], words[1:]...)
	cmd.Stderr, cmd.WaitDelay = &log, time.Second
	stdout, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	t.Cleanup(func() {
		if _ = cmd.Wait(); t.Failed() { // The test's context has killed it.
			t.Logf("%q logged:\n%.6000s", words, log.String())
		}
	})
	address, err := bufio.NewReader(stdout).ReadString('\n')
	check(t, err)
	return strings.TrimSuffix(strings.TrimSpace(address), "/")
}

func get(t *testing.T, address string) (string, http.Header) {
	t.Helper()
	response, err := http.Get(address)
	check(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("%s: %s, %v", address, response.Status, err)
	}
	return string(body), response.Header
}

func wantAt(t *testing.T, address string, wanted ...string) string {
	t.Helper()
	body, _ := get(t, address)
	wantIn(t, address, body, wanted...)
	return body
}

func (o *organiser) checkViewer(t *testing.T) {
	page := wantAt(t, o.viewer+"/", `"renderer":"./games/paint/renderer.js"`, `data-program="paint"`)
	assets := regexp.MustCompile(`src="(.*)main\.js"`).FindStringSubmatch(page)[1]
	wantAt(t, o.viewer+"/"+assets+"games/paint/renderer.js", readFile(t, "games/paint/renderer.js"))
	wantAt(t, o.viewer+"/?frames", `"game":"paint"`, `"floor":[[0,-1,`, `"type":"burst"`)
	run(t, nil, "./paint", "replay", "verify", "match.bout")
}

func (o *organiser) checkLadder(t *testing.T) {
	wantAt(t, o.server+"/matches/"+playOnTheLadder(t, o.server, paint, 150), `"renderer":"./games/paint/renderer.js"`)
}

// anyMatch returns the id of a ladder match that has been played.
func anyMatch(t *testing.T, program command, steps int) string {
	t.Helper()
	var matches []struct {
		ID    json.RawMessage
		Steps int
	}
	check(t, json.Unmarshal([]byte(run(t, nil, program("matches", "--kind", "ladder", "--json")...)), &matches))
	for _, m := range matches {
		if m.Steps == steps {
			return strings.Trim(string(m.ID), `"`)
		}
	}
	t.Fatalf("no match went the distance: %+v", matches)
	return ""
}

func (o *organiser) checkSite(t *testing.T) {
	wantAt(t, o.server+"/", "Get paint", `href="/download/bout"`, "paint new paint mybot", "paint push mybot --wait")
	wantAt(t, o.server+"/rules", "hidden balloons", "paint rules paint --json")
	file := "paint"
	if runtime.GOOS == "windows" {
		file += ".exe"
	}
	download, header := get(t, o.server+"/download/bout")
	wantIn(t, "the download's name", header.Get("Content-Disposition"), "filename="+file)
	if sha256.Sum256([]byte(download)) != sha256.Sum256([]byte(readFile(t, file))) {
		t.Error("the download is not the server's program")
	}
}

var listedCommand = regexp.MustCompile(`(?m)^  ([a-z][a-z-]+)  +[A-Z]`)

func (o *organiser) checkWording(t *testing.T) {
	texts := map[string]string{"README.md": readFile(t, "README.md"), "the site": wantAt(t, o.server+"/")}
	for _, file := range []string{"mybot/README.md", "mybot/protocol.py", "contest/contest.toml", "cup/report.html"} {
		texts[file] = readFile(t, file)
	}
	maps.Copy(texts, o.said)
	texts["games"] = run(t, nil, "./paint", "games")
	wantIn(t, "the version", run(t, nil, "./paint", "version"), "bout devel")
	wantIn(t, "the manual page", run(t, nil, "./paint", "man"), "paint man > paint.1")
	for _, mistake := range [][]string{{"play", "paint"}, {"rules", "paint", "--set", "nope=1"}, {"push", "house:idle"}, {"activate", "x"}} {
		output, _ := exec.CommandContext(t.Context(), "./paint", mistake...).CombinedOutput()
		wantIn(t, fmt.Sprint(mistake), string(output), "paint: ")
		texts[fmt.Sprint(mistake)] = string(output)
	}
	// The commands are found from the help, so that a new one is held to this too.
	var commands []string
	for paths := [][]string{{"./paint"}}; len(paths) > 0; paths = paths[1:] {
		help := run(t, nil, slices.Concat(paths[0], []string{"--help"})...)
		texts[fmt.Sprint(paths[0])] = help
		for _, listed := range listedCommand.FindAllStringSubmatch(help, -1) {
			if commands = append(commands, listed[1]); len(paths[0]) < 3 && listed[1] != "help" {
				paths = append(paths, slices.Concat(paths[0], listed[1:]))
			}
		}
	}
	if !slices.Contains(commands, "worker") || !slices.Contains(commands, "verify") {
		t.Fatalf("the help lists only %q", commands)
	}
	foreign := regexp.MustCompile(`.*((^|[^./\w])bout (` + strings.Join(commands, "|") + `)\b|\bfarm\b|mygame).*`)
	for name, text := range texts {
		if line := foreign.FindString(text); line != "" {
			t.Errorf("%s says %q", name, line)
		}
	}
}

func (o *organiser) checkStock(t *testing.T) {
	token := strings.TrimSpace(readFile(t, "contest/worker.token"))
	for _, tc := range []struct {
		command string
		status  int
		says    string
	}{
		{"status", 0, "owls"},
		{"leaderboard", 0, "owls"},
		{"matches", 0, "larks"},
		{"admin teams --data contest", 0, "owls"},
		{"download " + anyMatch(t, paint, 150) + " -o fetched.bout", 0, "fetched.bout"},
		{"replay show fetched.bout", 0, "larks"},
		{"replay export match.bout --format html -o match.html", 0, `does not have the game "paint"`},
		{"replay verify match.bout", 1, `a game that this bout lacks`},
		{"push mybot", 1, `"paint", which this bout does not have; download the contest's own from ` + o.server},
		{"worker --unsafe-no-sandbox --server " + o.server + " --token " + token, 1, "does not have the game paint; run the server's own paint"},
	} {
		output := bouttest.Run(t, stockGame, strings.Fields(tc.command)...)
		if output.Status != tc.status || !strings.Contains(output.Stdout+output.Stderr, tc.says) {
			t.Errorf("bout %s should exit %d and say %q: %v", tc.command, tc.status, tc.says, output)
		}
	}
}
