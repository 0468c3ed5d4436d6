package viewer_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/viewer"
)

func TestFolderGivesOutOnlyItsReplays(t *testing.T) {
	outer := t.TempDir()
	dir := filepath.Join(outer, "run")
	record(t, toyGame, filepath.Join(dir, "replays", "a b#1.bout"), "house:greedy", "house:idle")
	record(t, toyGame, filepath.Join(outer, "outside.bout"), "secret=house:greedy", "house:idle")
	for _, name := range []string{"notes.txt", "renamed.bout"} {
		write(t, filepath.Join(dir, name), []byte("secret"))
	}
	if err := os.Symlink(filepath.Join("..", "outside.bout"), filepath.Join(dir, "link.bout")); err != nil {
		t.Log("no link to try:", err)
	}
	address, _ := serve(t, engine.Games{toyGame}, "view", dir)

	for path, want := range map[string]int{
		"": 200, "replays/a%20b%231.bout": 200, "_viewer/main.js": 200, "renamed.bout?frames": 200,
		"renamed.bout?download": 404, "notes.txt": 404, "replays/": 404, "report.html": 404, "link.bout?frames": 404,
		"link.bout?download": 404, "../outside.bout?frames": 404, "..%2foutside.bout?frames": 404, "_viewer/viewer.html": 404,
	} {
		got := get(t, address+path, "")
		if got.status != want || strings.Contains(strings.ReplaceAll(got.body, `id="secret"`, ""), "secret") {
			t.Errorf("/%s gave %d, want %d and no secret: %.300s", path, got.status, want, got.body)
		}
		if policy := got.header.Get("Content-Security-Policy"); want == 200 && !strings.Contains(policy, "default-src 'none'") {
			t.Errorf("/%s has the policy %q", path, policy)
		}
	}
	if got := get(t, address+"replays/a%20b%231.bout?download", ""); got.body != string(read(t, filepath.Join(dir, "replays", "a b#1.bout"))) {
		t.Errorf("the download differs from the file: %.100q", got.body)
	}
	for host, want := range map[string]int{
		"localhost:9": 200, "LOCALHOST": 200, "[::1]:9": 200, "127.0.0.1": 200,
		"example.com": 403, "localhost.example.com:80": 403, "127.0.0.1.example.com": 403, "192.0.2.1": 403,
	} {
		if got := get(t, address, host); got.status != want {
			t.Errorf("the Host header %s gave %d, want %d", host, got.status, want)
		}
	}
}

func TestListFollowsTheFolder(t *testing.T) {
	dir := t.TempDir()
	address, _ := serve(t, engine.Games{toyGame}, "view", dir)
	for _, name := range []string{"first", "the-second"} {
		record(t, toyGame, filepath.Join(dir, "m.bout"), name+"=house:greedy", "house:idle")
		if got := get(t, address, ""); !strings.Contains(got.body, `"name":"`+name+`"`) {
			t.Errorf("the list lacks %s: %s", name, got.body)
		}
	}
}

func TestCommandsExplainMistakes(t *testing.T) {
	dir := t.TempDir()
	text := filepath.Join(dir, "text.bout")
	write(t, text, []byte("hello"))
	taken, _ := serve(t, engine.Games{toyGame}, "view", dir)
	for _, tc := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{"view", filepath.Join(dir, "none.bout")}, 1, "cannot read"},
		{[]string{"view", text}, 1, "is not a bout replay"},
		{[]string{"view", dir, "--listen", strings.Trim(strings.TrimPrefix(taken, "http:"), "/")}, 1, "choose another address with --listen"},
		{[]string{"play", "toy", "house:idle", "house:idle", "--no-open"}, 2, "add --view"},
	} {
		if got := bouttest.Run(t, toyGame, tc.args...); got.Status != tc.status || !strings.Contains(got.Stderr, tc.want) {
			t.Errorf("bout %q: %v\nwant exit %d and %q", tc.args, got, tc.status, tc.want)
		}
	}
}

func TestFramesArePackedForAnotherMachine(t *testing.T) {
	path := toyReplay(t)
	request, response := httptest.NewRequest(http.MethodGet, "/matches/7?frames", nil), httptest.NewRecorder()
	request.Header.Set("Accept-Encoding", "gzip")
	viewer.New(nil).ServeReplay(response, request, viewer.Replay{Name: "7.bout", Open: func() (io.ReadCloser, error) { return os.Open(path) }})
	unpacker, err := gzip.NewReader(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	got, err := io.ReadAll(unpacker)
	if want := bouttest.MustRun(t, toyGame, "replay", "export", path, "-o", "-"); err != nil || string(got) != want {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}

func TestLiveMatchBoundsLogsAndStartsAgain(t *testing.T) {
	live := viewer.NewLive()
	server := httptest.NewServer(viewer.New(nil).Live(live, nil, ""))
	defer server.Close()
	start := func(name string) {
		_ = live.Watch(&match.Frame{Type: match.StartFrame, Setup: &match.Setup{Players: []string{name, "quiet"}, Rules: []byte("{}")}})
	}
	start("abandoned")
	start("loud")
	for step := range 20 {
		seats := []match.Decision{{Seat: 0, Log: strings.Repeat("x", 1<<20)}, {Seat: 1, Log: "still here"}}
		_ = live.Watch(&match.Frame{Type: match.StepFrame, Step: step, Seats: seats})
		if len(seats[0].Log) != 1<<20 {
			t.Fatal("the frame, which the recorder sees too, was changed")
		}
	}
	live.Finish(&match.Result{})
	body := get(t, server.URL+"?frames", "").body
	if len(body) > 9<<20 || strings.Count(body, "log cut") != 1 || strings.Count(body, "still here") != 20 || strings.Contains(body, "abandoned") {
		t.Errorf("%d bytes, ending in %s", len(body), body[max(len(body)-2000, 0):])
	}
}
