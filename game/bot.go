package game

import (
	"fmt"
	"time"
)

// Bot plays one seat of one match, on typed views.
type Bot[V, A any] interface {
	// Act decides one step. into starts as the zero A, which passes. The view is overwritten before
	// the next call, and by then the action has been played, so it may point to memory that the bot
	// reuses.
	Act(turn *Turn, view *V, into *A) error
}

// BotFunc makes a Bot of a function.
type BotFunc[V, A any] func(turn *Turn, view *V, into *A) error

// Act calls f.
func (f BotFunc[V, A]) Act(turn *Turn, view *V, into *A) error { return f(turn, view, into) }

// Setup is what a bot is told before its match.
type Setup[R any] struct {
	Seat int
	// Players holds the names, by seat. No two are the same.
	Players []string
	// Rules are the public rules in force. They are shared, and not to be changed.
	Rules R
	// Seed is for the bot's own randomness. It is below 2^31.
	Seed  int64
	Clock Clock
	// Params is empty for a house bot.
	Params Params
}

// House lists the bots that are built into a game, weakest first.
type House[R, V, A any] []HouseBot[R, V, A]

// HouseBot is a built-in bot, played as house:NAME. Like an engine it is pure: its setup and views
// fix its actions on every CPU.
type HouseBot[R, V, A any] struct {
	Name string
	// Summary is one line on how it plays.
	Summary string
	New     func(Setup[R]) Bot[V, A]
}

// Turn is one request for an action: what comes with the view, and what may go back with the answer.
type Turn struct {
	// Step counts the match's steps from 0, other seats' included.
	Step int
	// Errors says why orders in this seat's previous action were ignored.
	Errors []string
	// Time is the most that this step may take.
	Time time.Duration
	// Watched is true when Log, Drawing and Metrics are kept, so that a bot can spare itself the work otherwise.
	Watched bool

	// Log is the bot's text for this step.
	Log []byte
	// Drawing is what the viewer lays over the board at this step.
	Drawing []Shape
	// Metrics are the numbers that the bot records at this step.
	Metrics []Metric
	// Rejections is for a legacy adapter: the orders that it could not turn into an action.
	// The platform fills in Seat.
	Rejections []Rejection
}

// Logf adds a line to the log, if the turn is watched.
func (t *Turn) Logf(format string, args ...any) {
	if t.Watched {
		t.Log = append(fmt.Appendf(t.Log, format, args...), '\n')
	}
}

// Draw adds a shape to the drawing, if the turn is watched.
func (t *Turn) Draw(s Shape) {
	if t.Watched {
		t.Drawing = append(t.Drawing, s)
	}
}

// Metric records a number for this step, if the turn is watched. The viewer charts it, and it is as
// private as the log.
func (t *Turn) Metric(name string, value float64) {
	if t.Watched {
		t.Metrics = append(t.Metrics, Metric{name, value})
	}
}

// Metric is a number that a bot records about its own play.
type Metric struct {
	Name  string
	Value float64
}

// Shape is one item of a drawing, in board coordinates. On a grid, whole numbers are tiles' centres.
type Shape struct {
	// Type is "line", "circle", "cell" or "text".
	Type string  `json:"type"`
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
	// X2 and Y2 are a line's other end.
	X2 float64 `json:"x2,omitempty"`
	Y2 float64 `json:"y2,omitempty"`
	// Radius is a circle's.
	Radius float64 `json:"radius,omitempty"`
	Text   string  `json:"text,omitempty"`
	// Color is a CSS colour. The default is the seat's.
	Color string `json:"color,omitempty"`
}
