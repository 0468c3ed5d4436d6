package report

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/tournament"
)

// tournamentPage is what the template sees.
type tournamentPage struct {
	*Summary
	Config tournament.Config
	Rows   []row
	Axis   axis
	// A format has one of Cross, Swiss, Groups and Brackets; a huge round-robin has none.
	Cross        *crossTable
	Swiss        *swissTable
	Groups       []column
	Brackets     []bracket
	Achievements []achievement
	HasReplays   bool
}

// row is a bot's line in the standings, with its place in the rating plot and its matches.
type row struct {
	*Standing
	Margin         float64
	Low, Mid, High string
	Matches        []listed
}

// listed is a match from one bot's side.
type listed struct {
	*Match
	Seat          int
	Outcome, Word string
	Against       string
	Scores        string
}

type achievement struct {
	Title   string
	Earners []string
}

// WriteHTML writes the page. titles gives the title of each of the game's achievements.
func (s *Summary) WriteHTML(w io.Writer, titles map[string]string) error {
	everyone := s.Everyone()
	p := &tournamentPage{Summary: s, Config: s.Tournament.Config(), Axis: newAxis(everyone), Achievements: achievements(s, titles)}
	for _, b := range everyone {
		r := row{Standing: b, Margin: math.Round((b.EloHigh - b.EloLow) / 2), Low: p.Axis.at(b.EloLow), Mid: p.Axis.at(b.Elo), High: p.Axis.at(b.EloHigh)}
		for _, m := range s.Sample.Of(b.Name) {
			r.Matches = append(r.Matches, s.asSeenBy(b.Name, m))
			p.HasReplays = p.HasReplays || m.Replay != ""
		}
		p.Rows = append(p.Rows, r)
	}
	switch {
	case s.Format.IsBracket():
		p.Brackets = brackets(s)
	case s.Format == tournament.Heats || s.Format == tournament.Swiss && s.Players > 2:
		p.Groups = groups(s)
	case s.Format == tournament.Swiss:
		p.Swiss = newSwissTable(s)
	case len(s.Columns()) <= maxCrossTable:
		p.Cross = newCrossTable(s)
	}
	return templates().ExecuteTemplate(w, "tournament.html.tmpl", p)
}

func (s *Summary) asSeenBy(name string, m *Match) listed {
	l := listed{Match: m, Seat: slices.IndexFunc(m.Seats, func(s Seat) bool { return s.Name == name })}
	own := m.Seats[l.Seat]
	names, scores, best := []string{}, []string{formatScore(own.Score)}, len(m.Seats)
	for seat, other := range m.Seats {
		if seat == l.Seat {
			continue
		}
		if other.Status != match.OK {
			other.Name += " (forfeited)"
		}
		names, scores, best = append(names, other.Name), append(scores, formatScore(other.Score)), min(best, other.Rank)
	}
	l.Against, l.Scores = strings.Join(names, ", "), strings.Join(scores, " : ")
	l.Outcome = outcome(float64(best), float64(own.Rank))
	if own.Status == match.FailedToStart && s.Tournament.Config().Scoring != tournament.OriginalScoring {
		l.Outcome = "lost"
	}
	switch l.Word = l.Outcome; {
	case own.Status != match.OK:
		l.Word = "forfeited: " + string(own.Status)
	case len(m.Seats) > 2:
		l.Word = fmt.Sprint("rank ", own.Rank)
	}
	return l
}

// outcome names a result, and so its style.
func outcome(own, other float64) string {
	return [...]string{"lost", "drew", "won"}[1+cmp.Compare(own, other)]
}

// achievements lists those that were earned, the rarest first.
func achievements(s *Summary, titles map[string]string) (list []achievement) {
	earners := map[string][]string{}
	for _, b := range s.Standings {
		for _, id := range b.Achievements {
			title := cmp.Or(titles[id], id)
			earners[title] = append(earners[title], b.Name)
		}
	}
	for title, names := range earners {
		list = append(list, achievement{title, names})
	}
	slices.SortFunc(list, func(a, b achievement) int {
		return cmp.Or(len(a.Earners)-len(b.Earners), strings.Compare(a.Title, b.Title))
	})
	return list
}

// axis is the scale of the rating plot.
type axis struct {
	low, high float64
	Ticks     []tick
	Zero      string
}

type tick struct{ At, Label string }

func newAxis(bots []*Standing) (a axis) {
	for _, b := range bots {
		a.low, a.high = min(a.low, b.EloLow), max(a.high, b.EloHigh)
	}
	span := max(a.high-a.low, 1)
	a.low, a.high = a.low-span/14, a.high+span/14
	step := max(1, tickStep(span/6))
	for elo := math.Ceil((a.low+span/16)/step) * step; elo <= a.high-span/16; elo += step {
		a.Ticks = append(a.Ticks, tick{a.at(elo), formatElo(elo)})
	}
	a.Zero = a.at(0)
	return a
}

func (a axis) at(elo float64) string { return fmt.Sprintf("%.1f%%", 100*(elo-a.low)/(a.high-a.low)) }

func formatElo(elo float64) string {
	if elo = batch.Round(elo, 0); elo == 0 {
		return "0"
	}
	return strings.Replace(fmt.Sprintf("%+.0f", elo), "-", "−", 1)
}

func formatScore(score float64) string {
	return strconv.FormatFloat(batch.Round(score, 2), 'f', -1, 64)
}
