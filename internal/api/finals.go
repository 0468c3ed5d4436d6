package api

import "github.com/bout-arena/bout/internal/tournament"

// FinalsPhase says how far the finals have come.
type FinalsPhase string

// The phases, in order.
const (
	FinalsNotStarted FinalsPhase = "notStarted"
	// FinalsSettling waits for pushes from before the freeze, and for the entries' ratings.
	FinalsSettling FinalsPhase = "settling"
	FinalsPlaying  FinalsPhase = "playing"
	// FinalsPlayed means that every match has its result, and some are still hidden.
	FinalsPlayed   FinalsPhase = "played"
	FinalsRevealed FinalsPhase = "revealed"
)

// Finals is the finals as far as a caller may see them: the organiser sees all, and others only what
// follows from the rounds that have been revealed.
type Finals struct {
	Phase  FinalsPhase `json:"phase"`
	Paused bool        `json:"paused"`
	// Reason, for the organiser, is why the server paused them.
	Reason string `json:"reason,omitempty"`
	// Stages are those of the settings until the finals start.
	Stages []Stage `json:"stages"`
	// Winner is set once the last stage is over, if one team is first in it.
	Winner string `json:"winner,omitempty"`
}

// Stage is one tournament of the finals. Its lists are empty until its field may be known.
type Stage struct {
	Name   string            `json:"name"`
	Format tournament.Format `json:"format"`
	Preset string            `json:"preset"`
	Seats  int               `json:"seats"`
	// Entrants is the most that take part, or 0 for all.
	Entrants int `json:"entrants"`
	// Revealed counts the rounds that are public. A round-robin or a gauntlet is one round.
	Revealed int `json:"revealed"`
	// Over means that the caller sees all its results.
	Over bool `json:"over"`
	// Matches counts the results that the caller sees, and Total the least that there will be.
	Matches   int             `json:"matches"`
	Total     int             `json:"total"`
	Standings []StageStanding `json:"standings"`
	// Rounds are the columns of a bracket, or Swiss's rounds so far. A round-robin or a gauntlet has none.
	Rounds []Round `json:"rounds"`
}

// StageStanding is a team's line in a stage.
type StageStanding struct {
	// Rank is 0 for a gauntlet's house bots.
	Rank    int     `json:"rank"`
	Name    string  `json:"name"`
	Played  int     `json:"played"`
	Wins    int     `json:"wins"`
	Draws   int     `json:"draws"`
	Losses  int     `json:"losses"`
	Points  float64 `json:"points"`
	Seed    int     `json:"seed"`
	Version int     `json:"version"`
	// Out means eliminated.
	Out bool `json:"out,omitempty"`
}

// Round is one bracket's pairings in one round.
type Round struct {
	Number int `json:"number"`
	// Bracket is "main", or in double elimination also "losers" or "final".
	Bracket tournament.Bracket `json:"bracket"`
	// Hidden marks a round whose results are not public yet.
	Hidden   bool      `json:"hidden"`
	Pairings []Pairing `json:"pairings"`
}

// Pairing is the matches between two teams in one round.
type Pairing struct {
	Sides   [2]Side `json:"sides"`
	Decided bool    `json:"decided"`
	// Winner is "" if it is undecided, or level in Swiss.
	Winner  string    `json:"winner,omitempty"`
	Matches []MatchID `json:"matches"`
	// WinnerTo and LoserTo say where each goes next, if anywhere.
	WinnerTo Position `json:"winnerTo,omitzero"`
	LoserTo  Position `json:"loserTo,omitzero"`
}

// Side is one of a pairing's two places. Its name is "" while it is not known, and for a bye.
type Side struct {
	Name   string  `json:"name"`
	Seed   int     `json:"seed"`
	Bye    bool    `json:"bye,omitempty"`
	Points float64 `json:"points"`
}

// Position is Sides[Side] of Pairings[Pairing] in the Round of that number and bracket.
type Position struct {
	Round   int                `json:"round"`
	Bracket tournament.Bracket `json:"bracket"`
	Pairing int                `json:"pairing"`
	Side    int                `json:"side"`
}

// Revealed says how far the finals are public.
type Revealed struct {
	// Stage and Round count from 1.
	Stage int    `json:"stage"`
	Name  string `json:"name"`
	Round int    `json:"round"`
	// All means that nothing is left to reveal.
	All bool `json:"all"`
}
