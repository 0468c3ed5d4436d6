package engine

// FewestSeats returns the fewest seats, of at least 2, from which every number up to most can play by these rules.
func (r *Rules) FewestSeats(most int) int {
	for seats := most - 1; seats >= max(2, r.Game.MinSeats); seats-- {
		if r.CheckPlayable(seats) != nil {
			break
		}
		most = seats
	}
	return most
}
