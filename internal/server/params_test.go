package server_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/server"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

const tunableBot = `import json, sys
for line in sys.stdin:
    m = json.loads(line)
    if m["type"] == "start":
        params = m["params"]
        print('{"ready":true}')
    elif m["type"] == "step":
        print(json.dumps({"step": m["step"], "action": {"take": params["secretTake"]}, "metrics": {"secretMetric": 1}}))
`

func TestAServerPlaysWithParametersAndKeepsThemPrivate(t *testing.T) {
	testbot.Need(t, "python3")
	t.Parallel()
	r, dir := serve(t, "", server.Config{Workers: 1}), t.TempDir()
	bot := filepath.Join(dir, "bot")
	write(t, filepath.Join(bot, "bot.py"), tunableBot)
	write(t, filepath.Join(bot, "bout.toml"), "params.secretTake = { value = 2, min = 0, max = 3 }")
	run := func(token string, args ...string) string {
		return bouttest.MustRun(t, toyGame, append(args, "--server", r.URL, "--token", token)...)
	}

	ann, bob := r.register("ann"), r.register("bob")
	run(ann, "push", bot, "--wait")
	played := parse[struct {
		ID      string
		Players []match.PlayerResult
	}](t, run(ann, "challenge", "house:idle", "--wait", "--json"))
	if total := played.Players[0].Score + played.Players[1].Score; total != 10 {
		t.Errorf("five steps of 2 coins gave %+v", played.Players)
	}
	for token, own := range map[string]bool{ann: true, bob: false} {
		file := filepath.Join(t.TempDir(), "match.bout")
		run(token, "download", played.ID, "-o", file)
		frames := bouttest.MustRun(t, toyGame, "replay", "export", file, "-o", "-")
		listed := r.must(token, "GET /api/v1/matches/"+played.ID, "")
		if strings.Contains(frames, "secretTake") != own || strings.Contains(frames, "secretMetric") != own || strings.Contains(listed, "secretTake") != own {
			t.Errorf("owner = %v, and it sees\n%s\n%s", own, listed, frames)
		}
	}

	out := filepath.Join(dir, "run")
	run(r.admin, "tournament", "toy", "a="+bot, "b="+bot, "--param", "a.secretTake=3", "--games", "2", "--out", out)
	line, _, _ := strings.Cut(read(out, "matches.jsonl"), "\n")
	for _, p := range parse[match.Result](t, line).Players {
		if take := map[string]float64{"a": 3, "b": 2}[p.Name]; p.Score != 5*take || p.Params["secretTake"] != take {
			t.Errorf("on the workers, %s scored %v with %v", p.Name, p.Score, p.Params)
		}
	}
}
