// This file talks to bout. You should not need to change it.

package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"math"
	"math/rand"
	"os"
	"reflect"
)

// Player plays one match. It may also have a method End(Result).
type Player interface {
	// Act decides one step. The zero Action passes. The view is the player's to change or keep.
	Act(view *View, turn *Turn) Action
}

// Setup is what a bot is told before its match.
type Setup struct {
	Seat    int       `json:"seat"`
	Players []string  `json:"players"`
	Rules   Rules     `json:"rules"`
	Clock   Clock     `json:"clock"`
	Seed    int64     `json:"seed"`
	Params  botParams `json:"params"`
	// Rand has been seeded with Seed.
	Rand *rand.Rand `json:"-"`
}

// botParams holds each parameter's value from bout.toml, --param or the tuner. Its methods return the
// fallback if there is no such parameter, and panic if it has another type.
type botParams map[string]any

// Int returns a whole number.
func (p botParams) Int(name string, fallback int) int { return int(p.Float(name, float64(fallback))) }

// Float returns a number.
func (p botParams) Float(name string, fallback float64) float64 { return paramOr(p, name, fallback) }

// Bool returns true or false.
func (p botParams) Bool(name string, fallback bool) bool { return paramOr(p, name, fallback) }

// Text returns a string, such as one of several choices.
func (p botParams) Text(name, fallback string) string { return paramOr(p, name, fallback) }

func paramOr[T any](p botParams, name string, fallback T) T {
	if value, given := p[name]; given {
		return value.(T)
	}
	return fallback
}

// Clock says that a step may take StepMs and what is in the bank, which starts at BankMs and gains IncrementMs.
type Clock struct {
	StepMs      int64 `json:"stepMs"`
	BankMs      int64 `json:"bankMs"`
	IncrementMs int64 `json:"incrementMs"`
}

// Result holds the standings, by seat. Rank 1 is the best.
type Result struct {
	Scores []float64 `json:"scores"`
	Ranks  []int     `json:"ranks"`
}

// Turn is what comes with a view, and the means to log and to draw on the viewer's board.
type Turn struct {
	Step int `json:"step"`
	// Errors says why orders in your previous action were ignored.
	Errors []string `json:"errors"`
	// TimeMs is the most that this step may take.
	TimeMs int64 `json:"timeMs"`
	// Color is the CSS colour of what is drawn from now on. The default is your seat's.
	Color string `json:"-"`

	shapes  []drawnShape
	metrics map[string]any
}

type drawnShape struct {
	Type   string  `json:"type"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	X2     float64 `json:"x2,omitempty"`
	Y2     float64 `json:"y2,omitempty"`
	Radius float64 `json:"radius,omitempty"`
	Text   string  `json:"text,omitempty"`
	Color  string  `json:"color,omitempty"`
}

// Log adds a line to this step's log, as fmt.Println does.
func (t *Turn) Log(values ...any) { fmt.Println(values...) }

// Metric records a number for this step, which the viewer charts and stats averages.
func (t *Turn) Metric(name string, value float64) {
	if t.metrics == nil {
		t.metrics = map[string]any{}
	}
	if t.metrics[name] = value; math.IsNaN(value) || math.IsInf(value, 0) {
		t.metrics[name] = nil
	}
}

// Line draws a line.
func (t *Turn) Line(x, y, x2, y2 float64) {
	t.draw(drawnShape{Type: "line", X: x, Y: y, X2: x2, Y2: y2})
}

// Circle draws a circle.
func (t *Turn) Circle(x, y, radius float64) {
	t.draw(drawnShape{Type: "circle", X: x, Y: y, Radius: radius})
}

// Cell marks a tile.
func (t *Turn) Cell(x, y int) { t.draw(drawnShape{Type: "cell", X: float64(x), Y: float64(y)}) }

// Text writes on the board.
func (t *Turn) Text(x, y float64, text string) {
	t.draw(drawnShape{Type: "text", X: x, Y: y, Text: text})
}

func (t *Turn) draw(s drawnShape) {
	// A NaN in a drawing must not cost the action.
	if sum := s.X + s.Y + s.X2 + s.Y2 + s.Radius; !math.IsNaN(sum) && !math.IsInf(sum, 0) {
		s.Color = t.Color
		t.shapes = append(t.shapes, s)
	}
}

// Run plays matches until the input ends, each with a new player.
func Run(newPlayer func(Setup) Player) {
	// Only replies go to standard output. What the bot prints goes to the log.
	out := os.Stdout
	os.Stdout = os.Stderr
	lines := bufio.NewScanner(os.Stdin)
	lines.Buffer(make([]byte, 1<<16), math.MaxInt32)
	var player Player
	for lines.Scan() {
		if len(lines.Bytes()) == 0 {
			continue
		}
		var message struct {
			Type string `json:"type"`
			Game string `json:"game"`
			Setup
			Turn
			View   View   `json:"view"`
			Result Result `json:"result"`
		}
		// Unmarshal reads on past a value of the wrong type, so the game is known even then.
		err := json.Unmarshal(lines.Bytes(), &message)
		if message.Type == "start" && message.Game != gameName {
			fmt.Printf("This bot was written for %s, but was given a match of %s. "+
				"Start one for %[2]s with: @PROGRAM@ new %[2]s FOLDER --lang go\n", gameName, message.Game)
			os.Exit(1)
		} else if err != nil {
			log.Fatalf("cannot read bout's message: %v; was this bot written for another version of the game?", err)
		}
		switch message.Type {
		case "start":
			message.Rand = rand.New(rand.NewSource(message.Seed))
			player = newPlayer(message.Setup)
			fmt.Fprintln(out, `{"ready":true,"reusable":true}`)
		case "step":
			step := message.Step
			action := player.Act(&message.View, &message.Turn)
			sendAction(out, step, &action, &message.Turn)
		case "end":
			if listener, ok := player.(interface{ End(Result) }); ok {
				listener.End(message.Result)
			}
		}
	}
}

func sendAction(out *os.File, step int, action *Action, turn *Turn) {
	if reflect.ValueOf(action).Elem().IsZero() {
		action = nil
	}
	err := json.NewEncoder(out).Encode(struct {
		Step    int            `json:"step"`
		Action  *Action        `json:"action"`
		Draw    []drawnShape   `json:"draw,omitempty"`
		Metrics map[string]any `json:"metrics,omitempty"`
	}{step, action, turn.shapes, turn.metrics})
	var notFinite *json.UnsupportedValueError
	if errors.As(err, &notFinite) {
		// bout passes, and says why in the next turn's errors.
		fmt.Fprintf(out, "{\"step\":%d,\"action\":NaN}\n", step)
	} else if err != nil {
		log.Fatalf("cannot send the action: %v", err)
	}
}
