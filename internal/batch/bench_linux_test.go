package batch_test

import (
	"fmt"
	"os"
	"syscall"
	"testing"
	"time"
)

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
