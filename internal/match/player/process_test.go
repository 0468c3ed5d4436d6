package player_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/player"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

var toyGame = engine.New(toy.Def(), toy.House(), toy.Legacy(false))

func bot(habit string, args ...string) string {
	return habit + "=" + testbot.Bot("bot", append([]string{habit}, args...)...)
}

// shortClock is for bots that will never reply, so a slow machine changes nothing.
var shortClock = []string{"--step-time", "1s", "--bank-time", "0s"}

// recorded plays a match, checks that its replay verifies, and returns its result and frames.
func recorded(t *testing.T, g *engine.Game, args ...string) (*match.Result, []*match.Frame) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "match.bout")
	result := bouttest.Play(t, g, append(args, "--replay", path)...)
	bouttest.MustRun(t, g, "replay", "verify", path)
	reader, err := replay.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	var frames []*match.Frame
	if err := reader.Each(func(f *match.Frame) error { frames = append(frames, f); return nil }); err != nil {
		t.Fatal(err)
	}
	return result, frames
}

func TestHarmlessHabits(t *testing.T) {
	for _, habit := range []string{
		"good", "twice", "late-duplicate", "split", "prints-view", "debug-prefix", "windows", "bad-utf8",
		"prints-after", "longest-line", "exit-after-last", "lingers",
	} {
		t.Run(habit, func(t *testing.T) {
			t.Parallel()
			// Views longer than a pipe are what a bot that prints after its reply could deadlock on.
			result, _ := recorded(t, toyGame, bot(habit), "house:idle", "--set", "padding=300000")
			if p := result.Players[0]; p.Status != match.OK || p.Score != 5 || p.Rejected != 0 {
				t.Errorf("got %+v", p)
			}
		})
	}
}

func TestBadRepliesPassAtOnceWithAnError(t *testing.T) {
	for habit, want := range map[string]string{
		"nan": "holds NaN", "no-step": `has no "step"`, "deep": "nested more than 64 levels",
		"wrong-shape": `action.take must be a whole number, not "1"`,
	} {
		t.Run(habit, func(t *testing.T) {
			t.Parallel()
			// With no clock, waiting for a better reply would hang the test.
			result, _ := recorded(t, toyGame, bot(habit), "house:idle", "--no-clock")
			if p := result.Players[0]; p.Status != match.OK || p.Score != 0 || p.Rejected != 5 || !strings.Contains(p.CommonErrors[0].Error, want) {
				t.Errorf("got %+v", p)
			}
		})
	}
}

func TestForfeits(t *testing.T) {
	// Only Linux can tell that a short message lies unread.
	unread := map[bool]string{true: "no reply within 1s, and it is not reading its input"}[runtime.GOOS == "linux"]
	for _, tc := range []struct {
		habit  string
		flags  []string
		status match.Status
		reason string
	}{
		{"crash-at-start", nil, match.FailedToStart, "exited with status 1 before it was ready; its last line was `ImportError: numpy`"},
		{"silent", []string{"--startup-time", "300ms"}, match.FailedToStart, "was not ready within 300ms"},
		{"crash", nil, match.Crashed, "exited with status 3 without replying; its last line was `KeyError: 'corn'`"},
		{"close-output", nil, match.Crashed, "closed its standard output"},
		{"close-input", nil, match.Crashed, "closed its standard input"},
		{"hang", shortClock, match.Timeout, "no reply within 1s; its last line was `thinking hard`"},
		{"chatter", shortClock, match.Timeout, "its last line was `y`"},
		{"no-newline", shortClock, match.Timeout, "does not end in a newline"},
		{"python-dict", shortClock, match.Timeout, "use json.dumps"},
		{"stops-reading", shortClock, match.Timeout, unread},
		{"never-reads", append([]string{"--set", "padding=400000"}, shortClock...), match.Timeout, "not reading its input"},
		{"flood-stdout", nil, match.OverLimit, "more than 256 MiB of output"},
		{"flood-stderr", nil, match.OverLimit, "more than 256 MiB of output"},
		{"endless-line", nil, match.OverLimit, "a line of more than 1 MiB"},
		{"line-too-long", nil, match.OverLimit, "a line of more than 1 MiB"},
		{"fat-action", []string{"--set", "turns=20"}, match.OverLimit, "more than 16 MiB of actions"},
	} {
		t.Run(tc.habit, func(t *testing.T) {
			t.Parallel()
			result, _ := recorded(t, toyGame, append([]string{bot(tc.habit), "house:idle"}, tc.flags...)...)
			if p := result.Players[0]; p.Status != tc.status || !strings.Contains(p.Explain(), tc.reason) || p.Rank != 2 || result.Players[1].Rank != 1 {
				t.Errorf("got %+v", p)
			}
			if reason := result.Players[0].Reason; strings.Contains(reason, "`") {
				t.Errorf("the public reason quotes the bot: %s", reason)
			}
		})
	}
}

