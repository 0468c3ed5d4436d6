package match

// Outcome is how a match went for one seat.
type Outcome int

// A seat wins if it is first alone, and draws if it shares first place.
const (
	Win Outcome = iota
	Draw
	Loss
)

func (o Outcome) String() string { return [...]string{"win", "draw", "loss"}[o] }

// Outcome returns a seat's outcome. A forfeit is always a loss.
func (r *Result) Outcome(seat int) Outcome {
	outcome, own := Win, &r.Players[seat]
	for other := range r.Players {
		switch rank := r.Players[other].Rank; {
		case own.Status != OK || rank < own.Rank:
			return Loss
		case other != seat && rank == own.Rank:
			outcome = Draw
		}
	}
	return outcome
}
