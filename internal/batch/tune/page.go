package tune

import (
	"path"
	"strconv"

	"github.com/bout-arena/bout/internal/batch/report"
	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/bot/param"
)

// maxSnapshots bounds a history, which then keeps every other one.
const maxSnapshots = 256

// history is where the search stood, at evenly spaced seeds from the first to the last.
type history struct {
	snapshots []snapshot
	// halvings is how often the snapshots have been thinned.
	halvings int
}

type snapshot struct {
	matches int
	// heights holds each axis's.
	heights [][]float64
}

func (h *history) add(matches int, s *search) {
	if s.seeds%(1<<h.halvings) != 0 {
		return
	}
	if h.end(matches, s); len(h.snapshots) > maxSnapshots {
		for i := range maxSnapshots/2 + 1 {
			h.snapshots[i] = h.snapshots[2*i]
		}
		h.snapshots = h.snapshots[:maxSnapshots/2+1]
		h.halvings++
	}
}

// end takes a snapshot whether or not one is due.
func (h *history) end(matches int, s *search) {
	at := snapshot{matches: matches}
	for _, a := range s.axes {
		at.heights = append(at.heights, a.heights())
	}
	h.snapshots = append(h.snapshots, at)
}

// series returns one of an axis's heights over time.
func (h *history) series(name string, axis, height int) report.Series {
	s := report.Series{Name: name}
	for _, at := range h.snapshots {
		s.Points = append(s.Points, report.Point{X: float64(at.matches), Y: at.heights[axis][height]})
	}
	return s
}

func (s *Summary) page() *report.Page {
	p := &report.Page{
		Kicker: s.Game + " · tuning of " + s.Bot, Headline: s.Headline(), Lead: s.Conclusion(), Notes: s.Notes(),
		Facts: []report.Fact{
			{Name: "Matches", Value: strconv.Itoa(s.Games)}, {Name: "By", Value: string(s.By)},
			{Name: "Preset", Value: s.Preset}, {Name: "Seed", Value: strconv.FormatInt(s.Seed, 10)},
		},
		Sections: []report.Section{
			{Title: "Values", Table: &report.Table{Heading: []string{"parameter", "range", "start", "tuned"}, Rows: s.Rows()}},
			{
				Title: "The search", Charts: s.charts(),
				Text: "A number that settles matters, and one that keeps wandering hardly does. For a choice, each line is how often a value is tried.",
			},
		},
	}
	if s.Check != nil {
		p.Facts = append(s.Check.Estimates(), p.Facts...)
	}
	if s.Check != nil && s.Check.Report != "" {
		p.Sections = append(p.Sections, report.Section{Title: "The check", Matches: []report.MatchCard{{
			Title: "The tuned values against the starting ones.", LinkText: "Open it", Link: path.Join(s.CheckFolder, runfolder.ReportName),
			Text: "Its own report has the estimate as it converged, statistics and the worst losses.",
		}}})
	}
	return p
}

func (s *Summary) charts() (charts []report.Chart) {
	for i, a := range s.axes {
		chart := report.Chart{Title: a.spec().Name, XLabel: "matches"}
		switch a := a.(type) {
		case *number:
			chart.Low, chart.High = a.Min, a.Max
			chart.Series = []report.Series{s.history.series("best so far", i, 0), s.history.series("tries centre on", i, 1)}
			chart.Marks = []report.Mark{{Label: "start", Y: a.start()}}
		case *choice:
			chart.Title += ", % of tries"
			chart.Low, chart.High = 0, 100
			for _, value := range a.likeliest(maxLines) {
				chart.Series = append(chart.Series, s.history.series(param.Format(a.values[value]), i, value))
			}
		}
		charts = append(charts, chart)
	}
	return charts
}

// maxLines is how many of a choice's values a chart has colours for.
const maxLines = 8
