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
	case r.Bracket == PlayOff:
		return name + ", play-off"
	case r.Bracket == Final && format == DoubleElimination && r.Number%2 == 1:
		return "Second final"
	case r.Bracket == Final:
		return "Final"
	case format == SingleElimination && len(r.Pairings) <= 4:
		return []string{"Final", "Semi-finals", "Quarter-finals"}[len(r.Pairings)/2]
	}
	return name
}

// DescribeExit says how far a bot has come in a knock-out of these rounds, from the round and the place in
// which it went out. Both are 0 if it has not.
func DescribeExit(format Format, rounds []Round, done bool, outInRound, place int) string {
	// Of two brackets in a round, only the last puts anyone out.
	for _, r := range slices.Backward(rounds) {
		if r.Number == outInRound && place > 0 {
			return fmt.Sprintf("%s, place %d", r.Name(format), place)
		} else if r.Number == outInRound {
			return r.Name(format)
		}
	}
	switch {
	case !done:
		return "Still in"
	case format == Heats && !slices.ContainsFunc(rounds, func(r Round) bool { return r.Bracket == Final }):
		return "Qualified"
	}
	return "Winner"
}

// A Pairing is the matches between the same bots in one round, such as a heat. A bot that sits the
// round out has a pairing with one [Side.Bye].
type Pairing struct {
	Sides []Side
	// Decided says that the pairing is over. Winner is then its winner's name, or "" if a Swiss
	// pairing was level at the top or both sides are byes.
	Decided bool
	Winner  string
	// Advance is how many go on from a heat, which is 1 in a final. It is 0 for any other pairing.
	Advance int
	// OnSeeding says that the tie-breaks left it level, and the better seed went on.
	OnSeeding bool
	// Matches holds the IDs of the matches that have results, in order, with the tie-breaks last.
	Matches []string
	// WinnerTo and LoserTo say where each goes next in elimination, and are zero for nowhere.
	WinnerTo, LoserTo Position
}

// A Side is one of the places in a pairing.
type Side struct {
	// Name is "" while the bot is not known, and for a Bye.
	Name string
	// Seed is the bot's place in Entrants, from 1.
	Seed int
	// Bye says that no bot will take this place. In a losers' bracket both sides may be byes.
	Bye bool
	// Points are those taken in this pairing so far, and TieBreakPoints the part of them from tie-breaks.
	Points, TieBreakPoints float64
	// Place counts from 1 once a pairing that was played is decided. Level bots share one, except across a cut.
	Place int
	// Advances marks those that go on from a heat, and the winner of a final heat.
	Advances bool
}

// FormatPoints writes the side's points, with those from tie-breaks apart: "6+1½".
func (s Side) FormatPoints() string {
	if s.TieBreakPoints == 0 {
		return FormatPoints(s.Points)
	}
	return FormatPoints(s.Points-s.TieBreakPoints) + "+" + FormatPoints(s.TieBreakPoints)
}

// ByPlace returns the sides of a decided pairing best first, and those of any other as they are.
func (p Pairing) ByPlace() []Side {
	return slices.SortedStableFunc(slices.Values(p.Sides), func(a, b Side) int { return a.Place - b.Place })
}

// A Position is Sides[Side] of Pairings[Pairing] in the [Round] of that number and bracket.
type Position struct {
	Round         int
	Bracket       Bracket
	Pairing, Side int
}

// Rounds returns the pairings by round, the main bracket's before the losers'. For a bracket that is
// the whole of it, with places still to be filled, but a second final only once it is needed. For Swiss
// and heats it is the rounds paired so far. A round-robin or gauntlet has none but those of a play-off: see
// [Tournament.Versus].
func (t *Tournament) Rounds() (rounds []Round) {
	if t.stages != nil {
		rounds = t.stages.rounds()
	}
	if t.playOff != nil {
		rounds = append(rounds, t.playOffRounds()...)
	}
	return rounds
}

func (s *stages) rounds() (rounds []Round) {
	// Within a round, matchups were added bracket by bracket and from top to bottom.
	matchups := slices.Clone(s.matchups)
	slices.SortStableFunc(matchups, func(a, b *matchup) int { return cmp.Compare(a.round, b.round) })
	for _, d := range matchups {
		if d.index == 0 {
			rounds = append(rounds, Round{Number: d.round, Bracket: d.bracket})
		}
		last := &rounds[len(rounds)-1]
		last.Pairings = append(last.Pairings, s.describe(d))
	}
	return rounds
}

func (s *stages) describe(d *matchup) Pairing {
	p := Pairing{
		Sides: make([]Side, len(d.sides)), Decided: d.decided, Advance: d.advance, OnSeeding: d.onSeeding,
		WinnerTo: d.winnerTo.position(), LoserTo: d.loserTo.position(),
	}
	for i, bot := range d.sides {
		p.Sides[i].Bye = bot == noBot
		if bot >= 0 {
			regular, tieBreak := s.sidePoints(d, i)
			p.Sides[i] = Side{Name: s.names[bot], Seed: bot + 1, Points: regular + tieBreak, TieBreakPoints: tieBreak}
		}
	}
	if d.winner != noBot {
		p.Winner = s.names[d.winner]
	}
	for place := range d.places {
		if d.played.has(place) {
			p.Matches = append(p.Matches, s.slot(d.round, d.sides, place).id())
		}
	}
	if d.decided && d.places > 0 {
		for side, place := range s.placings(d) {
			p.Sides[side].Place, p.Sides[side].Advances = place, place <= d.advance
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
