package starters_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

var (
	fencedBlock = regexp.MustCompile("(?s)```(\\w+)\n(.*?)```")
	duration    = regexp.MustCompile(`[\d.]+ m?s\b`)
	viewerTable = regexp.MustCompile("(?s)At step (\\d+).*?ignored order \\| `(.*?)`.*?log \\| `(.*?)`")
)

// TestTheTutorial runs the page's commands and makes its edits, and looks for the output that it quotes.
func TestTheTutorial(t *testing.T) {
	testbot.Need(t, "python3")
	data, err := os.ReadFile(filepath.Join("..", "..", "..", "docs", "tutorial.md"))
	check(t, err)
	page := strings.ReplaceAll(string(data), "\r\n", "\n")
	t.Chdir(t.TempDir())
	var output string
	for _, block := range fencedBlock.FindAllStringSubmatch(page, -1) {
		switch kind, text := block[1], block[2]; kind {
		case "sh":
			for line := range strings.Lines(text) {
				output = runTutorialCommand(t, page, strings.Fields(line))
			}
		case "diff":
			applyDiff(t, filepath.Join("mybot", "bot.py"), text)
		default:
			if !strings.Contains(withoutTimes(output), withoutTimes(text)) {
				t.Errorf("the page quotes\n%s\nbut the output is\n%s", text, output)
			}
		}
	}
	if !strings.Contains(output, "mybot is stronger than v1") {
		t.Errorf("the page should end with a better bot, but ends with:\n%s", output)
	}
}

func runTutorialCommand(t *testing.T, page string, words []string) string {
	t.Helper()
	switch {
	case len(words) == 4 && words[0] == "cp":
		check(t, os.CopyFS(words[3], os.DirFS(words[2])))
		return ""
	case words[0] != "bout":
		t.Fatalf("cannot run %q", words)
	case words[1] == "view":
		wantViewerTable(t, page, words[2])
		return ""
	case words[1] == "play", words[1] == "compare":
		words = append(words, "--startup-time", generousClock.Startup.String(), "--step-time", generousClock.Step.String())
	}
	return bouttest.MustRun(t, galapagosGame, words[1:]...)
}

// withoutTimes also evens out the spaces, as a time sets its column's width.
func withoutTimes(text string) string {
	return strings.Join(strings.Fields(duration.ReplaceAllString(text, "TIME")), " ")
}

func applyDiff(t *testing.T, file, diff string) {
	t.Helper()
	var before, after strings.Builder
	for line := range strings.Lines(diff) {
		if line == "\n" {
			line = " \n"
		}
		if line[0] != '+' {
			before.WriteString(line[1:])
		}
		if line[0] != '-' {
			after.WriteString(line[1:])
		}
	}
	source, err := os.ReadFile(file)
	check(t, err)
	if n := strings.Count(string(source), before.String()); n != 1 {
		t.Fatalf("%s has %d places for this edit:\n%s", file, n, diff)
	}
	writeFile(t, ".", file, strings.Replace(string(source), before.String(), after.String(), 1))
}

// wantViewerTable checks what the page says of the first step with an ignored order.
func wantViewerTable(t *testing.T, page, replay string) {
	t.Helper()
	table := viewerTable.FindStringSubmatch(page)
	if table == nil {
		t.Fatal("the page has no table of what the viewer shows")
	}
	_, frames, _ := strings.Cut(bouttest.MustRun(t, galapagosGame, "replay", "export", replay, "-o", "-"), "\n")
	for line := range strings.Lines(frames) {
		frame := decode[match.Frame](t, []byte(line))
		if len(frame.Seats) == 0 || len(frame.Seats[0].Errors) == 0 {
			continue
		}
		d := frame.Seats[0]
		diagonal := slices.ContainsFunc(decode[[]game.Shape](t, d.Draw), func(s game.Shape) bool {
			return s.Color == "red" && s.X != s.X2 && s.Y != s.Y2
		})
		if strconv.Itoa(frame.Step) != table[1] || !strings.HasPrefix(d.Errors[0], table[2]) || d.Log != table[3]+"\n" || !diagonal {
			t.Errorf("the page says %q and a diagonal red line, but step %d has %q, %q and %s", table[1:], frame.Step, d.Errors, d.Log, d.Draw)
		}
		return
	}
	t.Error("no order was ignored")
}
