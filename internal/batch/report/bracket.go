package report

import (
	"fmt"
	"slices"

	"github.com/bout-arena/bout/internal/tournament"
)

// A bracket's measures, in pixels. The styles give a box the same size.
const (
	boxWidth, boxHeight = 172, 70
	columnGap, rowGap   = 24, 12
	headingHeight       = 30
)

const (
	// maxColumnSize is the most pairings in a column that are shown at first; earlier rounds are folded away.
	maxColumnSize = 8
	// maxMarks is how many of a pairing's matches its box has room for.
	maxMarks = 9
)

// bracket is a picture of some rounds.
type bracket struct {
	Title         string
	Folded        bool
	Width, Height int
	Columns       []column
	// Lines is the SVG path that leads each winner to its next pairing.
	Lines string
}

type column struct {
	Name  string
	X     int
	Boxes []box
}

type box struct {
	tournament.Pairing
	Y     int
	Marks []listed
}

func brackets(s *Summary) (pictures []bracket) {
	var main, losers []tournament.Round
	for _, round := range s.Tournament.Rounds() {
		if round.Bracket == tournament.Losers {
			losers = append(losers, round)
		} else {
			main = append(main, round)
		}
	}
	add := func(title string, rounds []tournament.Round) {
		first := slices.IndexFunc(rounds, func(r tournament.Round) bool { return len(r.Pairings) <= maxColumnSize })
		if first >= 0 {
			pictures = append(pictures, draw(s, title, rounds[first:], false))
		}
		if first > 0 {
			pictures = append(pictures, draw(s, "Earlier rounds", rounds[:first], true))
		}
	}
	if len(losers) == 0 {
		add("Bracket", main)
	} else {
		add("Winners' bracket and final", main)
		add("Losers' bracket", losers)
	}
	return pictures
}

// groups lists the rounds whose pairings no lines join, the last first.
func groups(s *Summary) (columns []column) {
	for _, round := range slices.Backward(s.Tournament.Rounds()) {
		c := column{Name: round.Name(s.Format)}
		for _, p := range round.Pairings {
			p.Sides = p.ByPlace()
			c.Boxes = append(c.Boxes, newBox(s, p, 0))
		}
		columns = append(columns, c)
	}
	return columns
}

func draw(s *Summary, title string, rounds []tournament.Round, folded bool) bracket {
	const pitch = boxWidth + columnGap
	height := len(rounds[0].Pairings) * (boxHeight + rowGap)
	b := bracket{Title: title, Folded: folded, Width: len(rounds)*pitch - columnGap, Height: headingHeight + height}
	middle := func(round tournament.Round, pairing int) int {
		return headingHeight + height*(2*pairing+1)/(2*len(round.Pairings))
	}
	var lines []byte
	for i, round := range rounds {
		c := column{Name: round.Name(s.Format), X: i * pitch}
		for n, p := range round.Pairings {
			if p.Sides[0].Bye && p.Sides[1].Bye {
				continue
			}
			c.Boxes = append(c.Boxes, newBox(s, p, middle(round, n)-boxHeight/2))
			if i+1 < len(rounds) && rounds[i+1].Number == p.WinnerTo.Round {
				lines = fmt.Appendf(lines, "M%d %dh%dV%dh%[3]d", c.X+boxWidth, middle(round, n), columnGap/2, middle(rounds[i+1], p.WinnerTo.Pairing))
			}
		}
		b.Columns = append(b.Columns, c)
	}
	b.Lines = string(lines)
	return b
}

func newBox(s *Summary, p tournament.Pairing, y int) box {
	b := box{Pairing: p, Y: y}
	for _, id := range p.Matches {
		if m := s.Sample.ByID(id); m != nil && len(b.Marks) < maxMarks {
			b.Marks = append(b.Marks, s.asSeenBy(p.Sides[0].Name, m))
		}
	}
	return b
}
