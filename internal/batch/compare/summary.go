package compare

import (
	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/rating"
)

// Summary is the outcome of a comparison, from the new bot's side.
type Summary struct {
	Game        string `json:"game"`
	GameVersion int    `json:"gameVersion"`
	Preset      string `json:"preset"`
	Seed        int64  `json:"seed"`
	// Finished is false if the run was cut short.
	Finished bool `json:"finished"`

	Games int `json:"games"`
	Score
	// Pairs counts the seeds played from both seats. All are in the figures below, but only
	// DistinctPairs of them differ from every earlier one.
	Pairs         int `json:"pairs"`
	DistinctPairs int `json:"distinctPairs"`
	// PairCounts counts the pairs in which the new bot took 0, ½, 1, 1½ and 2 points.
	PairCounts    rating.Pairs   `json:"pairCounts"`
	Elo           float64        `json:"elo"`
	EloLow        float64        `json:"eloLow"`
	EloHigh       float64        `json:"eloHigh"`
	NormalizedElo float64        `json:"normalizedElo"`
	Superiority   float64        `json:"superiority"`
	Regularised   bool           `json:"regularised"`
	Verdict       rating.Verdict `json:"verdict"`
	SPRT          *Test          `json:"sprt,omitempty"`

	// BySeat holds the new bot's results in each seat.
	BySeat      [2]Score `json:"bySeat"`
	New         Side     `json:"new"`
	Old         Side     `json:"old"`
	WorstLosses []Loss   `json:"worstLosses"`
}

// Score counts the new bot's results.
type Score struct {
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

// Test is a sequential test, and how far it has come.
type Test struct {
	Elo0  float64 `json:"elo0"`
	Elo1  float64 `json:"elo1"`
	Alpha float64 `json:"alpha"`
	Beta  float64 `json:"beta"`
	LLR   float64 `json:"llr"`
	Lower float64 `json:"lower"`
	Upper float64 `json:"upper"`
	// Stale is always false, since repeated pairs do not end a test. The key is part of the documented JSON.
	Stale bool `json:"stale"`
}

// Side is how one of the two bots played.
type Side struct {
	Name      string  `json:"name"`
	MeanScore float64 `json:"meanScore"`
	Forfeits  int     `json:"forfeits"`
	Rejected  int     `json:"rejected"`
	SlowestMs float64 `json:"slowestMs"`
	// MeanThinkMs is the time that it took over a match.
	MeanThinkMs float64 `json:"meanThinkMs"`
}

// Loss is a match that the new bot lost.
type Loss struct {
	ID            string       `json:"id"`
	Seed          int64        `json:"seed"`
	Seat          int          `json:"seat"`
	Score         float64      `json:"score"`
	OpponentScore float64      `json:"opponentScore"`
	Status        match.Status `json:"status"`
	// Replay is a path within the run's folder.
	Replay string `json:"replay,omitempty"`
	// Command plays the match again.
	Command string `json:"command"`

	fingerprint string
}

func (c *comparison) summary() *Summary {
	terms, pairs := c.batch.Terms, c.pairs
	e := pairs.Estimate()
	s := &Summary{
		Game: terms.Game, GameVersion: terms.GameVersion, Preset: terms.Preset, Seed: c.batch.Seed, Finished: c.Done(),
		Pairs: pairs.Total(), DistinctPairs: len(c.distinct), PairCounts: pairs,
		Elo: batch.Round(e.Elo, 3), EloLow: batch.Round(e.Low, 3), EloHigh: batch.Round(e.High, 3),
		NormalizedElo: batch.Round(e.NormalizedElo, 3), Superiority: batch.Round(e.Superiority, 6), Regularised: e.Regularised,
		Verdict: e.Verdict(), BySeat: c.bySeat,
		New: side(c.New.Name, &c.newStats), Old: side(c.Old.Name, &c.oldStats), WorstLosses: append([]Loss{}, c.worst...),
	}
	for _, seat := range c.bySeat {
		s.Wins, s.Draws, s.Losses = s.Wins+seat.Wins, s.Draws+seat.Draws, s.Losses+seat.Losses
	}
	s.Games = s.Wins + s.Draws + s.Losses
	if t := c.Test; t != nil {
		s.Verdict = t.Verdict(pairs)
		lower, upper := t.Bounds()
		s.SPRT = &Test{
			Elo0: t.Elo0, Elo1: t.Elo1, Alpha: t.Alpha, Beta: t.Beta,
			LLR: batch.Round(t.LLR(pairs), 4), Lower: batch.Round(lower, 4), Upper: batch.Round(upper, 4),
		}
	}
	return s
}

func side(name string, f *batch.BotStats) Side {
	return Side{Name: name, MeanScore: f.MeanScore(), Forfeits: f.Forfeits, Rejected: f.Rejected, SlowestMs: f.SlowestMs, MeanThinkMs: f.MeanThinkMs()}
}
