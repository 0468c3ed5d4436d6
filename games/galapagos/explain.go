package galapagos

import "fmt"

// Explain names the rule or the tie-break that decided the match.
func (s *State) Explain() string {
	most, fewest := max(s.population[0], s.population[1]), min(s.population[0], s.population[1])
	first, second := s.statTotal(0), s.statTotal(1)
	switch {
	case most == 0:
		return "Both tribes died out on the same turn, so the winner was drawn by lot."
	case fewest == 0:
		return "The other tribe died out."
	case most > fewest:
		return fmt.Sprintf("The larger tribe wins at the turn limit, by %d creatures to %d.", most, fewest)
	case first == second:
		return fmt.Sprintf("The tribes are level in size (%d) and in total stats (%d), so the winner was drawn by lot.", most, first)
	case s.rules.StatTieBreak == TieBreakSeat0:
		return fmt.Sprintf("The tribes are level in size (%d) but not in total stats, which these rules count as a win for seat 0.", most)
	}
	return fmt.Sprintf("The tribes are level in size (%d), so the higher total of stats wins, by %d to %d.", most, max(first, second), min(first, second))
}
