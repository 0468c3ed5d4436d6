package server_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/batch/report"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

const pythonBot = `import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        print(json.dumps({"ready": True}), flush=True)
    elif message["type"] == "step":
        print(json.dumps({"step": message["step"], "action": {"take": %d}}), flush=True)
`

const javaScriptBot = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { type, step } = JSON.parse(line);
  if (type === "start") console.log(JSON.stringify({ ready: true }));
  if (type === "step") console.log(JSON.stringify({ step, action: { take: 2 } }));
});
`

const wholeContest = `game = "toy"
[rules]
turns = 4
[ladder]
matches = 8
[[finals]]
name = "League"
format = "round-robin"
games = 2
[[finals]]
name = "Final"
format = "single-elimination"
entrants = 2
games = 2
` + roomyClock

// In the toy game the bot that takes more coins wins, so ann (3) beats bob (2), who beats cat (1).
func TestAWholeContest(t *testing.T) {
	t.Parallel()
	testbot.Need(t, "python3", "node")
	dir := t.TempDir()
	for path, text := range map[string]string{
		"data/contest.toml": wholeContest, "ann/bot.py": fmt.Sprintf(pythonBot, 3), "ann/.gitignore": "*.key\n", "ann/private.key": "secret",
		"bob/bot.js": javaScriptBot, "cat/bot.py": fmt.Sprintf(pythonBot, 1), "broken/bot.py": "import no_such_module\n",
	} {
		write(t, filepath.Join(dir, path), text)
	}
	named := func(name string) person { return person{tb: t, dir: dir, name: name} }
	organiser, ann, bob, cat := named("organiser"), named("ann"), named("bob"), named("cat")
	admin := func(args ...string) string {
		t.Helper()
		return organiser.json(append([]string{"admin", "--data", "data"}, args...)...)
	}
	first := organiser.serve("--data", "data", "--workers", "2")
	organiser.expect(1, "in use by another bout serve", "serve", "--data", "data", "--listen", "127.0.0.1:0")

	// Teams register and push, in two languages.
	ann.expect(2, "--server", "status")
	tokens := map[string]string{}
	for _, p := range []person{ann, bob, cat} {
		tokens[p.name] = parse[api.Credentials](t, p.json("register", p.name, "--server", first.url)).Token
	}
	if info, err := os.Stat(filepath.Join(dir, "config/ann/logins.json")); err != nil || info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the saved login is %v (%v), want mode 0600", info, err)
	}
	ann.expect(2, "a URL cannot be pushed", "push", first.url)
	ann.expect(2, "a house bot cannot be pushed", "push", "house:"+toyGame.HouseNames()[0])
	ann.expect(0, `{"version":1,"status":"ready"`, "push", "ann", "--wait", "--json")
	bob.expect(0, "Version 1 is ready", "push", "bob", "--wait")
	ann.expect(0, "ann-v1.tar.gz", "download", "--source")
	if names := archiveNames(t, filepath.Join(dir, "ann-v1.tar.gz")); !strings.Contains(names, "bot.py") || strings.Contains(names, "private.key") {
		t.Errorf("the push holds %s, want bot.py without what .gitignore names", names)
	}

	// A broken push shows its log, and the version before plays on.
	failed := parse[api.Version](t, ann.expect(1, "version 2 failed", "push", "broken", "--wait", "--json"))
	if status := parse[api.Status](t, ann.json("status")); failed.Status != api.VersionFailed || !strings.Contains(failed.Log, "no_such_module") || status.Active != 1 {
		t.Errorf("the broken push is %+v, and version %d is active", failed, status.Active)
	}
	ann.expect(1, "version 2 failed", "activate", "2")

	// The server is killed with the ladder under way and a push just acknowledged.
	var before []api.Match
	eventually(t, "the ladder", func() bool {
		before = parse[[]api.Match](t, ann.json("matches", "--all"))
		return len(before) >= 2
	})
	cat.json("push", "cat")
	first.kill()
	ann.expect(1, "cannot reach the contest", "leaderboard")
	second := organiser.serve("--data", "data", "--workers", "2")
	ann.expect(0, "as ann", "login", "--server", second.url, "--token", tokens["ann"])
	bob.env = []string{"BOUT_SERVER=" + second.url, "BOUT_TOKEN=" + tokens["bob"]}
	cat.env = []string{"BOUT_SERVER=" + second.url, "BOUT_TOKEN=" + tokens["cat"]}
	eventually(t, "cat's push", func() bool { return parse[api.Status](t, cat.json("status")).Active == 1 })
	challenge := parse[api.Match](t, cat.json("challenge", "bob", "--wait"))
	cat.expect(0, "", "download", challenge.ID.String(), "-o", "seen/match.bout")
	cat.expect(0, "", "replay", "verify", "seen/match.bout")
	if local := parse[match.Result](t, ann.json("play", "toy", "ann", "cat", "--like-server")); local.Steps != 4 {
		t.Errorf("a match like the server's has %d steps, want the contest's 4", local.Steps)
	}
	// With a team's token, --server only names the contest.
	bob.expect(0, "play toy house:idle house:greedy --like-server --server "+second.url,
		"compare", "toy", "house:idle", "house:greedy", "--games", "2", "--like-server", "--server", second.url)
	if local := parse[report.Summary](t, ann.json("tournament", "toy", "house:greedy", "house:idle", "--like-server", "--out", "cup")); local.Standings[0].MeanScore != 12 {
		t.Errorf("greedy scores %v in a tournament like the server's, want 3 in each of the contest's 4 turns", local.Standings[0].MeanScore)
	}
	ann.expect(2, "leave out --vary", "compare", "toy", "house:idle", "house:greedy", "--like-server", "--vary", "turns=1..3")
	ann.expect(0, "python", "doctor", "--server", second.url)

	// The finals stay hidden until they are revealed, stage by stage.
	if played := parse[api.Finals](t, admin("finals", "start", "--wait")); played.Winner != "ann" {
		t.Errorf("the organiser sees the winner %q, want ann", played.Winner)
	}
	for _, want := range [][2]int{{0, 0}, {6, 0}, {6, 2}} {
		if want[0] > 0 {
			admin("finals", "reveal")
		}
		seen := parse[api.Finals](t, bob.json("leaderboard", "--finals"))
		if got := [2]int{seen.Stages[0].Matches, seen.Stages[1].Matches}; got != want || (seen.Winner == "ann") != (want[1] > 0) {
			t.Errorf("bob sees %v matches and the winner %q, want %v matches", got, seen.Winner, want)
		}
	}

	// Every result is there, and counts once.
	admin("pause")
	var board api.Leaderboard
	var after []api.Match
	eventually(t, "the leaderboard to count every ladder match", func() bool {
		idle := parse[api.Queue](t, admin("queue")).Running == 0
		board, after = parse[api.Leaderboard](t, bob.json("leaderboard")), parse[[]api.Match](t, ann.json("matches", "--all", "--kind", "ladder"))
		return idle && board.Matches == len(after)
	})
	for _, old := range before {
		if !slices.ContainsFunc(after, func(m api.Match) bool { return reflect.DeepEqual(m, old) }) {
			t.Errorf("match %d was lost or changed by the kill", old.ID)
		}
	}
	if top := board.Standings[0]; top.Name != "ann" || top.Wins != top.Played {
		t.Errorf("the top of the leaderboard is %+v, want ann with only wins", top)
	}

	// A backup of the running server is the same contest.
	admin("backup", "-o", "backup.tar.gz")
	if info, err := os.Stat(filepath.Join(organiser.dir, "backup.tar.gz")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the backup is not private: %v, %v", info, err)
	}
	exported := admin("export", "--kind", "final")
	organiser.json("admin", "restore", "backup.tar.gz", "--data", "restored")
	third := organiser.serve("--data", "restored", "--workers", "0")
	if again := organiser.json("admin", "--data", "restored", "export", "--kind", "final"); strings.Count(exported, "\n") != 8 || again != exported {
		t.Errorf("the restored finals are\n%s\nwant these 8:\n%s", again, exported)
	}
	bob.env[0] = "BOUT_SERVER=" + third.url
	bob.expect(0, "Fetched 6 replays", "download", "--all", "--kind", "final")
	bob.expect(0, "6 were there already", "download", "--all", "--kind", "final")
	bob.expect(0, "no worker", "push", "bob")
	for name, token := range tokens {
		if strings.Contains(first.log.String()+second.log.String()+third.log.String(), token) {
			t.Errorf("the log holds %s's token", name)
		}
	}
}

func archiveNames(t *testing.T, path string) (names string) {
	data, _ := os.ReadFile(path)
	packed, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	for archive := tar.NewReader(packed); ; {
		header, err := archive.Next()
		if err != nil {
			return names
		}
		names += header.Name + " "
	}
}
