package vinyl

import (
	"fmt"
	"math"
)

// leastTold is the fewest tons that show with one decimal.
const leastTold = 0.05

// Explain compares the stations' vinyl, and tells of any that lasers burnt there.
func (s *State) Explain() string {
	winner := 0
	if s.vinyl[1] > s.vinyl[0] {
		winner = 1
	}
	loser := 1 - winner
	var why string
	switch lead := math.Abs(s.vinyl[0] - s.vinyl[1]); {
	case lead <= tieMargin:
		why = fmt.Sprintf("Both stations hold %.1f t of vinyl.", s.vinyl[0])
		if burnt := s.burnt[0] + s.burnt[1]; burnt >= leastTold {
			why += fmt.Sprintf(" Lasers burnt %.1f t in them.", burnt)
		}
		return why
	case lead < 2*leastTold:
		why = "The station with more vinyl wins, by less than 0.1 t."
	default:
		why = fmt.Sprintf("The station with more vinyl wins, by %.1f t to %.1f t.", s.vinyl[winner], s.vinyl[loser])
	}
	switch lost, spared := s.burnt[loser], s.burnt[winner]; {
	case lost >= leastTold && spared >= leastTold:
		why += fmt.Sprintf(" Lasers burnt %.1f t in the loser's station, and %.1f t in the winner's.", lost, spared)
	case lost >= leastTold:
		why += fmt.Sprintf(" Lasers burnt %.1f t in the loser's station.", lost)
	case spared >= leastTold:
		why += fmt.Sprintf(" Lasers burnt %.1f t in the winner's station.", spared)
	}
	return why
}
