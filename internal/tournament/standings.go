package tournament

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Score counts a bot's results. A match of more than two gives one against each other seat.
type Score struct {
	Wins, Draws, Losses int
}

// Points returns 1 for each win and ½ for each draw.
func (s Score) Points() float64 { return float64(s.Wins) + float64(s.Draws)/2 }

// FormatPoints writes points as a cross-table does: 0, ½, 1, 1½.
func FormatPoints(points float64) string {
	whole := strconv.Itoa(int(points))
	if points == float64(int(points)) {
		return whole
	}
	return strings.TrimPrefix(whole, "0") + "½"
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
	// Points are 1 for a win and ½ for a draw, and in Swiss, a bye counts as a pairing won. A bot that is
	// broken, or has failed to start in all its matches, gets nothing for a bye.
	Points float64
	// PointsAmongTied are those taken from entrants that have the same Points, if all of those
	// have met each other, and otherwise 0.
	PointsAmongTied float64
	// Buchholz sums, in Swiss, the Points of the opponent in each pairing.
	Buchholz float64
	// SonnebornBerger sums, over opponents, the points taken from each times its Points.
	SonnebornBerger float64
	// Reached is, in elimination, the last round in which the bot has a place, and Out says that it
	// was eliminated there.
	Reached int
	Out     bool
	// Place is the place in the heat that eliminated the bot, or 0.
	Place int
	// PlayOffRank is the rank in the play-off, or 0 for a bot that was not level at the top.
	PlayOffRank int
}

// Standings returns every bot, best first. They go by Points, PointsAmongTied, Buchholz,
// SonnebornBerger and PlayOffRank, in that order. In elimination all those still in share the first rank, and
// the rest go by the round reached and Place, with those that cannot play last. Level bots are in order of seed, and a
// gauntlet's opponents come last.
func (t *Tournament) Standings() []Standing {
	l := t.ledger
	points := l.points(l.Scoring)
	all := make([]Standing, len(l.names))
	for i, a := range l.records {
		all[i] = Standing{
			Name: l.names[i], Index: i, Played: a.played, Score: a.counts.score(l.Scoring), Byes: a.byes,
			Points: points[i], Reached: a.reached, Out: a.out, Place: a.place,
		}
	}
	l.addTieBreaks(all)
	if t.playOff != nil {
		for _, s := range t.playOff.Standings() {
			all[l.index[s.Name]].PlayOffRank = s.Rank
		}
	}

	order := byPoints
	if l.Format.Eliminates() {
		order = l.byRoundReached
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

// addTieBreaks fills in the tie-breaks of standings that are in order of index. All the terms are
// multiples of ¼, so the sums are exact and do not depend on a map's order.
func (l *ledger) addTieBreaks(all []Standing) {
	corrected := l.Scoring != OriginalScoring
	swiss := corrected && l.Format == Swiss
	// For each number of points: how many bots have it, and how many pairs of those have met.
	tied, met := map[float64]int{}, map[float64]int{}
	credit := func(bot, other *Standing, s Score) {
		bot.SonnebornBerger += s.Points() * other.Points
		if bot.Points == other.Points && l.Format != Gauntlet {
			bot.PointsAmongTied += s.Points()
		}
		if swiss {
			pairings := (s.Wins + s.Draws + s.Losses + l.Games - 1) / l.Games
			bot.Buchholz += float64(pairings) * other.Points
		}
	}
	for c, m := range l.headToHeads {
		a, b := &all[c[0]], &all[c[1]]
		credit(a, b, m.all.score(l.Scoring))
		credit(b, a, m.all.reversed().score(l.Scoring))
		if a.Points == b.Points {
			met[a.Points]++
		}
	}
	for _, s := range all {
		tied[s.Points]++
	}
	for i := range all {
		s := &all[i]
		if n := tied[s.Points]; corrected && met[s.Points] < n*(n-1)/2 {
			s.PointsAmongTied = 0
		}
		if swiss { // A bye counts as a pairing won against opponents with the bot's own points.
			opponents := s.Byes * (l.Players - 1)
			s.Buchholz += float64(opponents) * s.Points
			s.SonnebornBerger += float64(opponents*l.Games) * s.Points
		}
	}
}

func byPoints(a, b Standing) int {
	return cmp.Or(
		cmp.Compare(b.Points, a.Points),
		cmp.Compare(b.PointsAmongTied, a.PointsAmongTied),
		cmp.Compare(b.Buchholz, a.Buchholz),
		cmp.Compare(b.SonnebornBerger, a.SonnebornBerger),
		cmp.Compare(a.PlayOffRank, b.PlayOffRank),
	)
}

func (l *ledger) byRoundReached(a, b Standing) int {
	reached := func(s Standing) int {
		switch {
		case !s.Out:
			return math.MaxInt
		case l.Scoring != OriginalScoring && l.records[s.Index].cannotPlay():
			return 0
		}
		return s.Reached
	}
	return cmp.Or(cmp.Compare(reached(b), reached(a)), cmp.Compare(a.Place, b.Place))
}

// Versus returns one cell of the cross-table: the results of bot a against bot b, each given by its
// [Standing.Index]. It is zero if they have not met.
func (t *Tournament) Versus(a, b int) Score {
	c := t.ledger.headToHeads[newBotPair(a, b)].all
	if a > b {
		c = c.reversed()
	}
	return c.score(t.roster.Scoring)
}
