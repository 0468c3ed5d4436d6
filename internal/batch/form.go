package batch

import (
	"math"

	"github.com/bout-arena/bout/internal/match"
)

// scoreScale makes scores whole, so that their sum does not depend on the order of the matches.
const scoreScale = 1 << 16

// Form sums up how one bot has played, apart from winning and losing.
type Form struct {
	Forfeits int
	// Rejected counts the orders that were ignored.
	Rejected int
	// SlowestMs is the most that one step took.
	SlowestMs float64

	matches int
	scores  float64
	thinkMs float64
}

// Add counts the bot's part in a match.
func (f *Form) Add(p *match.PlayerResult) {
	f.matches++
	f.scores += math.Round(p.Score * scoreScale)
	f.Rejected += p.Rejected
	f.thinkMs += p.ThinkMs
	f.SlowestMs = max(f.SlowestMs, p.SlowestMs)
	if p.Status != match.OK {
		f.Forfeits++
	}
}

// MeanScore returns the bot's mean score in the game's own terms, to three decimal places.
func (f *Form) MeanScore() float64 { return Round(f.scores/scoreScale/float64(max(f.matches, 1)), 3) }

// MeanThinkMs returns the time that the bot took over a match.
func (f *Form) MeanThinkMs() float64 { return Round(f.thinkMs/float64(max(f.matches, 1)), 3) }

// Round drops the digits of a figure that are noise, and the sign of a zero.
func Round(x float64, places int) float64 {
	scale := math.Pow10(places)
	if x = math.Round(x*scale) / scale; x == 0 {
		return 0
	}
	return x
}
