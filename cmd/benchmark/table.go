package main

import (
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/dustin/go-humanize"
)

// row is one figure.
type row struct {
	figure string
	value  float64
	// unit is that of the value, the baseline and an absolute target: "µs", "MB", "steps/s" or "".
	unit string
	// baseline, if not 0, is what the same run measured for the thing that against names, such as "a bare loop".
	baseline float64
	against  string
	// target may be left out.
	target target
	// skipped, if not empty, says why there is no value.
	skipped string
}

// target bounds a row's value, or if it is relative, the value over the baseline.
type target struct {
	sense    sense
	bound    float64
	relative bool
}

type sense string

const (
	ceiling sense = "at most"
	floor   sense = "at least"
)

func atMost(bound float64) target        { return target{ceiling, bound, false} }
func atLeast(bound float64) target       { return target{floor, bound, false} }
func atMostTimes(factor float64) target  { return target{ceiling, factor, true} }
func atLeastTimes(factor float64) target { return target{floor, factor, true} }

func (r row) hasTarget() bool { return r.target.sense != "" && r.skipped == "" }

// missed is true of a value that is not a number, too.
func (r row) missed() bool {
	value := r.value
	if r.target.relative {
		value /= r.baseline
	}
	met := value <= r.target.bound
	if r.target.sense == floor {
		met = value >= r.target.bound
	}
	return r.hasTarget() && !met
}

// cells returns the figure, its value, its baseline, their ratio and the target.
func (r row) cells() [5]string {
	if r.skipped != "" {
		return [5]string{r.figure, "not measured: " + r.skipped}
	}
	cells := [5]string{r.figure, quantity(r.value, r.unit)}
	if r.baseline != 0 {
		cells[2] = quantity(r.baseline, r.unit) + ", " + r.against
		cells[3] = quantity(r.value/r.baseline, "×")
	}
	if r.target.relative {
		cells[4] = string(r.target.sense) + " " + quantity(r.target.bound, "×")
	} else if r.hasTarget() {
		cells[4] = string(r.target.sense) + " " + quantity(r.target.bound, r.unit)
	}
	if r.missed() {
		cells[1], cells[4] = "**"+cells[1]+"**", cells[4]+": **missed**"
	}
	return cells
}

// quantity keeps three significant digits.
func quantity(value float64, unit string) string {
	text := strconv.FormatFloat(value, 'g', 3, 64)
	if rounded, err := strconv.ParseFloat(text, 64); err == nil && !math.IsNaN(value) && !math.IsInf(value, 0) {
		text = humanize.Commaf(rounded)
	}
	if unit == "" {
		return text
	}
	return text + " " + unit
}

// table prints rows as they come, in Markdown that also reads well in a terminal.
type table struct {
	out             io.Writer
	targets, misses int
}

func newTable(out io.Writer) *table {
	t := &table{out: out}
	t.print([5]string{"Figure", "Measured", "Baseline", "Ratio", "Target"})
	t.print([5]string{"---", "---", "---", "---", "---"})
	return t
}

func (t *table) print(cells [5]string) {
	fmt.Fprintf(t.out, "| %-52s | %-15s | %-32s | %-7s | %-23s |\n", cells[0], cells[1], cells[2], cells[3], cells[4])
}

func (t *table) add(r row) {
	t.print(r.cells())
	if r.hasTarget() {
		t.targets++
	}
	if r.missed() {
		t.misses++
	}
}

func (t *table) finish() {
	fmt.Fprintf(t.out, "\nTargets met: %d of %d.\n", t.targets-t.misses, t.targets)
}
