package main

import (
	"strings"
	"testing"
)

// A trial fails unless each match that it times ends as it was recorded.
func TestExchangeMeasuresEveryGameWithAndWithoutReplays(t *testing.T) {
	rows := quickly(t, measureExchange)
	if want := 4 * len(games()); len(rows) != want {
		t.Fatalf("got %d rows, want %d", len(rows), want)
	}
	for i, r := range rows {
		if !(r.value > 0 && r.baseline > 0) || !strings.HasPrefix(r.figure, games()[i/4].Name) {
			t.Errorf("row %d is %+v", i, r)
		}
		if i%2 == 1 && r.baseline != rows[i-1].value {
			t.Errorf("the baseline of %+v is not the figure without replays", r)
		}
	}
}

func TestATrialRefusesAMatchThatPlaysOtherwise(t *testing.T) {
	trial, err := newTrial(t.Context(), games()[0], "greedy", t.TempDir(), 2)
	if err != nil {
		t.Fatal(err)
	}
	defer trial.close()
	first, second := trial.recordings[0], trial.recordings[1]
	if err := trial.referee(first); err != nil {
		t.Fatal(err)
	}
	if first.result = second.result; trial.referee(first) == nil {
		t.Error("a match passed for that of another seed")
	}
}

// BenchmarkExchange is for profiles: run it under `taskset -c 0`, with -cpuprofile.
func BenchmarkExchange(b *testing.B) {
	for _, g := range games() {
		for _, house := range []string{"idle", "greedy"} {
			for name, way := range map[string]func(*trial, *recording) error{"bare": (*trial).bare, "referee": (*trial).referee, "replay": (*trial).withReplay} {
				b.Run(g.Name+"/"+house+"/"+name, func(b *testing.B) {
					t, err := newTrial(b.Context(), g, house, b.TempDir(), 8)
					if err != nil {
						b.Fatal(err)
					}
					defer t.close()
					var costs []float64
					for b.Loop() {
						cost, err := t.perExchange(func(r *recording) error { return way(t, r) })
						if err != nil {
							b.Fatal(err)
						}
						costs = append(costs, cost)
					}
					b.ReportMetric(median(costs), "cpu-µs/exchange")
				})
			}
		}
	}
}
