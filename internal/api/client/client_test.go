package client_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/api/client"
)

func isolate(t *testing.T) {
	t.Setenv("BOUT_CONFIG_DIR", t.TempDir())
	t.Setenv("BOUT_SERVER", "")
	t.Setenv("BOUT_TOKEN", "")
}

func TestFlagsComeBeforeTheEnvironmentAndThatBeforeLogins(t *testing.T) {
	isolate(t)
	const a, b, c = "http://a.test", "http://b.test", "http://c.test"
	for _, l := range [][3]string{{a, "ann", "stale"}, {a, "ann", "ann-at-a"}, {b, "bob", "bob-at-b"}, {b, "", "admin-at-b"}} {
		if _, err := (client.Login{Server: l[0], Team: l[1], Token: l[2]}).Save(); err != nil {
			t.Fatal(err)
		}
	}
	for _, tc := range []struct {
		name          string
		choice        client.Choice
		server, token string
		want          client.Client
	}{
		{name: "a team's command takes the latest server's team", want: client.Client{Server: b, Token: "bob-at-b"}},
		{name: "the organiser's takes the organiser's", choice: client.Choice{Admin: true}, want: client.Client{Server: b, Token: "admin-at-b"}},
		{name: "an address is found however it is spelt", choice: client.Choice{Server: "A.test/"}, want: client.Client{Server: a, Token: "ann-at-a"}},
		{name: "a saved token goes to no other server", server: c, want: client.Client{Server: c}},
		{name: "the environment's token wins", token: "env\n", want: client.Client{Server: b, Token: "env"}},
		{name: "flags win", choice: client.Choice{Server: a, Token: "flag"}, server: c, token: "env", want: client.Client{Server: a, Token: "flag"}},
	} {
		t.Setenv("BOUT_SERVER", tc.server)
		t.Setenv("BOUT_TOKEN", tc.token)
		if got, err := tc.choice.Client(); err != nil || *got != tc.want {
			t.Errorf("%s: %+v, %v; want %+v", tc.name, got, err, tc.want)
		}
	}
}

func TestNoSavedTokenIsLost(t *testing.T) {
	isolate(t)
	var saving sync.WaitGroup
	for i := range 8 {
		saving.Go(func() {
			if _, err := (client.Login{Server: "http://a.test", Team: fmt.Sprint("team", i), Token: "token"}).Save(); err != nil {
				t.Error(err)
			}
		})
	}
	saving.Wait()
	if logins, err := client.Logins(); len(logins) != 8 {
		t.Errorf("8 logins at once left %v, %v", logins, err)
	}
	path, _ := client.LoginsPath()
	for _, text := range []string{`{"format":1,"logins":[{"tok`, `{"format":2}`} {
		_ = os.WriteFile(path, []byte(text), 0o600)
		_, err := client.Login{Server: "http://a.test", Token: "token"}.Save()
		if kept, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), path) || string(kept) != text {
			t.Errorf("saving over %s gave %v, and left %s", text, err, kept)
		}
	}
}

func answering(t *testing.T, handler http.HandlerFunc) *client.Client {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return &client.Client{Server: server.URL}
}

func TestWhatIsNotAContestIsNamedAsSuch(t *testing.T) {
	for says, handler := range map[string]http.HandlerFunc{
		"does not seem to be a bout contest": http.NotFound,
		"does not answer as a bout contest":  func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<html>") },
		"/moved; if that is the contest": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/moved"+r.URL.Path, http.StatusFound)
		},
	} {
		if _, err := answering(t, handler).Leaderboard(t.Context(), ""); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}

func TestADownloadIsWholeAndInItsFolderOrNotThere(t *testing.T) {
	for name, length := range map[string]string{"../escaped": "4", ".profile": "4", "": "4", "cut.bout": "5"} {
		c := answering(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
			w.Header().Set("Content-Length", length)
			_, _ = io.WriteString(w, "text")
		})
		top := t.TempDir()
		_, err := c.Replay(1).Save(t.Context(), filepath.Join(top, "into")+"/")
		inside, _ := os.ReadDir(filepath.Join(top, "into"))
		if _, outside := os.Stat(filepath.Join(top, "escaped")); err == nil || len(inside) > 0 || outside == nil {
			t.Errorf("a file named %q gave %v, and left %v", name, err, inside)
		}
	}
}

func TestAWaitOutlastsARestart(t *testing.T) {
	var calls atomic.Int32
	c := answering(t, func(w http.ResponseWriter, _ *http.Request) {
		switch calls.Add(1) {
		case 1:
			panic(http.ErrAbortHandler)
		case 2:
			w.WriteHeader(http.StatusBadGateway)
		case 3:
			_, _ = io.WriteString(w, `{"version":1,"status":"queued","notice":"no worker has node"}`)
		default:
			_, _ = io.WriteString(w, `{"version":1,"status":"ready"}`)
		}
	})
	var notes []string
	v, err := c.WaitVersion(t.Context(), "ann", 1, func(note string) { notes = append(notes, note) })
	if err != nil || v.Status != api.VersionReady || len(notes) != 2 || notes[1] != "no worker has node" {
		t.Errorf("got %+v, %v, with the notes %q", v, err, notes)
	}
}
