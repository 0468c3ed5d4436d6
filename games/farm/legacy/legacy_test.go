package legacy

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/farm"
)

var players = []string{"alice", "bob"}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func original() farm.Rules { return farm.Def().Presets["original"]() }

func opening(rules farm.Rules) *farm.State { return must(farm.New(rules, 2, rand.PCG{})) }

func gunzip(path string) []byte {
	return must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(path)))))))
}

// scriptedConn is a bot that has its lines ready.
type scriptedConn struct {
	bytes.Buffer
	lines []string
}

func (c *scriptedConn) ReadLine() ([]byte, error) {
	if len(c.lines) == 0 {
		return nil, io.EOF
	}
	line := c.lines[0]
	c.lines = c.lines[1:]
	return []byte(line), nil
}

func (c *scriptedConn) Wait(time.Duration) (bool, error) { return len(c.lines) > 0, nil }

// playScripts plays until a bot runs out of lines, and returns the actions of the steps that were played.
func playScripts(rules farm.Rules, conns [2]*scriptedConn) (steps [][]farm.Action) {
	var bots [2]game.LegacyBot[farm.View, farm.Action]
	for seat, conn := range conns {
		bots[seat] = must(Adapter().Open(conn, game.Setup[farm.Rules]{Seat: seat, Players: players, Rules: rules}))
	}
	var view farm.View
	for s := opening(rules); len(s.ToAct()) > 0 && len(conns[0].lines)+len(conns[1].lines) > 0; {
		actions := make([]farm.Action, 2)
		for seat, b := range bots {
			s.View(seat, &view)
			if err := b.Act(&game.Turn{}, &view, &actions[seat]); err != nil {
				panic(err)
			}
		}
		s.Step(actions, nil)
		steps = append(steps, actions)
	}
	return steps
}

// capturedSession returns the bots of the captured exchange, and all that the original sent to each.
func capturedSession() (conns [2]*scriptedConn, sent [2]string) {
	conns = [2]*scriptedConn{{}, {}}
	for line := range bytes.Lines(gunzip("testdata/session.jsonl.gz")) {
		var message struct {
			Seat       int
			From, Line string
		}
		if err := json.Unmarshal(line, &message); err != nil {
			panic(err)
		}
		if message.From == "bot" {
			conns[message.Seat].lines = append(conns[message.Seat].lines, message.Line)
		} else {
			sent[message.Seat] += message.Line + "\n"
		}
	}
	return conns, sent
}

// withoutFeedback empties each feedback list, which is the last thing in its state.
func withoutFeedback(states string) string {
	const opening = `"feedback":[`
	parts := strings.Split(states, opening)
	for i := 1; i < len(parts); i++ {
		_, rest, _ := strings.Cut(parts[i], "]}")
		parts[i] = "]}" + rest
	}
	return strings.Join(parts, opening)
}

func checkSameButForFeedback(t *testing.T, got, want string) {
	t.Helper()
	got, want = withoutFeedback(got), withoutFeedback(want)
	if got == want {
		return
	}
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	around := func(s string) string { return s[max(0, at-200):min(len(s), at+100)] }
	t.Errorf("byte %d differs:\ngot  %s\nwant %s", at, around(got), around(want))
}

func TestStatesMatchTheCapturedExchange(t *testing.T) {
	conns, sent := capturedSession()
	playScripts(original(), conns)
	for seat, conn := range conns {
		checkSameButForFeedback(t, conn.String(), sent[seat])
	}
}

func exported(rules farm.Rules, steps [][]farm.Action, ranks []int, forfeits ...string) string {
	var out strings.Builder
	match := record{Rules: rules, Players: players, State: opening(rules), Actions: steps, Result: game.Result{Ranks: ranks}, Forfeits: forfeits}
	if err := Adapter().Export(&out, match); err != nil {
		panic(err)
	}
	return out.String()
}

