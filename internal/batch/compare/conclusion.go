package compare

import (
	"fmt"
	"math"

	"github.com/bout-arena/bout/internal/rating"
	"github.com/bout-arena/bout/internal/text/program"
)

// Conclusion says what the comparison found, for someone who has not studied statistics.
func (s *Summary) Conclusion() string {
	for _, side := range []Side{s.New, s.Old} {
		if s.Pairs == 0 || side.Forfeits < s.Games {
			continue
		}
		broken := side.Name + " forfeited every match, so this says nothing of how well it plays. Mend that first: " + program.Name() + " play shows the cause."
		if s.Verdict == rating.Undecided {
			return "It is undecided: " + broken
		}
		return s.finding() + " But " + broken
	}
	return s.finding()
}

// RepeatsNote warns that few of the pairs are distinct, or is empty if most are.
func (s *Summary) RepeatsNote() string {
	if s.Pairs == 0 || 2*s.DistinctPairs > s.Pairs {
		return ""
	}
	return fmt.Sprintf("%d of the %d pairs of matches repeated an earlier pair move for move. They all count, so the verdict is true of "+
		"these two bots, but may say little about others: compare with other opponents too.", s.Pairs-s.DistinctPairs, s.Pairs)
}

func (s *Summary) finding() string {
	name, other := s.New.Name, s.Old.Name
	switch {
	case s.Pairs == 0:
		return "There is no answer yet: no seed has been played from both seats."
	case s.Verdict == rating.Undecided:
		return s.undecided()
	case s.SPRT != nil && s.Verdict == rating.Weaker:
		return fmt.Sprintf("%s is %s%s: it took %s of the points.", name, s.SPRT.rejection(other), s.intervalHint(), s.share())
	case s.SPRT != nil && s.SPRT.Elo0 < 0:
		return fmt.Sprintf("%s is no more than %g Elo weaker than %s: it took %s of the points.", name, -s.SPRT.Elo0, other, s.share())
	// The Elo of a clean sweep would only measure the number of matches.
	case s.swept() && s.Verdict == rating.Stronger && s.EloLow > 0:
		return fmt.Sprintf("%s is stronger than %s, by at least %.0f Elo: it won all %d matches. A tougher opponent would tell you more.", name, other, s.EloLow, s.Games)
	case s.swept() && s.Verdict == rating.Weaker && s.EloHigh < 0:
		return fmt.Sprintf("%s is weaker than %s, by at least %.0f Elo: it lost all %d matches. An easier opponent would show your progress.", name, other, -s.EloHigh, s.Games)
	}
	return fmt.Sprintf("%s is %s than %s, by about %.0f Elo: it took %s of the points, which is too %s to be luck.",
		name, s.Verdict, other, math.Abs(s.Elo), s.share(), map[rating.Verdict]string{rating.Stronger: "many", rating.Weaker: "few"}[s.Verdict])
}

// rejection says in words that the test's second hypothesis was rejected.
func (t *Test) rejection(other string) string {
	switch {
	case t.Elo1 > 0:
		return fmt.Sprintf("not stronger by %g Elo than %s", t.Elo1, other)
	case t.Elo1 < 0:
		return fmt.Sprintf("more than %g Elo weaker than %s", -t.Elo1, other)
	}
	return "weaker than " + other
}

// intervalHint adds what the interval shows beyond the test's verdict.
func (s *Summary) intervalHint() string {
	switch {
	case s.SPRT.Elo1 <= 0:
		return ""
	case s.EloHigh < 0:
		return ", and looks weaker"
	}
	return ", though it may be a little stronger"
}

func (s *Summary) undecided() string {
	name, other := s.New.Name, s.Old.Name
	if s.DistinctPairs == 1 && s.Pairs >= 10 && s.PairCounts[2] == s.Pairs {
		return fmt.Sprintf("It is undecided: %s and %s are exactly level, and play the same two matches whatever the seed, so more would not help.", name, other)
	}
	remedy := fmt.Sprintf("Try --games %d, which would halve that range, or --sprt 0,10.", 8*s.Pairs)
	if s.swept() {
		remedy = fmt.Sprintf("Try --games %d.", max(20, 8*s.Pairs))
	}
	if s.SPRT != nil {
		remedy = "Raise --games, or move the test's bounds further apart."
	}
	if !s.Finished {
		remedy = "The run was cut short."
	}
	if s.swept() {
		outcome := map[bool]string{true: "won", false: "lost"}[s.Wins > 0]
		return fmt.Sprintf("It is undecided: %s %s all %d matches against %s, but so few could be luck. %s", name, outcome, s.Games, other, remedy)
	}
	return fmt.Sprintf("It is undecided: %s took %s of the points against %s, and the true difference could be anything from %+.0f to %+.0f Elo. %s",
		name, s.share(), other, s.EloLow, s.EloHigh, remedy)
}

func (s *Summary) swept() bool { return s.Wins == s.Games || s.Losses == s.Games }

func (s *Summary) share() string {
	return fmt.Sprintf("%.1f%%", 100*(float64(s.Wins)+float64(s.Draws)/2)/float64(s.Games))
}
