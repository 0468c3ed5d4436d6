package api

import (
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/bout-arena/bout/internal/tournament"
)

// FinalsPhase says how far the finals have come.
type FinalsPhase string

// The phases, in order.
const (
	FinalsNotStarted FinalsPhase = "notStarted"
	// FinalsSettling waits for pushes from before the freeze, and for the entries' ratings.
	FinalsSettling FinalsPhase = "settling"
	FinalsPlaying  FinalsPhase = "playing"
	// FinalsPlayed means that every match has its result, and some are still hidden. Only the
	// organiser sees it: to others the finals are being played until they are revealed.
	FinalsPlayed   FinalsPhase = "played"
	FinalsRevealed FinalsPhase = "revealed"
)

// Finals is one tournament as far as a caller may see it: the organiser sees all, and others only what
// follows from the rounds that have been revealed.
type Finals struct {
	Tournament string      `json:"tournament"`
	Phase      FinalsPhase `json:"phase"`
	Paused     bool        `json:"paused"`
	// Reason, for the organiser, is why the server paused them.
	Reason string `json:"reason,omitempty"`
	// Stages are those of the settings until the finals start.
	Stages []Stage `json:"stages"`
	// Winner is set once the last stage is over, if one team is first in it.
	Winner string `json:"winner,omitempty"`
	// Ranking has every entrant once the last stage is over, and RankedBy says in words what it goes by.
	Ranking  []Placing `json:"ranking,omitempty"`
	RankedBy string    `json:"rankedBy,omitempty"`
	// DisplayNames are for the short names above.
	DisplayNames DisplayNames `json:"displayNames,omitempty"`
	// Plan, for the organiser, is what was expected when they started.
	Plan FinalsPlan `json:"plan,omitzero"`
}

// Placing is a team's line in the overall ranking.
type Placing struct {
	// Rank is 0 for a team that is disqualified. Those are listed last.
	Rank int    `json:"rank"`
	Name string `json:"name"`
	// Stage names the last stage that the team played, and is "" if it played none.
	Stage        string `json:"stage,omitempty"`
	Disqualified bool   `json:"disqualified,omitempty"`
}

// RankingAddsToStages reports whether there is an overall ranking that is more than one stage's standings.
func (f *Finals) RankingAddsToStages() bool {
	return len(f.Ranking) > 0 && (len(f.Stages) > 1 || slices.ContainsFunc(f.Ranking, func(p Placing) bool { return p.Stage == "" }))
}

// FinalsStart says how to start the finals.
type FinalsStart struct {
	// Now seeds them from the ladder as it stands.
	Now bool
	// Force starts them even if they are expected to take more than a day.
	Force bool
}

// FinalsPlan is how much there is to play.
type FinalsPlan struct {
	// Matches is the least that the stages take. Tie-breaks and a second final add to it.
	Matches int `json:"matches"`
	// Placement is about how many ladder matches the seeding waits for.
	Placement int `json:"placement"`
	// Slots is how many matches the workers can play at once.
	Slots int `json:"slots"`
	// Seconds is the expected time for all of them, at the pace of the latest matches.
	Seconds int64 `json:"seconds"`
}

// String words the plan, to follow "the finals take".
func (p FinalsPlan) String() string {
	text := humanize.Comma(int64(p.Matches)) + " " + english.PluralWord(p.Matches, "match", "matches")
	if p.Placement > 0 {
		text += ", after " + humanize.Comma(int64(p.Placement)) + " on the ladder"
	}
	amount, unit := float64(p.Seconds), "second"
	for _, larger := range []struct {
		name string
		size float64
	}{{"minute", 60}, {"hour", 60}, {"day", 24}} {
		if amount < 2*larger.size {
			break
		}
		amount, unit = amount/larger.size, larger.name
	}
	text += ": about " + english.Plural(int(math.Round(amount)), unit, "")
	if p.Slots == 0 {
		return text + " one at a time, once a worker connects"
	}
	return fmt.Sprintf("%s, %d at a time", text, p.Slots)
}

// Stage is one part of a tournament. Its lists are empty until its field may be known.
type Stage struct {
	Name   string            `json:"name"`
	Format tournament.Format `json:"format"`
	Preset string            `json:"preset"`
	Seats  int               `json:"seats"`
	// Advance is how many go on from a heat.
	Advance int `json:"advance,omitempty"`
	// RankedBy says in words what the standings go by.
	RankedBy string `json:"rankedBy"`
	// Entrants is the most that take part, or 0 for all.
	Entrants int `json:"entrants"`
	// Revealed counts the rounds that are public. A round-robin or a gauntlet is one round, before any play-off.
	Revealed int `json:"revealed"`
	// Over means that the caller sees all its results.
	Over bool `json:"over"`
	// Matches counts the results that the caller sees, and Total the least that there will be.
	Matches   int             `json:"matches"`
	Total     int             `json:"total"`
	Standings []StageStanding `json:"standings"`
	// Rounds are the columns of a bracket, or the rounds so far of Swiss or heats, and then those of a play-off.
	Rounds []Round `json:"rounds"`
}

