package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/tournament"
)

const (
	// maxCrossTable is the most bots that anyone could read a square cross-table of.
	maxCrossTable = 256
	// listedMatches is shared among the bots' lists, each of which has from minListed to maxListed.
	listedMatches, minListed, maxListed = 6000, 4, 100
	// maxPerPairing is how many of the matches of a Swiss or elimination pairing are kept, tie-breaks aside.
	maxPerPairing = 8
)

// Sample holds the matches that a report has room for. Its size depends on the field and not on the
// matches a pairing, and its choice does not depend on the order in which they finished.
type Sample struct {
	config tournament.Config
	index  map[string]int
	perBot int

	byBot  [][]*Match
	byID   map[string]*Match
	byPair map[[2]int]*Match
}

// Match is what a report shows of a result.
type Match struct {
	ID    string
	Round int
	// Place counts from 0 within the pairing.
	Place int
	Seed  int64
	Map   string
	Seats []Seat
	// Replay is a path within the run's folder, or empty.
	Replay string

	forfeited bool
}

// Seat is one bot's part in a Match.
type Seat struct {
	Name   string
	Score  float64
	Rank   int
	Status match.Status
}

// NewSample returns an empty sample. index gives each bot's [Standing.Index].
func NewSample(config tournament.Config, index map[string]int) *Sample {
	return &Sample{
		config: config, index: index, perBot: min(max(listedMatches/len(index), minListed), maxListed),
		byBot: make([][]*Match, len(index)), byID: map[string]*Match{}, byPair: map[[2]int]*Match{},
	}
}

func playOrder(a, b *Match) int {
	return cmp.Or(a.Round-b.Round, a.Place-b.Place, strings.Compare(a.ID, b.ID))
}

func forfeitsFirst(a, b *Match) int {
	switch {
	case a.forfeited == b.forfeited:
		return playOrder(a, b)
	case a.forfeited:
		return -1
	}
	return 1
}

// Add offers a result to the sample.
func (s *Sample) Add(e *runfolder.Entry) {
	m := &Match{ID: e.ID, Seed: e.Seed, Map: e.Map, Replay: e.Replay, Seats: make([]Seat, len(e.Players))}
	m.Round, m.Place = tournament.RoundAndPlace(e.ID)
	for seat, p := range e.Players {
		m.Seats[seat] = Seat{Name: p.Name, Score: p.Score, Rank: p.Rank, Status: p.Status}
		m.forfeited = m.forfeited || p.Status != match.OK
	}
	for _, seat := range m.Seats {
		list := &s.byBot[s.index[seat.Name]]
		if at, _ := slices.BinarySearchFunc(*list, m, forfeitsFirst); at < s.perBot {
			*list = slices.Insert((*list)[:min(len(*list), s.perBot-1)], at, m)
		}
	}
	switch format := s.config.Format; {
	case !format.IsLeague():
		if m.Place < maxPerPairing || m.Place >= s.config.Games {
			s.byID[m.ID] = m
		}
	case m.Replay != "" && (format == tournament.Gauntlet || len(s.index) <= maxCrossTable):
		s.addPairs(m)
	}
}

func (s *Sample) addPairs(m *Match) {
	for i, first := range m.Seats {
		for _, second := range m.Seats[i+1:] {
			pair := [2]int{s.index[first.Name], s.index[second.Name]}
			if known := s.byPair[pair]; known == nil || playOrder(m, known) < 0 {
				s.byPair[pair] = m
			}
		}
	}
}

// Of returns some of a bot's matches, in order: those with a forfeit if there is room, and the first.
func (s *Sample) Of(bot string) []*Match {
	return slices.SortedFunc(slices.Values(s.byBot[s.index[bot]]), playOrder)
}

// ByID returns one of the first matches of a Swiss or elimination pairing, or a tie-break, or nil.
func (s *Sample) ByID(id string) *Match { return s.byID[id] }

// Between returns the first match with a replay between two bots of a round-robin or a gauntlet, if
// possible one in which a sat before b, or nil.
func (s *Sample) Between(a, b *Standing) *Match {
	return cmp.Or(s.byPair[[2]int{a.Index, b.Index}], s.byPair[[2]int{b.Index, a.Index}])
}
