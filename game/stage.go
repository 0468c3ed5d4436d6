package game

// Stage is a suggestion for one stage of a contest's finals. A new contest.toml spells it out under
// [[finals]], whose keys have the same meanings and the same defaults, for a field that is zero.
type Stage struct {
	Name string
	// Format is "round-robin", "swiss", "single-elimination", "double-elimination" or "heats".
	Format string
	Preset string
	// Entrants is how many of the best take part, Seats how many play a match, Advance how many go on
	// from a heat, and Games how many matches a pairing has.
	Entrants, Seats, Advance, Games int
}
