package dungeon_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/game/wire"
	"github.com/bout-arena/bout/games/dungeon"
	"github.com/bout-arena/bout/games/dungeon/house"
	"github.com/bout-arena/bout/games/internal/alloctest"
)

func greedy(setup game.Setup[dungeon.Rules]) game.Bot[dungeon.View, dungeon.Action] {
	for _, bot := range house.Bots() {
		if bot.Name == "greedy" {
			return bot.New(setup)
		}
	}
	panic("there is no greedy")
}

// recording is a match of greedy against itself: the position before each step, and the step's actions.
type recording struct {
	states  []*dungeon.State
	actions [][]dungeon.Action
}

func record(t testing.TB, teams int) recording {
	rules := dungeon.Def().Presets["standard"]()
	state, err := dungeon.New(rules, teams, *rand.NewPCG(1, 2))
	if err != nil {
		t.Fatal(err)
	}
	var bots []game.Bot[dungeon.View, dungeon.Action]
	for seat := range teams {
		bots = append(bots, greedy(game.Setup[dungeon.Rules]{Seat: seat, Rules: rules, Seed: int64(seat)}))
	}
	var r recording
	var view dungeon.View
	for len(state.ToAct()) > 0 {
		seat, actions, before := state.ToAct()[0], make([]dungeon.Action, teams), new(dungeon.State)
		state.View(seat, &view)
		if err := bots[seat].Act(new(game.Turn), &view, &actions[seat]); err != nil {
			t.Fatal(err)
		}
		actions[seat].Moves = slices.Clone(actions[seat].Moves)
		before.CopyFrom(state)
		r.states, r.actions = append(r.states, before), append(r.actions, actions)
		state.Step(actions, nil)
	}
	return r
}

// An operation does the work of one step of a recording.
type operation func(r recording) func(step int)

func stepping(r recording) func(int) {
	var state dungeon.State
	var log game.Log
	return func(step int) {
		if step == 0 {
			state.CopyFrom(r.states[0])
		}
		log.Reset()
		state.Step(r.actions[step], &log)
	}
}

func viewing(r recording) func(int) {
	var view dungeon.View
	return func(step int) { r.states[step].View(r.states[step].ToAct()[0], &view) }
}

// copying has one source, as a search has.
func copying(r recording) func(int) {
	var state dungeon.State
	return func(int) { state.CopyFrom(r.states[len(r.states)/4]) }
}

func encodingViews(r recording) func(int) {
	views := make([]dungeon.View, len(r.states))
	for step, state := range r.states {
		state.View(state.ToAct()[0], &views[step])
	}
	var line []byte
	return func(step int) { line, _ = wire.Append(line[:0], &views[step]) }
}

func byTeams(b *testing.B, run func(b *testing.B, teams int)) {
	for teams := 2; teams <= 4; teams++ {
		b.Run(fmt.Sprint(teams, "teams"), func(b *testing.B) {
			b.ReportAllocs()
			run(b, teams)
		})
	}
}

func benchmark(b *testing.B, op operation) {
	byTeams(b, func(b *testing.B, teams int) {
		r := record(b, teams)
		do := op(r)
		for step := 0; b.Loop(); {
			do(step)
			if step++; step == len(r.states) {
				step = 0
			}
		}
	})
}

func BenchmarkStep(b *testing.B)       { benchmark(b, stepping) }
func BenchmarkView(b *testing.B)       { benchmark(b, viewing) }
func BenchmarkCopy(b *testing.B)       { benchmark(b, copying) }
func BenchmarkEncodeView(b *testing.B) { benchmark(b, encodingViews) }

// BenchmarkGenerate includes checking the map and setting up the first round.
func BenchmarkGenerate(b *testing.B) {
	rules := dungeon.Def().Presets["standard"]()
	byTeams(b, func(b *testing.B, teams int) {
		for seed := uint64(0); b.Loop(); seed++ {
			if _, err := dungeon.New(rules, teams, *rand.NewPCG(seed, 0)); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func TestSteadyStateAllocatesNothing(t *testing.T) {
	r := record(t, 4)
	for name, op := range map[string]operation{"Step": stepping, "View": viewing, "CopyFrom": copying} {
		do := op(r)
		match := func() {
			for step := range r.states {
				do(step)
			}
		}
		if n := alloctest.Count(3, match); n != 0 {
			t.Errorf("%s allocates %v times in a match", name, n)
		}
	}
}
