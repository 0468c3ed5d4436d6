package stats

import (
	"math"
	"strconv"

	"github.com/bout-arena/bout/internal/text/plain"
)

const (
	// shownReasons is how many reasons a table has, and shownSteps how many steps after the opening.
	shownReasons = 8
	shownSteps   = 8
	// shownValue is the most characters of a part's value.
	shownValue = 30
)

// Table is some of a bot's figures as people read them. Its text is not escaped. A row whose name
// starts with a space is a part of the row above.
type Table struct {
	Heading []string
	Rows    [][]string
	// Pairs has, in the table of events, each row's figure for the bot and for its opponent.
	Pairs [][]float64
}

// Number rounds a figure for reading.
func Number(x float64) string {
	switch size := math.Abs(x); {
	case x == 0:
		return "0"
	case size < 1:
		return strconv.FormatFloat(x, 'g', 2, 64)
	case size < 1000:
		return strconv.FormatFloat(x, 'f', 1, 64)
	case size < 1e12:
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', 3, 64)
}

func optional(x *float64) string {
	if x == nil {
		return "-"
	}
	return Number(*x)
}

// EventTable has the bot's figures for each match, beside its opponent's.
func (s *Bot) EventTable() *Table {
	opponent := "opponents"
	if len(s.Opponents) == 1 {
		opponent = s.Opponents[0]
	}
	t := &Table{Heading: []string{"per match", s.Name, opponent, "in its wins", "in its losses"}}
	add := func(name string, r Rate) {
		t.Rows = append(t.Rows, []string{name, Number(r.PerMatch), optional(r.Opponent), optional(r.InWins), optional(r.InLosses)})
		if r.Opponent != nil {
			t.Pairs = append(t.Pairs, []float64{r.PerMatch, *r.Opponent})
		}
	}
	add("final score", s.Score)
	add("ignored orders", s.Ignored)
	for _, e := range s.Events {
		add(e.Type, e.Rate)
		for _, p := range e.Parts {
			add("  "+p.label(), p.Rate)
		}
	}
	return t
}

func (p *Part) label() string { return p.Field + " " + plain.Shorten(p.Value, shownValue) }

// ReasonTable has the commonest reasons for ignored orders, or is nil.
func (s *Bot) ReasonTable() *Table {
	if len(s.IgnoredReasons) == 0 {
		return nil
	}
	t := &Table{Heading: []string{"ignored orders", "per match", "in all"}}
	reasons := append([]Reason{}, s.IgnoredReasons[:min(len(s.IgnoredReasons), shownReasons)]...)
	if rest := s.IgnoredReasons[len(reasons):]; len(rest) > 0 {
		sum := Reason{Reason: "(" + strconv.Itoa(len(rest)) + " more)"}
		for _, r := range rest {
			sum.Count, sum.PerMatch = sum.Count+r.Count, sum.PerMatch+r.PerMatch
		}
		reasons = append(reasons, sum)
	}
	for _, r := range reasons {
		t.Rows = append(t.Rows, []string{r.Reason, Number(r.PerMatch), strconv.Itoa(r.Count)})
	}
	return t
}

// MetricTable has the bot's own metrics, or is nil.
func (s *Bot) MetricTable() *Table {
	if len(s.Metrics) == 0 {
		return nil
	}
	// A metric may well differ only in its third digit.
	exact := func(x *float64) string {
		if x == nil || math.Abs(*x) >= 1000 {
			return optional(x)
		}
		return strconv.FormatFloat(*x, 'g', 4, 64)
	}
	t := &Table{Heading: []string{"metric", "mean", "in its wins", "in its losses", "matches"}}
	for _, m := range s.Metrics {
		t.Rows = append(t.Rows, []string{m.Name, exact(&m.Mean), exact(m.InWins), exact(m.InLosses), strconv.Itoa(m.Matches)})
	}
	return t
}

// ScoreTable has the mean scores at a few evenly spaced steps, or is nil.
func (s *Bot) ScoreTable() *Table {
	c := s.ScoreByStep
	if c == nil || len(c.Own) < 2 {
		return nil
	}
	last := len(c.Own) - 1
	columns := min(last, shownSteps)
	t := &Table{Heading: []string{"score after steps"}}
	for i := range columns + 1 {
		t.Heading = append(t.Heading, strconv.Itoa(i*last/columns))
	}
	add := func(name string, means []float64) {
		if means == nil {
			return
		}
		row := []string{name}
		for i := range columns + 1 {
			row = append(row, Number(means[i*last/columns]))
		}
		t.Rows = append(t.Rows, row)
	}
	add(s.Name, c.Own)
	add(s.Rival(), c.Opponent)
	add("lead in its wins", c.LeadInWins)
	add("lead in its losses", c.LeadInLosses)
	return t
}

// Rival names the opponent whose score the bot's is set against.
func (s *Bot) Rival() string {
	if len(s.Opponents) == 1 {
		return s.Opponents[0]
	}
	return "best opponent"
}
