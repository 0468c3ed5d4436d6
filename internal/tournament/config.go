package tournament

import (
	"cmp"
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
	// round's end scores as if it had won every match. With more than two Players, neighbours in the
	// standings share a match, preferably ones that have not met, and all those left over sit out.
	Swiss Format = "swiss"
	// SingleElimination is a seeded bracket, with byes for the top seeds. A pairing goes to the
	// entrant with more points in it. If they are level, they play one more seed from both seats,
	// up to [MaxTieBreaks] times, and then the better seed goes through.
	SingleElimination Format = "single-elimination"
	// DoubleElimination is SingleElimination with a losers' bracket, whose winner meets the main
	// bracket's in a final. If it wins that, each has lost once, and they play a second final.
	DoubleElimination Format = "double-elimination"
	// Gauntlet has every entrant meet each bot in Against, or with more than two Players each set of
	// them that fills the seats, on the same seeds and from the same seats, all in round 1.
	Gauntlet Format = "gauntlet"
	// Heats deals the field into seeded groups each round, and the best Advance of each go on, until
	// those left fit in one final. A heat that is level at its cut plays one more seed from every seat, up
	// to [MaxTieBreaks] times, which only orders those on equal points. Then the better seed goes on.
	Heats Format = "heats"
)

const (
	// MaxTieBreaks is the most extra rotations of the seats that are played to break a tie.
	MaxTieBreaks = 3

	maxMatches = 100_000_000
)

// Formats lists the formats, the default first.
func Formats() []Format {
	return []Format{RoundRobin, Swiss, SingleElimination, DoubleElimination, Gauntlet, Heats}
}

// DefaultFinalsFormat returns the knock-out for matches of so many seats.
func DefaultFinalsFormat(seats int) Format {
	if seats > 2 {
		return Heats
	}
	return SingleElimination
}

// A Config describes a tournament, of at most 100 million matches. To resume one, give the same
// Config, except that a round-robin or gauntlet may gain or reorder bots.
type Config struct {
	// Format is RoundRobin if empty.
	Format Format
	// Entrants are the bots' names, best seed first. A name is any text but "", and is unique.
	Entrants []string
	// Against are a gauntlet's opponents, named apart from the entrants. If they are too few to fill the
	// seats, [Tournament.Config] lists them again in turn, as "bot#2" and so on.
	Against []string
	// Players is the number of seats in a match. 0 means 2, which is all that a bracket takes.
	Players int
	// MinPlayers is the fewest seats that the game can be played with, in a heat or a play-off that is
	// short of bots. 0 means Players.
	MinPlayers int
	// Advance is how many go on from each heat. 0 means half of Players.
	Advance int
	// Qualify, for heats that a later stage follows, ends them once a round has left no more than so many,
	// who then share the first rank. 0 plays on to a final.
	Qualify int
	// Games is the number of matches in a pairing. 0 means one seed for each of Maps, from every seat.
	// If it is no multiple of Players, the seats of the matches left over are balanced across
	// the tournament: to within one match for each bot in a round-robin of two players, and as far
	// as the pairings allow otherwise. A short heat plays the same seeds in fewer matches.
	Games int
	// Maps is the size of the pool that [Config.MapOf] deals from. 0 means 1.
	Maps int
	// Rounds is the length of a Swiss tournament. 0 means log₂ of the entrants, rounded up.
	Rounds int
	// PlayOff has a round-robin, Swiss or gauntlet that ends level at the top go on to one winner.
	PlayOff bool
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
	if c.MinPlayers == 0 {
		c.MinPlayers = c.Players
	}
	c.MinPlayers = min(max(c.MinPlayers, 2), c.Players)
	if c.Format == Heats && c.Advance == 0 {
		c.Advance = c.Players / 2
	}
	c.Games = c.gamesOrDefault()
	if c.Format == Swiss && c.Rounds == 0 {
		c.Rounds = depth(len(c.Entrants))
	}
	for i, given := 0, len(c.Against); given > 0 && len(c.Against) < c.Players-1; i++ {
		c.Against = append(c.Against, c.freeName(c.Against[i%given]))
	}
	return c, c.check()
}

func (c Config) gamesOrDefault() int { return cmp.Or(c.Games, c.Players*max(c.Maps, 1)) }

// DealtGames returns the Games that give each round as many maps of its own as the pool has enough for. If it
// has fewer than there can be rounds, each gets one.
func (c Config) DealtGames() int {
	c.Games, c.Players = 0, cmp.Or(c.Players, 2)
	return c.Players * max(c.Maps/max(c.MapsWanted(), 1), 1)
}

// MapsWanted returns the smallest pool with which no map comes round again before a play-off. Without Games
// that is one for each round. It is 0 for a Config that cannot be played.
func (c Config) MapsWanted() int {
	c.Maps = 1
	c, err := c.resolved()
	if err != nil {
		return 0
	}
	rounds := c.lastRegularRound()
	switch c.Format {
	case Heats:
		rounds = len(c.planHeats())
	case SingleElimination:
		rounds = depth(len(c.Entrants))
	case DoubleElimination:
		rounds = 2*depth(len(c.Entrants)) + 1
	}
	return rounds * c.seeds()
}

