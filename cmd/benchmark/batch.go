package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/engine"
)

// batchTime is about how long each batch takes, beside which starting bout is little.
const batchTime = time.Second

// measureBatch plays the same matches of two house bots in a bare loop over the engine, and by
// `bout compare` into a folder, on one core and on two.
func measureBatch(b *bench) error {
	for _, g := range games() {
		rules, err := g.Rules("")
		if err != nil {
			return err
		}
		trial, err := bareRate(rules, 2*b.size(25))
		if err != nil {
			return err
		}
		matches := 2 * b.size(int(trial*batchTime.Seconds()/2)+1)
		var bare, one, two []float64
		for range b.size(3) {
			var rates [3]float64
			rates[0], err = bareRate(rules, matches)
			for jobs := 1; jobs <= 2 && err == nil; jobs++ {
				rates[jobs], err = compareRate(b, g.Name, matches, jobs)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", g.Name, err)
			}
			bare, one, two = append(bare, rates[0]), append(one, rates[1]), append(two, rates[2])
		}
		b.report(row{figure: g.Name + ": `bout compare` of house bots, `-j 1`", value: median(one), unit: "matches/s", baseline: median(bare), against: "a bare loop", target: atLeastTimes(0.8)})
		gain := row{figure: g.Name + ": the same with `-j 2`", value: median(two), unit: "matches/s", baseline: median(one), against: "`-j 1`", target: atLeastTimes(1.8)}
		if runtime.NumCPU() < 2 {
			gain.skipped = "there is one core"
		}
		b.report(gain)
	}
	return nil
}

func compareRate(b *bench, gameName string, matches, jobs int) (float64, error) {
	out := filepath.Join(b.dir, "run")
	defer os.RemoveAll(out)
	cmd, err := b.bout("compare", gameName, "house:greedy", "house:random", "--seed", "1",
		"--games", strconv.Itoa(matches), "-j", strconv.Itoa(jobs), "--replays", "none", "--out", out)
	if err != nil {
		return 0, err
	}
	cmd.Stderr = nil
	began := time.Now()
	if output, err := cmd.CombinedOutput(); err != nil {
		return 0, fmt.Errorf("bout compare: %w\n%s", err, output)
	}
	return float64(matches) / time.Since(began).Seconds(), nil
}

func bareRate(rules *engine.Rules, matches int) (float64, error) {
	defer batch.CollectLessOften()()
	began := time.Now()
	for n := range matches {
		if _, err := bareMatch(rules, n); err != nil {
			return 0, err
		}
	}
	return float64(matches) / time.Since(began).Seconds(), nil
}

// bareMatch plays the nth match of a comparison with seed 1, with no referee.
func bareMatch(rules *engine.Rules, n int) (result game.Result, err error) {
	names, seed := []string{"greedy", "random"}, engine.NthSeed(1, n/2)
	state, err := rules.NewState(2, seed)
	var actors [2]engine.Actor
	for seat := 0; seat < len(actors) && err == nil; seat++ {
		actors[seat], err = state.Seat(seat).House(names[(n+seat)%2], engine.Setup{Players: names, Seed: engine.BotSeed(seed, seat)})
	}
	if err != nil {
		return result, err
	}
	for turn := new(game.Turn); len(state.ToAct()) > 0; turn.Step++ {
		for _, n := range state.ToAct() {
			seat := state.Seat(n)
			seat.Clear()
			seat.Observe()
			if err := actors[n].Act(turn); err != nil {
				return result, err
			}
		}
		state.Step(false)
	}
	return state.Result(), nil
}
