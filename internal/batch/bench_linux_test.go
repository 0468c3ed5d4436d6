package batch_test

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon"
	dungeonhouse "github.com/bout-arena/bout/games/dungeon/house"
	"github.com/bout-arena/bout/games/farm"
	farmhouse "github.com/bout-arena/bout/games/farm/house"
	"github.com/bout-arena/bout/games/galapagos"
	galapagoshouse "github.com/bout-arena/bout/games/galapagos/house"
	"github.com/bout-arena/bout/games/vinyl"
	vinylhouse "github.com/bout-arena/bout/games/vinyl/house"
	"github.com/bout-arena/bout/internal/bouttest"
	"github.com/bout-arena/bout/internal/engine"
)

// BenchmarkBatch plays the same matches in a bare loop over the engine, and by `bout compare` with a
// folder. One operation is one match.
func BenchmarkBatch(b *testing.B) {
	for _, g := range []*engine.Game{
		engine.New(farm.Def(), farmhouse.Bots(), nil), engine.New(galapagos.Def(), galapagoshouse.Bots(), nil),
		engine.New(dungeon.Def(), dungeonhouse.Bots(), nil), engine.New(vinyl.Def(), vinylhouse.Bots(), nil),
	} {
		b.Run(g.Name+"/bare", func(b *testing.B) { bareLoop(b, g) })
		for _, jobs := range []string{"1", "2"} {
			b.Run(g.Name+"/j"+jobs, func(b *testing.B) {
				defer reportCPU(b, cpuTime())
				bouttest.MustRun(b, g, "compare", g.Name, "house:greedy", "house:random", "--seed", "1", "--games", fmt.Sprint(b.N),
					"-j", jobs, "--replays", "none", "--out", filepath.Join(b.TempDir(), "run"))
			})
		}
	}
}

func cpuTime() int64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only for a bad argument.
	return usage.Utime.Nano() + usage.Stime.Nano()
}

// reportCPU gives a figure that other work on the machine disturbs less than it does the time.
func reportCPU(b *testing.B, before int64) {
	b.ReportMetric(float64(cpuTime()-before)/float64(b.N), "cpu-ns/op")
}

// BenchmarkFootprint reports the most memory and descriptors that a tournament holds, by its length.
func BenchmarkFootprint(b *testing.B) {
	for _, matches := range []int{1000, 100_000} {
		b.Run(fmt.Sprint(matches), func(b *testing.B) {
			var kilobytes, descriptors int
			for b.Loop() {
				p := start(b, "bout", words("tournament toy house:random house:greedy -j 2 --replays none --games", fmt.Sprint(matches), "--out", b.TempDir()))
				for running := true; running; {
					open, _ := os.ReadDir(fmt.Sprintf("/proc/%d/fd", p.Process.Pid))
					descriptors = max(descriptors, len(open))
					select {
					case <-p.done:
						running = false
					case <-time.After(2 * time.Millisecond):
					}
				}
				if !p.ProcessState.Success() {
					b.Fatal(&p.stderr)
				}
				kilobytes = max(kilobytes, int(p.ProcessState.SysUsage().(*syscall.Rusage).Maxrss))
			}
			b.ReportMetric(float64(kilobytes)/1024, "peak-MiB")
			b.ReportMetric(float64(descriptors), "descriptors")
		})
	}
}

func bareLoop(b *testing.B, g *engine.Game) {
	defer reportCPU(b, cpuTime())
	rules, err := g.Rules("")
	check(b, err)
	names := []string{"greedy", "random"}
	for n := range b.N {
		seed := engine.NthSeed(1, n/2)
		state, err := rules.NewState(2, seed)
		check(b, err)
		var actors [2]engine.Actor
		for seat := range actors {
			actors[seat], err = state.Seat(seat).House(names[(n+seat)%2], engine.Setup{Players: names, Seed: engine.BotSeed(seed, seat)})
			check(b, err)
		}
		for turn := new(game.Turn); len(state.ToAct()) > 0; turn.Step++ {
			for _, n := range state.ToAct() {
				state.Seat(n).Clear()
				state.Seat(n).Observe()
				if err := actors[n].Act(turn); err != nil {
					b.Fatal(err)
				}
			}
			state.Step(false)
		}
		state.Result()
	}
}
