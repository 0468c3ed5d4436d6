package sandbox

import (
	"os"
	"runtime"
	"sync/atomic"
	"testing"
	"time"
)

func TestABotsWaitForACoreIsKnown(t *testing.T) {
	needCgroups(t)
	if _, err := os.Stat("/proc/pressure/cpu"); err != nil || thisHost().cgroups.Unified == "" {
		t.Skip("this needs cgroups v2 with pressure accounting")
	}
	spin := func(cpus float64) *Process {
		confine := Policy{Match: Limits{CPUs: cpus}}.ForMatch(folder(t, nil))
		return thisHost().launch(t, script("while True: pass").in(confine))
	}
	whole, half := spin(1), spin(0.5)
	var enough atomic.Bool
	defer enough.Store(true)
	for range runtime.NumCPU() {
		go func() {
			for !enough.Load() {
				runtime.Gosched()
			}
		}()
	}
	for deadline := time.Now().Add(time.Minute); whole.Stalled() < 100*time.Millisecond; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("on a busy machine it has waited only %v", whole.Stalled())
		}
	}
	if got := half.Stalled(); got != 0 {
		t.Errorf("a bot that its own quota stops is credited %v", got)
	}
}
