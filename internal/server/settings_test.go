package server_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/server"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
)

func TestAnOrganiserPatchesAndArchivesAContest(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("BOUT_CONFIG_DIR", t.TempDir())
	r := serve(t, "[ladder]\nmatches = 2\n", server.Config{Workers: 2})
	t.Setenv("BOUT_SERVER", r.URL)
	t.Setenv("BOUT_TOKEN", r.admin)
	for _, team := range []string{"ann", "bob"} {
		r.pushAndWait(team, r.register(team))
	}
	eventually(t, "a rated match", func() bool { return parse[api.Leaderboard](t, r.must("", "GET /api/v1/leaderboard", "")).Matches > 0 })
	run := func(line string, status int, says string) string {
		t.Helper()
		output := bouttest.Run(t, toyGame, strings.Fields("admin "+line)...)
		if output.Status != status || !strings.Contains(output.Stdout+output.Stderr, says) {
			t.Errorf("bout admin %s should exit %d and say %q: %v", line, status, says, output)
		}
		return output.Stdout
	}
	run("settings preview", 0, "No setting differs")
	text := run("settings show", 0, "matches = 2")
	missing := filepath.ToSlash(filepath.Join(t.TempDir(), "missing"))
	if path := filepath.Join(r.Contest().Dir(), "contest.toml"); strings.HasPrefix(missing, "/") {
		write(t, path, text+"[sandbox]\nread_only = ['"+missing+"']\n")
		run("settings apply --yes", 1, "which this machine lacks")
	}
	write(t, "mine.toml", text+"[rules]\nturns = 1234\n")
	run("settings preview mine.toml", 0, "→ 1234")
	run("settings apply mine.toml", 1, "no terminal")
	run("settings apply mine.toml --yes", 2, "--ratings keep")
	run("settings apply mine.toml --preview 0 --ratings keep", 1, "preview them again")
	if strings.Contains(r.must("", "GET /rules", ""), "1234") {
		t.Error("the rules page has a rule that was only previewed")
	}
	id := parse[api.SettingsPreview](t, run("settings preview mine.toml --json", 0, "")).ID
	run("settings apply mine.toml --ratings keep --preview "+id, 0, "in force")
	for _, page := range []string{"/rules", "/announcements"} {
		if !strings.Contains(r.must("", "GET "+page, ""), "1234") {
			t.Errorf("%s lacks the new rule", page)
		}
	}

	run("export --site old/site --replays 1", 0, "1 replay,")
	if _, err := os.Stat("old/site/teams/ann.html"); err != nil {
		t.Error(err)
	}
	run("export --site old/site", 1, "not empty")
	run("export --site other --standings", 2, "only with --replays")
}
