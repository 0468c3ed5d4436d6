// This file gives the bot the real engine, for trying moves. You should not need to change it.

package main

import (
	"encoding/json"
	"io"
	"log"
	"os"
	"os/exec"
	"slices"
	"sync"
)

// Sim is a match of your own, under the rules of the real one. It lasts until a later match makes one.
// If it refuses a request, the log says why and the bot exits.
type Sim struct {
	setup   Setup
	process *exec.Cmd
	input   io.WriteCloser
	answers *json.Decoder
}

// SimAnswer is the match after a step. The lists but ToAct are by seat, and Result is nil until it is over.
type SimAnswer struct {
	ToAct  []int      `json:"toAct"`
	Views  []View     `json:"views"`
	Errors [][]string `json:"errors"`
	Scores []float64  `json:"scores"`
	Result *Result    `json:"result"`
}

// SimPlayouts says what to play out, Count times for each candidate in First.
type SimPlayouts struct {
	// Count is 1 by default, and without Steps each goes on to the end of the match.
	Count int `json:"count,omitempty"`
	Steps int `json:"steps,omitempty"`
	// Bots are house bots, by seat. The default is house:random, and house:idle passes.
	Bots []string `json:"bots,omitempty"`
	Seed int64    `json:"seed"`
	// Each of First has an action for each seat, or nil to leave it to the bot.
	First [][]*Action `json:"first"`
}

// SimPlayout is where one playout ended. First is its candidate's place in the list, or 0.
type SimPlayout struct {
	Scores []float64 `json:"scores"`
	Ranks  []int     `json:"ranks"`
	Steps  int       `json:"steps"`
	Over   bool      `json:"over"`
	First  int       `json:"first"`
	// Errors says by seat why orders of the candidate were ignored, if any were.
	Errors [][]string `json:"errors"`
}

type simLine = map[string]any

var runningSims struct {
	sync.Mutex
	all []*Sim
}

// NewSim starts a simulator.
func NewSim(setup Setup) *Sim {
	program := os.Getenv("BOUT")
	if program == "" {
		program = "@PROGRAM@"
	}
	s := &Sim{setup: setup, process: exec.Command(program, "sim", "-")}
	s.process.Stderr = os.Stderr
	output, err := s.process.StdoutPipe()
	s.check(err)
	s.input, err = s.process.StdinPipe()
	s.check(err)
	s.check(s.process.Start())
	s.answers = json.NewDecoder(output)
	first := simLine{"game": gameName, "rules": setup.Rules, "players": len(setup.Players), "seed": setup.Seed, "want": []string{}}
	s.check(json.NewEncoder(s.input).Encode(first))

	runningSims.Lock()
	defer runningSims.Unlock()
	runningSims.all = append(slices.DeleteFunc(runningSims.all, func(other *Sim) bool {
		earlier := other.setup.Rand != setup.Rand
		if earlier {
			_, _ = other.input.Close(), other.process.Wait()
		}
		return earlier
	}), s)
	return s
}

// Reset starts a new match. bots, if there are any, are by seat: a bot such as "house:greedy", or "" for you.
func (s *Sim) Reset(seed int64, bots ...string) {
	var seated []*string
	for i := range bots {
		if seated = append(seated, nil); bots[i] != "" {
			seated[i] = &bots[i]
		}
	}
	s.Ask(simLine{"reset": simLine{"seed": seed, "bots": seated}}, new(struct{}))
}

// SetView goes to the position that a view shows.
func (s *Sim) SetView(view *View) { s.Ask(simLine{"view": view}, new(struct{})) }

// SetState goes to a position, in the form that the rulebook gives.
func (s *Sim) SetState(state any) { s.Ask(simLine{"state": state}, new(struct{})) }

// Save keeps the whole match.
func (s *Sim) Save(slot int) { s.Ask(simLine{"save": slot}, new(struct{})) }

// Load goes back to what Save kept.
func (s *Sim) Load(slot int) { s.Ask(simLine{"load": slot}, new(struct{})) }

// Step plays an action for each seat. nil passes.
func (s *Sim) Step(actions ...*Action) (answer SimAnswer) {
	s.Ask(simLine{"actions": actions, "want": []string{"toAct", "views", "errors", "scores", "result"}}, &answer)
	return answer
}

// Playouts has house bots play on, and changes nothing.
func (s *Sim) Playouts(playouts SimPlayouts) []SimPlayout {
	var answer struct {
		Playouts []SimPlayout `json:"playouts"`
	}
	s.Ask(simLine{"playouts": playouts}, &answer)
	return answer.Playouts
}

// Ask sends any line that `@PROGRAM@ sim` takes, and decodes what its "want" names into answer.
func (s *Sim) Ask(line, answer any) {
	s.check(json.NewEncoder(s.input).Encode(line))
	s.check(s.answers.Decode(answer))
}

func (*Sim) check(err error) {
	if err != nil {
		log.Fatalf("the simulator has stopped (%v); the log above may say why", err)
	}
}
