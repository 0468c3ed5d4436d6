package stats_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/batch/corpus"
	"github.com/bout-arena/bout/internal/batch/stats"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

var toyGame = engine.New(toy.Def(), toy.House(), nil)

// step is a step of a made-up match, in a game that no binary has.
type step struct {
	scores []float64
	events string
	seats  []match.Decision
}

func scores(bySeat ...float64) step { return step{scores: bySeat} }

// record saves a match between ann, bob and so on that starts level, and that the last scores decide.
func record(t rapid.TB, path string, steps ...step) {
	t.Helper()
	final := steps[len(steps)-1].scores
	names := []string{"ann", "bob", "cy", "dee"}[:len(final)]
	result := &match.Result{Game: "made-up", Preset: "standard", Steps: len(steps)}
	for seat, rank := range game.Ranks(len(final), func(a, b int) bool { return final[a] > final[b] }) {
		result.Players = append(result.Players, match.PlayerResult{Name: names[seat], Score: final[seat], Rank: rank, Status: match.OK})
	}
	state := json.RawMessage("{}")
	frames := []match.Frame{{Type: match.StartFrame, Step: -1, Setup: &match.Setup{Players: names, IDs: names, Rules: state}, State: state, Scores: make([]float64, len(names))}}
	for n, s := range steps {
		frames = append(frames, match.Frame{Type: match.StepFrame, Step: n, Seats: s.seats, Events: json.RawMessage(strings.Join(strings.Fields(s.events), "")), State: state, Scores: s.scores})
		for _, d := range s.seats {
			result.Players[d.Seat].Rejected += d.Rejected
		}
	}
	recorder, err := replay.NewRecorder()
	if err != nil {
		t.Fatal(err)
	}
	defer recorder.Close()
	for _, frame := range append(frames, match.Frame{Type: match.EndFrame, Step: len(steps)}) {
		if err := recorder.Watch(&frame); err != nil {
			t.Fatal(err)
		}
	}
	// Save would wait for the disk.
	var packed bytes.Buffer
	if err := errors.Join(recorder.Pack(&packed, result), os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path+replay.Extension, packed.Bytes(), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func compute(t *testing.T, paths ...string) *stats.Stats {
	t.Helper()
	s, err := stats.Compute(t.Context(), &corpus.Corpus{Paths: paths})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func botOf(s *stats.Stats, name string) *stats.Bot {
	bots := s.Games[0].Bots
	return bots[slices.IndexFunc(bots, func(b *stats.Bot) bool { return b.Name == name })]
}

func equal(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		gotJSON, _ := json.Marshal(got)
		wantJSON, _ := json.Marshal(want)
		t.Errorf("%s: got %s, want %s", what, gotJSON, wantJSON)
	}
}

// events makes a list from items such as "0 death hunger": a seat, a type and perhaps a cause.
func events(items ...string) string {
	var list []string
	for _, item := range items {
		words := append(strings.Fields(item), "")
		data := `{"id":1}`
		if words[2] != "" {
			data = fmt.Sprintf(`{"id":1,"cause":%q}`, words[2])
		}
		list = append(list, fmt.Sprintf(`{"seat":%s,"type":%q,"data":%s}`, words[0], words[1], data))
	}
	return "[" + strings.Join(list, ",") + "]"
}

func TestEventsAndScores(t *testing.T) {
	t.Chdir(t.TempDir())
	record(t, "won", step{scores: []float64{4, 0, 2}, events: events("0 breed", "0 breed", "0 breed", "1 breed", "-1 rain", "9 rain")})
	record(t, "deep/lost", scores(2, 1, 0), step{scores: []float64{2, 3, 8}, events: events("0 death hunger", "0 death bite", "2 death bite", "2 breed")})
	record(t, "drawn", scores(0, 0, 0), scores(0, 0, 0), scores(3, 3, 0))
	record(t, ".hidden/copy", scores(9, 0, 0))
	ann := botOf(compute(t, "."), "ann")

	equal(t, "wins, draws and losses", []int{ann.Wins, ann.Draws, ann.Losses}, []int{1, 1, 1})
	equal(t, "events", ann.Events, []stats.Event{
		{Type: "breed", Rate: stats.Rate{PerMatch: 1, InWins: new(3.0), InLosses: new(0.0), Opponent: new(0.333333333)}},
		{Type: "death", Rate: stats.Rate{PerMatch: 0.666666667, InWins: new(0.0), InLosses: new(2.0), Opponent: new(0.166666667)}, Parts: []stats.Part{
			{Field: "cause", Value: "bite", Rate: stats.Rate{PerMatch: 0.333333333, InWins: new(0.0), InLosses: new(1.0), Opponent: new(0.166666667)}},
			{Field: "cause", Value: "hunger", Rate: stats.Rate{PerMatch: 0.333333333, InWins: new(0.0), InLosses: new(1.0), Opponent: new(0.0)}},
		}},
	})
	equal(t, "scores, of which a short match keeps its last", ann.ScoreByStep, &stats.Curves{
		Own: []float64{0, 2, 2, 3}, Opponent: []float64{0, 1, 3.333333, 4.333333}, LeadInWins: []float64{0, 2, 2, 2}, LeadInLosses: []float64{0, 1, -6, -6},
	})
}

func TestListedItemsAreCounted(t *testing.T) {
	t.Chdir(t.TempDir())
	record(t, "m", step{scores: []float64{1, 1}, events: `[
		{"seat":0,"type":"plant","data":{"at":[1,2],"crops":[{"x":1,"crop":"corn"},{"crop":"corn"},{"crop":"bean"}]}},
		{"seat":1,"type":"plant","data":{"crops":[{"crop":"bean"}]}}]`})
	ann := botOf(compute(t, "."), "ann")
	equal(t, "parts", ann.Events[0].Parts, []stats.Part{
		{Field: "crops.crop", Value: "bean", Rate: stats.Rate{PerMatch: 1, Opponent: new(1.0)}},
		{Field: "crops.crop", Value: "corn", Rate: stats.Rate{PerMatch: 2, Opponent: new(0.0)}},
	})
	equal(t, "findings", ann.Findings, []string{"plant (crops.crop corn): ann 2.0 times a match, and bob 0."})
}

func TestFreeTextDoesNotDivideEvents(t *testing.T) {
	t.Chdir(t.TempDir())
	for i := range 13 {
		record(t, fmt.Sprint(i), step{scores: []float64{1, 0}, events: events(fmt.Sprint(i%2, " talk word", i))})
	}
	if talk := botOf(compute(t, "."), "ann").Events[0]; talk.Parts != nil || talk.PerMatch != 0.538461538 {
		t.Errorf("7 of 13 different words gave %+v", talk)
	}
}

func TestWhereTheLeadWasLost(t *testing.T) {
	t.Chdir(t.TempDir())
	record(t, "twice", scores(5, 0), scores(5, 6), scores(9, 6), scores(9, 9), scores(9, 10), scores(9, 20))
	record(t, "early", scores(1, 0), scores(1, 2))
	record(t, "never", scores(0, 0), scores(0, 0), scores(0, 1))
	record(t, "won", scores(0, 9), scores(10, 9))
	equal(t, "lead", botOf(compute(t, "."), "ann").Lead, &stats.Lead{
		Lost: 2, NeverLed: 1, LostAt: &stats.Quartiles{Low: 1, Median: 1, High: 4}, BehindFrom: &stats.Quartiles{Low: 2, Median: 2, High: 2},
		Largest: []stats.LostLead{{Replay: "twice.bout", Lead: 5, LeadStep: 0, Step: 4}, {Replay: "early.bout", Lead: 1, LeadStep: 0, Step: 1}},
	})
}

func TestIgnoredOrdersByReason(t *testing.T) {
	t.Chdir(t.TempDir())
	flood := append(slices.Repeat([]string{"plant[7]: occupied"}, 100), "and 5 more")
	record(t, "m",
		step{scores: []float64{0, 0}, seats: []match.Decision{{Rejected: 3, Errors: []string{"plant[0]: occupied", "plant[12]: occupied", "move: too far"}}}},
		step{scores: []float64{0, 1}, seats: []match.Decision{{Rejected: 105, Errors: flood}}})
	equal(t, "reasons", botOf(compute(t, "m.bout"), "ann").IgnoredReasons, []stats.Reason{
		{Reason: "plant: occupied", Count: 102, PerMatch: 102}, {Reason: "(other reasons)", Count: 5, PerMatch: 5}, {Reason: "move: too far", Count: 1, PerMatch: 1},
	})
}

func TestMetricsWeighMatchesAlike(t *testing.T) {
	t.Chdir(t.TempDir())
	reporting := func(score float64, metrics map[string]float64) step {
		return step{scores: []float64{score, 0}, seats: []match.Decision{{Metrics: metrics}}}
	}
	huge := map[string]float64{"depth": 2, "huge": math.MaxFloat64}
	record(t, "long", reporting(1, huge), reporting(1, nil), reporting(1, huge), reporting(1, map[string]float64{"depth": 5}))
	record(t, "short", reporting(-1, map[string]float64{"depth": 9}))
	record(t, "silent", reporting(-1, nil))
	s := compute(t, ".")
	equal(t, "depth", botOf(s, "ann").Metrics[0], stats.Metric{Name: "depth", Matches: 2, Mean: 6, InWins: new(3.0), InLosses: new(9.0)})
	equal(t, "the opponent's", botOf(s, "bob").Metrics, []stats.Metric{})
	if _, err := json.Marshal(s); err != nil {
		t.Error(err)
	}
}

func TestFindingsAreLargeAndSteady(t *testing.T) {
	t.Chdir(t.TempDir())
	for i := range 12 {
		items := slices.Concat(slices.Repeat([]string{"0 breed"}, 2), slices.Repeat([]string{"1 breed"}, 40+i%2),
			slices.Repeat([]string{"0 walk", "1 walk"}, 50), []string{"1 walk"}, slices.Repeat([]string{fmt.Sprint(i%2, " bite")}, 9))
		if i == 0 {
			items = append(items, slices.Repeat([]string{"0 fluke"}, 500)...)
		}
		record(t, fmt.Sprint(i), step{scores: []float64{float64(i % 2), 0.5}, events: events(items...)})
	}
	equal(t, "findings", botOf(compute(t, "."), "ann").Findings, []string{
		"breed: ann 2.0 times a match, and bob 40.5.",
		"In all 6 of its losses it never led, and fell behind for good at step 0.",
		"bite: 0 times in its wins, and 9.0 in its losses.",
	})
}

func TestARunThatLacksReplaysGivesOnlyResults(t *testing.T) {
	t.Chdir(t.TempDir())
	bouttest.MustRun(t, toyGame, "compare", "toy", "house:idle", "house:greedy", "--games", "4", "--out", "run")
	record(t, "run/replays/orphan", scores(1, 0))
	if s := compute(t, "."); s.Matches != 4 || len(s.Notes) > 0 || s.Games[0].Bots[0].Replays != 4 {
		t.Errorf("a whole run gave %+v", s)
	}
	if err := os.Remove("run/replays/000002.bout"); err != nil {
		t.Fatal(err)
	}
	s := compute(t, "run")
	if b := s.Games[0].Bots[0]; b.Losses != 4 || *b.Score.Opponent != 15 || len(b.Events) > 0 || b.ScoreByStep != nil || !strings.Contains(s.Notes[0], "1 of 4") {
		t.Errorf("got %+v, with the notes %q", b, s.Notes)
	}
	if o := bouttest.Run(t, toyGame, "replay", "export", "run", "--table", "events", "-o", "-"); o.Status != 1 || !strings.Contains(o.Stderr, "--replays all") {
		t.Errorf("events from a part of a run: %v", o)
	}
}

func TestReleasedData(t *testing.T) {
	for _, name := range []string{"comparison", "tournament", "replays", "contest"} {
		dir := filepath.Join("../../../testdata/released/1", name)
		files := 0
		_ = filepath.WalkDir(dir, func(path string, _ os.DirEntry, _ error) error {
			files += strings.Count(path, replay.Extension)
			return nil
		})
		s := compute(t, dir)
		if s.Matches != files || len(s.Notes) > 0 {
			t.Errorf("%s has %d replays, and gave %d matches with the notes %q", name, files, s.Matches, s.Notes)
		}
		for _, g := range s.Games {
			for _, b := range g.Bots {
				explained := 0.0
				for _, r := range b.IgnoredReasons {
					explained += r.PerMatch
				}
				if math.Abs(explained-b.Ignored.PerMatch) > 1e-4 {
					t.Errorf("%s: %s has %v ignored orders a match, and reasons for %v", name, b.Name, b.Ignored.PerMatch, explained)
				}
			}
		}
	}
}

func TestCurvesEndAtTheFinalScores(t *testing.T) {
	t.Chdir(t.TempDir())
	rapid.Check(t, func(r *rapid.T) {
		seats := rapid.IntRange(1, 4).Draw(r, "seats")
		position := rapid.Map(rapid.SliceOfN(rapid.Float64Range(-50, 50), seats, seats), func(s []float64) step { return scores(s...) })
		var paths []string
		for i, steps := range rapid.SliceOfN(rapid.SliceOfN(position, 1, 6), 1, 3).Draw(r, "matches") {
			record(r, fmt.Sprint(i), steps...)
			paths = append(paths, fmt.Sprint(i, replay.Extension))
		}
		for _, b := range compute(t, paths...).Games[0].Bots {
			if own := b.ScoreByStep.Own; math.Abs(own[len(own)-1]-b.Score.PerMatch) > 1e-5 {
				r.Errorf("%s has a mean of %v, and the curve %v", b.Name, b.Score.PerMatch, own)
			}
			if l := b.Lead; seats > 1 && l.Lost+l.NeverLed != b.Losses {
				r.Errorf("%s lost %d on score, and has %+v", b.Name, b.Losses, l)
			}
		}
	})
}
