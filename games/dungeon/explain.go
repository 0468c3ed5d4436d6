package dungeon

import (
	"fmt"
	"slices"
)

// Explain compares the two largest hoards of banked gold.
func (s *State) Explain() string {
	gold := slices.Sorted(slices.Values(s.gold[:s.teams]))
	best, next := gold[s.teams-1], gold[s.teams-2]
	if best == next {
		return fmt.Sprintf("Only banked gold counts, and the best teams are level on %d.", best)
	}
	return fmt.Sprintf("The most gold in the bank wins, by %d to %d.", best, next)
}
