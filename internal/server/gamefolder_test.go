package server_test

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/bot/gamepack"
	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/server"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

// pileBot adds ADD a step. Its log says what its own sim makes of that, and which files of the game it can see.
const pileBot = `
import json, os, subprocess, sys
for line in sys.stdin:
    m = json.loads(line)
    if m["type"] == "start":
        script = '{"game":"pile"}\n{"actions":[{"add":5},null],"want":["scores"]}\n'
        sim = subprocess.run([os.environ["BOUT"], "-bouttest.bot", "bout", "sim", "-"], input=script, text=True, capture_output=True)
        maps = os.listdir(os.environ["BOUT_GAME"] + "/maps") + [name for name in os.listdir(os.environ["BOUT_GAME"]) if "champion" in name]
        print('{"ready":true}', flush=True)
    elif m["type"] == "step":
        print("sim says", sim.stdout.strip(), sim.stderr, "with", maps, file=sys.stderr, flush=True)
        print(json.dumps({"step": m["step"], "action": {"add": ADD}}), flush=True)
`

// pileContest is a contest of the game in testdata, whose data folder lies within the game's.
type pileContest struct {
	*testing.T
	dir             string
	organiser, team person
	server          *serverProcess
	stopWorker      func()
}

const pileData = "pile/contest"

func newPileContest(t *testing.T, settings string) *pileContest {
	t.Helper()
	testbot.Need(t, "python3")
	if err := sandbox.Probe().Err(); err != nil {
		t.Skip("it needs bubblewrap:", err)
	}
	c := &pileContest{T: t, dir: t.TempDir()}
	if err := os.CopyFS(filepath.Join(c.dir, "pile"), os.DirFS("testdata/pile")); err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(c.dir, "pile", ".env"), "PASSWORD=1")
	write(t, filepath.Join(c.dir, "pile", "champion.py"), "# The organiser's own bot")
	write(t, filepath.Join(c.dir, "pile", "maps", "generate.py"), "")
	write(t, filepath.Join(c.dir, "pile", "starter", "strong.py"), "")
	write(t, filepath.Join(c.dir, "pile", "renderer.js"), "// the-board")
	write(t, filepath.Join(c.dir, pileData, "contest.toml"), settings+"\nmap = \"open\"\n"+roomyClock+"[[finals]]\nmap = \"final\"\ngames = 2\n")
	write(t, filepath.Join(c.dir, "team", "good", "bot.py"), strings.Replace(pileBot, "ADD", "2", 1))
	c.organiser = person{tb: t, dir: c.dir, name: "organiser", env: []string{"ORGANISERS_OWN=1", "BOUT_WORKER_LEASE=3s"}}
	c.team = person{tb: t, dir: filepath.Join(c.dir, "team"), name: "team"}
	return c
}

// start stops the server if it runs, and starts it at the same address.
func (c *pileContest) start(args ...string) {
	c.Helper()
	if c.server != nil {
		c.server.kill()
		args = append(args, "--listen", strings.TrimPrefix(c.server.url, "http://"))
	}
	c.server = c.organiser.serve(append([]string{"--data", pileData, "--workers", "0"}, args...)...)
}

func (c *pileContest) refuses(says string, args ...string) {
	c.Helper()
	c.server.kill()
	c.organiser.expect(1, says, append([]string{"serve", "--data", pileData, "--listen", "127.0.0.1:0"}, args...)...)
}

func (c *pileContest) edit(file, from, to string) {
	c.Helper()
	text := read(c.dir, file)
	if !strings.Contains(text, from) {
		c.Fatalf("%s has no %q", file, from)
	}
	write(c, filepath.Join(c.dir, file), strings.Replace(text, from, to, 1)+"\n")
}

func (c *pileContest) get(token, path string) (status int, body string) {
	c.Helper()
	got := (&running{t: c.T, client: http.DefaultClient, Server: &server.Server{URL: c.server.url}}).call(token, "GET "+path, "")
	return got.status, got.body
}

func (c *pileContest) info() api.Info {
	c.Helper()
	_, body := c.get(read(c.dir, pileData, "admin.token"), "/api/v1/contest")
	return parse[api.Info](c, body)
}

// worker has a cache and a folder of its own, with nothing of the game in them.
func (c *pileContest) worker() person {
	return person{tb: c, dir: c.TempDir(), name: "worker", env: []string{
		"BOUT_CACHE=" + c.TempDir(), "BOUT_SERVER=" + c.server.url, "BOUT_TOKEN=" + read(c.dir, pileData, "worker.token"),
	}}
}

