package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/text/plain"
)

const (
	// maxPoints is about as many as a line has room to show.
	maxPoints = 400
	// seatColors is how many colours the stylesheet has.
	seatColors = 8
)

// Chart is a line chart. One with no points is left out of its page.
type Chart struct {
	Title, XLabel string
	Series        []Series
	// Marks are level lines, which are always in view.
	Marks []Mark
	// YTicks, if set, replace the numbers on the vertical axis.
	YTicks []Mark
	// Low and High, if they differ, fix the vertical range. What lies outside it is cut off.
	Low, High float64
}

// Series is a line. Its points are in order of X, which counts something, such as steps or matches.
type Series struct {
	Name   string
	Points []Point
	// Band shades the space between each point's Low and High.
	Band bool
}

// Point is a point of a Series.
type Point struct{ X, Y, Low, High float64 }

// Mark names a height in a Chart.
type Mark struct {
	Label string
	Y     float64
}

// drawing is a chart with every position as a percentage, so that it fits any width.
type drawing struct {
	Title, XLabel         string
	Lines                 []line
	XTicks, YTicks, Marks []tick
	// Gutter is the room for YTicks, in pixels.
	Gutter int
}

type line struct {
	Name, Points, Band, EndX, EndY string
	Color                          int
}

// interval is the range of an axis.
type interval struct{ low, high float64 }

func (r *interval) include(x float64) { r.low, r.high = min(r.low, x), max(r.high, x) }

// at is where x lies, as a percentage. What is far outside is brought nearer, for the sake of browsers.
func (r interval) at(x float64) float64 {
	return min(max(100*(x-r.low)/(r.high-r.low), -1000), 1000)
}

func (c Chart) layout() *drawing {
	x, y := interval{math.Inf(1), math.Inf(-1)}, interval{math.Inf(1), math.Inf(-1)}
	series := slices.Clone(c.Series)
	for i := range series {
		s := &series[i]
		s.Points = thin(s.Points)
		for _, p := range s.Points {
			x.include(p.X)
			if y.include(p.Y); s.Band {
				y.include(p.Low)
				y.include(p.High)
			}
		}
	}
	if x.low > x.high {
		return nil
	}
	if c.Low < c.High {
		y = interval{c.Low, c.High}
	}
	for _, m := range slices.Concat(c.Marks, c.YTicks) {
		y.include(m.Y)
	}
	if x.low == x.high {
		x.low--
	}
	margin := (y.high - y.low) / 25
	if margin <= math.Abs(y.high)*1e-9 {
		margin = max(1, math.Abs(y.high)/10)
	}
	y = interval{y.low - margin, y.high + margin}

	d := &drawing{Title: c.Title, XLabel: c.XLabel}
	for i, s := range series {
		if len(s.Points) > 0 {
			d.Lines = append(d.Lines, s.draw(x, y, i%seatColors))
		}
	}
	for _, m := range x.ticks(1) {
		d.XTicks = append(d.XTicks, tick{percent(x.at(m.Y)), m.Label})
	}
	if c.YTicks == nil {
		c.YTicks = y.ticks(0)
	}
	for _, m := range c.YTicks {
		label := plain.Shorten(m.Label, 14)
		d.YTicks, d.Gutter = append(d.YTicks, tick{percent(100 - y.at(m.Y)), label}), max(d.Gutter, 6+7*utf8.RuneCountInString(label))
	}
	for _, m := range c.Marks {
		d.Marks = append(d.Marks, tick{percent(100 - y.at(m.Y)), m.Label})
	}
	return d
}

func (s Series) draw(x, y interval, color int) line {
	var points, upper, lower []string
	for _, p := range s.Points {
		at := func(height float64) string { return fmt.Sprintf("%.2f,%.2f", x.at(p.X), 100-y.at(height)) }
		if points = append(points, at(p.Y)); s.Band {
			upper, lower = append(upper, at(p.High)), append(lower, at(p.Low))
		}
	}
	slices.Reverse(lower)
	last := s.Points[len(s.Points)-1]
	return line{
		Name: s.Name, Color: color, Points: strings.Join(points, " "), Band: strings.Join(append(upper, lower...), " "),
		EndX: percent(x.at(last.X)), EndY: percent(100 - y.at(last.Y)),
	}
}

// thin keeps at most maxPoints finite points, evenly spaced, with the first and the last.
func thin(points []Point) []Point {
	points = slices.DeleteFunc(slices.Clone(points), func(p Point) bool {
		sum := p.X + p.Y + p.Low + p.High
		return math.IsNaN(sum) || math.IsInf(sum, 0)
	})
	if len(points) <= maxPoints {
		return points
	}
	kept := make([]Point, maxPoints)
	for i := range kept {
		kept[i] = points[i*(len(points)-1)/(maxPoints-1)]
	}
	return kept
}

// ticks returns up to six round numbers in the interval, at least minStep apart.
func (r interval) ticks(minStep float64) (marks []Mark) {
	step := max(minStep, tickStep((r.high-r.low)/5))
	places := max(0, -int(math.Floor(math.Log10(step))))
	for i := range 6 {
		if at := (math.Ceil(r.low/step) + float64(i)) * step; at <= r.high {
			label := strconv.FormatFloat(batch.Round(at, places), 'f', places, 64)
			marks = append(marks, Mark{strings.Replace(label, "-", "−", 1), at})
		}
	}
	return marks
}

// tickStep rounds up to 1, 2 or 5 times a power of ten.
func tickStep(least float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(least))))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= least {
			return factor * power
		}
	}
	return 10 * power
}

func percent(x float64) string { return fmt.Sprintf("%.2f%%", x) }

// Trace follows an estimate through a run of any length, in bounded memory. Its zero value is ready.
type Trace struct {
	points []Point
	// One call of Add in 2^thinned is kept.
	calls, thinned int
}

// Add offers the estimate after so many matches. It calls estimate only if it keeps the point.
func (t *Trace) Add(matches int, estimate func() (value, low, high float64)) {
	if t.calls++; t.calls%(1<<t.thinned) != 0 {
		return
	}
	p := Point{X: float64(matches)}
	p.Y, p.Low, p.High = estimate()
	if t.points = append(t.points, p); len(t.points) == maxPoints {
		for i := range maxPoints / 2 {
			t.points[i] = t.points[2*i+1]
		}
		t.points, t.thinned = t.points[:maxPoints/2], t.thinned+1
	}
}
