package tournament

import (
	"cmp"
	"fmt"
	"slices"
)

// A Round is one bracket's pairings in one round: a column of a bracket's picture.
type Round struct {
	// Number is the [Match.Round] of its matches. The losers' bracket starts at 2.
	Number  int
	Bracket Bracket
	// Pairings run from top to bottom.
	Pairings []Pairing
}

// Name returns what the round is called in a tournament of this format.
func (r Round) Name(format Format) string {
	name := fmt.Sprint("Round ", r.Number)
	switch {
	case r.Bracket == Losers:
		return name + ", losers"
	case r.Bracket == Final && r.Number%2 == 1:
		return "Second final"
	case r.Bracket == Final:
		return "Final"
	case format == SingleElimination && len(r.Pairings) <= 4:
		return []string{"Final", "Semi-finals", "Quarter-finals"}[len(r.Pairings)/2]
	}
	return name
}

// A Pairing is the matches between two bots in one round.
type Pairing struct {
	Sides [2]Side
	// Decided says that the pairing is over. Winner is then its winner's name, or "" if a Swiss
	// pairing was level or both sides are byes. An elimination pairing that is decided on level
	// points went to the better seed.
	Decided bool
	Winner  string
	// Matches holds the IDs of the matches that have results, in order. Any beyond the first Games
	// are tie-breaks.
	Matches []string
	// WinnerTo and LoserTo say where each goes next in elimination, and are zero for nowhere.
	WinnerTo, LoserTo Position
}

// A Side is one of the two places in a pairing.
type Side struct {
	// Name is "" while the bot is not known, and for a Bye.
	Name string
	// Seed is the bot's place in Entrants, from 1.
	Seed int
	// Bye says that no bot will take this place. In a losers' bracket both sides may be byes.
	Bye bool
	// Points are those taken in this pairing so far.
	Points float64
}

// A Position is Sides[Side] of Pairings[Pairing] in the [Round] of that number and bracket.
type Position struct {
	Round         int
	Bracket       Bracket
	Pairing, Side int
}

// Rounds returns the pairings by round, the main bracket's before the losers'. For elimination that
// is the whole bracket, with places still to be filled, but a second final only once it is needed.
// For Swiss it is the rounds paired so far. A round-robin or gauntlet has none: see [Tournament.Versus].
func (t *Tournament) Rounds() []Round {
	if t.stages == nil {
		return nil
	}
	// Within a round, matchups were added bracket by bracket and from top to bottom.
	matchups := slices.Clone(t.stages.matchups)
	slices.SortStableFunc(matchups, func(a, b *matchup) int { return cmp.Compare(a.round, b.round) })
	var rounds []Round
	for _, d := range matchups {
		if d.index == 0 {
			rounds = append(rounds, Round{Number: d.round, Bracket: d.bracket})
		}
		last := &rounds[len(rounds)-1]
		last.Pairings = append(last.Pairings, t.stages.describe(d))
	}
	return rounds
}

func (s *stages) describe(d *matchup) Pairing {
	p := Pairing{Decided: d.decided, WinnerTo: d.winnerTo.position(), LoserTo: d.loserTo.position()}
	sideCounts := [2]counts{d.counts, d.counts.reversed()}
	for i, bot := range d.sides {
		p.Sides[i].Bye = bot == noBot
		if bot >= 0 {
			p.Sides[i] = Side{Name: s.names[bot], Seed: bot + 1, Points: sideCounts[i].score(s.Scoring).Points()}
		}
	}
	if d.winner != noBot {
		p.Winner = s.names[d.winner]
	}
	for place := range d.places {
		if d.played.has(place) {
			p.Matches = append(p.Matches, s.id(s.slot(d, place)))
		}
	}
	return p
}

func (e entry) position() Position {
	if e.matchup == nil {
		return Position{}
	}
	return Position{Round: e.matchup.round, Bracket: e.matchup.bracket, Pairing: e.matchup.index, Side: e.side}
}
