package tune

import (
	"fmt"
	"strings"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/batch/compare"
	"github.com/bout-arena/bout/internal/batch/paired"
	"github.com/bout-arena/bout/internal/bot/param"
	"github.com/bout-arena/bout/internal/rating"
)

// A search has had little to go by if fewer than one in this many seeds told its two tries apart.
const sparseSignal = 10

// Summary is the outcome of a tuning.
type Summary struct {
	Game        string `json:"game"`
	GameVersion int    `json:"gameVersion"`
	Preset      string `json:"preset"`
	Seed        int64  `json:"seed"`
	// Finished is false if the run was cut short.
	Finished bool           `json:"finished"`
	Bot      string         `json:"bot"`
	By       paired.Measure `json:"by"`
	// Games counts the matches of the search and of the check.
	Games int `json:"games"`

	// Params are the values found, and Start those before. Both have every parameter, but only those in Tuned were searched.
	Params game.Params `json:"params"`
	Start  game.Params `json:"start"`
	Tuned  []string    `json:"tuned"`
	Search Search      `json:"search"`
	// Check compares Params with Start. It is nil until the search has ended, and has no matches if they are the same.
	Check *compare.Summary `json:"check"`
	// CheckFolder is the check's run folder, within the tuning's.
	CheckFolder string `json:"checkFolder,omitempty"`
	// Written is the manifest into which Params were written, if they were.
	Written string `json:"written,omitempty"`
	// Report is the path of the report.
	Report string `json:"-"`

	axes    []axis
	history history
}

// Search is how the search went.
type Search struct {
	Games int `json:"games"`
	Seeds int `json:"seeds"`
	// TiedSeeds counts those on which the two tries did equally well.
	TiedSeeds int `json:"tiedSeeds"`
	// Forfeits are the tuned bot's.
	Forfeits int `json:"forfeits"`
}

func (t *tuning) summary(b *batch.Batch) *Summary {
	t.history.end(t.matches, t.search)
	return &Summary{
		Game: b.Terms.Game, GameVersion: b.Terms.GameVersion, Preset: b.Terms.Preset, Seed: b.Seed, Bot: t.Bot.Name, By: t.By, Games: t.matches,
		Params: t.search.best(), Start: t.Bot.Params, Tuned: t.search.names(),
		Search: Search{Games: t.matches, Seeds: t.search.seeds, TiedSeeds: t.search.seeds - t.telling, Forfeits: t.forfeits},
		axes:   t.search.axes, history: t.history,
	}
}

// Rows returns, for each parameter that was searched, its name, what it may be, its starting value and its new one.
func (s *Summary) Rows() (rows [][]string) {
	for _, a := range s.axes {
		name := a.spec().Name
		rows = append(rows, []string{name, allowed(a.spec()), param.Format(s.Start[name]), param.Format(s.Params[name])})
	}
	return rows
}

func allowed(s *param.Spec) string {
	if choices := choicesOf(s); choices != nil {
		var words []string
		for _, value := range choices {
			words = append(words, param.Format(value))
		}
		return strings.Join(words, ", ")
	}
	return param.Format(s.Min) + " to " + param.Format(s.Max)
}

// Gained reports whether the check found the tuned values stronger.
func (s *Summary) Gained() bool { return s.Finished && s.Check.Verdict == rating.Stronger }

// Headline says in a few words whether the tuning gained anything.
func (s *Summary) Headline() string {
	switch {
	case !s.Finished:
		return "The run was cut short, so the values are not checked"
	case s.Check.Games == 0:
		return "There is no gain: the search ended at the starting values"
	case s.Gained():
		return "The tuned values are stronger"
	case s.Check.Verdict == rating.Weaker:
		return "There is no gain: the tuned values are weaker"
	}
	return "There is no gain that the check can tell from luck"
}

// Conclusion follows the headline with the check's finding, and what to do next.
func (s *Summary) Conclusion() string {
	switch {
	case !s.Finished || s.Check.Games == 0:
		return ""
	case s.Check.Verdict == rating.Weaker:
		return fmt.Sprintf("On fresh seeds, %s. Keep the starting values, or narrow the ranges round them and tune again.", s.Check.Lead())
	case s.Check.Verdict == rating.Undecided:
		return fmt.Sprintf("On fresh seeds, %s. The same command with --games %d plays on, and checks again.", s.Check.Lead(), min(4*s.Games, paired.MaxGames))
	}
	return fmt.Sprintf("On fresh seeds, %s.", s.Check.Lead())
}

// Notes returns what held the search back.
func (s *Summary) Notes() (notes []string) {
	if search := s.Search; (search.Seeds-search.TiedSeeds)*sparseSignal < search.Seeds {
		remedy := "Check that the bot reads its parameters, or try another --against or a --vary."
		if !s.By.ByScores() {
			remedy = "Try --by margin, and check that the bot reads its parameters."
		}
		notes = append(notes, fmt.Sprintf("On %d of the %d seeds of the search, both sets of values did the same by %s. %s", search.TiedSeeds, search.Seeds, s.By, remedy))
	}
	if s.Search.Forfeits > 0 {
		notes = append(notes, fmt.Sprintf("Forfeits by %s in the search: %d. It steers away from values that forfeit; matches.jsonl has them.", s.Bot, s.Search.Forfeits))
	}
	for _, a := range s.axes {
		if n, ok := a.(*number); ok && n.atEdge() && s.Finished {
			notes = append(notes, fmt.Sprintf("%s ended at an end of its range; a wider one may gain more.", n.Name))
		}
	}
	return notes
}
