package report

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestChartPlacesItsPoints(t *testing.T) {
	d := Chart{Series: []Series{{Points: []Point{{X: 0, Y: -10}, {X: 5, Y: 15}, {X: 20, Y: 40}}}}, Marks: []Mark{{Y: 15}}}.layout()
	// The range of 50 gets a margin of 2 at each end, and the top is at 0%.
	if got, want := d.Lines[0].Points, "0.00,96.30 25.00,50.00 100.00,3.70"; got != want || d.Marks[0].At != "50.00%" {
		t.Errorf("got the line %s and the mark %s, want %s and 50%%", got, d.Marks[0].At, want)
	}
	if len(d.YTicks) != 3 || d.YTicks[2].Label != "40" || len(d.XTicks) != 5 {
		t.Errorf("got the ticks %v and %v", d.XTicks, d.YTicks)
	}
}

func TestAnyChartCanBeDrawn(t *testing.T) {
	number := rapid.OneOf(rapid.Float64Range(-1e15, 1e15), rapid.SampledFrom([]float64{0, 1, math.NaN(), math.Inf(1)}))
	rapid.Check(t, func(t *rapid.T) {
		s := Series{Name: "<b>", Band: rapid.Bool().Draw(t, "band")}
		for x, y := range rapid.SliceOfN(number, 0, 5).Draw(t, "values") {
			s.Points = append(s.Points, Point{float64(x), y, y, y})
		}
		var page strings.Builder
		if err := (&Page{Sections: []Section{{Charts: []Chart{{Series: []Series{s}}}}}}).WriteHTML(&page); err != nil {
			t.Fatal(err)
		}
		_, body, _ := strings.Cut(page.String(), "<main>")
		for _, bad := range []string{"NaN", "Inf", "Zgotmpl", "<b></small>"} {
			if strings.Contains(body, bad) {
				t.Errorf("the page has %s: %s", bad, body)
			}
		}
	})
}

func TestTraceStaysSmallAndEven(t *testing.T) {
	var trace Trace
	for n := 1; n <= 100_000; n++ {
		trace.Add(2*n, func() (value, low, high float64) { return 0, 0, 0 })
	}
	if n := len(trace.points); n < maxPoints/2 || n > maxPoints {
		t.Fatalf("it has %d points", n)
	}
	for i, p := range trace.points {
		if want := trace.points[0].X * float64(i+1); p.X != want {
			t.Fatalf("point %d is at %v, want %v", i, p.X, want)
		}
	}
}
