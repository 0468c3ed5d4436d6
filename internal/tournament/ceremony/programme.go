package ceremony

import (
	"slices"
	"strings"
)

// maxListed is how many of a round's pairings a programme lists, besides those that are picked.
const maxListed = 12

// A Programme is what the organiser picks matches from. It gives every result away.
type Programme struct {
	Title  string           `json:"title"`
	Scenes int              `json:"scenes"`
	Shown  int              `json:"shown"`
	Over   bool             `json:"over"`
	Rounds []ProgrammeRound `json:"rounds"`
}

// A ProgrammeRound lists a round's pairings, the closest first.
type ProgrammeRound struct {
	Cue      Cue                `json:"cue"`
	Stage    string             `json:"stage"`
	Name     string             `json:"name"`
	Current  bool               `json:"current,omitempty"`
	Pairings []ProgrammePairing `json:"pairings"`
	// Omitted counts the pairings that there was no room for.
	Omitted int `json:"omitted,omitempty"`
}

// A ProgrammePairing is a pairing with all its matches.
type ProgrammePairing struct {
	Box
	Choices []Choice `json:"choices"`
}

// A Choice is a match that may be picked, if it has a replay.
type Choice struct {
	Game
	Key       string `json:"key"`
	Picked    bool   `json:"picked,omitempty"`
	Suggested bool   `json:"suggested,omitempty"`
	Forfeit   bool   `json:"forfeit,omitempty"`
}

// Programme lists the rounds, with the pairings of the teams whose names contain some text.
func (s *Show) Programme(search string) Programme {
	all := Programme{Title: s.event.Title, Scenes: len(s.scenes), Over: s.over, Rounds: []ProgrammeRound{}}
	search = strings.ToLower(strings.TrimSpace(search))
	wanted := func(team Entrant) bool {
		return strings.Contains(strings.ToLower(team.Name), search) || strings.Contains(strings.ToLower(team.Label), search)
	}
	for _, r := range s.rounds {
		listed := ProgrammeRound{Cue: r.cue, Stage: r.stage.Name, Name: r.name, Current: r == s.scenes[s.at].round, Pairings: []ProgrammePairing{}}
		for _, p := range r.closestFirst() {
			entry, picked := s.choices(p)
			switch all.Shown += picked; {
			case !slices.ContainsFunc(entry.Sides, wanted):
			case picked > 0 || len(listed.Pairings) < maxListed:
				listed.Pairings = append(listed.Pairings, entry)
			default:
				listed.Omitted++
			}
		}
		all.Rounds = append(all.Rounds, listed)
	}
	return all
}

func (s *Show) choices(p *pairing) (entry ProgrammePairing, picked int) {
	entry.Box = s.box(p.Pairing, true, s.entrant)
	for n, m := range p.matches {
		choice := Choice{Game: game(n, m, entry.Sides), Key: p.key(m), Picked: s.picked(p, m), Suggested: m == p.suggested, Forfeit: m.Forfeit}
		if entry.Choices = append(entry.Choices, choice); choice.Picked {
			picked++
		}
	}
	return entry, picked
}