func TestOnlyABotThatMayNotHaveFlushedIsToldSo(t *testing.T) {
	for habit, want := range map[string]bool{"never-flushes": true, "no-flush": true, "hang": false, "stalls-later": false} {
		t.Run(habit, func(t *testing.T) {
			t.Parallel()
			flags := shortClock
			if habit == "never-flushes" {
				flags = []string{"--startup-time", "4s"}
			}
			p := bouttest.Play(t, toyGame, append([]string{bot(habit), "house:idle"}, flags...)...).Players[0]
			if p.Status == match.OK || strings.Contains(p.Reason, "forgot to flush") != want {
				t.Errorf("got %+v", p)
			}
		})
	}
}

func TestPrivateFieldsDoNotCountAgainstTheActionLimit(t *testing.T) {
	t.Parallel()
	if p := bouttest.Play(t, toyGame, bot("fat-private"), "house:idle", "--set", "turns=20").Players[0]; p.Status != match.OK || p.Score != 20 {
		t.Errorf("got %+v", p)
	}
}

func TestOneThatHangsCostsTheOthersNothing(t *testing.T) {
	t.Parallel()
	result := bouttest.Play(t, toyGame, bot("good"), bot("hang"), bot("good"), "--step-time", "3s", "--bank-time", "0s")
	if waited := result.Players[2]; waited.SlowestMs >= result.Players[1].SlowestMs {
		t.Errorf("the next seat was charged for the wait: %+v", waited)
	}
	var statuses []match.Status
	for _, p := range result.Players {
		statuses = append(statuses, p.Status)
	}
	if !slices.Equal(statuses, []match.Status{match.OK, match.Timeout, match.OK}) || !slices.Equal(result.Standings().Ranks, []int{1, 3, 1}) || result.Steps != 5 {
		t.Errorf("got %+v", result)
	}
}

// Each bot notes in one file when it starts and stops working, so an overlap shows in the order of the lines.
func TestSeatsNeverThinkAtTheSameTime(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "journal")
	var args []string
	var round strings.Builder
	for _, name := range []string{"a", "b", "c"} {
		args = append(args, name+"="+testbot.Bot("journal", name, file))
		fmt.Fprintf(&round, "%s starts\n%[1]s stops\n", name)
	}
	bouttest.Play(t, toyGame, append(args, "--no-clock", "--set", "turns=3")...)
	// Starting up, three steps and the end are five rounds.
	if got, _ := os.ReadFile(file); string(got) != strings.Repeat(round.String(), 5) {
		t.Errorf("the bots worked in this order:\n%s", got)
	}
}

func TestABotIsNotChargedWithTheOrdersOfTheOneBeforeIt(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path, transcript := filepath.Join(dir, "match.bout"), filepath.Join(dir, "transcript")
	// This bot has one order ignored at each of five steps.
	bouttest.Play(t, toyGame, bot("transcribe", filepath.Join(dir, "first")), "house:idle", "--replay", path)
	for successor, want := range map[string]int{bot("good"): 0, "house:greedy": 0, bot("transcribe", transcript): 2} {
		result, frames := recorded(t, toyGame, successor, "house:idle", "--from", path, "--at", "3")
		inFrames := 0
		for _, frame := range frames {
			inFrames += frame.Seats[0].Rejected
		}
		if p := result.Players[0]; p.Rejected != want || inFrames != want || (p.CommonErrors == nil) != (want == 0) || p.Score < 5 {
			t.Errorf("%s: got %+v, and %d ignored in the frames, want %d", successor, p, inFrames, want)
		}
	}
	sent, _ := os.ReadFile(transcript)
	if first := strings.Split(string(sent), "\n")[1]; !strings.Contains(first, `"step":3,`) || !strings.Contains(first, `"errors":[]`) {
		t.Errorf("the new bot's first step was %s", first)
	}
}

