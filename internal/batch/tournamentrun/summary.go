package tournamentrun

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/rating"
	"github.com/bout-arena/bout/internal/tournament"
)

// Summary is a tournament as it stands. With deterministic bots, so is all of its JSON.
type Summary struct {
	Game        string            `json:"game"`
	GameVersion int               `json:"gameVersion"`
	Preset      string            `json:"preset"`
	Seed        int64             `json:"seed"`
	Format      tournament.Format `json:"format"`
	// Finished is false if the run was cut short.
	Finished bool `json:"finished"`
	Matches  int  `json:"matches"`
	// Repeats counts the matches that the ratings leave out, because they repeat others.
	Repeats int `json:"repeats"`
	// Standings holds the entrants, best first.
	Standings []*Standing `json:"standings"`
	// Opponents are the bots that a gauntlet is against. They have no rank.
	Opponents []*Standing `json:"opponents,omitempty"`

	// Tournament has the cross-table and the brackets.
	Tournament *tournament.Tournament `json:"-"`
	Sample     *Sample                `json:"-"`
}

// Standing is a [tournament.Standing] with the bot's rating and form.
type Standing struct {
	Rank            int     `json:"rank,omitempty"`
	Name            string  `json:"name"`
	Played          int     `json:"played"`
	Wins            int     `json:"wins"`
	Draws           int     `json:"draws"`
	Losses          int     `json:"losses"`
	Points          float64 `json:"points"`
	Byes            int     `json:"byes"`
	PointsAmongTied float64 `json:"pointsAmongTied"`
	SonnebornBerger float64 `json:"sonnebornBerger"`
	// OutInRound is the round in which the bot was eliminated, if it was.
	OutInRound int     `json:"outInRound,omitempty"`
	Elo        float64 `json:"elo"`
	EloLow     float64 `json:"eloLow"`
	EloHigh    float64 `json:"eloHigh"`
	MeanScore  float64 `json:"meanScore"`
	Forfeits   int     `json:"forfeits"`
	// Achievements are the ids of those earned in any match, sorted.
	Achievements []string `json:"achievements"`

	Index     int     `json:"-"`
	SlowestMs float64 `json:"-"`
}

func (r *run) summary() *Summary {
	t, terms := r.tournament, r.batch.Terms
	s := &Summary{
		Game: terms.Game, GameVersion: terms.GameVersion, Preset: terms.Preset, Seed: r.batch.Seed, Format: t.Config().Format,
		Finished: t.Done(), Matches: t.Played(), Repeats: t.Repeats(), Tournament: t, Sample: r.sample,
	}
	ratings := rating.Fit(t.Field())
	for _, line := range t.Standings() {
		record, rated := &r.records[line.Index], ratings[line.Index]
		standing := &Standing{
			Rank: line.Rank, Name: line.Name, Played: line.Played, Wins: line.Wins, Draws: line.Draws, Losses: line.Losses,
			Points: line.Points, Byes: line.Byes, PointsAmongTied: line.PointsAmongTied, SonnebornBerger: line.SonnebornBerger,
			Elo: batch.Round(rated.Elo, 1), EloLow: batch.Round(rated.Low, 1), EloHigh: batch.Round(rated.High, 1),
			MeanScore: record.MeanScore(), Forfeits: record.Forfeits, Achievements: append([]string{}, record.achievements...),
			Index: line.Index, SlowestMs: record.SlowestMs,
		}
		if line.Out {
			standing.OutInRound = line.Reached
		}
		if line.Rank > 0 {
			s.Standings = append(s.Standings, standing)
		} else {
			s.Opponents = append(s.Opponents, standing)
		}
	}
	return s
}

// Everyone returns the entrants and then the opponents.
func (s *Summary) Everyone() []*Standing { return slices.Concat(s.Standings, s.Opponents) }

// Rivals returns the bots that an entrant can meet: the columns of the cross-table.
func (s *Summary) Rivals() []*Standing {
	if len(s.Opponents) > 0 {
		return s.Opponents
	}
	return s.Standings
}

// Versus returns the points that a took from b, and how many there were to take.
func (s *Summary) Versus(a, b *Standing) (points float64, outOf int) {
	score := s.Tournament.Versus(a.Index, b.Index)
	return float64(score.Wins) + float64(score.Draws)/2, score.Wins + score.Draws + score.Losses
}

// Conclusion says who has won, or how far the tournament has come.
func (s *Summary) Conclusion() string {
	if !s.Finished {
		total, exact := s.Tournament.Total()
		if !exact {
			return fmt.Sprintf("Not finished: %d of at least %d matches have been played.", s.Matches, total)
		}
		return fmt.Sprintf("Not finished: %d of %d matches have been played.", s.Matches, total)
	}
	var first []string
	for _, line := range s.Standings {
		if line.Rank == 1 {
			first = append(first, line.Name)
		}
	}
	switch last := len(first) - 1; {
	case last == 0:
		return first[0] + " wins."
	case last < 4:
		return strings.Join(first[:last], ", ") + " and " + first[last] + " share first place."
	}
	return fmt.Sprintf("%d bots share first place.", len(first))
}

// RepeatsNote explains Repeats, or is empty if there are none.
func (s *Summary) RepeatsNote() string {
	if s.Repeats == 0 {
		return ""
	}
	return fmt.Sprintf("%d of the matches repeated others move for move. They earn points, but the ratings count them once.", s.Repeats)
}

// FormatPoints writes points as a cross-table does: 0, ½, 1, 1½.
func FormatPoints(points float64) string {
	whole := strconv.Itoa(int(points))
	if points == float64(int(points)) {
		return whole
	}
	return strings.TrimPrefix(whole, "0") + "½"
}

// RoundName returns what a round of a Swiss or elimination tournament is called.
func RoundName(format tournament.Format, r tournament.Round) string {
	name := fmt.Sprint("Round ", r.Number)
	switch {
	case r.Bracket == tournament.Losers:
		return name + ", losers"
	case r.Bracket == tournament.Final && r.Number%2 == 1:
		return "Second final"
	case r.Bracket == tournament.Final:
		return "Final"
	case format == tournament.SingleElimination && len(r.Pairings) <= 4:
		return []string{"Final", "Semi-finals", "Quarter-finals"}[len(r.Pairings)/2]
	}
	return name
}
