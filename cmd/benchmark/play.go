package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// processCost is that of a whole process. Megabytes is 0 where the system does not report it.
type processCost struct{ Millis, Megabytes float64 }

// measurePlay times the whole process of a match between two idle house bots.
//
// Most of its memory is pages of its own file, and Linux maps more of those for a while after the
// linker has written it. So both that file and a copy are measured.
func measurePlay(b *bench) error {
	linked, err := b.bout()
	if err != nil {
		return err
	}
	copied := filepath.Join(b.dir, "copy.exe")
	if err := copyProgram(linked.Path, copied); err != nil {
		return err
	}
	var linkedPeak float64
	for _, g := range games() {
		cost, err := playCost(b, copied, g.Name, b.size(21))
		if err != nil {
			return err
		}
		b.report(row{figure: g.Name + ": `bout play` of idle bots, time", value: cost.Millis, unit: "ms", target: atMost(25)})
		b.report(memoryRow(g.Name+": `bout play` of idle bots, memory", cost.Megabytes))
		if cost, err = playCost(b, linked.Path, g.Name, b.size(3)); err != nil {
			return err
		}
		linkedPeak = max(linkedPeak, cost.Megabytes)
	}
	b.report(memoryRow("the most memory, with a binary just linked", linkedPeak))
	return nil
}

func memoryRow(figure string, megabytes float64) row {
	r := row{figure: figure, value: megabytes, unit: "MB", target: atMost(30)}
	if megabytes == 0 {
		r.skipped = "this system does not report it"
	}
	return r
}

// copyProgram writes in small pieces, as unpacking an archive does.
func copyProgram(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o700)
	if err != nil {
		return err
	}
	_, err = io.Copy(struct{ io.Writer }{target}, struct{ io.Reader }{source})
	return errors.Join(err, target.Close())
}

// playCost returns the median of some runs.
func playCost(b *bench, program, gameName string, runs int) (processCost, error) {
	argv, err := child("cost", program, "play", gameName, "house:idle", "house:idle", "--seed", "1")
	if err != nil {
		return processCost{}, err
	}
	var times, peaks []float64
	for range runs {
		cmd := exec.CommandContext(b.ctx, argv[0], argv[1:]...)
		cmd.Dir, cmd.Stderr = b.dir, os.Stderr
		var cost processCost
		output, err := cmd.Output()
		if err == nil {
			err = json.Unmarshal(output, &cost)
		}
		if err != nil {
			return cost, fmt.Errorf("bout play %s: %w", gameName, err)
		}
		times, peaks = append(times, cost.Millis), append(peaks, cost.Megabytes)
	}
	return processCost{median(times), median(peaks)}, nil
}

// costChild runs a command and prints its processCost. Linux counts a parent's peak memory as its
// child's, so the parent has to be a small one.
func costChild(argv []string) error {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Stderr = os.Stderr
	began := time.Now()
	if err := cmd.Run(); err != nil {
		return err
	}
	cost := processCost{Millis: millis(time.Since(began))}
	if peak, known := peakMemory(cmd.ProcessState); known {
		cost.Megabytes = float64(peak) / 1e6
	}
	return json.NewEncoder(os.Stdout).Encode(cost)
}
