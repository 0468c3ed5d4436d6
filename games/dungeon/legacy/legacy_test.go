package legacy

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon"
)

// think, in a script, is a pause longer than any timeout.
const think = "\x00"

// scripted is a bot that prints one script for each view, with # standing for the view's number. Its
// pauses take no real time.
type scripted struct {
	scripts []string
	views   int
	output  []byte
	waited  time.Duration
}

func (c *scripted) Write(p []byte) (int, error) {
	script := c.scripts[min(c.views, len(c.scripts)-1)]
	c.views++
	c.output = append(c.output, strings.ReplaceAll(script, "#", strconv.Itoa(c.views))...)
	return len(p), nil
}

func (c *scripted) Read(p []byte) (int, error) {
	ready, _, _ := bytes.Cut(c.output, []byte(think))
	n := copy(p, ready)
	c.output = c.output[n:]
	return n, nil
}

func (c *scripted) ReadLine() ([]byte, error) {
	line, rest, found := bytes.Cut(c.output, []byte("\n"))
	if !found {
		return nil, os.ErrDeadlineExceeded
	}
	c.output = rest
	return bytes.ReplaceAll(line, []byte(think), nil), nil
}

func (c *scripted) Wait(d time.Duration) (bool, error) {
	more := len(c.output) > 0 && c.output[0] != think[0]
	if !more {
		c.waited += d
	}
	return more, nil
}

func open(t testing.TB, conn game.Conn) game.LegacyBot[dungeon.View, dungeon.Action] {
	bot, err := Adapter().Open(conn, game.Setup[dungeon.Rules]{})
	if err != nil {
		t.Fatal(err)
	}
	return bot
}

func TestAnswersStayInStep(t *testing.T) {
	const answer = `{"moves":[],"state":#}` + "\n"
	inStep := []string{"1", "2", "3", "4"}
	second := func(outcome string) []string { return []string{"1", outcome, "3", "4"} }
	for _, tc := range []struct {
		name    string
		scripts []string
		// want holds each step's state, or why it was ignored.
		want   []string
		logged string
	}{
		{"a clean bot", []string{answer}, inStep, ""},
		{"a byte-order mark and blanks", []string{"\ufeff " + answer}, inStep, ""},
		{"text, numbers and lists", []string{"turn #\n\n#\n[1,2]\ntrue\n" + think + answer}, inStep, "turn 1\n"},
		{"a copy of the view", []string{`{"gameState":{},"state":9}` + "\n" + think + answer}, inStep, "gameState"},
		{"a Python dict of an entity", []string{"{'type': 'spawner', 'x': 1}\n" + think + answer}, inStep, "spawner"},
		{"JSON of an entity", []string{`{"type":"wall"}` + "\n" + answer}, inStep, "wall"},
		{"a labelled copy of the action", []string{`sending {"state":0}` + "\n" + answer}, inStep, "sending"},
		{"the action twice", []string{answer + answer}, inStep, "moves"},
		{"text with no newline after the action", []string{answer + "done"}, inStep, "done"},
		{"text with no newline before the action", []string{"thinking..." + answer}, inStep, "thinking"},
		{"null", []string{answer, "null\n", answer}, second(""), ""},
		{"NaN", []string{answer, `{"moves":[],"state":NaN}` + "\n", answer}, second(notJSON), "NaN"},
		{"a Python dict of the action", []string{answer, "{'moves': [], 'spawn': True}\n", answer}, second(notJSON), "True"},
		{"an action on several lines", []string{answer, "{\n  \"moves\": [],\n  \"state\": {}\n}\n", answer}, second(notJSON), "moves"},
		{"undefined", []string{answer, "undefined\n", answer}, second(notJSON), "undefined"},
		{"a misspelt key", []string{answer, `{"move":[]}` + "\n", answer}, second(noKnownKey), "move"},
		{"a bad part", []string{answer, `{"spawn":1}` + "\n", answer}, second("must be true or false"), ""},
		{"deep nesting", []string{answer, `{"state":` + strings.Repeat("[", 64) + strings.Repeat("]", 64) + "}\n", answer}, second(tooDeep), ""},
		{"a slow thinker whose debug line is taken for its answer once", []string{`{"plan":1}` + "\n" + think + answer},
			[]string{noKnownKey, "2", "3", "4"}, "plan"},
		{"a slow thinker who does that only once", []string{answer, `{"plan":1}` + "\n" + think + answer, answer}, second(noKnownKey), "plan"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			bot := open(t, &scripted{scripts: tc.scripts})
			var got []string
			var log []byte
			for range tc.want {
				turn, action := game.Turn{Time: time.Minute}, dungeon.Action{}
				if err := bot.Act(&turn, new(dungeon.View), &action); err != nil {
					t.Fatal(err)
				}
				outcome := action.State
				for _, r := range turn.Rejections {
					outcome = append(outcome, r.Reason...)
				}
				got, log = append(got, string(outcome)), append(log, turn.Log...)
			}
			if !slices.Equal(got, tc.want) || !bytes.Contains(log, []byte(tc.logged)) {
				t.Errorf("got %q with the log %q, want %q and %q", got, log, tc.want, tc.logged)
			}
		})
	}
}

func TestABotThatIsAlwaysDoubtfulDoesNotCrawl(t *testing.T) {
	conn := &scripted{scripts: []string{"{'moves': []}\n"}}
	bot := open(t, conn)
	for range 200 {
		if err := bot.Act(&game.Turn{Time: time.Minute}, new(dungeon.View), new(dungeon.Action)); err != nil {
			t.Fatal(err)
		}
	}
	if most := 2*initialTimeout + 200*minTimeout; conn.waited > most {
		t.Errorf("it waited %v in 200 steps, want at most %v", conn.waited, most)
	}
}

func TestSilenceIsATimeoutThatKeepsTheLastWords(t *testing.T) {
	turn := game.Turn{Time: time.Minute}
	chatter := strings.Repeat(strings.Repeat("x", 9999)+"\n", 500)
	err := open(t, &scripted{scripts: []string{chatter + "stuck\n"}}).Act(&turn, new(dungeon.View), new(dungeon.Action))
	if !errors.Is(err, os.ErrDeadlineExceeded) || !bytes.HasSuffix(turn.Log, []byte("stuck\n")) || len(turn.Log) > 3*maxLogBytes {
		t.Errorf("error %v, with a log of %d bytes", err, len(turn.Log))
	}
}

func FuzzLine(f *testing.F) {
	for _, seed := range []string{`{"moves":[1]}`, `x {"state":NaN}`, `[{"adventurerId":1}]`, `{} {}`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		var action dungeon.Action
		classify(line).apply(new(game.Turn), &action)
		if err := json.NewEncoder(io.Discard).Encode(action); err != nil {
			t.Errorf("%q gives an action that cannot be recorded: %v", line, err)
		}
	})
}
