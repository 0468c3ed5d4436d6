// Package clitest plays the dungeon through the command line. It stands apart from the engine's tests,
// which are also built for other CPUs and so should not import the server.
package clitest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon"
	"github.com/bout-arena/bout/games/dungeon/house"
	"github.com/bout-arena/bout/games/dungeon/legacy"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

var theGame = engine.New(dungeon.Def(), house.Bots(), legacy.Adapter())

func TestMain(m *testing.M) {
	testbot.Main(m, map[string]func([]string){"scribe": scribe, "student": student})
}

func inputLines(yield func(string) bool) {
	for input := bufio.NewReader(os.Stdin); ; {
		if line, err := input.ReadString('\n'); err != nil || !yield(line) {
			return
		}
	}
}

// scribe copies its input to a file, keeps secrets in its actions, and exits at a given step.
func scribe(args []string) {
	file, _ := os.Create(args[0])
	last, _ := strconv.Atoi(args[1])
	for line := range inputLines {
		_, _ = file.WriteString(line)
		var message struct {
			Type string
			Step int
		}
		switch _ = json.Unmarshal([]byte(line), &message); {
		case message.Type == "start":
			fmt.Println(`{"ready":true}`)
		case message.Type == "step" && message.Step < last:
			fmt.Printf(`{"step":%d,"action":{"moves":[7,{"adventurerId":1,"direction":"DOWN","reason":"secret reason"}],`+
				`"error":"secret error","state":{ "secret state": "caf%s" }}}`+"\n", message.Step, "\xe9")
		default:
			return
		}
	}
}

// student plays as greedy does on bare lines, prints as a student does, and checks that its state comes back.
func student([]string) {
	bots := house.Bots()
	greedy := slices.IndexFunc(bots, func(b game.HouseBot[dungeon.Rules, dungeon.View, dungeon.Action]) bool { return b.Name == "greedy" })
	bot := bots[greedy].New(game.Setup[dungeon.Rules]{})
	fmt.Println("starting up")
	stored := "null"
	for line := range inputLines {
		var view dungeon.View
		var action dungeon.Action
		if json.Unmarshal([]byte(line), &view) != nil || string(view.State) != stored || bot.Act(new(game.Turn), &view, &action) != nil {
			return
		}
		fmt.Print(line)
		fmt.Println(view.GameState.Turn)
		if view.GameState.Turn == 2 {
			fmt.Println(`{"moves":[],"state":NaN}`)
			continue
		}
		stored = fmt.Sprintf("[%d,%d]", view.GameState.Round, view.GameState.Turn)
		action.State = []byte(stored)
		answer, _ := json.Marshal(action)
		fmt.Printf("sending %s\n%s\n", answer, answer)
	}
}

func column[T any](result *match.Result, of func(match.PlayerResult) T) (values []T) {
	for _, p := range result.Players {
		values = append(values, of(p))
	}
	return values
}

func ranks(result *match.Result) []int {
	return column(result, func(p match.PlayerResult) int { return p.Rank })
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "my map.txt")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTheStartMessageIsTheSameOnEveryMap(t *testing.T) {
	var starts []string
	for _, flags := range [][]string{{"--map", "crypt"}, {"--map", "vaults"}, nil} {
		input := filepath.Join(t.TempDir(), "input")
		bouttest.Play(t, theGame, append(flags, "a="+testbot.Bot("scribe", input, "2"), "house:idle", "--seed", "1")...)
		line, steps, _ := strings.Cut(read(t, input), "\n")
		var start map[string]any
		if err := json.Unmarshal([]byte(line), &start); err != nil || start["rules"] == nil || strings.Contains(line+steps, `"map"`) {
			t.Fatalf("%v: the bot was sent %s", flags, read(t, input))
		}
		// The id is random.
		delete(start, "id")
		starts = append(starts, fmt.Sprint(start))
	}
	if len(slices.Compact(starts)) != 1 {
		t.Errorf("the start messages differ: %q", starts)
	}
}

// cells has a chest and a portal within reach of each start, and doors between them.
const cells = `###########
#C.1#P#2.C#
#P..D.D..P#
#####.#####
#P..D.D..P#
#C.4#P#3.C#
###########
`

func TestFourTeamsWithTies(t *testing.T) {
	result := bouttest.Play(t, theGame, "house:greedy", "house:idle", "house:greedy", "house:idle", "--map", write(t, cells), "--set", "doorHp=1000")
	scores := column(result, func(p match.PlayerResult) float64 { return p.Score })
	if !slices.Equal(scores, []float64{3 + 2*12, 3, 3 + 2*12, 3}) || !slices.Equal(ranks(result), []int{1, 3, 1, 3}) {
		t.Errorf("scores %v, ranks %v", scores, ranks(result))
	}
}