// MapOf returns the index in the pool of the map for the match with this ID and so many seats. Each round
// takes the next maps, one for each seed of a pairing, and starts the pool again when it runs out.
// Tie-breaks keep to their round's maps, so that they do not show those of a later one.
func (c Config) MapOf(id string, seats int) int {
	round, place := RoundAndPlace(id)
	c.Players = cmp.Or(c.Players, 2)
	c.Games = c.gamesOrDefault()
	return ((round-1)*c.seeds() + place/seats%c.seeds()) % max(c.Maps, 1)
}

func (c Config) freeName(base string) string {
	name := base
	for n := 2; slices.Contains(c.Entrants, name) || slices.Contains(c.Against, name); n++ {
		name = fmt.Sprintf("%s#%d", base, n)
	}
	return name
}

func (c Config) check() error {
	n := len(c.Entrants)
	switch {
	case !slices.Contains(Formats(), c.Format):
		return fmt.Errorf("unknown format %q; choose one of %v", c.Format, Formats())
	case c.Scoring < OriginalScoring || c.Scoring > CurrentScoring:
		return fmt.Errorf("the tournament is scored by version %d of the rules, which this release does not know; upgrade it", c.Scoring)
	case c.Players < 2:
		return fmt.Errorf("a match takes 2 or more players, not %d", c.Players)
	case c.Players > 2 && c.Format.IsBracket():
		return fmt.Errorf("%s takes 2 players a match; use %s for %d", c.Format, Heats, c.Players)
	case c.Format != Heats && c.Advance != 0:
		return fmt.Errorf("the number that advance can be chosen only for %s, not for %s", Heats, c.Format)
	case c.Format == Heats && (c.Advance < 1 || c.Advance >= c.Players):
		return fmt.Errorf("from a heat of %d players, at least 1 and at most %d can advance, not %d", c.Players, c.Players-1, c.Advance)
	case c.Games < 1:
		return fmt.Errorf("a pairing needs at least 1 match, not %d", c.Games)
	case c.Format == Gauntlet && (n == 0 || len(c.Against) == 0):
		return errors.New("a gauntlet needs at least one entrant and one bot to play against")
	case c.Format != Gauntlet && len(c.Against) > 0:
		return fmt.Errorf("%s has no bots to play against; enter them, or use %s", c.Format, Gauntlet)
	case n < c.MinEntrants():
		return fmt.Errorf("%s needs at least %d bots, and has %d", c.Format, c.MinEntrants(), n)
	case c.Format != Swiss && c.Rounds != 0:
		return fmt.Errorf("the number of rounds can be chosen only for %s, not for %s", Swiss, c.Format)
	case c.Format == Swiss && (c.Rounds < 1 || c.Rounds > n-1+n%2):
		return fmt.Errorf("%s with %d bots takes 1 to %d rounds, not %d", Swiss, n, n-1+n%2, c.Rounds)
	case c.minMatches() > maxMatches:
		return fmt.Errorf("the tournament would take %.0f matches, and the limit is %d; use fewer bots, fewer matches a pairing or a shorter format",
			c.minMatches(), maxMatches)
	}
	return nil
}

// MinEntrants returns the smallest field that can play.
func (c Config) MinEntrants() int {
	switch {
	case c.Format == Gauntlet:
		return 1
	case c.Format == Heats && c.MinPlayers > 0:
		return min(max(c.MinPlayers, 2), c.Players)
	}
	return c.Players
}

// games returns the number of matches in a pairing of so many bots, without tie-breaks.
func (c Config) games(size int) int { return c.Games/c.Players*size + min(c.Games%c.Players, size) }

// seeds returns the number of seeds that those matches take.
func (c Config) seeds() int { return (c.Games + c.Players - 1) / c.Players }

// minMatches returns how many matches are sure to be played, as a float so that it cannot overflow.
func (c Config) minMatches() (matches float64) {
	if c.Format != Heats {
		return c.pairings() * float64(c.Games)
	}
	for _, round := range c.planHeats() {
		for _, h := range round.heats {
			matches += float64(c.games(h.size))
		}
	}
	return matches
}

// pairings is for the formats whose pairings are all of one size.
func (c Config) pairings() float64 {
	n := float64(len(c.Entrants))
	switch c.Format {
	case Swiss:
		return float64(len(c.Entrants)/c.Players) * float64(c.Rounds)
	case SingleElimination:
		return n - 1
	case DoubleElimination:
		return 2 * (n - 1)
	case Gauntlet:
		return n * choose(len(c.Against), c.Players-1)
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

// IsBracket reports whether the format is single or double elimination.
func (f Format) IsBracket() bool { return f == SingleElimination || f == DoubleElimination }

// IsLeague reports whether the format's pairings do not depend on results: a round-robin or a gauntlet.
func (f Format) IsLeague() bool { return f == RoundRobin || f == Gauntlet }

// Eliminates reports whether the format is a knock-out.
func (f Format) Eliminates() bool { return f.IsBracket() || f == Heats }

// RankedBy says what the standings go by, to follow the words "ranked by".
func (c Config) RankedBy() string {
	switch {
	case c.Format == Heats:
		return "the round reached, then the place in the last heat"
	case c.Format.IsBracket():
		return "the round reached"
	case c.PlayOff:
		return "points, then tie-breaks, then a play-off for first place"
	}
	return "points, then tie-breaks"
}
