package dataset_test

import (
	"encoding/csv"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/batch/corpus"
	"github.com/bout-arena/bout/internal/batch/dataset"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

var toyGame = engine.New(toy.Def(), toy.House(), nil)

func export(t *testing.T, path, table, format string) string {
	t.Helper()
	return bouttest.MustRun(t, toyGame, "replay", "export", path, "--table", table, "--format", format, "-o", "-")
}

func TestTextStaysTextInCSV(t *testing.T) {
	t.Chdir(t.TempDir())
	const name = "=cmd|x"
	if err := os.WriteFile("matches.jsonl", fmt.Appendf(nil,
		`{"id":"0","players":[{"name":%q,"score":-3,"rank":1,"status":"crashed","reason":"a,\"b\"\n\u001b[2J"}]}`+"\n", name), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile("run.json", []byte(`{"format":"bout-run","formatVersion":1}`), 0o666); err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(export(t, ".", "seats", "csv"))).ReadAll()
	if err != nil || len(rows) != 2 {
		t.Fatal(rows, err)
	}
	cells := map[string]string{}
	for i, column := range rows[0] {
		cells[column] = rows[1][i]
	}
	if cells["bot"] != "'"+name || cells["score"] != "-3" || cells["reason"] != `a,"b"\n\x1b[2J` {
		t.Errorf("got %q", cells)
	}
	var row struct{ Bot, Reason string }
	if err := json.Unmarshal([]byte(export(t, ".", "seats", "jsonl")), &row); err != nil || row.Bot != name || row.Reason != "a,\"b\"\n\x1b[2J" {
		t.Errorf("JSON Lines gave %q, %v", row, err)
	}
}

func TestDecisionsHoldTheViewsThatWereSent(t *testing.T) {
	t.Chdir(t.TempDir())
	bouttest.MustRun(t, toyGame, "play", "toy", "house:random", "house:greedy", "house:idle", "--preset", "original", "--replay", "m.bout")
	bouttest.MustRun(t, toyGame, "replay", "redact", "m.bout", "--seat", "0", "-o", "public.bout")
	views := func(lines string, seat int) (views []string) {
		for line := range strings.Lines(lines) {
			row := struct {
				Seat int
				View json.RawMessage
			}{Seat: seat}
			if err := json.Unmarshal([]byte(line), &row); err != nil {
				t.Fatal(err)
			}
			if row.Seat == seat && row.View != nil {
				views = append(views, string(row.View))
			}
		}
		return views
	}
	for _, file := range []string{"m.bout", "public.bout"} {
		table := export(t, file, "decisions", "jsonl")
		for seat := range 3 {
			sent := views(bouttest.MustRun(t, toyGame, "replay", "feed", "m.bout", "--seat", fmt.Sprint(seat)), seat)
			if got := views(table, seat); len(got) != 2 || fmt.Sprint(got) != fmt.Sprint(sent) {
				t.Errorf("%s, seat %d: got %q, and it was sent %q", file, seat, got, sent)
			}
		}
		if got, want := strings.Count(table, `"redacted":true`), map[string]int{"public.bout": 4}[file]; got != want {
			t.Errorf("%s has %d redacted rows, want %d", file, got, want)
		}
	}
}

// heapWatcher notes the live heap at two points of the output.
type heapWatcher struct {
	rows        int
	early, late uint64
}

func (w *heapWatcher) Write(p []byte) (int, error) {
	if at := map[int]*uint64{100: &w.early, 20_000: &w.late}[w.rows]; at != nil {
		var m runtime.MemStats
		runtime.GC()
		runtime.GC() // The second empties the pools.
		runtime.ReadMemStats(&m)
		*at = m.HeapAlloc
	}
	w.rows++
	return len(p), nil
}

func TestExportStreams(t *testing.T) {
	t.Chdir(t.TempDir())
	bouttest.MustRun(t, toyGame, "play", "toy", "house:greedy", "house:random", "--set", "turns=50", "--set", "padding=1000", "--replay", "m.bout")
	c := new(corpus.Corpus)
	for range 201 {
		c.Paths = append(c.Paths, "m.bout")
	}
	var w heapWatcher
	rows, err := (&dataset.Export{Corpus: c, Table: dataset.Decisions, Format: dataset.JSONL, Games: engine.Games{toyGame}}).Write(t.Context(), &w)
	if err != nil || rows != 20_100 || w.late == 0 || w.late > w.early+1<<20 {
		t.Errorf("%d rows of over 1 kB took the heap from %d to %d bytes: %v", rows, w.early, w.late, err)
	}
}

func TestMatchesHaveTheRulesThatWereDrawn(t *testing.T) {
	t.Chdir(t.TempDir())
	bouttest.MustRun(t, toyGame, "compare", "toy", "house:idle", "house:greedy", "--games", "6", "--vary", "turns=6..40", "--replays", "none", "--out", "run")
	rows := 0
	for line := range strings.Lines(export(t, "run", "matches", "jsonl")) {
		var row struct {
			Steps  int
			Varied struct{ Turns int }
		}
		if err := json.Unmarshal([]byte(line), &row); err != nil || row.Varied.Turns != row.Steps {
			t.Errorf("%s: %v", line, err)
		}
		rows++
	}
	if rows != 6 {
		t.Errorf("got %d rows, want 6", rows)
	}
}
