package compare

import (
	"cmp"
	"slices"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/batch/paired"
	"github.com/bout-arena/bout/internal/batch/report"
	"github.com/bout-arena/bout/internal/batch/runfolder"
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
	// By is what the verdict goes by.
	By      paired.Measure `json:"by"`
	Players int            `json:"players"`
	Vary    []string       `json:"vary,omitempty"`

	// Games counts all matches, and Score those that the new bot played.
	Games int `json:"games"`
	Score
	// Pairs counts the seeds played in full. All are in the figures below, but only
	// DistinctPairs of them differ from every earlier one.
	Pairs         int `json:"pairs"`
	DistinctPairs int `json:"distinctPairs"`
	// PairCounts counts the pairs in which the new bot took 0, ½, 1, 1½ and 2 points. Against common
	// opponents, it counts those on which it was behind by over half the points, by less, level, and so on.
	PairCounts    rating.Pairs   `json:"pairCounts"`
	Elo           float64        `json:"elo"`
	EloLow        float64        `json:"eloLow"`
	EloHigh       float64        `json:"eloHigh"`
	NormalizedElo float64        `json:"normalizedElo"`
	Superiority   float64        `json:"superiority"`
	Regularised   bool           `json:"regularised"`
	Verdict       rating.Verdict `json:"verdict"`
	SPRT          *Test          `json:"sprt,omitempty"`
	// Difference is nil if the bots met each other for points, when the Elo says it all.
	Difference *Difference `json:"difference,omitempty"`

	// BySeat holds the new bot's results in each seat.
	BySeat      []Score `json:"bySeat"`
	New         Side    `json:"new"`
	Old         Side    `json:"old"`
	WorstLosses []Loss  `json:"worstLosses"`
	// Against is empty if the bots met each other.
	Against []Opponent `json:"against,omitempty"`
	// Report is the path of the report, if there is a folder for one.
	Report string `json:"-"`

	perSeed int
	// overruled means that forfeits made the verdict follow the points, and not the Difference.
	overruled bool
	trace     report.Trace
	final     report.Point
}

// Difference is the new bot's mean over a seed by the comparison's measure, less the old one's.
type Difference struct {
	Mean float64 `json:"mean"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	// SignTest means that it was the same on every seed.
	SignTest bool `json:"signTest"`
}

// Opponent is how both bots did against a common opponent.
type Opponent struct {
	Name string `json:"name"`
	New  Record `json:"new"`
	Old  Record `json:"old"`
	// Forfeits are the opponent's own.
	Forfeits int `json:"forfeits"`
}

// Record is how a bot did against one other, whoever else was in their matches.
type Record struct {
	Score
	MeanMargin float64 `json:"meanMargin"`

	margins float64
}

// Score counts a bot's results. Among three or four, only first place alone is a win, and only a share of it a draw.
type Score struct {
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

func (s Score) matches() int { return s.Wins + s.Draws + s.Losses }

// add counts a win if result is positive, and a loss if it is negative.
func (s *Score) add(result int) {
	switch {
	case result > 0:
		s.Wins++
	case result == 0:
		s.Draws++
	default:
		s.Losses++
	}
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
	Name string `json:"name"`
	// Share is its share of the points, from 0 to 1.
	Share      float64 `json:"share"`
	MeanScore  float64 `json:"meanScore"`
	MeanMargin float64 `json:"meanMargin"`
	Forfeits   int     `json:"forfeits"`
	Rejected   int     `json:"rejected"`
	SlowestMs  float64 `json:"slowestMs"`
	// MeanThinkMs is the time that it took over a match.
	MeanThinkMs float64 `json:"meanThinkMs"`
}

// Loss is a match that the new bot lost.
type Loss struct {
	ID    string  `json:"id"`
	Seed  int64   `json:"seed"`
	Seat  int     `json:"seat"`
	Score float64 `json:"score"`
	// Opponent is the winner.
	Opponent      string       `json:"opponent"`
	OpponentScore float64      `json:"opponentScore"`
	Status        match.Status `json:"status"`
	// Replay is a path within the run's folder.
	Replay string `json:"replay,omitempty"`
	// Command plays the match again.
	Command string `json:"command"`

	entry *runfolder.Entry
}

func (c *comparison) summary(b *batch.Batch) *Summary {
	e := c.sample().Estimate()
	s := &Summary{
		Game: b.Terms.Game, GameVersion: b.Terms.GameVersion, Preset: b.Terms.Preset, Seed: b.Seed, Finished: c.matches >= c.Games || c.decided,
		By: cmp.Or(c.By, paired.Points), Players: c.Seats(), Vary: c.Vary.Settings(),
		Games: c.matches, Pairs: c.pairs.Total(), DistinctPairs: len(c.distinct), PairCounts: c.pairs,
		Elo: batch.Round(e.Elo, 3), EloLow: batch.Round(e.Low, 3), EloHigh: batch.Round(e.High, 3),
		NormalizedElo: batch.Round(e.NormalizedElo, 3), Superiority: batch.Round(e.Superiority, 6), Regularised: e.Regularised,
		Verdict: e.Verdict(), BySeat: c.bySeat, Against: c.opponents,
		New: c.sides[paired.New].summary(c.New.Name), Old: c.sides[paired.Old].summary(c.Old.Name), WorstLosses: append([]Loss{}, c.worst...),
		perSeed: c.PerSeed(), trace: c.trace, final: report.Point{X: float64(c.pairs.Total() * c.PerSeed())},
	}
	s.final.Y, s.final.Low, s.final.High = c.estimate()
	for _, seat := range c.bySeat {
		s.Wins, s.Draws, s.Losses = s.Wins+seat.Wins, s.Draws+seat.Draws, s.Losses+seat.Losses
	}
	if c.By.ByScores() || !c.HeadToHead() {
		d := c.differences.Estimate()
		s.Difference = &Difference{Mean: batch.Round(d.Mean, 6), Low: batch.Round(d.Low, 6), High: batch.Round(d.High, 6), SignTest: d.Regularised}
		s.Superiority = batch.Round(d.Superiority, 6)
		s.Verdict = afterForfeits(d.Verdict(), e.Verdict(), s.New.Forfeits-s.Old.Forfeits)
		s.overruled = s.Verdict != d.Verdict()
	}
	if t := c.Test; t != nil {
		s.Verdict = t.Verdict(c.sample())
		lower, upper := t.Bounds()
		s.SPRT = &Test{
			Elo0: t.Elo0, Elo1: t.Elo1, Alpha: t.Alpha, Beta: t.Beta,
			LLR: batch.Round(t.LLR(c.sample()), 4), Lower: batch.Round(lower, 4), Upper: batch.Round(upper, 4),
		}
	}
	return s
}

// afterForfeits keeps a verdict from being kinder than the points to the bot that forfeited more: the
// scores of a match that was cut short can be level, however badly it was lost. excess is the new bot's.
func afterForfeits(verdict, byPoints rating.Verdict, excess int) rating.Verdict {
	order := []rating.Verdict{rating.Weaker, rating.Undecided, rating.Stronger}
	if (slices.Index(order, verdict)-slices.Index(order, byPoints))*excess > 0 {
		return byPoints
	}
	return verdict
}
