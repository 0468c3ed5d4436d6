package ceremony

import (
	"slices"
)

// A Kind is a kind of scene.
type Kind string

// The kinds, in the order in which a round has them. Only Result and Results tell anything.
const (
	Opening Kind = "opening"
	// Draw shows who meets whom in a round.
	Draw Kind = "draw"
	// Intro, Play and Result are for a pairing that has a match picked, with a Play for each of those.
	Intro  Kind = "intro"
	Play   Kind = "play"
	Result Kind = "result"
	// Results tells the round's other pairings.
	Results Kind = "results"
	Podium  Kind = "podium"
	Prize   Kind = "award"
)

// sidesPerScreen is how many teams of a knock-out a hall can read at once.
const sidesPerScreen = 48

type scene struct {
	cue     Cue
	kind    Kind
	round   *round
	pairing *pairing
	match   *Match
	award   *Award
	tells   []*pairing
}

// write returns the script, which depends on the picks.
func (s *Show) write() []scene {
	scenes := []scene{{kind: Opening}}
	for _, r := range s.rounds {
		scenes = append(scenes, s.writeRound(r)...)
	}
	if !s.over {
		return scenes
	}
	end := len(s.event.Stages) + 1
	scenes = append(scenes, scene{cue: Cue{Stage: end}, kind: Podium})
	for i := range s.event.Awards {
		scenes = append(scenes, scene{cue: Cue{Stage: end, Round: i + 1}, kind: Prize, award: &s.event.Awards[i]})
	}
	return scenes
}

func (s *Show) writeRound(r *round) []scene {
	scenes := []scene{{cue: r.cue, kind: Draw, round: r}}
	var others []*pairing
	for _, p := range r.pairings {
		var plays []scene
		for n, m := range p.matches {
			if s.picked(p, m) {
				plays = append(plays, scene{cue: p.matchCue(n), kind: Play, round: r, pairing: p, match: m})
			}
		}
		if plays == nil {
			others = append(others, p)
			continue
		}
		scenes = append(append(scenes, scene{cue: p.cue, kind: Intro, round: r, pairing: p}), plays...)
		scenes = append(scenes, scene{cue: p.matchCue(after - 1), kind: Result, round: r, pairing: p, tells: []*pairing{p}})
	}
	size := len(r.pairings)
	if len(others) > 0 && r.knockOut() {
		screens := (len(others)*len(others[len(others)-1].Sides)-1)/sidesPerScreen + 1
		size = (len(others)-1)/screens + 1
	}
	cue := r.cue
	cue.Pairing = after
	for screen := range slices.Chunk(others, size) {
		cue.Step++
		scenes = append(scenes, scene{cue: cue, kind: Results, round: r, tells: screen})
	}
	return scenes
}

func (s *Show) picked(p *pairing, m *Match) bool {
	if m.Replay == "" {
		return false
	}
	if picked, chosen := s.state.Picks[p.key(m)]; chosen {
		return picked
	}
	return m == p.suggested
}
