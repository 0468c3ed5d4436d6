package tournament

import (
	"cmp"
	"math"
	"slices"
)

// A Score counts a bot's results. A match of three or four gives one against each other seat.
type Score struct {
	Wins, Draws, Losses int
}

// A Standing is one bot's line in the standings.
type Standing struct {
	// Rank is 1 plus the number of entrants ahead, so level ones share it. It is 0 for a gauntlet's
	// opponents, which do not compete.
	Rank int
	Name string
	// Index is the bot's place in Entrants followed by Against, and in the ratings.
	Index int
	// Played counts matches, tie-breaks included. A bye is not a match.
	Played int
	Score
	// Byes counts the rounds that the bot passed for want of an opponent.
	Byes int
	// Points are 1 for a win and ½ for a draw, and in Swiss, Games for a bye.
	Points float64
	// PointsAmongTied are those taken from entrants that have the same Points.
	PointsAmongTied float64
	// SonnebornBerger sums, over opponents, the points taken from each times its Points.
	SonnebornBerger float64
	// Reached is, in elimination, the last round in which the bot has a place, and Out says that it
	// was eliminated there.
	Reached int
	Out     bool
}

// Standings returns every bot, best first. They go by Points, then PointsAmongTied, then
// SonnebornBerger; but in elimination all those still in share the first rank, and the rest go by
// the round reached. Level bots are in order of seed, and a gauntlet's opponents come last.
func (t *Tournament) Standings() []Standing {
	l := t.ledger
	all := make([]Standing, len(l.names))
	for i, a := range l.accounts {
		all[i] = Standing{
			Name: l.names[i], Index: i, Played: a.played, Score: a.counts.score(), Byes: a.byes,
			Points: float64(a.halfPoints) / 2, Reached: a.reached, Out: a.out,
		}
	}
	// Whole numbers, so that the map's order cannot show.
	quarters := make([]int64, len(all))
	credit := func(bot, other int32, c counts) {
		quarters[bot] += int64(c.halfPoints()) * int64(l.accounts[other].halfPoints)
		if all[bot].Points == all[other].Points && l.Format != Gauntlet {
			all[bot].PointsAmongTied += float64(c.halfPoints()) / 2
		}
	}
	for c, m := range l.meetings {
		credit(c[0], c[1], m.all)
		credit(c[1], c[0], m.all.reversed())
	}
	for i := range all {
		all[i].SonnebornBerger = float64(quarters[i]) / 4
	}

	order := byPoints
	if l.Eliminates() {
		order = byRoundReached
	}
	entrants := all[:len(l.Entrants)]
	slices.SortFunc(entrants, func(a, b Standing) int { return cmp.Or(order(a, b), a.Index-b.Index) })
	for i := range entrants {
		entrants[i].Rank = i + 1
		if i > 0 && order(entrants[i-1], entrants[i]) == 0 {
			entrants[i].Rank = entrants[i-1].Rank
		}
	}
	return all
}

func byPoints(a, b Standing) int {
	return cmp.Or(
		cmp.Compare(b.Points, a.Points),
		cmp.Compare(b.PointsAmongTied, a.PointsAmongTied),
		cmp.Compare(b.SonnebornBerger, a.SonnebornBerger),
	)
}

func byRoundReached(a, b Standing) int {
	lasted := func(s Standing) int {
		if s.Out {
			return s.Reached
		}
		return math.MaxInt
	}
	return cmp.Compare(lasted(b), lasted(a))
}

// Versus returns one cell of the cross-table: the results of bot a against bot b, each given by its
// [Standing.Index]. It is zero if they have not met.
func (t *Tournament) Versus(a, b int) Score {
	c := t.ledger.meetings[newCouple(a, b)].all
	if a > b {
		c = c.reversed()
	}
	return c.score()
}
