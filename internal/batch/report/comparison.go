package report

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bout-arena/bout/internal/batch/corpus"
	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/batch/stats"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/rating"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/program"
	"github.com/bout-arena/bout/internal/viewer"
)

// sampledMatches is how many matches a report's statistics are of, since reading a replay can cost more
// than playing it. The first are a fair sample, because seeds are drawn independently.
const sampledMatches = 240

// Comparison is what the report of a comparison says. The ids of its matches count from 0.
type Comparison struct {
	Game     *engine.Game
	Preset   string
	Seed     int64
	New, Old string
	Verdict  rating.Verdict
	// Conclusion explains the verdict, and Notes qualify it.
	Conclusion string
	Notes      []string
	Facts      []Fact
	Matches    int
	// Trace ends at Final. They are in Unit, such as Elo, and above 0 if New is ahead.
	Unit  string
	Trace Trace
	Final Point
	// Losses has New's worst first.
	Losses []Loss
}

// Loss is a match that the new bot lost.
type Loss struct {
	ID                   string
	Seed                 int64
	Seat                 int
	Score, OpponentScore float64
	Status               match.Status
	// Replay is a path within the run's folder, or empty. Command plays the match again.
	Replay, Command string
}

// Write writes the report into the run's folder, with a page for each loss. If ctx has ended, it
// leaves out the statistics, which take a while.
func (c *Comparison) Write(ctx context.Context, folder *runfolder.Folder) error {
	p := &Page{
		Kicker: c.Game.Name + " · comparison", Headline: c.headline(),
		Lead: c.Conclusion, Notes: slices.Clone(c.Notes), Facts: slices.Clone(c.Facts),
	}
	for _, f := range []Fact{{"Matches", strconv.Itoa(c.Matches)}, {"Preset", c.Preset}, {"Seed", strconv.FormatInt(c.Seed, 10)}} {
		if !slices.ContainsFunc(c.Facts, func(given Fact) bool { return given.Name == f.Name }) {
			p.Facts = append(p.Facts, f)
		}
	}
	if c.Final.X > 0 {
		p.Sections = append(p.Sections, c.convergence())
	}
	c.addStatistics(ctx, p, folder.Path("."))
	if err := c.addLosses(p, folder); err != nil {
		return err
	}
	return folder.Write(runfolder.ReportName, p.WriteHTML)
}

// headline has the verdict's word only if the interval bears it out, since a sequential test's "weaker"
// may mean no more than "not stronger by 10 Elo". The conclusion then says so.
func (c *Comparison) headline() string {
	text := c.New + " against " + c.Old
	if c.Verdict == rating.Stronger && c.Final.Low <= 0 || c.Verdict == rating.Weaker && c.Final.High >= 0 {
		return text
	}
	return text + ": " + string(c.Verdict)
}

func (c *Comparison) convergence() Section {
	points := slices.DeleteFunc(slices.Clone(c.Trace.points), func(p Point) bool { return p.X >= c.Final.X })
	points = append(points, c.Final)
	chart := Chart{Title: c.New + "'s lead, in " + c.Unit, XLabel: "matches", Series: []Series{{Points: points, Band: true}}, Marks: []Mark{{Label: "level"}}}
	// The first intervals are so wide that they would flatten the rest.
	for _, p := range thin(points[len(points)/10:]) {
		chart.Low, chart.High = math.Min(chart.Low, p.Low), math.Max(chart.High, p.High)
	}
	return Section{Title: "The estimate", Text: "The estimate after each seed, with its 95% interval.", Charts: []Chart{chart}}
}

func (c *Comparison) addStatistics(ctx context.Context, p *Page, dir string) {
	if c.Matches == 0 {
		return
	}
	command := program.Command("stats") + " " + plain.ShellWord(dir)
	s, err := stats.Compute(ctx, &corpus.Corpus{Paths: []string{dir}, Select: func(id string) bool {
		n, err := strconv.Atoi(id)
		return err == nil && n < min(c.Matches, sampledMatches)
	}})
	if err == nil {
		err = s.Only([]string{c.New})
	}
	switch {
	case ctx.Err() != nil:
		p.Notes = append(p.Notes, "The run was interrupted, so this page has no statistics. For those: "+command)
		return
	case err != nil:
		p.Notes = append(p.Notes, "This page has no statistics: "+err.Error()+".")
		return
	}
	p.Notes = append(p.Notes, s.Notes...)
	sections := botSections(s.Games[0].Bots[0])
	if s.Matches < c.Matches {
		sections[0].Text += fmt.Sprintf(" These figures are of the run's first %d matches. For all: %s", s.Matches, command)
	}
	p.Sections = append(p.Sections, sections...)
}

