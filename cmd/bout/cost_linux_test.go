package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/farm/house"
	"github.com/bout-arena/bout/games/farm/legacy"
	"github.com/bout-arena/bout/internal/bouttest"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testbot"
)

// instant is a bot that passes, having read no more than the step's number.
func instant([]string) {
	lines := bufio.NewScanner(os.Stdin)
	lines.Buffer(nil, 1<<20)
	for lines.Scan() {
		if _, rest, ok := bytes.Cut(lines.Bytes(), []byte(`"step":`)); ok {
			fmt.Printf("{\"step\":%s,\"action\":null}\n", rest[:bytes.IndexByte(rest, ',')])
		} else {
			fmt.Println(`{"ready":true}`)
		}
	}
}

// instantLegacy is the same in the protocol of 2021.
func instantLegacy([]string) {
	fmt.Print("heartbeat\nNONE\nNONE\n")
	lines := bufio.NewScanner(os.Stdin)
	lines.Buffer(make([]byte, 1<<20), 1<<20)
	for lines.Scan() {
		fmt.Println("do_nothing ")
	}
}

// BenchmarkFarmMatchOfTwoProcesses reports the CPU time of bout alone: the bots are other processes.
func BenchmarkFarmMatchOfTwoProcesses(b *testing.B) {
	g := engine.New(farm.Def(), house.Bots(), legacy.Adapter())
	plain, old := testbot.Bot("instant"), "legacy:"+testbot.Bot("instantLegacy")
	for name, args := range map[string][]string{
		"protocol":        {plain, plain},
		"protocol,replay": {plain, plain, "--replay", filepath.Join(b.TempDir(), "match.bout")},
		"legacy":          {old, old, "--preset", "original"},
	} {
		b.Run(name, func(b *testing.B) {
			before := ownCPU(b)
			for b.Loop() {
				if result := bouttest.Play(b, g, args...); result.Steps < 359 {
					b.Fatalf("the match was cut short: %+v", result)
				}
			}
			b.ReportMetric((ownCPU(b)-before).Seconds()*1000/float64(b.N), "cpu-ms/match")
		})
	}
}

func ownCPU(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func TestMain(m *testing.M) {
	testbot.Main(m, map[string]func([]string){"instant": instant, "instantLegacy": instantLegacy})
}
