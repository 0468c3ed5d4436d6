package tournament

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
)

// A Format says who plays whom.
type Format string

const (
	// RoundRobin has every set of Players entrants meet once, all in round 1.
	RoundRobin Format = "round-robin"
	// Swiss pairs entrants on equal points each round, top half against bottom half. No two meet
	// twice in the default number of rounds, nor in any up to half the number of entrants; beyond
	// that, rematches are avoided where an exchange of opponents can do it. In an odd field the
	// lowest entrant without a bye sits out (a higher one if that spares a rematch), and at the
	// round's end scores as if it had won every match.
	Swiss Format = "swiss"
	// SingleElimination is a seeded bracket, with byes for the top seeds. A pairing goes to the
	// entrant with more points in it. If they are level, they play one more seed from both seats,
	// up to [TieBreakPairs] times, and then the better seed goes through.
	SingleElimination Format = "single-elimination"
	// DoubleElimination is SingleElimination with a losers' bracket, whose winner meets the main
	// bracket's in a final. If it wins that, each has lost once, and they play a second final.
	DoubleElimination Format = "double-elimination"
	// Gauntlet has every entrant meet each bot in Against, on the same seeds and from the same
	// seats, all in round 1.
	Gauntlet Format = "gauntlet"
)

const (
	// TieBreakPairs is the most extra pairs of matches that a level elimination pairing plays.
	TieBreakPairs = 3

	maxPlayers = 4
	maxMatches = 100_000_000
)

// Formats lists the formats, the default first.
func Formats() []Format {
	return []Format{RoundRobin, Swiss, SingleElimination, DoubleElimination, Gauntlet}
}

// A Config describes a tournament, of at most 100 million matches. To resume one, give the same
// Config, except that a round-robin or gauntlet may gain or reorder bots.
type Config struct {
	// Format is RoundRobin if empty.
	Format Format
	// Entrants are the bots' names, best seed first. A name is any text but "", and is unique.
	Entrants []string
	// Against are a gauntlet's opponents, named apart from the entrants.
	Against []string
	// Players is the number of seats in a match: 2, or in a round-robin 3 or 4. 0 means 2.
	Players int
	// Games is the number of matches in a pairing. 0 means Players: one seed, from every seat.
	// If it is no multiple of Players, the seats of the matches left over are balanced across
	// the tournament: to within one match for each bot in a round-robin of two players, and as far
	// as the pairings allow otherwise.
	Games int
	// Rounds is the length of a Swiss tournament. 0 means log₂ of the entrants, rounded up.
	Rounds int
	// Broken names the bots that are known not to play, such as those that did not build.
	Broken []string
	// Scoring is CurrentScoring for a new tournament, and what was stored for one that is resumed.
	Scoring Scoring
}

// A Scoring is a version of the rules for points, ties and ratings. It is stored with a tournament,
// so that a correction changes neither a published result nor a pairing that was already played.
type Scoring int

const (
	// OriginalScoring is that of tournaments stored without a version. Bots that fail to start draw
	// with each other and score their byes, points among the tied always count, byes add nothing to
	// the tie-breaks, there is no Buchholz, and ratings leave out repeated matches.
	OriginalScoring Scoring = iota
	// UpgradedScoring is CurrentScoring, but Swiss rounds are still paired on the original points.
	UpgradedScoring
	// CurrentScoring is what the rest of this package documents.
	CurrentScoring
)

// resolved returns a checked copy of c with its defaults filled in.
func (c Config) resolved() (Config, error) {
	c.Entrants, c.Against = slices.Clone(c.Entrants), slices.Clone(c.Against)
	if c.Format == "" {
		c.Format = RoundRobin
	}
	if c.Players == 0 {
		c.Players = 2
	}
	if c.Games == 0 {
		c.Games = c.Players
	}
	if c.Format == Swiss && c.Rounds == 0 {
		c.Rounds = depth(len(c.Entrants))
	}
	return c, c.check()
}

func (c Config) check() error {
	n := len(c.Entrants)
	switch {
	case !slices.Contains(Formats(), c.Format):
		return fmt.Errorf("unknown format %q; choose one of %v", c.Format, Formats())
	case c.Scoring < OriginalScoring || c.Scoring > CurrentScoring:
		return fmt.Errorf("the tournament is scored by version %d of the rules, which this release does not know; upgrade it", c.Scoring)
	case c.Players < 2 || c.Players > maxPlayers:
		return fmt.Errorf("a match takes 2 to %d players, not %d", maxPlayers, c.Players)
	case c.Players > 2 && c.Format != RoundRobin:
		return fmt.Errorf("%s takes 2 players a match; use %s for %d", c.Format, RoundRobin, c.Players)
	case c.Games < 1:
		return fmt.Errorf("a pairing needs at least 1 match, not %d", c.Games)
	case c.Format == Gauntlet && (n == 0 || len(c.Against) == 0):
		return errors.New("a gauntlet needs at least one entrant and one bot to play against")
	case c.Format != Gauntlet && len(c.Against) > 0:
		return fmt.Errorf("%s has no bots to play against; enter them, or use %s", c.Format, Gauntlet)
	case c.Format != Gauntlet && n < c.Players:
		return fmt.Errorf("%s needs at least %d bots, and has %d", c.Format, c.Players, n)
	case c.Format != Swiss && c.Rounds != 0:
		return fmt.Errorf("the number of rounds can be chosen only for %s, not for %s", Swiss, c.Format)
	case c.Format == Swiss && (c.Rounds < 1 || c.Rounds > n-1+n%2):
		return fmt.Errorf("%s with %d bots takes 1 to %d rounds, not %d", Swiss, n, n-1+n%2, c.Rounds)
	case c.pairings()*float64(c.Games) > maxMatches:
		return fmt.Errorf("the tournament would take %.0f matches, and the limit is %d; use fewer bots, fewer matches a pairing or a shorter format",
			c.pairings()*float64(c.Games), maxMatches)
	}
	return nil
}

// pairings returns how many pairings are sure to be played, as a float so that it cannot overflow.
func (c Config) pairings() float64 {
	n := float64(len(c.Entrants))
	switch c.Format {
	case Swiss:
		return float64(len(c.Entrants)/2) * float64(c.Rounds)
	case SingleElimination:
		return n - 1
	case DoubleElimination:
		return 2 * (n - 1)
	case Gauntlet:
		return n * float64(len(c.Against))
	}
	return choose(len(c.Entrants), c.Players)
}

// choose returns the binomial coefficient, exactly for any tournament within the limit.
func choose(n, k int) float64 {
	ways := 1.0
	for i := range k {
		ways = ways * float64(n-i) / float64(i+1)
	}
	return ways
}

// depth returns how many halvings bring n entrants down to one.
func depth(n int) int { return bits.Len(uint(max(n, 1) - 1)) }

// Eliminates reports whether the format is a knock-out.
func (c Config) Eliminates() bool {
	return c.Format == SingleElimination || c.Format == DoubleElimination
}
