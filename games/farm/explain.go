package farm

import "fmt"

// Explain compares the farmers' money, and tells of a harvest that the loser never sold.
func (s *State) Explain() string {
	winner, loser := &s.farmers[0], &s.farmers[1]
	if winner.money < loser.money {
		winner, loser = loser, winner
	}
	lead := winner.money - loser.money
	switch {
	case lead == 0:
		return fmt.Sprintf("Both farmers end the season with $%.2f.", winner.money)
	case lead < 0.01:
		return "The richer farmer wins, by less than a cent."
	}
	why := fmt.Sprintf("The richer farmer wins, with $%.2f against $%.2f.", winner.money, loser.money)
	var unsold float64
	for _, c := range loser.harvested {
		unsold += c.value
	}
	if unsold >= lead {
		why += fmt.Sprintf(" The loser's unsold harvest, worth $%.2f, does not count.", unsold)
	}
	return why
}
