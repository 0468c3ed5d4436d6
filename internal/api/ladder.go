package api

import (
	"maps"
	"slices"
	"time"
)

// Rating is a strength on the Elo scale, around 1500, with its 95% interval.
type Rating struct {
	Elo  float64 `json:"elo"`
	Low  float64 `json:"eloLow"`
	High float64 `json:"eloHigh"`
}

// Standing is a team's line on the leaderboard. Its counts and rating are those of one version.
type Standing struct {
	// Rank goes by the lower end of the interval. Teams without matches share the last.
	Rank        int    `json:"rank"`
	Name        string `json:"name"`
	DisplayName string `json:"displayName"`
	Played      int    `json:"played"`
	// A match of three or four gives a win, a draw or a loss against each other seat.
	Wins   int     `json:"wins"`
	Draws  int     `json:"draws"`
	Losses int     `json:"losses"`
	Points float64 `json:"points"`
	// Rating says nothing while Played is 0.
	Rating
	// Version is the one that is ranked, or 0 if the team has none. It lags behind Active, the one
	// that plays, until that has had its placement matches.
	Version int `json:"version"`
	Active  int `json:"active"`
	// Provisional means that Version itself has not had them.
	Provisional bool `json:"provisional"`
	House       bool `json:"house,omitempty"`
	// OverallRank, in a division's leaderboard, is its rank in the whole one.
	OverallRank int `json:"overallRank,omitempty"`
}

// CountsRivals reports whether the record is from matches of more than two seats.
func (s *Standing) CountsRivals() bool { return s.Wins+s.Draws+s.Losses > s.Played }

// Leaderboard ranks every team that is not disqualified, and the house bots of the ladder.
type Leaderboard struct {
	// Matches counts the ladder's in this epoch.
	Matches   int        `json:"matches"`
	Standings []Standing `json:"standings"`
	Epoch     int        `json:"epoch"`
	UpdatedAt time.Time  `json:"updatedAt"`
	// Divisions names the teams that have each tag. Tag is set if only one division is listed.
	Divisions map[string][]string `json:"divisions,omitempty"`
	Tag       string              `json:"tag,omitempty"`
}

// Tags lists those of the divisions, in order.
func (b *Leaderboard) Tags() []string { return slices.Sorted(maps.Keys(b.Divisions)) }

// LeaderboardPage is the leaderboard, or a part of it.
type LeaderboardPage struct {
	Leaderboard
	Next string `json:"next,omitempty"`
}

// RatingPoint is a team's rating at one time. Ratings of different epochs cannot be compared.
type RatingPoint struct {
	At      time.Time `json:"at"`
	Epoch   int       `json:"epoch"`
	Version int       `json:"version"`
	Rating
}
