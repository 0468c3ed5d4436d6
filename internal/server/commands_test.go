package server_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/server"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
)

func TestCommandsSayWhatTheyDid(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	t.Setenv("BOUT_CONFIG_DIR", dir)
	t.Setenv("BOUT_TOKEN", "")
	r := serve(t, "registration = \"invite\"\ninvite_code = \"lantern\"\n", server.Config{Workers: 1})
	t.Setenv("BOUT_SERVER", r.URL)
	write(t, "bot.zip", signerBot("ann"))
	words := strings.NewReplacer("ADMIN", r.admin, "WORKER", r.worker, "HOUSE", "house:"+toyGame.HouseNames()[0])
	for _, step := range []struct {
		line   string
		status int
		says   string
	}{
		{"leaderboard", 0, "No team has registered"},
		{"status", 1, "not logged in"},
		{"admin teams", 1, "admin.token"},
		{"register ann", 1, "--invite CODE"},
		{"register ann --invite lantern", 0, "Registered ann"},
		{"admin teams", 1, "only the organiser can do this; give --data DIR"},
		{"login WORKER", 1, "for bout worker"},
		{"login ADMIN", 0, "as the organiser"},
		{"status", 0, "Nothing has been pushed"},
		{"challenge HOUSE", 1, "no active bot"},
		{"push bot.zip --wait -m first", 0, "Version 1 is ready"},
		{"challenge HOUSE --wait", 0, "bout download 2"},
		{"push bot.zip --wait", 0, "Version 2 is ready"},
		{"activate v1", 0, "Version 1 is your active version"},
		{"activate one", 2, "a version is a number"},
		{"discard 1", 1, "has to stay"},
		{"discard 2", 0, "are deleted"},
		{"status", 0, "first"},
		{"status 2", 0, "not active"},
		{"matches", 0, "challenge"},
		{"download", 2, "a match's id, --all, --source or --game"},
		{"download 2", 0, "2.bout"},
		{"download 99", 1, "there is no match 99"},
		{"admin void 2 --reason unfair", 0, "Match 2 is void"},
		{"matches --state void", 0, "unfair"},
		{"admin replay 2", 0, "queued again"},
		{"admin register bob", 0, "bob's token: bout_"},
		{"admin disqualify BOB --reason copying", 0, "bob is disqualified"},
		{"admin teams", 0, "disqualified, copying"},
		{"admin reinstate bob", 0, "bob is back"},
		{"admin source ann 1", 0, "ann-v1.tar.gz"},
		{"admin source ..", 1, `no team is named ".."`},
		{"admin pause ladder", 0, "The ladder is paused. The finals have not started."},
		{"admin queue", 0, "The ladder is paused"},
		{"admin resume", 0, "The ladder is not paused"},
		{"admin workers", 0, "working"},
		{"admin freeze", 0, "The entries froze"},
		{"push bot.zip", 0, "for practice only"},
		{"admin unfreeze", 0, "open again"},
		{"admin finals start", 1, "at least 2 teams"},
		{"admin finals show", 0, "have not started"},
		{"admin reset-worker-token", 0, "bout_"},
		{"admin audit --limit 1", 0, "reset-worker-token"},
		{"admin reset-token ann", 0, "ann's token: bout_"},
		{"status", 1, "does not know that token"},
		{"leaderboard", 0, "no bot yet"},
		{"doctor --server", 0, "workers: 1"},
		{"play toy HOUSE HOUSE --like-server --preset original", 2, "leave out --preset"},
		{"admin restore bot.zip --data restored", 1, "not a whole backup"},
		{"serve --game toy", 2, "--data"},
		{"serve --game toy --data new --listen nowhere", 2, "a host and a port"},
	} {
		output := bouttest.Run(t, toyGame, strings.Fields(words.Replace(step.line))...)
		if output.Status != step.status || !strings.Contains(output.Stdout+output.Stderr, step.says) {
			t.Errorf("bout %s should exit %d and say %q: %v", step.line, step.status, step.says, output)
		}
	}
}

func TestATeamIsToldThatNoWorkerHasItsToolchain(t *testing.T) {
	t.Parallel()
	ann := person{tb: t, dir: t.TempDir(), name: "ann"}
	write(t, filepath.Join(ann.dir, "bot.js"), javaScriptBot)
	bare := ann
	bare.env = []string{"PATH=" + t.TempDir()}
	ann.json("register", "ann", "--server", bare.serve("--game", "toy", "--data", "data", "--workers", "1", "--unsafe-no-sandbox").url)
	ann.json("push", "bot.js")
	eventually(t, "the notice", func() bool {
		status := parse[api.Status](t, ann.json("status"))
		if status.Versions[0].Status.Finished() {
			t.Fatalf("the version did not wait for a worker: %+v", status.Versions[0])
		}
		return strings.Contains(status.Notice, "no worker has node")
	})
}
