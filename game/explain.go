package game

// Explainer is a State that can say why its match came out as it did. Without it, a result is
// explained by its scores alone, which cannot account for a tie-break.
type Explainer interface {
	// Explain is called once the match is over, and says in a sentence or two what put the winner
	// first, or why nobody is. It follows "NAME wins." or "It is a draw.", and names no player. It
	// changes nothing, and draws no random number.
	Explain() string
}
