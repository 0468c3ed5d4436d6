package referee_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/cli"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

// The tests' game is a race. In each turn every seat adds from 0 to 3 to its total, but 3 is illegal in the first.
var raceFiles = map[string]string{
	"game.toml": `name = "race"
version = 1
maxSeats = 3
referee = REFEREE
features = ["copy", "fromView", "encoder"]
map = "track"

[presets.short]
turns = 2

[[house]]
name = "one"

[[house]]
name = "two"

[achievements.fast]
title = "Fast"
`,
	"rules.schema.json": `{"type":"object","properties":{
		"turns":{"type":"integer","minimum":1,"maximum":50,"default":4},
		"track":{"type":"string","default":"","x-secret":true},
		"fault":{"type":"string","default":""}}}`,
	"view.schema.json": `{"type":"object","required":["turn","totals"],"properties":{
		"turn":{"type":"integer"},"totals":{"type":"array","items":{"type":"integer"}}}}`,
	"action.schema.json": `{"type":"object","properties":{
		"add":{"type":"integer","minimum":0,"maximum":3,"default":1},"note":{"type":"string","x-private":true}}}`,
	"rulebook.md":   "# Race\n",
	"maps/oval.txt": "oval\n",
}

var builtIn = engine.New(toy.Def(), toy.House(), nil)

func TestMain(m *testing.M) {
	testbot.Main(m, map[string]func([]string){
		"referee": serveRace,
		"bot":     sendAlways,
		"bout": func(args []string) {
			cli.Run(context.Background(), engine.Games{builtIn}, args, cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr})
		},
	})
}

// newRace writes the game's folder, having replaced each old text with its new one.
func newRace(t *testing.T, oldNew ...string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	for name, text := range raceFiles {
		text = strings.ReplaceAll(strings.NewReplacer(oldNew...).Replace(text), "REFEREE", string(must(json.Marshal(testbot.Argv("referee", dir)))))
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func run(t *testing.T, args ...string) bouttest.Output {
	t.Helper()
	return bouttest.Run(t, builtIn, args...)
}

func mustRun(t *testing.T, args ...string) string {
	t.Helper()
	return bouttest.MustRun(t, builtIn, args...)
}

// transcripts returns what each of the folder's referees has been sent, by its process id.
func transcripts(dir string) map[string]string {
	all := map[string]string{}
	for _, file := range must(filepath.Glob(filepath.Join(dir, "*.sent"))) {
		all[strings.TrimSuffix(filepath.Base(file), ".sent")] = string(must(os.ReadFile(file)))
	}
	return all
}

func allSent(dir string) string {
	return strings.Join(slices.Collect(maps.Values(transcripts(dir))), "")
}

// sendAlways is a bot that answers every step with its argument, and logs its start message.
func sendAlways(args []string) {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var m struct {
			Type string
			Step int
		}
		_ = json.Unmarshal(lines.Bytes(), &m)
		switch m.Type {
		case "start":
			fmt.Printf("told %s.\n{\"ready\":true,\"reusable\":true}\n", lines.Text())
		case "step":
			fmt.Printf("{\"step\":%d,\"action\":%s}\n", m.Step, strings.ReplaceAll(args[0], "'", `"`))
		}
	}
}

type raceView struct {
	Turn   int   `json:"turn"`
	Totals []int `json:"totals"`
}

type race struct {
	raceView
	rules raceRules
	name  string
}

type raceRules struct {
	Turns        int
	Track, Fault string
}

type raceRequest struct {
	Type, Name      string
	ID, From, Seats int
	IDs, Choices    []int
	Seed            uint64
	Rules           raceRules
	Watch           bool
	Actions         []*struct{ Add int }
	Action          *struct{ Add int }
	Position, View  raceView
}

type object = map[string]any

func serveRace(args []string) {
	sent := must(os.Create(filepath.Join(args[0], fmt.Sprint(os.Getpid(), ".sent"))))
	held := map[int]*race{}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		fmt.Fprintln(sent, lines.Text())
		var r raceRequest
		if err := json.Unmarshal(lines.Bytes(), &r); err != nil {
			panic(err)
		}
		reply := answer(held, &r)
		reply["type"] = r.Type
		line := must(json.Marshal(reply))
		if s := held[r.ID]; r.Type == "step" && s.Turn == 2 {
			line = misbehave(s.rules.Fault, line)
		}
		fmt.Printf("%s\r\n", line)
	}
}

