package cli_test

import (
	"bytes"
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/bout-arena/bout/internal/cli"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

type printedFailure struct {
	Error struct {
		Kind    string `json:"kind"`
		Message string `json:"message"`
		Hint    string `json:"hint"`
	} `json:"error"`
	Same *bool `json:"same"`
}

// readFailure fails unless standard output is one document, with an error that standard error has too.
func readFailure(t *testing.T, o bouttest.Output) (f printedFailure) {
	t.Helper()
	if err := json.Unmarshal([]byte(o.Stdout), &f); err != nil || f.Error.Message == "" || f.Error.Hint == "" || !strings.Contains(o.Stderr, f.Error.Message) {
		t.Fatalf("%v: %v", err, o)
	}
	return f
}

func TestFailuresAsJSON(t *testing.T) {
	g := engine.New(toy.Def(), toy.House(), nil)
	t.Chdir(t.TempDir())
	bouttest.MustRun(t, g, "play", "toy", "house:idle", "house:greedy", "--replay", "m.bout")
	if err := os.WriteFile("text.bout", []byte("text"), 0o666); err != nil {
		t.Fatal(err)
	}
	// The server hangs up on every request.
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer server.Close()
	for _, tc := range []struct {
		line, kind string
		status     int
	}{
		{"plya --json", "usage", 2},
		{"play --json", "usage", 2},
		{"play toy --sede 1 --json", "usage", 2},
		{"play toy --seed x --json=true", "usage", 2},
		{"--json play toy house:idle house:nobody", "usage", 2},
		{"replay show missing.bout --json", "file", 1},
		{"replay show text.bout --json", "replay", 1},
		{"play toy house:idle house:idle --set buggy=true --json", "gameBug", 1},
		{"replay feed m.bout --seat 0 --bot house:greedy --json", "differs", 1},
		{"leaderboard --json --token bout_x --server " + server.URL, "network", 1},
	} {
		t.Run(tc.line, func(t *testing.T) {
			o := bouttest.Run(t, g, strings.Fields(tc.line)...)
			f := readFailure(t, o)
			if f.Error.Kind != tc.kind || o.Status != tc.status {
				t.Errorf("want kind %s and status %d: %v", tc.kind, tc.status, o)
			}
			if hasResult := f.Same != nil; hasResult != (tc.kind == "differs") {
				t.Errorf("only a failure with a result prints one: %v", o)
			}
		})
	}
	for _, line := range []string{"play --sede", "play --sede --json=false", "play --sede -- --json"} {
		if o := bouttest.Run(t, g, strings.Fields(line)...); o.Stdout != "" || o.Status != 2 {
			t.Errorf("%s asks for no JSON: %v", line, o)
		}
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var stdout, stderr bytes.Buffer
	status := cli.Run(ctx, engine.Games{g}, []string{"stats", ".", "--json"}, cli.Streams{Out: &stdout, Err: &stderr})
	if f := readFailure(t, bouttest.Output{Status: status, Stdout: stdout.String(), Stderr: stderr.String()}); f.Error.Kind != "interrupted" || status != 1 {
		t.Errorf("an interrupt gave %+v and status %d", f, status)
	}
}

func TestAFailuresHintIsItsRemedy(t *testing.T) {
	g := engine.New(toy.Def(), toy.House(), nil)
	t.Chdir(t.TempDir())
	for _, tc := range []struct {
		args []string
		hint string
	}{
		{[]string{"tune", "toy", "house:idle"}, "add --out DIR"},
		{[]string{"compare", "toy", "house:idle", "house:idle", "--players", "3"}, "add --against BOT"},
		{[]string{"compare", "toy", "house:idle", "house:idle", "--by", `a"; b`}, "choose from points, margin, score"},
		{[]string{"replay", "show", "missing.bout"}, "check the path and its permissions"},
	} {
		if f := readFailure(t, bouttest.Run(t, g, append(tc.args, "--json")...)); f.Error.Hint != tc.hint {
			t.Errorf("%q: got %+v, want the hint %q", tc.args, f.Error, tc.hint)
		}
	}
}