func TestExportMatchesTheCapturedLog(t *testing.T) {
	conns, _ := capturedSession()
	steps := playScripts(original(), conns)
	// The original took bob's last line for a forfeit, and left that step unplayed.
	got := exported(original(), steps[:len(steps)-1], []int{1, 2}, "", "crashed")
	checkSameButForFeedback(t, got, string(gunzip("testdata/game.json.gz")))
	if want := `"feedback":["harvest[0]: the tile is guarded by the other farmer\u0027s scarecrow"]`; !strings.Contains(got, want) {
		t.Errorf("the log lacks %s", want)
	}
}

func TestExportEndings(t *testing.T) {
	rules := original()
	rules.Turns = 2
	passes := slices.Repeat([][]farm.Action{{{}, {}}}, 5)
	const won = `["Botanical Burglary","Fruits of our Labor","It Ain\u0027t Much, but It\u0027s Honest Work","A Worthy Heir"]`
	for _, tc := range []struct {
		name, log, ending string
		states            int
	}{
		{"a tie", exported(rules, passes, []int{1, 1}, "", ""), `"p1_status":"TIED","p2_status":"TIED","p1_achievements":[],"p2_achievements":` + won, 2},
		{"a win", exported(rules, passes, []int{2, 1}, "", ""), `"p1_status":"LOST","p2_status":"WON","p1_achievements":[],"p2_achievements":` + won, 2},
		{"a forfeit at a move", exported(rules, passes[:3], []int{2, 1}, "timeout", ""), `"p1_status":"ERROR","p2_status":"WON"`, 2},
		{"no start", exported(rules, nil, []int{1, 1}, "failedToStart", "failedToStart"), `"p1_status":"ERROR","p2_status":"ERROR"`, 1},
	} {
		var log struct{ States []json.RawMessage }
		if err := json.Unmarshal([]byte(tc.log), &log); err != nil || len(log.States) != tc.states || !strings.HasSuffix(tc.log, tc.ending+"}\n") {
			t.Errorf("%s: got %d states, error %v and the ending %s", tc.name, len(log.States), err, tc.log[len(tc.log)-250:])
		}
	}
}

func TestHandshake(t *testing.T) {
	setup := game.Setup[farm.Rules]{Players: players, Rules: original()}
	for lines, want := range map[string]string{"hello": "heartbeat", "heartbeat": "its item", "heartbeat|NONE": "its upgrade"} {
		_, err := open(&scriptedConn{lines: strings.Split(lines, "|")}, setup)
		if !errors.Is(err, io.EOF) || !strings.Contains(err.Error(), want) {
			t.Errorf("after %s: got %v, want the end of input, waiting for %s", lines, err, want)
		}
	}

	b := must(open(&scriptedConn{lines: []string{"JVM warning", "\uFEFFheartbeat", " thinking", "rain-totem", ""}}, setup))
	turn, action := game.Turn{Watched: true}, farm.Action{}
	err := b.Act(&turn, &farm.View{Phase: farm.PhaseLoadout}, &action)
	if err != nil || encode(action) != `{"item":"rainTotem"}` || string(turn.Log) != "JVM warning\n thinking\n" {
		t.Errorf("got %s, log %q and error %v", encode(action), turn.Log, err)
	}
}

func TestABotCanJoinAtAnActionStep(t *testing.T) {
	conn := &scriptedConn{lines: []string{"heartbeat", "NONE", "NONE", "move 1 1", "use_item "}}
	b := must(open(conn, game.Setup[farm.Rules]{Players: players, Rules: original()}))
	var (
		view   farm.View
		action farm.Action
	)
	s := opening(original())
	s.Step(make([]farm.Action, 2), nil)
	s.Step(make([]farm.Action, 2), nil)
	s.View(0, &view)
	if err := b.Act(&game.Turn{}, &view, &action); err != nil || encode(action) != `{"useItem":true}` || strings.Count(conn.String(), "\n") != 2 {
		t.Errorf("got %s and error %v after %d states", encode(action), err, strings.Count(conn.String(), "\n"))
	}
}