func answer(held map[int]*race, r *raceRequest) object {
	s := held[r.ID]
	switch r.Type {
	case "new":
		if r.Rules.Turns == 13 {
			return object{"refused": "turns cannot be unlucky"}
		}
		s = &race{raceView: raceView{Totals: make([]int, r.Seats)}, rules: r.Rules}
		if r.Rules.Fault == "sometimes" && r.Seed%4 != 0 {
			s.rules.Fault = ""
		}
		held[r.ID] = s
		return s.status()
	case "step":
		return s.step(r)
	case "view", "position":
		return object{r.Type: s.raceView}
	case "load", "fromView":
		next := map[string]raceView{"load": r.Position, "fromView": r.View}[r.Type]
		if len(next.Totals) != len(s.Totals) {
			return object{"refused": "totals needs one for each seat"}
		}
		s.raceView = next
		return s.status()
	case "copy":
		held[r.ID] = new(*held[r.From])
		held[r.ID].Totals = slices.Clone(held[r.From].Totals)
	case "bot":
		held[r.ID] = &race{name: r.Name}
	case "act":
		return object{"action": object{"add": map[string]int{"one": 1, "two": 2, "bad": 9}[s.name]}, "log": "I am " + s.name}
	case "encoder":
		return object{"observation": []object{{"name": "turn", "shape": []int{1}}}, "action": []object{{"name": "add", "count": 1, "choices": 4}}}
	case "observe":
		return object{"observation": []float64{float64(r.View.Turn) / 4}, "mask": []bool{false, true, true, r.View.Turn > 0}}
	case "choose":
		return object{"action": object{"add": r.Choices[0]}}
	case "imitate":
		return object{"choices": []int{r.Action.Add}}
	case "drop":
		maps.DeleteFunc(held, func(id int, _ *race) bool { return slices.Contains(r.IDs, id) })
	}
	return object{}
}

func (s *race) step(r *raceRequest) object {
	var rejections []object
	for seat, action := range r.Actions {
		if action != nil && action.Add == 3 && s.Turn == 0 {
			rejections = append(rejections, object{"seat": seat, "field": "add", "reason": "too early"})
		} else if action != nil {
			s.Totals[seat] += action.Add
		}
	}
	s.Turn++
	reply := s.status()
	if reply["rejections"] = rejections; r.Watch {
		reply["position"], reply["events"] = s.raceView, []object{{"type": "lap", "data": object{"n": s.Turn}}}
	}
	return reply
}

func (s *race) status() object {
	toAct, views, earned := []int{}, []raceView{}, make([][]string, len(s.Totals))
	for seat, total := range s.Totals {
		if s.Turn < s.rules.Turns {
			toAct, views = append(toAct, seat), append(views, s.raceView)
		}
		if total >= 8 {
			earned[seat] = []string{"fast"}
		}
	}
	return object{"toAct": toAct, "views": views, "scores": s.Totals, "achievements": earned, "why": "The longest run wins."}
}

// misbehave spoils a reply. A fault that is not named here is OLD>NEW, for a replacement within it.
func misbehave(fault string, line []byte) []byte {
	switch fault {
	case "":
	case "exception", "sometimes":
		return []byte(`{"error":"Traceback:\n  game.py, line 7\nKeyError: 'x'"}`)
	case "crash":
		fmt.Fprintln(os.Stderr, "last \x1b[31mwords")
		os.Exit(3)
	case "hang":
		time.Sleep(time.Hour)
	case "slow":
		time.Sleep(1500 * time.Millisecond)
	case "linger":
		time.Sleep(300 * time.Millisecond)
	case "chatter":
		fmt.Fprintln(os.Stderr, "debug \x1b[31m", 0)
	case "flood", "flood errors":
		for out := map[string]*os.File{"flood": os.Stdout, "flood errors": os.Stderr}[fault]; ; {
			_, _ = out.Write(bytes.Repeat([]byte("x"), 1<<16))
		}
	case "print":
		fmt.Println("turn 2")
	case "broken text":
		return bytes.Replace(line, []byte(`[{"turn":2`), []byte(`[{"said":["\ud83d","`+"\xc3"+`","\ud83d\ude00\n"],"turn":2`), 1)
	case "twice":
		return slices.Concat(line, []byte("\n"), line)
	default:
		old, with, _ := strings.Cut(strings.ReplaceAll(fault, "'", `"`), ">")
		return bytes.Replace(line, []byte(old), []byte(with), 1)
	}
	return line
}