func (c *pileContest) startWorker() {
	c.Helper()
	var log testbot.Output
	cmd := c.worker().command("worker", "-j", "1")
	cmd.Stdout, cmd.Stderr = io.Discard, &log
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	if err := cmd.Start(); err != nil {
		c.Fatal(err)
	}
	c.stopWorker = func() { _ = cmd.Cancel(); _ = cmd.Wait() }
	c.Cleanup(func() {
		if _ = cmd.Wait(); c.Failed() {
			c.Logf("the worker's log:\n%.4000s", log.String())
		}
	})
}

func TestAGameFolderThroughItsVersions(t *testing.T) {
	t.Parallel()
	c := newPileContest(t, "")
	c.start("--game", "./pile")
	c.startWorker()
	team, organiser := c.team, c.organiser

	organiser.expect(0, "", "admin", "pause", "--data", pileData)
	write(t, filepath.Join(team.dir, "quick", "bot.py"), strings.NewReplacer("ADD", "1", `os.environ["BOUT"]`, `"true"`).Replace(pileBot))
	team.expect(0, "", "register", "bob", "--server", c.server.url)
	team.expect(0, "", "push", "quick", "--wait")
	team.expect(0, "", "register", "ann", "--server", c.server.url)
	pushed := team.try("push", "good", "--wait", "--json")
	if pushed.Status != 0 || strings.Contains(pushed.Stderr, "warning") {
		t.Fatal("a push needs no copy of the game:", pushed)
	}
	trial := fmt.Sprint(parse[api.Version](t, pushed.Stdout).Trial)
	challenge := fmt.Sprint(parse[api.Match](t, team.json("challenge", "house:idle", "--wait")).ID)
	team.expect(0, "", "download", trial, "-o", "first.bout")
	step := team.expect(0, `sim says {"scores":[5,0]}`, "replay", "show", "first.bout", "--step", "0")
	if !strings.Contains(step, "with ['open.txt']") || strings.Contains(step, "BOUT_TOKEN") || !strings.Contains(step, "sees") {
		t.Errorf("the bot should see only the ladder's map, and the referee no token:\n%s", step)
	}

	team.expect(0, "organiser's code", "download", "--game")
	got, _, err := gamepack.Read(filepath.Join(team.dir, "pile"), []string{"*"})
	want := []string{"action.schema.json", "game.py", "game.toml", "maps/open.txt", "renderer.js", "rulebook.md", "rules.schema.json", "view.schema.json"}
	if err != nil || !slices.Equal(got.Names(), want) || got.Hash() != c.info().GameHash {
		t.Fatalf("the team has %q (%v), want %q", got.Names(), err, want)
	}
	team.expect(0, "verified", "replay", "verify", "first.bout", "--game", "./pile")
	for path, want := range map[string]string{
		"/": "play ./pile mybot", "/rules": "The larger pile wins", "/assets/viewer/static/games/pile/renderer.js": "the-board", "/download/starter/python.zip": "mybot/",
	} {
		if _, page := c.get("", path); !strings.Contains(page, want) {
			t.Errorf("%s lacks %q", path, want)
		}
	}
	run := []string{"compare", "./pile", "house:idle", "team/good", "--games", "2", "--server", c.server.url, "--token", read(c.dir, pileData, "admin.token")}
	organiser.expect(0, "", append(run, "--out", "same")...)

	// An edit reaches the contest only by --game, and other code only with the organiser's word or a new version.
	c.edit("pile/game.py", "WORTH = 1", "WORTH = 3")
	organiser.expect(1, "differs", append(run, "--out", "other")...)
	before := c.info()
	c.refuses("changed: game.py", "--game", "./pile")
	c.refuses("is not compatible with match", "--game", "./pile", "--compatible")
	if c.start(); c.info().GameHash != before.GameHash {
		t.Error("a start without --game changed the game")
	}
	c.edit("pile/game.py", "WORTH = 3", "WORTH = 1  # as it was")
	c.start("--game", "./pile", "--compatible")
	c.edit("pile/rulebook.md", "larger", "taller")
	c.edit("pile/champion.py", "own", "better")
	if c.start("--game", "./pile"); c.info().Epoch != before.Epoch || c.info().GameHash == before.GameHash {
		t.Errorf("changes that play the same should keep the ratings, and reach the teams: %+v", c.info())
	}
	c.stopWorker()
	organiser.expect(0, "", "admin", "finals", "start", "--now", "--data", pileData)
	c.edit("pile/game.py", "WORTH = 1", "WORTH = 3")
	c.edit("pile/game.toml", "version = 1", "version = 2")
	c.edit("pile/rules.schema.json", `"turns"`, `"rounds"`)
	c.edit("pile/game.py", `["rules"]["turns"]`, `["rules"]["rounds"]`)
	if c.start("--game", "./pile", "--reset-ratings"); c.info().Epoch == before.Epoch {
		t.Error("a new version kept the old ratings")
	}
	c.startWorker()
	organiser.expect(0, "", "admin", "resume", "finals", "--data", pileData)
	var finals []api.Match
	eventually(t, "the finals", func() bool {
		_, body := c.get(read(c.dir, pileData, "admin.token"), "/api/v1/matches?kind=final")
		finals = parse[api.MatchPage](t, body).Matches
		return len(finals) == 2
	})
	if m := finals[0]; m.GameVersion != 1 || max(m.Players[0].Score, m.Players[1].Score) != 2*2 {
		t.Errorf("finals that had begun did not go on under their version: %+v", m.Result)
	}
	if m := parse[api.Match](t, team.json("challenge", "house:idle", "--wait")); m.GameVersion != 2 || max(m.Players[0].Score, m.Players[1].Score) != 2*2*3 {
		t.Errorf("the worker did not play the new version: %+v", m.Result)
	}
	team.expect(0, "has changed since you downloaded it", "status")
	team.expect(1, "download --game", "play", "./pile", "good", "house:idle", "--like-server")
	team.expect(0, "Version 2", "download", "--game")
	if status := team.try("status"); strings.Contains(status.Stderr, "warning") {
		t.Error("a team with the latest copy is warned:", status)
	}

	// A restored backup still has the first version, to redact its replays with and to give out.
	organiser.expect(0, "", "admin", "backup", "--all-replays", "--data", pileData, "-o", "backup.tar.gz")
	c.server.kill()
	if err := os.RemoveAll(filepath.Join(c.dir, "pile")); err != nil {
		t.Fatal(err)
	}
	organiser.expect(0, "", "admin", "restore", "backup.tar.gz", "--data", pileData)
	c.start()
	team.expect(0, "", "download", challenge, "-o", "redacted.bout")
	team.expect(0, "./pile-1", "download", "--game", "--version", "1")
	team.expect(0, "verified", "replay", "verify", "redacted.bout", "--game", "./pile-1")
	team.expect(1, "keeps no version 3", "download", "--game", "--version", "3")

	copies, _ := filepath.Glob(filepath.Join(c.dir, pileData, "games", "*"))
	for _, file := range copies {
		write(t, file, "torn")
	}
	organiser.expect(1, "version 1 of the game", "admin", "backup", "--data", pileData, "-o", "torn.tar.gz")
	c.refuses("put it back from a backup")
}

