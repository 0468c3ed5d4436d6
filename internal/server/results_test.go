package server_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/server"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
)

func TestATournamentsSourcesAndStandings(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	t.Setenv("BOUT_CONFIG_DIR", dir)
	r := serve(t, "[[tournament]]\nname = 'open'\n[[tournament]]\nname = 'sprint'\ndeadline = "+time.Now().Add(time.Hour).Format(time.RFC3339)+"\n", server.Config{Workers: 1})
	t.Setenv("BOUT_SERVER", r.URL)
	t.Setenv("BOUT_TOKEN", r.admin)
	admin := func(line string, status int) string {
		t.Helper()
		output := bouttest.Run(t, toyGame, strings.Fields("admin "+line)...)
		if output.Status != status {
			t.Fatalf("bout admin %s should exit %d: %v", line, status, output)
		}
		return output.Stdout + output.Stderr
	}
	admin("pause ladder", 0)
	ann := r.register("ann")
	r.pushAndWait("ann", ann)
	r.pushAndWait("bob", r.register("bob"))
	admin("finals start --tournament sprint --now --wait", 0)
	r.pushAndWait("ann", ann)
	r.pushAndWait("cat", r.register("cat"))

	for i, tc := range []struct{ args, want string }{
		{"--all", "ann-v2.zip bob-v1.zip cat-v1.zip"},
		{"--all --tournament Sprint", "ann-v1.zip bob-v1.zip"},
		{"ann --tournament sprint", "ann-v1.zip"},
	} {
		folder := strings.Repeat("x", i+1) + "/"
		admin("source "+tc.args+" -o "+folder, 0)
		entries, _ := os.ReadDir(folder)
		var names []string
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		if got := strings.Join(names, " "); got != tc.want {
			t.Errorf("admin source %s fetched %q, want %q", tc.args, got, tc.want)
		}
	}
	for args, want := range map[string]string{"cat --tournament sprint": "has no entry", "--all --tournament nope": "there is no tournament"} {
		if said := admin("source "+args, 1); !strings.Contains(said, want) {
			t.Errorf("admin source %s said %q, want %q", args, said, want)
		}
	}

	warns := func(args string) bool {
		return strings.Contains(admin("export --standings "+args, 0), "not all revealed")
	}
	if !warns("--tournament sprint") || warns("--ladder") {
		t.Error("only the standings of the hidden tournament should come with a warning")
	}
	if said := admin("export --site early", 0); !strings.Contains(said, `"sprint" are not all revealed`) {
		t.Errorf("a copy of the site before the reveal: %s", said)
	}
	admin("finals reveal --tournament sprint --all", 0)
	if warns("--tournament sprint") || strings.Contains(admin("export --site late", 0), "not all revealed") {
		t.Error("an export of a revealed tournament comes with a warning")
	}
}
