package compare

import (
	"fmt"
	"math"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/batch/report"
	"github.com/bout-arena/bout/internal/rating"
	"github.com/bout-arena/bout/internal/text/program"
)

// levelSeeds is how many seeds must be level before the bots are said to be.
const levelSeeds = 10

// signTestSeeds is the fewest that the sign test can decide on.
const signTestSeeds = 6

const cutShort = "The run was cut short."

// Conclusion says what the comparison found, for someone who has not studied statistics.
func (s *Summary) Conclusion() string {
	for _, side := range []Side{s.New, s.Old} {
		if s.Pairs == 0 || side.Forfeits < s.matches() {
			continue
		}
		broken := side.Name + " forfeited every match, so this says nothing of how well it plays. Fix that first: " + program.Name() + " play shows the cause."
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
	return fmt.Sprintf("%d of the %d seeds repeated an earlier one move for move. They all count, so the verdict is true of these bots, but may "+
		"say little about others. For variety, draw rules with --vary KEY=LOW..HIGH, or add opponents with --against BOT.", s.Pairs-s.DistinctPairs, s.Pairs)
}

// Notes returns what the reader should know of the figures.
func (s *Summary) Notes() (notes []string) {
	if note := s.RepeatsNote(); note != "" {
		notes = append(notes, note)
	}
	switch {
	case s.Pairs == 0:
	case s.Difference != nil && s.Difference.SignTest:
		notes = append(notes, "The difference was the same on every seed, so the interval is that of the sign test.")
	case s.Regularised && !s.By.ByScores():
		notes = append(notes, "Some outcome, such as one bot winning both matches of a seed, was too rare for the plain formulae, so these figures are regularised: drawn a little towards level.")
	}
	return notes
}

// Estimates returns the figures that the verdict rests on.
func (s *Summary) Estimates() (facts []report.Fact) {
	if s.Pairs == 0 {
		return nil
	}
	add := func(name, format string, args ...any) {
		facts = append(facts, report.Fact{Name: name, Value: fmt.Sprintf(format, args...)})
	}
	if d := s.Difference; s.By.ByScores() {
		add("Lead in "+string(s.By), "%s, 95%% interval %s to %s", signed(d.Mean), signed(d.Low), signed(d.High))
	} else {
		add("Elo", "%+.1f, 95%% interval %+.1f to %+.1f", s.Elo, s.EloLow, s.EloHigh)
	}
	add("Likelihood of superiority", "%.1f%%", 100*s.Superiority)
	if t := s.SPRT; t != nil {
		add(fmt.Sprintf("SPRT [%g, %g]", t.Elo0, t.Elo1), "LLR %.2f, which stops at %.2f or %.2f", t.LLR, t.Lower, t.Upper)
	}
	return facts
}

// Lead words the estimate as a clause, such as "the lead is +12 Elo (95% interval -3 to +27) over 200 matches".
func (s *Summary) Lead() string {
	if d := s.Difference; s.By.ByScores() {
		return fmt.Sprintf("the lead in %s is %s a match (95%% interval %s to %s) over %d matches", s.By, signed(d.Mean), signed(d.Low), signed(d.High), s.Games)
	}
	return fmt.Sprintf("the lead is %+.0f Elo (95%% interval %+.0f to %+.0f) over %d matches", batch.Round(s.Elo, 0), s.EloLow, s.EloHigh, s.Games)
}

// signed spells a lead in a game's own units, which may be of any size, to three digits or more.
func signed(x float64) string {
	if math.Abs(x) >= 100 {
		return fmt.Sprintf("%+.0f", x)
	}
	return fmt.Sprintf("%+.3g", x)
}

func (s *Summary) finding() string {
	name, other := s.New.Name, s.Old.Name
	switch {
	case s.Pairs == 0:
		return "There is no answer yet: no seed has been played from every seat."
	case s.By.ByScores():
		return s.findingByScores()
	case s.Verdict == rating.Undecided:
		return s.undecided()
	case s.SPRT != nil && s.Verdict == rating.Weaker:
		return fmt.Sprintf("%s is %s%s: it took %s.", name, s.SPRT.rejection(other), s.intervalHint(), s.share())
	case s.SPRT != nil && s.SPRT.Elo0 < 0:
		return fmt.Sprintf("%s is no more than %g Elo weaker than %s: it took %s.", name, -s.SPRT.Elo0, other, s.share())
	// The Elo of a clean sweep would only measure the number of matches.
	case s.swept() && s.Verdict == rating.Stronger && s.EloLow > 0:
		return fmt.Sprintf("%s is stronger than %s, by at least %.0f Elo: it won all %d matches. A tougher opponent would tell you more.", name, other, s.EloLow, s.Games)
	case s.swept() && s.Verdict == rating.Weaker && s.EloHigh < 0:
		return fmt.Sprintf("%s is weaker than %s, by at least %.0f Elo: it lost all %d matches. An easier opponent would show your progress.", name, other, -s.EloHigh, s.Games)
	}
	if len(s.Against) > 0 {
		return fmt.Sprintf("%s is %s than %s, by about %.0f Elo: it took %s, and the gap is too wide to be luck.", name, s.Verdict, other, math.Abs(s.Elo), s.share())
	}
	return fmt.Sprintf("%s is %s than %s, by about %.0f Elo: it took %s, which is too %s to be luck.",
		name, s.Verdict, other, math.Abs(s.Elo), s.share(), map[rating.Verdict]string{rating.Stronger: "many", rating.Weaker: "few"}[s.Verdict])
}

func (s *Summary) findingByScores() string {
	name, other, d := s.New.Name, s.Old.Name, s.Difference
	lead := fmt.Sprintf("%s's lead in %s over %s is %s a match", name, s.By, other, signed(d.Mean))
	switch {
	case s.overruled:
		return fmt.Sprintf("The verdict is %s, as it is by points. %s, but they forfeited %d and %d matches, whose scores say little. Fix that first.",
			s.Verdict, lead, s.New.Forfeits, s.Old.Forfeits)
	case s.Verdict != rating.Undecided:
		return fmt.Sprintf("%s is %s than %s, by %s a match in %s, which is too much to be luck. It took %s.",
			name, s.Verdict, other, signed(math.Abs(d.Mean))[1:], s.By, s.share())
	case d.SignTest && d.Mean == 0 && s.Pairs >= levelSeeds:
		return fmt.Sprintf("It is undecided: %s and %s had the same %s on all %d seeds.", name, other, s.By, s.Pairs)
	}
	remedy := fmt.Sprintf("Try --games %d, which would halve that range.", s.moreGames())
	if d.SignTest && d.Mean != 0 {
		remedy = fmt.Sprintf("The same lead on %d seeds would decide it: try --games %d.", signTestSeeds, signTestSeeds*s.perSeed)
	}
	if !s.Finished {
		remedy = cutShort
	}
	return fmt.Sprintf("It is undecided: %s, and the true lead could be anything from %s to %s. %s", lead, signed(d.Low), signed(d.High), remedy)
}

func (s *Summary) moreGames() int { return 4 * s.perSeed * s.Pairs }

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
	level := s.Pairs >= levelSeeds && s.PairCounts[2] == s.Pairs
	if level && len(s.Against) > 0 {
		return fmt.Sprintf("It is undecided: %s and %s took the same points on all %d seeds, %.1f%% of them. Try --by margin.", name, other, s.Pairs, 100*s.New.Share)
	}
	if level && s.DistinctPairs == 1 {
		return fmt.Sprintf("It is undecided: %s and %s are exactly level, and play the same two matches whatever the seed, so more would not help.", name, other)
	}
	remedy := fmt.Sprintf("Try --games %d, which would halve that range, or --sprt 0,10.", s.moreGames())
	if level {
		remedy = fmt.Sprintf("They split all %d seeds evenly, as copies of one bot would: check that they differ, or try --by margin.", s.Pairs)
	}
	if s.swept() {
		remedy = fmt.Sprintf("Try --games %d.", max(20, s.moreGames()))
	}
	if s.SPRT != nil {
		remedy = "Raise --games, or move the test's bounds further apart."
	}
	if !s.Finished {
		remedy = cutShort
	}
	if s.swept() {
		outcome := map[bool]string{true: "won", false: "lost"}[s.Wins > 0]
		return fmt.Sprintf("It is undecided: %s %s all %d matches against %s, but so few could be luck. %s", name, outcome, s.Games, other, remedy)
	}
	return fmt.Sprintf("It is undecided: %s took %s, and its true lead over %s could be anything from %+.0f to %+.0f Elo. %s",
		name, s.share(), other, s.EloLow, s.EloHigh, remedy)
}

func (s *Summary) swept() bool {
	return len(s.Against) == 0 && (s.Wins == s.Games || s.Losses == s.Games)
}

func (s *Summary) share() string {
	if len(s.Against) == 0 {
		return fmt.Sprintf("%.1f%% of the points", 100*s.New.Share)
	}
	return fmt.Sprintf("%.1f%% of the points where %s took %.1f%%", 100*s.New.Share, s.Old.Name, 100*s.Old.Share)
}
