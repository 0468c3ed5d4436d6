// Sends each parcel back, and uses every helper on the way.
package main

import (
	"fmt"
	"math"
	"strings"
)

type Bot struct {
	Setup
	number int
}

func main() {
	matches := 0
	Run(func(setup Setup) Player {
		matches++
		return &Bot{setup, matches}
	})
}

func (b *Bot) Act(view *View, turn *Turn) Action {
	fmt.Printf("{\"step\":%d,\"action\":null}\n", turn.Step)
	turn.Log("match", b.number, "as", b.Players[b.Seat], "with", b.Clock.StepMs, "ms é", strings.Join(turn.Errors, " "))
	turn.Line(1, 2, 3, 4)
	turn.Circle(math.NaN(), 0, 1)
	turn.Circle(1.5, 2, 3)
	turn.Cell(1, 2)
	turn.Color = "red"
	turn.Text(1, 2, "hi")
	total := float64(b.Params.Int("count", 0)) + b.Params.Float("share", 0) + b.Params.Float("missing", 100)
	if b.Params.Text("word", "") == "a b" {
		total += 10
	}
	turn.Metric("params", total)
	turn.Metric("dropped", math.NaN())
	if b.Params.Bool("search", false) && turn.Step == 2 {
		b.search(view, turn)
	}
	switch turn.Step {
	case b.Rules.CrashAt:
		panic("broken on purpose")
	case b.Rules.NaNAt:
		return Action{Luck: math.NaN()}
	}
	return Action{Parcel: view.Parcel, Luck: b.Rand.Float64()}
}

func (b *Bot) search(view *View, turn *Turn) {
	sim := NewSim(b.Setup)
	sim.Reset(3, "", "house:idle")
	sim.SetState(1)
	sim.SetView(view)
	sim.Save(7)
	sim.Step(&Action{Luck: 5}, nil)
	sim.Load(7)
	answer := sim.Step(&Action{Luck: 1}, nil)
	first := [][]*Action{{nil, nil}, {{Luck: 3}, nil}}
	last := sim.Playouts(SimPlayouts{Count: 2, Bots: []string{"house:idle", "house:idle"}, Seed: 5, First: first})[3]
	turn.Metric("luck", answer.Scores[0])
	turn.Metric("step", answer.Scores[1])
	turn.Metric("views", float64(len(answer.Views)))
	turn.Metric("playedOut", last.Scores[0])
	turn.Metric("first", float64(last.First))
	turn.Metric("ignored", float64(len(last.Errors[0])))
	turn.Metric("steps", float64(last.Steps))
	turn.Metric("rank", float64(sim.Step(nil, nil).Result.Ranks[0]))
}

func (b *Bot) End(result Result) { fmt.Println("ranked", result.Ranks[0]) }