func TestARefereesFailureIsTheServers(t *testing.T) {
	t.Parallel()
	c := newPileContest(t, "")
	c.organiser.env = append(c.organiser.env, "BOUT_WORKER_LEASE=1s")
	c.start("--game", "./pile")
	c.startWorker()
	c.team.expect(0, "", "register", "ann", "--server", c.server.url)
	write(t, filepath.Join(c.team.dir, "unlucky", "bot.py"), strings.NewReplacer("ADD", "13", `os.environ["BOUT"]`, `"true"`).Replace(pileBot))
	v := parse[api.Version](t, c.team.expect(1, "", "push", "unlucky", "--wait", "--json"))
	if !v.ServerFault || strings.Contains(v.Log, "Traceback") {
		t.Errorf("the team should be told that the fault is the server's, without the traceback: %+v", v)
	}
	_, body := c.get(read(c.dir, pileData, "admin.token"), fmt.Sprint("/api/v1/matches/", v.Trial))
	if m := parse[api.Match](t, body); m.State != api.Failed || !strings.Contains(m.Problem, "in answer\n") || !strings.Contains(m.Problem, "ValueError: unlucky-number") {
		t.Errorf("the organiser should have the whole traceback: %s", body)
	}
	_, commands, _ := strings.Cut(parse[api.Match](t, body).Problem, "\nto repeat it: ")
	commands, otherwise, _ := strings.Cut(commands, "\n")
	fetch, play, found := strings.Cut(commands, " && ")
	if !found || !strings.Contains(otherwise, "under include") {
		t.Fatalf("the organiser is not told how to repeat it: %s", body)
	}
	c.organiser.expect(0, "", strings.Fields(fetch)[1:]...)
	c.organiser.expect(1, "ValueError: unlucky-number", strings.Fields(play)[1:]...)
	c.organiser.expect(1, "to repeat it: bout play ./pile", "compare", "./pile", filepath.Join(c.team.dir, "unlucky"), "house:idle", "--games", "2",
		"--server", c.server.url, "--token", read(c.dir, pileData, "admin.token"))

	// Nothing has been played, so the fix needs no new version, and the push is taken up again.
	c.edit("pile/game.py", "add == 13", "add == -13")
	c.start("--game", "./pile")
	eventually(t, "the push to be tried again", func() bool {
		return parse[api.Version](t, c.team.json("status", "1")).Status == api.VersionReady
	})
}