func TestTheConversationIsAsDocumentedAndFeedRepeatsIt(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	transcript, path := filepath.Join(dir, "transcript"), filepath.Join(dir, "match.bout")
	bouttest.Play(t, toyGame, "ann=house:greedy", bot("transcribe", transcript), "--seed", "1", "--set", "turns=2",
		"--step-time", "1m", "--bank-time", "5s", "--replay", path)
	sent, _ := os.ReadFile(transcript)
	if fed := bouttest.MustRun(t, toyGame, "replay", "feed", path, "--seat", "1"); fed != string(sent) {
		t.Errorf("sent:\n%s\nfed:\n%s", sent, fed)
	}
	var got []string
	ids := map[any]bool{}
	for line := range strings.Lines(string(sent)) {
		var m map[string]any
		if err := json.Unmarshal([]byte(line), &m); err != nil {
			t.Fatal(err)
		}
		ids[m["id"]] = true
		delete(m, "id")
		if view, ok := m["view"].(map[string]any); ok {
			delete(view, "die")
		}
		canonical, _ := json.Marshal(m)
		got = append(got, string(canonical))
	}
	want := []string{
		fmt.Sprintf(`{"clock":{"bankMs":5000,"incrementMs":0,"stepMs":60000},"game":"toy","gameVersion":1,"params":{},"players":["ann","transcribe"],"protocol":1,`+
			`"rules":{"alternate":false,"buggy":false,"padding":0,"turns":2},"seat":1,"seed":%d,"type":"start"}`, engine.BotSeed(1, 1)),
		`{"errors":[],"step":0,"timeMs":65000,"type":"step","view":{"coins":[0,0],"padding":"","turn":0}}`,
		`{"errors":["wishes[0]: wishes are not granted"],"step":1,"timeMs":65000,"type":"step","view":{"coins":[3,1],"padding":"","turn":1}}`,
		`{"result":{"ranks":[1,2],"scores":[6,2]},"type":"end"}`,
	}
	if !slices.Equal(got, want) || len(ids) != 1 || ids[nil] {
		t.Errorf("got ids %v and\n%s\nwant\n%s", ids, strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestABotHasAMomentAfterTheEnd(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "weights")
	_, frames := recorded(t, toyGame, bot("saves", file), "house:idle")
	saved, _ := os.ReadFile(file)
	if last := frames[len(frames)-1].Seats[0].Log; string(saved) != "saved\n" || last != "goodbye\n" {
		t.Errorf("saved %q, and said %q", saved, last)
	}
}

func TestLogIsPrintedAsItComes(t *testing.T) {
	t.Parallel()
	output := bouttest.Run(t, toyGame, "play", "toy", bot("debug-prefix"), "house:idle", "--log", "--set", "turns=2")
	if want := "[debug-prefix 0] so far \"{ so good\n[debug-prefix 1] so far \"{ so good\n"; output.Stderr != want {
		t.Error(output)
	}
}

func TestReusableBots(t *testing.T) {
	for habit, processes := range map[string]int{"reusable": 1, "reusable-but-dies": 3} {
		t.Run(habit, func(t *testing.T) {
			t.Parallel()
			pids := filepath.Join(t.TempDir(), "pids")
			pool := player.NewPool(1)
			defer pool.Close(false)
			rules, _ := toyGame.Rules("")
			for range 3 {
				players := []match.Player{player.Process(sandbox.Command{Argv: testbot.Argv("bot", habit, pids)}, pool), player.House("idle")}
				result, err := match.Run(t.Context(), match.Config{Rules: rules, Clock: rules.Clock(), Names: []string{"a", "b"}, Players: players})
				if err != nil || result.Players[0].Score != 5 {
					t.Fatalf("got %+v, %v", result, err)
				}
			}
			text, _ := os.ReadFile(pids)
			if starts := strings.Fields(string(text)); len(starts) != 3 || len(slices.Compact(starts)) != processes {
				t.Errorf("the matches were started in processes %q, want %d different ones", text, processes)
			}
		})
	}
}
