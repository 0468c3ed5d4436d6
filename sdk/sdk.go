// Package sdk runs a bot that is written in Go against a game's own package, so that it shares the
// engine's types and can search with the real rules.
//
// The bot finds its parameters in game.Setup. It logs, draws and records metrics through its game.Turn, and
// what it prints goes to the log too. One process may play many matches, so a bot keeps nothing of a match in global variables.
package sdk

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"reflect"
	"slices"
	"time"

	json "github.com/goccy/go-json"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine/codec"
)

// Run plays matches on standard input and output until the input ends, calling act for each step.
// The zero A passes. The view is act's to change or keep. If the messages cannot be read, or are
// another game's, Run says so and exits with status 1.
func Run[R, V, A any](def game.Def[R, V, A], act func(setup game.Setup[R], turn *game.Turn, view *V) A) {
	RunBot(def, func(setup game.Setup[R]) game.Bot[V, A] {
		return game.BotFunc[V, A](func(turn *game.Turn, view *V, into *A) error {
			*into = act(setup, turn, view)
			return nil
		})
	})
}

// RunBot is Run for a bot with a memory. newBot is called for each match, on the start-up clock.
// An error from the bot also ends the process.
func RunBot[R, V, A any](def game.Def[R, V, A], newBot func(game.Setup[R]) game.Bot[V, A]) {
	s := session[R, V, A]{def: def, newBot: newBot, replies: os.Stdout, log: os.Stderr}
	os.Stdout = os.Stderr
	if err := s.serve(os.Stdin); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

type session[R, V, A any] struct {
	def          game.Def[R, V, A]
	newBot       func(game.Setup[R]) game.Bot[V, A]
	replies, log io.Writer

	bot    game.Bot[V, A]
	buffer []byte
}

// message is any of bout's. The rules wait until the game is known to be the right one.
type message[V any] struct {
	Type string `json:"type"`

	Game        string          `json:"game"`
	GameVersion int             `json:"gameVersion"`
	Seat        int             `json:"seat"`
	Players     []string        `json:"players"`
	Rules       json.RawMessage `json:"rules"`
	Seed        int64           `json:"seed"`
	Params      game.Params     `json:"params"`
	Clock       struct {
		StepMs      int64 `json:"stepMs"`
		BankMs      int64 `json:"bankMs"`
		IncrementMs int64 `json:"incrementMs"`
	} `json:"clock"`

	Step   int      `json:"step"`
	View   V        `json:"view"`
	Errors []string `json:"errors"`
	TimeMs int64    `json:"timeMs"`
}

func (s *session[R, V, A]) serve(input io.Reader) error {
	lines := bufio.NewScanner(input)
	lines.Buffer(make([]byte, 64<<10), math.MaxInt32)
	for lines.Scan() {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		var m message[V]
		err := json.Unmarshal(lines.Bytes(), &m)
		switch {
		case err != nil:
			err = fmt.Errorf("cannot read bout's message: %w", err)
		case m.Type == "start":
			err = s.start(&m)
		case m.Type == "step":
			err = s.step(&m)
		}
		if err != nil {
			return err
		}
	}
	return lines.Err()
}

func milliseconds(n int64) time.Duration {
	return time.Duration(min(n, math.MaxInt64/int64(time.Millisecond))) * time.Millisecond
}

func (s *session[R, V, A]) start(m *message[V]) error {
	if m.Game != s.def.Name {
		return fmt.Errorf("this bot plays %s, not %s", s.def.Name, m.Game)
	}
	if m.GameVersion != s.def.Version {
		fmt.Fprintf(s.log, "warning: this bot has version %d of %s, and the match has version %d; "+
			"update the game's module, or its search may be wrong\n", s.def.Version, m.Game, m.GameVersion)
	}
	setup := game.Setup[R]{Seat: m.Seat, Players: m.Players, Seed: m.Seed, Params: m.Params, Clock: game.Clock{
		Step: milliseconds(m.Clock.StepMs), Bank: milliseconds(m.Clock.BankMs), Increment: milliseconds(m.Clock.IncrementMs),
	}}
	if err := json.Unmarshal(m.Rules, &setup.Rules); err != nil {
		return fmt.Errorf("cannot read the rules: %w", err)
	}
	s.bot = s.newBot(setup)
	_, err := io.WriteString(s.replies, `{"ready":true,"reusable":true}`+"\n")
	return err
}

type reply[A any] struct {
	Step   int          `json:"step"`
	Action *A           `json:"action"`
	Draw   []game.Shape `json:"draw,omitempty"`
	// Metrics has null for a value that is not finite, so that bout says why it is missing.
	Metrics map[string]*float64 `json:"metrics,omitempty"`
}

func (s *session[R, V, A]) step(m *message[V]) error {
	if s.bot == nil {
		return errors.New("a step came before the start of a match")
	}
	turn := &game.Turn{Step: m.Step, Errors: m.Errors, Time: milliseconds(m.TimeMs), Watched: true}
	answer := reply[A]{Step: m.Step, Action: new(A)}
	if err := s.act(turn, &m.View, answer.Action); err != nil {
		return fmt.Errorf("step %d: %w", m.Step, err)
	}
	if reflect.ValueOf(answer.Action).Elem().IsZero() {
		answer.Action = nil
	}
	// A NaN in a drawing must not cost the action.
	answer.Draw = slices.DeleteFunc(turn.Drawing, func(shape game.Shape) bool {
		sum := shape.X + shape.Y + shape.X2 + shape.Y2 + shape.Radius
		return math.IsNaN(sum) || math.IsInf(sum, 0)
	})
	answer.Metrics = make(map[string]*float64, len(turn.Metrics))
	for _, metric := range turn.Metrics {
		if answer.Metrics[metric.Name] = nil; !math.IsNaN(metric.Value) && !math.IsInf(metric.Value, 0) {
			answer.Metrics[metric.Name] = &metric.Value
		}
	}
	var err error
	s.buffer, err = codec.Append(s.buffer[:0], &answer)
	if _, notFinite := errors.AsType[*json.UnsupportedValueError](err); notFinite {
		// bout passes, and says why in the next turn's errors.
		s.buffer = fmt.Appendf(s.buffer, `{"step":%d,"action":NaN}`, m.Step)
	} else if err != nil {
		return fmt.Errorf("step %d: cannot encode the action: %w", m.Step, err)
	}
	s.buffer = append(s.buffer, '\n')
	_, err = s.replies.Write(s.buffer)
	return err
}

// act passes the turn's log on even if the bot panics, which is when it is wanted most.
func (s *session[R, V, A]) act(turn *game.Turn, view *V, into *A) error {
	defer func() {
		if len(turn.Log) > 0 {
			_, _ = s.log.Write(turn.Log) // A lost log is no reason to stop playing.
		}
	}()
	return s.bot.Act(turn, view, into)
}
