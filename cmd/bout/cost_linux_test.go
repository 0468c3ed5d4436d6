package main

import (
	"bufio"
	"fmt"
	"os"
	"syscall"
	"testing"
	"time"

	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/farm/house"
	"github.com/bout-arena/bout/games/farm/legacy"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

// instantLegacy passes at once, in the protocol of 2021.
func instantLegacy([]string) {
	fmt.Print("heartbeat\nNONE\nNONE\n")
	lines := bufio.NewScanner(os.Stdin)
	lines.Buffer(make([]byte, 1<<20), 1<<20)
	for lines.Scan() {
		fmt.Println("do_nothing ")
	}
}

// BenchmarkLegacyFarmMatch reports the CPU time of bout alone: the bots are other processes.
func BenchmarkLegacyFarmMatch(b *testing.B) {
	g, bot := engine.New(farm.Def(), house.Bots(), legacy.Adapter()), "legacy:"+testbot.Bot("instantLegacy")
	before := ownCPU(b)
	for b.Loop() {
		if result := bouttest.Play(b, g, bot, bot, "--preset", "original"); result.Steps < 359 {
			b.Fatalf("the match was cut short: %+v", result)
		}
	}
	b.ReportMetric((ownCPU(b)-before).Seconds()*1000/float64(b.N), "cpu-ms/match")
}

func ownCPU(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func TestMain(m *testing.M) {
	testbot.Main(m, map[string]func([]string){"instantLegacy": instantLegacy})
}
