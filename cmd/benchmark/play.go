package main

import (
	"fmt"
	"time"
)

// measurePlay times the whole process of a match between two idle house bots.
func measurePlay(b *bench) error {
	for _, g := range games() {
		var times, peaks []float64
		for range b.size(21) {
			cmd, err := b.bout("play", g.Name, "house:idle", "house:idle", "--seed", "1")
			if err != nil {
				return err
			}
			began := time.Now()
			if err := cmd.Run(); err != nil {
				return fmt.Errorf("bout play %s: %w", g.Name, err)
			}
			times = append(times, millis(time.Since(began)))
			if peak, known := peakMemory(cmd.ProcessState); known {
				peaks = append(peaks, float64(peak)/1e6)
			}
		}
		b.report(row{figure: g.Name + ": `bout play` of idle bots, time", value: median(times), unit: "ms", target: atMost(25)})
		memory := row{figure: g.Name + ": `bout play` of idle bots, memory", unit: "MB", target: atMost(30)}
		if len(peaks) == 0 {
			memory.skipped = "this system does not report it"
		} else {
			memory.value = median(peaks)
		}
		b.report(memory)
	}
	return nil
}
