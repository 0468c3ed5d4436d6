package site

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bout-arena/bout/internal/api"
)

// chart is a rating's history, in a square of 10,000 that the page stretches.
type chart struct {
	// Line and Band are SVG paths: the rating, and its interval.
	Line, Band  string
	Ticks       []tick
	Marks       []mark
	First, Last api.RatingPoint
}

type tick struct {
	Y   string
	Elo int
}

// mark is the first point of a version, or the last of all.
type mark struct {
	X, Y string
	api.RatingPoint
}

// newChart returns nil for no history.
func newChart(history []api.RatingPoint) *chart {
	if len(history) == 0 {
		return nil
	}
	c := &chart{First: history[0], Last: history[len(history)-1]}
	// The first intervals are so wide that they would flatten the line, so they may run off the chart.
	low, high := c.Last.Low, c.Last.High
	for _, p := range history {
		low, high = min(low, p.Elo), max(high, p.Elo)
	}
	room := max(high-low, 50) / 8
	low, high = low-room, high+room
	y := func(elo float64) float64 { return 100 * (high - elo) / (high - low) }
	x := func(p api.RatingPoint) float64 {
		if span := c.Last.At.Sub(c.First.At); span > 0 {
			return 100 * float64(p.At.Sub(c.First.At)) / float64(span)
		}
		return 100
	}
	step := 10.0
	for i := 0; (high-low)/step > 6; i++ {
		step *= [...]float64{2, 2.5, 2}[i%3]
	}
	for elo := math.Ceil(low/step) * step; elo < high; elo += step {
		c.Ticks = append(c.Ticks, tick{fmt.Sprintf("%.1f%%", y(elo)), int(elo)})
	}
	var line, band strings.Builder
	for _, epoch := range byEpoch(history) {
		line.WriteString("M")
		band.WriteString("M")
		for _, p := range epoch {
			writePoint(&line, x(p), y(p.Elo))
			writePoint(&band, x(p), y(p.High))
		}
		for _, p := range slices.Backward(epoch) {
			writePoint(&band, x(p), y(p.Low))
		}
	}
	c.Line, c.Band = line.String(), band.String()
	for i, p := range history {
		if i == 0 || i == len(history)-1 || p.Version != history[i-1].Version || p.Epoch != history[i-1].Epoch {
			c.Marks = append(c.Marks, mark{fmt.Sprintf("%.2f%%", x(p)), fmt.Sprintf("%.2f%%", y(p.Elo)), p})
		}
	}
	return c
}

// writePoint takes percentages. Whole numbers are several times quicker to write than fractions.
func writePoint(path *strings.Builder, x, y float64) {
	var digits [24]byte
	for _, percent := range [...]float64{x, y} {
		path.Write(append(strconv.AppendInt(digits[:0], int64(math.Round(100*percent)), 10), ' '))
	}
}

// byEpoch cuts a history wherever the ratings were reset.
func byEpoch(history []api.RatingPoint) (epochs [][]api.RatingPoint) {
	for i, p := range history {
		if i == 0 || p.Epoch != history[i-1].Epoch {
			epochs = append(epochs, nil)
		}
		epochs[len(epochs)-1] = append(epochs[len(epochs)-1], p)
	}
	return epochs
}
