package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/tournament"
)

// Summary is a tournament as it stands. With deterministic bots, so is all of its JSON.
type Summary struct {
	Game        string            `json:"game"`
	GameVersion int               `json:"gameVersion"`
	Preset      string            `json:"preset"`
	Seed        int64             `json:"seed"`
	Format      tournament.Format `json:"format"`
	Players     int               `json:"players"`
	// Maps names those that were chosen.
	Maps []string `json:"maps,omitempty"`
	// Advance is how many go on from a heat.
	Advance int `json:"advance,omitempty"`
	// RankedBy says in words what the standings go by.
	RankedBy string `json:"rankedBy"`
	// Finished is false if the run was cut short.
	Finished bool `json:"finished"`
	Matches  int  `json:"matches"`
	// Repeats counts the matches that repeated others move for move.
	Repeats int `json:"repeats"`
	// Standings holds the entrants, best first.
	Standings []*Standing `json:"standings"`
	// Opponents are the bots that a gauntlet is against. They have no rank.
	Opponents []*Standing `json:"opponents,omitempty"`

	// Tournament has the cross-table and the brackets.
	Tournament *tournament.Tournament `json:"-"`
	Sample     *Sample                `json:"-"`
	// rounds caches those of Tournament.
	rounds []tournament.Round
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
	Buchholz        float64 `json:"buchholz"`
	SonnebornBerger float64 `json:"sonnebornBerger"`
	// OutInRound is the round in which the bot was eliminated, if it was.
	OutInRound int `json:"outInRound,omitempty"`
	// Place is the place in the heat that eliminated it.
	Place     int     `json:"place,omitempty"`
	Elo       float64 `json:"elo"`
	EloLow    float64 `json:"eloLow"`
	EloHigh   float64 `json:"eloHigh"`
	MeanScore float64 `json:"meanScore"`
	Forfeits  int     `json:"forfeits"`
	// Achievements are the ids of those earned in any match, sorted.
	Achievements []string `json:"achievements"`

	Index     int     `json:"-"`
	SlowestMs float64 `json:"-"`
}

// HasBuchholz reports whether Buchholz is among the tie-breaks.
func (s *Summary) HasBuchholz() bool {
	return s.Format == tournament.Swiss && s.Tournament.Config().Scoring != tournament.OriginalScoring
}

// Reached says how far a bot has come in a knock-out.
func (s *Summary) Reached(b *Standing) string {
	if s.rounds == nil {
		s.rounds = s.Tournament.Rounds()
	}
	return tournament.DescribeExit(s.Format, s.rounds, s.Finished, b.OutInRound, b.Place)
}

// Everyone returns the entrants and then the opponents.
func (s *Summary) Everyone() []*Standing { return slices.Concat(s.Standings, s.Opponents) }

// Columns returns the bots that an entrant can meet: the columns of the cross-table.
func (s *Summary) Columns() []*Standing {
	if len(s.Opponents) > 0 {
		return s.Opponents
	}
	return s.Standings
}

// Versus returns the points that a took from b, and how many there were to take.
func (s *Summary) Versus(a, b *Standing) (points float64, outOf int) {
	score := s.Tournament.Versus(a.Index, b.Index)
	return score.Points(), score.Wins + score.Draws + score.Losses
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
	return fmt.Sprintf("%d of the matches repeated others move for move. They earn points, but do not make the ratings more certain.", s.Repeats)
}