func TestOthersPlayOnAfterAForfeit(t *testing.T) {
	quitter := func(step string) string { return testbot.Bot("scribe", filepath.Join(t.TempDir(), "input"), step) }
	result := bouttest.Play(t, theGame, quitter("8"), "house:greedy", quitter("20"), "house:idle", "--map", write(t, cells), "--set", "doorHp=1000")
	statuses := column(result, func(p match.PlayerResult) string { return string(p.Status) })
	if !slices.Equal(statuses, []string{"crashed", "ok", "crashed", "ok"}) || !slices.Equal(ranks(result), []int{4, 1, 3, 2}) ||
		result.Players[1].Score != 3+2*12 {
		t.Errorf("result %+v", result)
	}
}

func TestWrongUsageNamesTheCause(t *testing.T) {
	idle := func(n int) []string { return slices.Repeat([]string{"house:idle"}, n) }
	for _, tc := range []struct {
		args []string
		want string
	}{
		{idle(1), "dungeon takes 2 to 4 bots, not 1"},
		{idle(5), "dungeon takes 2 to 4 bots, not 5"},
		{append(idle(3), "--map", "crypt"), "the map has 2 spawners, too few for 3 teams"},
		{append(idle(2), "--map", write(t, "; mine\r\n"+strings.Replace(cells, "D", "d", 1))), "line 4, column 5: character"},
	} {
		if output := bouttest.Run(t, theGame, append([]string{"play", "dungeon"}, tc.args...)...); output.Status == 0 || !strings.Contains(output.Stderr, tc.want) {
			t.Errorf("%q: %v\nwant %s", tc.args, output, tc.want)
		}
	}
}

func TestAMapPlaysTheSameHoweverItWasSaved(t *testing.T) {
	checksum := func(nameOrPath string) string {
		return bouttest.Play(t, theGame, "house:greedy", "house:random", "--seed", "1", "--map", nameOrPath).Checksum
	}
	want, clean := checksum("crypt"), read(t, "../../maps/crypt.txt")
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{clean, crlf, "\ufeff" + crlf, wide, strings.ReplaceAll(clean, "\n", " \t\n"), strings.TrimSpace(clean)} {
		if got := checksum(write(t, text)); got != want {
			t.Errorf("%.60q plays to %s, want %s", text, got, want)
		}
	}
	if checksum("vaults") == want {
		t.Error("the map makes no difference")
	}
}

func TestARedactedReplayKeepsSecretsAndVerifies(t *testing.T) {
	dir := t.TempDir()
	input, whole, redacted := filepath.Join(dir, "input"), filepath.Join(dir, "whole.bout"), filepath.Join(dir, "redacted.bout")
	bouttest.Play(t, theGame, "a="+testbot.Bot("scribe", input, "99"), "house:greedy", "--map", "crypt", "--set", "maxTurns=5", "--replay", whole)
	for _, want := range []string{`"state":{"secret state":"caf?"}`, `"moves[0]: a move must be an object`, `"moves[1]: adventurerId is not one of`} {
		if !strings.Contains(read(t, input), want) {
			t.Errorf("the bot was never sent %s", want)
		}
	}
	bouttest.MustRun(t, theGame, "replay", "redact", whole, "--seat", "1", "-o", redacted)
	for path, open := range map[string]bool{whole: true, redacted: false} {
		bouttest.MustRun(t, theGame, "replay", "verify", path)
		frames := bouttest.MustRun(t, theGame, "replay", "export", path, "--format", "jsonl", "-o", "-")
		for text, want := range map[string]bool{"secret reason": open, "secret error": open, "secret state": open, "look for a portal": true} {
			if strings.Contains(frames, text) != want {
				t.Errorf("%s holds %q: %v, want %v", filepath.Base(path), text, !want, want)
			}
		}
	}
}

func TestALegacyBotPlaysThroughItsDebugOutput(t *testing.T) {
	replay := filepath.Join(t.TempDir(), "match.bout")
	result := bouttest.Play(t, theGame, "legacy:"+testbot.Bot("student"), "house:idle", "--map", write(t, cells), "--set", "doorHp=1000", "--replay", replay)
	// One NaN in each round.
	if p := result.Players[0]; string(p.Status) != "ok" || p.Score != 3+2*12 || p.Rejected != 2 {
		t.Errorf("result %+v", p)
	}
	bouttest.MustRun(t, theGame, "replay", "verify", replay)
	if frames := bouttest.MustRun(t, theGame, "replay", "export", replay, "--format", "jsonl", "-o", "-"); !strings.Contains(frames, "starting up") {
		t.Error("the replay lacks the bot's log")
	}
}

func TestTheLongestGreedyReplayIsSmall(t *testing.T) {
	replay := filepath.Join(t.TempDir(), "match.bout")
	bouttest.Play(t, theGame, append(slices.Repeat([]string{"house:greedy"}, 4), "--preset", "final", "--seed", "1", "--replay", replay)...)
	if size := len(read(t, replay)); size > 300_000 {
		t.Errorf("the replay has %d bytes", size)
	}
}
