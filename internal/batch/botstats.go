package batch

import (
	"math"

	"github.com/bout-arena/bout/internal/match"
)

// scoreScale makes scores whole, so that their sum does not depend on the order of the matches.
const scoreScale = 1 << 16

// BotStats sums up how one bot has played, apart from winning and losing.
type BotStats struct {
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
func (s *BotStats) Add(p *match.PlayerResult) {
	s.matches++
	s.scores += math.Round(p.Score * scoreScale)
	s.Rejected += p.Rejected
	s.thinkMs += p.ThinkMs
	s.SlowestMs = max(s.SlowestMs, p.SlowestMs)
	if p.Status != match.OK {
		s.Forfeits++
	}
}

// MeanScore returns the bot's mean score in the game's own terms, to three decimal places.
func (s *BotStats) MeanScore() float64 {
	return Round(s.scores/scoreScale/float64(max(s.matches, 1)), 3)
}

// MeanThinkMs returns the time that the bot took over a match.
func (s *BotStats) MeanThinkMs() float64 { return Round(s.thinkMs/float64(max(s.matches, 1)), 3) }

// Round drops the digits of a figure that are noise, and the sign of a zero.
func Round(x float64, places int) float64 {
	scale := math.Pow10(places)
	if x = math.Round(x*scale) / scale; x == 0 {
		return 0
	}
	return x
}
