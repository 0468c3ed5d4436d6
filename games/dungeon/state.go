package dungeon

import (
	"fmt"
	"math/rand/v2"

	"github.com/bout-arena/bout/game"
)

// State is a match in progress. Only the map generator draws random numbers, so it holds no generator.
type State struct {
	rules PublicRules
	// level is never changed, so copies share it.
	level *level
	board board
	progress
	// stored holds each team's state as compact JSON, or nothing.
	stored [maxTeams][]byte
	// shown is the memory that Position reuses, and sights serves View. Copies share neither.
	shown  *position[Entities]
	sights sightCache
}

// progress is where the match stands, apart from the entities.
type progress struct {
	teams, round, turn, nextID int
	order, gold                [maxTeams]int
	// place is the active team's in order.
	place int
	over  bool
}

// New returns the opening position for 2 to 4 teams. rng draws the map, unless the rules give one.
func New(rules Rules, seats int, rng rand.PCG) (*State, error) {
	if seats < minTeams || seats > maxTeams {
		return nil, fmt.Errorf("dungeon takes %d to %d teams, not %d", minTeams, maxTeams, seats)
	}
	rows := rules.Map
	if rows == nil {
		rows = generate(seats, rand.New(&rng))
	}
	level, err := newLevel(rows, seats, &rules.PublicRules)
	if err != nil {
		return nil, err
	}
	s := &State{rules: rules.PublicRules, level: level, progress: progress{teams: seats, nextID: 1}}
	for team := range seats {
		s.order[team], s.gold[team] = team, rules.StartingGold
	}
	s.startRound(nil)
	return s, nil
}

// CopyFrom makes s a copy of src, reusing the memory of s, which may be the zero State. The two can
// then be played apart, on different goroutines.
func (s *State) CopyFrom(src *State) {
	s.rules, s.level, s.progress = src.rules, src.level, src.progress
	s.board.copyFrom(&src.board)
	for team := range s.stored {
		if len(s.stored[team])+len(src.stored[team]) > 0 {
			s.stored[team] = append(s.stored[team][:0], src.stored[team]...)
		}
	}
}

// ToAct returns the active team, or nothing once the match is over.
func (s *State) ToAct() []int {
	if s.over {
		return s.order[:0:0]
	}
	return s.order[s.place : s.place+1 : s.place+1]
}

// Result ranks the teams by their gold.
func (s *State) Result() game.Result {
	scores := make([]float64, s.teams)
	for team := range scores {
		scores[team] = float64(s.gold[team])
	}
	return game.Result{Scores: scores, Ranks: game.Ranks(s.teams, func(a, b int) bool { return s.gold[a] > s.gold[b] })}
}
