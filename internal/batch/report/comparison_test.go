package report_test

import (
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/chromium"
	"github.com/bout-arena/bout/internal/testutil/toy"
	"github.com/bout-arena/bout/internal/viewer"
)

var toyGame = engine.New(toy.Def(), toy.House(), nil)

// compare plays a comparison into dir, and returns its report.
func compare(t *testing.T, dir string, args ...string) string {
	t.Helper()
	bouttest.MustRun(t, toyGame, append([]string{"compare", "toy", "--seed", "1", "--out", dir}, args...)...)
	page, err := os.ReadFile(filepath.Join(dir, "report.html"))
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

func TestComparisonReport(t *testing.T) {
	for _, tc := range []struct {
		name       string
		args       []string
		has, lacks []string
	}{
		{"a long run is sampled", []string{"house:idle", "house:greedy", "--games", "244"},
			[]string{"house:idle against house:greedy: weaker", "grab: house:idle 0 times a match, and house:greedy 5.0.", "first 240 matches", "worst-losses/"}, nil},
		{"without all replays there are no events", []string{"house:idle", "house:greedy", "--games", "4", "--replays", "faults"},
			[]string{"lost 4", "--replays all", "play toy"}, []string{"grab", "worst-losses/"}},
		{"not stronger is not weaker", []string{"a=house:greedy", "b=house:greedy", "--sprt", "0,100", "--replays", "none"},
			[]string{"<h1>a against b</h1>", "not stronger"}, nil},
	} {
		t.Run(tc.name, func(t *testing.T) {
			page := compare(t, t.TempDir(), tc.args...)
			_, body, _ := strings.Cut(page, "<body")
			for _, text := range tc.has {
				if !strings.Contains(body, text) {
					t.Errorf("the report lacks %q: %.3000s", text, body)
				}
			}
			for _, text := range tc.lacks {
				if strings.Contains(body, text) {
					t.Errorf("the report has %q", text)
				}
			}
		})
	}
}

func TestAWorstLossOpensFromDiskAndFromAServer(t *testing.T) {
	browser := chromium.ForTest(t)
	dir := t.TempDir()
	compare(t, dir, "house:idle", "house:greedy", "--games", "2")
	folder, err := viewer.New(engine.Games{toyGame}).Folder(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer folder.Close()
	server := httptest.NewServer(folder)
	defer server.Close()
	file := url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(dir, "report.html"))}
	for name, address := range map[string]string{"disk": file.String(), "server": server.URL} {
		t.Run(name, func(t *testing.T) {
			page := browser.Open(t, address, 360, 700)
			if width := chromium.Value[int](page, "document.documentElement.scrollWidth"); width > 360 {
				t.Errorf("the report is %d pixels wide on a phone", width)
			}
			link := chromium.Value[string](page, `document.querySelector(".match a").href`)
			browser.Open(t, link, 800, 600).Wait("viewer.recording.complete")
		})
	}
}
