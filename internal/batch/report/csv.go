package report

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/tournament"
)

// WriteCSV writes a row for each entrant. A gauntlet has a column of points for each opponent,
// Swiss one for Buchholz, and heats two for where the entrant went out.
func (s *Summary) WriteCSV(w io.Writer) error {
	heading := []string{
		"rank", "name", "played", "wins", "draws", "losses", "points", "byes", "pointsAmongTied", "sonnebornBerger",
		"elo", "eloLow", "eloHigh", "meanScore", "forfeits", "achievements",
	}
	if s.HasBuchholz() {
		heading = append(heading, "buchholz")
	}
	if s.Format == tournament.Heats {
		heading = append(heading, "outInRound", "place")
	}
	for _, opponent := range s.Opponents {
		heading = append(heading, "vs "+opponent.Name)
	}
	rows := [][]string{heading}
	whole := strconv.Itoa
	number := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	for _, b := range s.Standings {
		row := []string{
			whole(b.Rank), plain.Cell(b.Name), whole(b.Played), whole(b.Wins), whole(b.Draws), whole(b.Losses), number(b.Points),
			whole(b.Byes), number(b.PointsAmongTied), number(b.SonnebornBerger),
			number(b.Elo), number(b.EloLow), number(b.EloHigh), number(b.MeanScore), whole(b.Forfeits), plain.Cell(strings.Join(b.Achievements, " ")),
		}
		if s.HasBuchholz() {
			row = append(row, number(b.Buchholz))
		}
		if s.Format == tournament.Heats {
			row = append(row, whole(b.OutInRound), whole(b.Place))
		}
		for _, opponent := range s.Opponents {
			points, _ := s.Versus(b, opponent)
			row = append(row, number(points))
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(w).WriteAll(rows)
}