func TestAGameFolderWaitsForTheOpening(t *testing.T) {
	t.Parallel()
	c := newPileContest(t, "opens = 2999-01-01T00:00:00Z")
	c.start("--game", "./pile")
	team := parse[api.Credentials](t, c.team.json("register", "ann", "--server", c.server.url)).Token
	hash := c.info().GameHash
	worker := c.worker()
	c.startWorker()
	eventually(t, "the worker", func() bool {
		return strings.Contains(c.organiser.json("admin", "workers", "--data", pileData), `"working"`)
	})
	tokens := [...]string{"", team, team, read(c.dir, pileData, "admin.token"), strings.TrimPrefix(worker.env[2], "BOUT_TOKEN=")}
	for path, want := range map[string]statuses{"/api/v1/game": {403, 403, 403, 200, 403}, "/worker/v1/games/" + hash: {401, 401, 401, 401, 200}} {
		for i, token := range tokens {
			if status, _ := c.get(token, path); status != want[i] {
				t.Errorf("%s for %s: %d, want %d", path, callers[i], status, want[i])
			}
		}
	}
	if _, body := c.get(team, "/api/v1/contest"); strings.Contains(body, hash) || strings.Contains(body, "pile") {
		t.Errorf("the game shows before the opening: %s", body)
	}
	c.team.expect(1, "opens", "download", "--game")

	c.edit(pileData+"/contest.toml", "opens = 2999-01-01T00:00:00Z", "")
	c.edit("pile/game.toml", "version = 1", "version = 2")
	c.start("--game", "./pile")
	c.team.expect(1, "keeps no version 1", "download", "--game", "--version", "1")
	for i, token := range tokens {
		if status, _ := c.get(token, "/api/v1/game"); status != http.StatusOK {
			t.Errorf("the game for %s, once open: %d", callers[i], status)
		}
	}
}

func TestAWorkerThatCannotRunTheRefereeIsRefused(t *testing.T) {
	t.Parallel()
	c := newPileContest(t, "")
	c.start("--game", "./pile", "--unsafe-no-sandbox")
	worker := c.worker()
	worker.env = append(worker.env, "PATH="+t.TempDir())
	worker.expect(1, "python3", "worker", "--unsafe-no-sandbox")
	if listed := c.organiser.json("admin", "workers", "--data", pileData); !strings.Contains(listed, `"refused"`) || !strings.Contains(listed, "python3") {
		t.Errorf("the organiser is not told: %s", listed)
	}
}

func TestAGameThatLacksAFileIsRefusedWithTheRemedy(t *testing.T) {
	t.Parallel()
	c := newPileContest(t, "")
	c.start("--game", "./pile")
	write(t, filepath.Join(c.dir, "pile", "late.txt"), "")
	c.edit("pile/game.toml", "[[house]]", "[presets.long]\nturns = 9\n[[house]]")
	c.edit("pile/game.py", `s["turn"] += 1`, `s["turn"] += 1; s["turn"] == 8 and open("late.txt")`)
	c.refuses("lacks champion.py, late.txt, maps/generate.py, starter/strong.py\nname what the referee needs, in full, under include in game.toml", "--game", "./pile")
	c.edit("pile/game.toml", "version = 1", "version = 1\ninclude = ['late.txt']")
	c.start("--game", "./pile")
	c.edit("pile/game.toml", `"game.py"`, fmt.Sprintf("%q", filepath.Join(c.dir, "pile", "game.py")))
	c.refuses("give its path from there", "--game", "./pile")
}

func TestTheServersOwnRefereeIsConfined(t *testing.T) {
	t.Parallel()
	c := newPileContest(t, `game = ".."`)
	// Outside a sandbox, this referee would not start.
	c.edit("pile/game.py", "WORTH = 1", fmt.Sprintf("WORTH = 1\nimport socket\nassert not os.path.exists(%q) and 'ORGANISERS_OWN' not in os.environ\n"+
		"assert [name for _, name in socket.if_nameindex() if name.startswith(('eth', 'en', 'wl'))] == []", filepath.Join(c.dir, pileData)))
	c.start()
	c.refuses("AssertionError", "--unsafe-no-sandbox")
}
