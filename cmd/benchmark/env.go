package main

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/jedib0t/go-pretty/v6/table"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon"
	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/galapagos"
	"github.com/bout-arena/bout/games/vinyl"
	"github.com/bout-arena/bout/internal/engine"
)

//go:embed env.py
var envScript string

const envMatches = 256

// measureEnv needs a python3 that has the package in python/. It takes turns between its figures, so that
// a change in the machine's load falls on all of them.
func measureEnv(b *bench, t table.Writer) error {
	t.AppendHeader(table.Row{"Game", "One core, steps/s", "Times `bout sim`", "Share of a bare Go loop", "Two cores, times one", "Memory, MB"})
	seconds := fmt.Sprint(b.duration.Seconds())
	for _, game := range games {
		var one, overSim, overBare, overOne []float64
		var early, late float64
		for range 3 {
			var sim, bare, single, double float64
			envArgs := func(threads string) []string {
				return []string{"python3", "-c", envScript, b.program, game, fmt.Sprint(envMatches), threads, seconds}
			}
			err := cmp.Or(
				b.scan(true, []string{"python3", "-c", simScript, b.program, game, seconds, "house:idle"}, &sim),
				b.scan(true, childArgv("bare-env", game, b.duration.String()), &bare),
				b.scan(true, envArgs("1"), &single, &early, &late),
				b.scan(false, envArgs("2"), &double))
			if err != nil {
				return err
			}
			one, overSim, overBare, overOne = append(one, single), append(overSim, single/sim), append(overBare, single/bare), append(overOne, double/single)
		}
		t.AppendRow(table.Row{
			game, rounded(median(one)), rounded(median(overSim)), rounded(100*median(overBare)) + "%", rounded(median(overOne)),
			rounded(early) + " to " + rounded(late),
		})
	}
	return nil
}

// scan runs a command, on one core if it is pinned, and reads the numbers that it prints.
func (b *bench) scan(pinned bool, argv []string, numbers ...any) (err error) {
	cmd, text := b.command(argv[0], argv[1:]...), []byte(nil)
	if pinned {
		var out bytes.Buffer
		cmd.Stdout = &out
		_, err = pinnedCPU(cmd)
		text = out.Bytes()
	} else {
		text, err = output(cmd)
	}
	if err == nil {
		_, err = fmt.Sscan(string(text), numbers...)
	}
	return err
}

// bareEnv prints the rate of a game's bare loop. Its arguments are the game and a duration.
func bareEnv(args []string) error {
	d, err := time.ParseDuration(args[1])
	if err != nil {
		return err
	}
	loops := map[string]func() (func(), error){
		"farm":      func() (func(), error) { return bareSteps(farm.Def()) },
		"galapagos": func() (func(), error) { return bareSteps(galapagos.Def()) },
		"dungeon":   func() (func(), error) { return bareSteps(dungeon.Def()) },
		"vinyl":     func() (func(), error) { return bareSteps(vinyl.Def()) },
	}
	step, err := loops[args[0]]()
	if err != nil {
		return err
	}
	rate := func(d time.Duration) float64 {
		steps, began := 0, time.Now()
		for ; steps == 0 || time.Since(began) < d; steps += envMatches {
			step()
		}
		return float64(steps) / time.Since(began).Seconds()
	}
	rate(d / 10)
	fmt.Println(rate(d))
	return nil
}

// bareSteps returns a step of all the matches, on the game's own types: seat 0 plays random choices through the
// encoder, and seat 1 is shown its view and passes. There is no match loop, no pipe and no Python.
func bareSteps[R, V, A any](def game.Def[R, V, A]) (func(), error) {
	type match struct {
		state       game.State[V, A]
		encoder     game.Encoder[V, A]
		views       [2]V
		actions     [2]A
		observation []float32
		mask        []bool
	}
	setup := game.Setup[R]{Rules: def.Presets[engine.StandardPreset](), Players: make([]string, 2)}
	layout, err := engine.NewLayout(def.NewEncoder(setup).Spaces())
	if err != nil {
		return nil, err
	}
	rng, heads := rand.New(rand.NewPCG(1, 2)), len(layout.Choices)
	matches, choices, drawn := make([]match, envMatches), make([]int, heads), make([]int, 17*envMatches*heads)
	for i := range matches {
		matches[i].observation, matches[i].mask = make([]float32, layout.ObservationSize), make([]bool, layout.MaskSize)
	}
	for i := range drawn {
		drawn[i] = rng.IntN(layout.Choices[i%heads])
	}
	var next int
	var log game.Log
	play := func(m *match) {
		if slices.Contains(m.state.ToAct(), 1) {
			m.state.View(1, &m.views[1])
		}
		log.Reset()
		m.state.Step(m.actions[:], &log)
		clear(m.actions[:])
	}
	return func() {
		for i := range matches {
			m := &matches[i]
			next = (next + copy(choices, drawn[next:])) % len(drawn)
			if m.state == nil || len(m.state.ToAct()) == 0 {
				m.state, _ = def.New(setup.Rules, 2, *rand.NewPCG(rng.Uint64(), 0)) // The standard rules can be played.
				m.encoder = def.NewEncoder(setup)
			} else {
				layout.Allow(choices, m.mask)
				m.encoder.Act(&m.views[0], choices, &m.actions[0])
				play(m)
			}
			for slices.Equal(m.state.ToAct(), []int{1}) {
				play(m)
			}
			m.state.View(0, &m.views[0])
			clear(m.observation)
			layout.Forbid(m.mask)
			m.encoder.Observe(&m.views[0], m.observation, m.mask)
		}
	}, nil
}
