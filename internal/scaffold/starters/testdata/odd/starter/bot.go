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
	switch turn.Step {
	case b.Rules.CrashAt:
		panic("broken on purpose")
	case b.Rules.NaNAt:
		return Action{Luck: math.NaN()}
	}
	return Action{Parcel: view.Parcel, Luck: b.Rand.Float64()}
}

func (b *Bot) End(result Result) { fmt.Println("ranked", result.Ranks[0]) }
