package main

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/testutil/testbot"
)

func TestMain(m *testing.M) {
	runIfChild()
	os.Exit(m.Run())
}

func TestEveryTableIsMeasured(t *testing.T) {
	testbot.Need(t, "go", "python3", "bwrap")
	b := &bench{ctx: t.Context(), dir: t.TempDir()}
	if err := b.findProgram(); err != nil {
		t.Fatal(err)
	}
	const positive = `[0-9,.]*[1-9][0-9,.]*`
	for _, tc := range []struct {
		name string
		args []string
		// row matches each of the rows that there must be.
		row  string
		rows int
		// allowed is a verdict that a short run on a busy machine may give.
		allowed error
	}{
		{"games", []string{"games"}, `^\| \w+( \| N){4} \|$`, len(games), nil},
		{"exchange", []string{"exchange"}, `^\| \w+( \| N){3} \|$`, len(games), errOverLimit},
		{"folders", []string{"folders"}, `^\| \w+( \| N){4} \|$`, len(games), errFolderCost},
		{"growth", []string{"-matches", "8", "growth"}, `^\| \d+ \| N \| [12] \| 1 \|$`, 2, nil},
		{"forfeits", []string{"-matches", "2", "-step", "50ms", "forfeits"}, `^\| [a-z ]+ \| 2 \| \d \| N \|$`, 2, errForfeited},
	} {
		t.Run(tc.name, func(t *testing.T) {
			var out strings.Builder
			err := run(t.Context(), &out, append([]string{"-bout", b.program, "-time", "1ms", "-rounds", "1"}, tc.args...))
			if err != nil && !errors.Is(err, tc.allowed) {
				t.Error(err)
			}
			row := regexp.MustCompile("(?m)" + strings.ReplaceAll(tc.row, "N", positive))
			if got := len(row.FindAllString(out.String(), -1)); got != tc.rows {
				t.Errorf("got %d rows of figures, want %d:\n%s", got, tc.rows, &out)
			}
		})
	}
}

func TestOnlyTheLawfulBotsForfeitsCount(t *testing.T) {
	var results []result
	if err := json.Unmarshal([]byte(`[
		{"players":[{"name":"lawful","status":"ok","slowestMs":81},{"name":"spinner","status":"timeout","slowestMs":120}]},
		{"players":[{"name":"lawful2","status":"timeout","slowestMs":102},{"name":"lawful","status":"failedToStart"}]}]`), &results); err != nil {
		t.Fatal(err)
	}
	if forfeits, slowest := countForfeits(results); forfeits != 2 || slowest != 102 {
		t.Errorf("got %d forfeits and %v ms, want 2 and 102", forfeits, slowest)
	}
}

func TestAnUnknownTableIsRefusedBeforeAnyIsMeasured(t *testing.T) {
	var out strings.Builder
	err := run(t.Context(), &out, []string{"-bout", filepath.Join(t.TempDir(), "none"), "games", "gmaes"})
	if err == nil || !strings.Contains(err.Error(), `"gmaes"`) || out.Len() > 0 {
		t.Errorf("got %v, after printing %q", err, &out)
	}
}