// TournamentRounds returns the rounds in the form that can name and order them, without their matches.
func (s *Stage) TournamentRounds() (rounds []tournament.Round) {
	for _, r := range s.Rounds {
		round := tournament.Round{Number: r.Number, Bracket: r.Bracket}
		for _, p := range r.Pairings {
			pairing := tournament.Pairing{Decided: p.Decided, Winner: p.Winner, Advance: p.Advance, OnSeeding: p.OnSeeding}
			for _, side := range p.Sides {
				pairing.Sides = append(pairing.Sides, side.tournamentSide())
			}
			round.Pairings = append(round.Pairings, pairing)
		}
		rounds = append(rounds, round)
	}
	return rounds
}

// StageStanding is a team's line in a stage.
type StageStanding struct {
	// Rank is 0 for a gauntlet's house bots, and for a team that is disqualified.
	Rank    int     `json:"rank"`
	Name    string  `json:"name"`
	Played  int     `json:"played"`
	Wins    int     `json:"wins"`
	Draws   int     `json:"draws"`
	Losses  int     `json:"losses"`
	Points  float64 `json:"points"`
	Seed    int     `json:"seed"`
	Version int     `json:"version"`
	// Out means eliminated: in OutInRound, and from a heat in that Place.
	Out        bool `json:"out,omitempty"`
	OutInRound int  `json:"outInRound,omitempty"`
	Place      int  `json:"place,omitempty"`
	// PlayOffRank is the rank in the play-off of a team that was level at the top.
	PlayOffRank int `json:"playOffRank,omitempty"`
	// Versus holds the points taken from each team that it has met, in a round-robin of up to 64.
	Versus map[string]float64 `json:"versus,omitempty"`
	// Disqualified teams are listed after the others, which move up.
	Disqualified bool `json:"disqualified,omitempty"`
}

// Round is one bracket's pairings in one round.
type Round struct {
	Number int `json:"number"`
	// Bracket is "main", "losers" (in double elimination), "final" (there and in heats) or "play-off".
	Bracket tournament.Bracket `json:"bracket"`
	// Hidden marks a round whose results are not public yet.
	Hidden   bool      `json:"hidden"`
	Pairings []Pairing `json:"pairings"`
}

// Pairing is the matches between the same teams in one round, such as a heat.
type Pairing struct {
	Sides   []Side `json:"sides"`
	Decided bool   `json:"decided"`
	// Winner is "" if it is undecided, or level in Swiss.
	Winner  string    `json:"winner,omitempty"`
	Matches []MatchID `json:"matches"`
	// Advance is how many go on from a heat.
	Advance int `json:"advance,omitempty"`
	// OnSeeding means that the tie-breaks left it level, and the better seed went on.
	OnSeeding bool `json:"onSeeding,omitempty"`
	// WinnerTo and LoserTo say where each goes next, if anywhere.
	WinnerTo Position `json:"winnerTo,omitzero"`
	LoserTo  Position `json:"loserTo,omitzero"`
}

// Side is one of a pairing's places. Its name is "" while it is not known, and for a bye.
type Side struct {
	Name   string  `json:"name"`
	Seed   int     `json:"seed"`
	Bye    bool    `json:"bye,omitempty"`
	Points float64 `json:"points"`
	// TieBreakPoints is the part of Points that came from tie-breaks.
	TieBreakPoints float64 `json:"tieBreakPoints,omitempty"`
	// Place counts from 1 once the pairing is decided, and Advances marks those that go on from a heat.
	Place    int  `json:"place,omitempty"`
	Advances bool `json:"advances,omitempty"`
	// Disqualified marks a team that is so now, whatever it was when it played.
	Disqualified bool `json:"disqualified,omitempty"`
}

func (s Side) tournamentSide() tournament.Side {
	return tournament.Side{Name: s.Name, Seed: s.Seed, Bye: s.Bye, Points: s.Points, TieBreakPoints: s.TieBreakPoints, Place: s.Place, Advances: s.Advances}
}

// FormatPoints is [tournament.Side.FormatPoints].
func (s Side) FormatPoints() string { return s.tournamentSide().FormatPoints() }

// Position is Sides[Side] of Pairings[Pairing] in the Round of that number and bracket.
type Position struct {
	Round   int                `json:"round"`
	Bracket tournament.Bracket `json:"bracket"`
	Pairing int                `json:"pairing"`
	Side    int                `json:"side"`
}

// Revealed says how far the finals are public.
type Revealed struct {
	Tournament string `json:"tournament"`
	// Stage and Round count from 1.
	Stage int    `json:"stage"`
	Name  string `json:"name"`
	Round int    `json:"round"`
	// All means that nothing is left to reveal.
	All bool `json:"all"`
}