func botSections(b *stats.Bot) []Section {
	table := func(t *stats.Table) *Table { return &Table{Heading: t.Heading, Rows: t.Rows, Bars: t.Pairs} }
	sections := []Section{{
		Title: "What stands out", Findings: b.Findings, Table: table(b.EventTable()),
		Text: fmt.Sprintf("%s won %d, drew %d and lost %d.", b.Name, b.Wins, b.Draws, b.Losses),
	}}
	if c := b.ScoreByStep; c != nil {
		series := func(name string, means []float64) Series {
			s := Series{Name: name}
			for step, y := range means {
				s.Points = append(s.Points, Point{X: float64(step), Y: y})
			}
			return s
		}
		sections = append(sections, Section{Title: "Score by step", Text: "Means over the matches. One that has ended keeps its last scores.", Charts: []Chart{
			{Title: "Score", XLabel: "steps", Series: []Series{series(b.Name, c.Own), series(b.Rival(), c.Opponent)}},
			{Title: b.Name + "'s lead", XLabel: "steps", Series: []Series{series("in its wins", c.LeadInWins), series("in its losses", c.LeadInLosses)}, Marks: []Mark{{Label: "level"}}},
		}})
	}
	if t := b.ReasonTable(); t != nil {
		sections = append(sections, Section{Title: "Ignored orders", Table: table(t)})
	}
	if t := b.MetricTable(); t != nil {
		sections = append(sections, Section{Title: "Metrics", Text: "What the bot reported, averaged within each match and then over them.", Table: table(t)})
	}
	return sections
}

// addLosses gives each loss a page of its own, so that its link works with no server.
func (c *Comparison) addLosses(p *Page, folder *runfolder.Folder) error {
	removeLossPages(folder)
	if len(c.Losses) == 0 {
		return nil
	}
	section := Section{Title: "Worst losses", Text: "Forfeits first, and then the widest margins. Each command plays its match again."}
	for _, loss := range c.Losses {
		card := MatchCard{
			Title: fmt.Sprintf("Lost %s to %s.", formatScore(loss.Score), formatScore(loss.OpponentScore)),
			Text:  fmt.Sprintf("Match %s, seed %d, in seat %d.", loss.ID, loss.Seed, loss.Seat), Command: loss.Command,
		}
		if cmp.Or(loss.Status, match.OK) != match.OK {
			card.Title = fmt.Sprintf("Forfeited: %s.", loss.Status)
		}
		// A replay that is gone or damaged costs the report only its link.
		if reader, err := replay.Open(folder.Path(loss.Replay)); err == nil {
			var page strings.Builder
			err = viewer.New(engine.Games{c.Game}).Export(&page, reader)
			if reader.Close(); err == nil {
				card.Link = path.Join(viewer.PagesFolder, strings.TrimSuffix(path.Base(loss.Replay), replay.Extension)+".html")
				if err := folder.Write(card.Link, func(w io.Writer) error { _, err := io.WriteString(w, page.String()); return err }); err != nil {
					return err
				}
			}
		}
		section.Matches = append(section.Matches, card)
	}
	p.Sections = append(p.Sections, section)
	return nil
}

// removeLossPages clears away those of an earlier report. It is best effort.
func removeLossPages(folder *runfolder.Folder) {
	pages, _ := os.ReadDir(folder.Path(viewer.PagesFolder))
	for _, page := range pages {
		if name, ok := viewer.ReplayOfPage(path.Join(viewer.PagesFolder, page.Name())); ok {
			if _, err := os.Stat(folder.Path(name)); err == nil {
				_ = os.Remove(filepath.Join(folder.Path(viewer.PagesFolder), page.Name()))
			}
		}
	}
}
