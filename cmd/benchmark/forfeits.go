package main

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/jedib0t/go-pretty/v6/table"
)

var errForfeited = errors.New("a lawful bot forfeited")

// measureForfeits plays a bot that computes for 80% of every step, with no bank, in the sandbox and
// with the default number of matches at once.
func measureForfeits(b *bench, t table.Writer) error {
	t.AppendHeader(table.Row{"Opponent", "Matches", "Forfeits of lawful bots", "Their slowest step, ms"})
	lawful := childBot("lawful", (b.step * 8 / 10).String())
	total := 0
	for _, opponent := range []struct{ label, arg string }{
		{"the same bot", "lawful2=" + lawful},
		{"a bot that spins eight threads", "spinner=" + childBot("spinner", (b.step/2).String())},
	} {
		// One turn of vinyl is two steps, in each of which both seats act. A comparison would stop if
		// a bot forfeited its first matches.
		results, _, err := b.playKept([]string{
			"tournament", "vinyl", "lawful=" + lawful, opponent.arg, "--set", "turns=1", "--sandbox", "--replays", "none",
			"--games", strconv.Itoa(b.matches), "--step-time", b.step.String(), "--bank-time", "0s",
		})
		if err != nil {
			return err
		}
		forfeits, slowest := countForfeits(results)
		t.AppendRow(table.Row{opponent.label, len(results), forfeits, fmt.Sprintf("%.1f", slowest)})
		total += forfeits
	}
	if total > 0 {
		return errForfeited
	}
	return nil
}

// countForfeits leaves out the spinner, which is not lawful.
func countForfeits(results []result) (forfeits int, slowestMs float64) {
	for _, r := range results {
		for _, p := range r.Players {
			if p.Name == "spinner" {
				continue
			}
			if slowestMs = max(slowestMs, p.SlowestMs); p.Status != "ok" {
				forfeits++
			}
		}
	}
	return forfeits, slowestMs
}
