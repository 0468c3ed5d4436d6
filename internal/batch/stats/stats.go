// Package stats explains a set of matches from each bot's side: what it does more or less often than
// its opponents, how the score goes, and where it falls behind. It reads only what replays hold, so it
// needs neither the game nor its rules.
package stats

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/bout-arena/bout/internal/batch/corpus"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/text/suggest"
)

// maxUnreadable is how many unreadable replays are named.
const maxUnreadable = 10

// Stats are the statistics of a corpus. docs/stats.md defines each figure.
type Stats struct {
	Matches int     `json:"matches"`
	Games   []*Game `json:"games"`
	// Unreadable counts the replays that could not be read.
	Unreadable int `json:"unreadable"`
	// Notes say what the figures leave out.
	Notes []string `json:"notes"`
}

// Game is the part of the statistics that is about one game.
type Game struct {
	Game    string   `json:"game"`
	Presets []string `json:"presets"`
	Matches int      `json:"matches"`
	// Bots has a run's entrants first, and then those with the most matches.
	Bots []*Bot `json:"bots"`
}

// Bot is how the bots of one name have played.
type Bot struct {
	Name      string               `json:"name"`
	Opponents []string             `json:"opponents"`
	Matches   int                  `json:"matches"`
	Wins      int                  `json:"wins"`
	Draws     int                  `json:"draws"`
	Losses    int                  `json:"losses"`
	Forfeits  map[match.Status]int `json:"forfeits"`
	Score     Rate                 `json:"score"`
	Ignored   Rate                 `json:"ignored"`
	// Findings say in words what stands out, the most pressing first.
	Findings []string `json:"findings"`

	// The rest comes from replays, of which so many were read.
	Replays        int      `json:"replays"`
	Events         []Event  `json:"events"`
	IgnoredReasons []Reason `json:"ignoredReasons"`
	Metrics        []Metric `json:"metrics"`
	ScoreByStep    *Curves  `json:"scoreByStep,omitempty"`
	Lead           *Lead    `json:"lead,omitempty"`
}

// Rate is a mean over matches. A part is nil if it has no matches.
type Rate struct {
	PerMatch float64  `json:"perMatch"`
	InWins   *float64 `json:"inWins"`
	InLosses *float64 `json:"inLosses"`
	Opponent *float64 `json:"opponent"`
}

// Event is how often a bot has one type of event.
type Event struct {
	Type string `json:"type"`
	Rate
	// Parts divide the events, or the items that they list, by a text in their data that takes few values.
	Parts []Part `json:"parts,omitempty"`
}

// Part counts the events of a type, or the items that they list, that have one value in one field.
type Part struct {
	Field string `json:"field"`
	Value string `json:"value"`
	Rate
}

// Reason is why some orders were ignored.
type Reason struct {
	Reason   string  `json:"reason"`
	Count    int     `json:"count"`
	PerMatch float64 `json:"perMatch"`
}

// Metric is a number that a bot reports. It is averaged within each match that has it, and then over those.
type Metric struct {
	Name     string   `json:"name"`
	Matches  int      `json:"matches"`
	Mean     float64  `json:"mean"`
	InWins   *float64 `json:"inWins"`
	InLosses *float64 `json:"inLosses"`
}

// Curves hold at index n the mean after n steps. A match that has ended keeps its last scores.
type Curves struct {
	Own          []float64 `json:"own"`
	Opponent     []float64 `json:"opponent,omitempty"`
	LeadInWins   []float64 `json:"leadInWins,omitempty"`
	LeadInLosses []float64 `json:"leadInLosses,omitempty"`
}

// Lead sorts a bot's losses by how they came about.
type Lead struct {
	// Lost counts those in which it led and ended behind, and NeverLed the others in which it ended behind.
	Lost     int `json:"lost"`
	NeverLed int `json:"neverLed"`
	// NotBehind counts those that a forfeit or a tie-break decided against the score.
	NotBehind int `json:"notBehind"`
	// LostAt and BehindFrom give, for Lost and for NeverLed, the step that put it behind for good.
	LostAt     *Quartiles `json:"lostAt,omitempty"`
	BehindFrom *Quartiles `json:"behindFrom,omitempty"`
	// Largest are the largest leads that it lost.
	Largest []LostLead `json:"largest"`
}

