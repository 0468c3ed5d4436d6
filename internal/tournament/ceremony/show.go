package ceremony

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// State is what has to be stored for a show to carry on.
type State struct {
	At Cue `json:"at"`
	// Picks says, by a match's key, whether to show it. Those not listed go by the suggestion.
	Picks map[string]bool `json:"picks,omitempty"`
}

// A Show is a script, stopped at one scene. It never changes, so it may be shared.
type Show struct {
	event  *Event
	state  State
	rounds []*round
	// over says that the rounds are all that there are.
	over   bool
	scenes []scene
	at     int
}

// New returns an event's show, at the scene where it was left. If results before that have been hidden
// since, as when a match is played again, it is back at the start of their round.
func New(event *Event, state State) (*Show, error) {
	s := &Show{event: event, state: state, over: event.Ranking != nil}
	for i := range event.Stages {
		if event.Stages[i].Config.Entrants == nil {
			break
		}
		rounds, over, err := roundsOf(&event.Stages[i], i+1)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", event.Stages[i].Name, err)
		}
		if s.rounds = append(s.rounds, rounds...); !over {
			s.over = false
			break
		}
	}
	s.scenes = s.write()
	s.at = s.find(state.At)
	for _, sc := range s.scenes[:s.at+1] {
		if slices.ContainsFunc(sc.tells, (*pairing).hidden) {
			s.at = s.find(sc.round.cue)
			break
		}
	}
	return s, nil
}

func (p *pairing) hidden() bool {
	return slices.ContainsFunc(p.matches, func(m *Match) bool { return m.Hidden })
}

// find returns the scene with a cue, or else the last before it.
func (s *Show) find(cue Cue) int {
	i, found := slices.BinarySearchFunc(s.scenes, cue, func(sc scene, cue Cue) int { return sc.cue.compare(cue) })
	if found {
		return i
	}
	return max(i-1, 0)
}

// State returns what to store.
func (s *Show) State() State { return State{At: s.scenes[s.at].cue, Picks: s.state.Picks} }

// Seek returns the show at the scene with a cue, or so many scenes from it as far as there are any.
func (s *Show) Seek(cue Cue, by int) *Show {
	moved := *s
	moved.at = min(max(s.find(cue)+by, 0), len(s.scenes)-1)
	return &moved
}

// Told returns the IDs of the matches whose results the show has told, by stage from 1.
func (s *Show) Told() map[int][]string {
	told := map[int][]string{}
	for _, sc := range s.scenes[:s.at+1] {
		for _, p := range sc.tells {
			told[sc.cue.Stage] = append(told[sc.cue.Stage], p.Matches...)
		}
	}
	return told
}

// A Command is what the organiser does to a show: a move, or a change to its picks.
type Command struct {
	// By is 1 to go on from the scene From, and -1 to go back. If the show is elsewhere it stays there, so a
	// command that is sent twice, or from a page that has fallen behind, tells nothing.
	From Cue `json:"from"`
	By   int `json:"by"`
	// Picks says, by a match's key, whether to show it.
	Picks map[string]bool `json:"picks"`
}

// Apply returns the show after a command. Its errors are worded for the organiser.
func (s *Show) Apply(c Command) (*Show, error) {
	switch {
	case c.By < -1 || c.By > 1:
		return nil, errors.New("a ceremony moves by one scene at a time")
	case c.By == 0:
		return s.pick(c.Picks)
	case c.From != s.scenes[s.at].cue:
		return s, nil
	case c.By > 0 && s.at == len(s.scenes)-1 && !s.over:
		return nil, errors.New("the next round has not been played to its end yet")
	}
	return s.Seek(c.From, c.By), nil
}

func (s *Show) pick(picks map[string]bool) (*Show, error) {
	changed, known := *s, 0
	changed.state.Picks = map[string]bool{}
	maps.Copy(changed.state.Picks, s.state.Picks)
	maps.Copy(changed.state.Picks, picks)
	for _, r := range s.rounds {
		for _, p := range r.pairings {
			for _, m := range p.matches {
				if _, given := picks[p.key(m)]; given && m.Replay != "" {
					known++
				}
			}
		}
	}
	if known < len(picks) {
		return nil, errors.New("there is no replay of that match to show; reload the page")
	}
	// A change to the scenes so far would count a result as told that the hall has not heard.
	changed.scenes = changed.write()
	sameCue := func(a, b scene) bool { return a.cue == b.cue }
	if len(changed.scenes) <= s.at || !slices.EqualFunc(changed.scenes[:s.at+1], s.scenes[:s.at+1], sameCue) {
		return nil, errors.New("the ceremony has reached that match; go back to the start of its round to change it")
	}
	return &changed, nil
}