// Quartiles describe a set of steps.
type Quartiles struct {
	Low    int `json:"low"`
	Median int `json:"median"`
	High   int `json:"high"`
}

// LostLead is a loss in which a bot led, most of all after LeadStep, and was behind for good after Step.
type LostLead struct {
	Replay   string  `json:"replay"`
	Lead     float64 `json:"lead"`
	LeadStep int     `json:"leadStep"`
	Step     int     `json:"step"`
}

// Compute reads a corpus, on all cores. If a run lacks some replays, it reads none, and gives only
// what results hold.
func Compute(ctx context.Context, c *corpus.Corpus) (*Stats, error) {
	survey, err := c.Survey(ctx)
	if err != nil {
		return nil, err
	}
	s, games := &Stats{Notes: []string{}}, map[string]*gameTally{}
	if survey.Incomplete != nil {
		s.Notes = append(s.Notes, "There are only results, and no events, metrics or scores by step: "+survey.Incomplete.Error()+".")
	}
	var unreadable error
	err = eachDigest(ctx, c, survey.Incomplete == nil, func(d *digest) {
		if d.err != nil {
			if s.Unreadable, unreadable = s.Unreadable+1, cmp.Or(unreadable, d.err); s.Unreadable <= maxUnreadable {
				s.Notes = append(s.Notes, "A replay is left out: "+d.err.Error()+".")
			}
		}
		if d.result != nil {
			s.Matches++
			entry(&games, d.result.Game).add(d)
		}
	})
	if err != nil {
		return nil, err
	}
	if s.Matches == 0 {
		return nil, unreadable
	}
	if more := s.Unreadable - maxUnreadable; more > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("So are %d more that cannot be read.", more))
	}
	for _, name := range slices.Sorted(maps.Keys(games)) {
		s.Games = append(s.Games, games[name].summary(name, survey.Entrants))
	}
	return s, nil
}

// eachDigest reads several matches at once, and visits them in the corpus's order.
func eachDigest(ctx context.Context, c *corpus.Corpus, withReplays bool, visit func(*digest)) error {
	pending := make(chan chan *digest, runtime.GOMAXPROCS(0))
	var finder errgroup.Group
	finder.Go(func() error {
		defer close(pending)
		return c.Each(ctx, func(m *corpus.Match) error {
			done := make(chan *digest, 1)
			pending <- done
			go func() { done <- newDigest(ctx, m, withReplays) }()
			return nil
		})
	})
	for done := range pending {
		visit(<-done)
	}
	return cmp.Or(finder.Wait(), ctx.Err())
}

// Only drops every bot but those named. It refuses a name that no bot has.
func (s *Stats) Only(names []string) error {
	var known []string
	for _, g := range s.Games {
		for _, b := range g.Bots {
			known = append(known, b.Name)
		}
	}
	slices.Sort(known)
	for _, name := range names {
		if !slices.Contains(known, name) {
			return suggest.Unknown("bot", name, slices.Compact(known))
		}
	}
	s.Games = slices.DeleteFunc(s.Games, func(g *Game) bool {
		g.Bots = slices.DeleteFunc(g.Bots, func(b *Bot) bool { return !slices.Contains(names, b.Name) })
		return len(g.Bots) == 0
	})
	return nil
}

// entry returns the value for a key, making it, and the map, if need be.
func entry[M ~map[K]*V, K comparable, V any](m *M, key K) *V {
	if *m == nil {
		*m = M{}
	}
	if (*m)[key] == nil {
		(*m)[key] = new(V)
	}
	return (*m)[key]
}

// hasRoom reports whether a map has a key already, or may take another.
func hasRoom[K comparable, V any](m map[K]V, key K, limit int) bool {
	_, known := m[key]
	return known || len(m) < limit
}
