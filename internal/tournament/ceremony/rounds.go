package ceremony

import (
	"fmt"
	"slices"

	"github.com/bout-arena/bout/internal/tournament"
)

// maxFixtureRounds is the most rounds in which a round-robin is told. A longer one has several told at once.
const maxFixtureRounds = 15

// round is a round as it is told.
type round struct {
	stage *Stage
	cue   Cue
	name  string
	// number and bracket are those of its [tournament.Round].
	number  int
	bracket tournament.Bracket
	// pairings holds those that were played, and byes the teams that sat it out.
	pairings []*pairing
	byes     []string
}

// knockOut reports whether the round's story is who goes on, and not a table.
func (r *round) knockOut() bool {
	return r.stage.Config.Format.Eliminates() || r.bracket == tournament.PlayOff
}

type pairing struct {
	tournament.Pairing
	cue     Cue
	matches []*Match
	// suggested is the match to show unless the organiser says otherwise, or nil.
	suggested *Match
}

// roundsOf returns a stage's rounds as far as they have all their results, and whether that is all of them.
func roundsOf(stage *Stage, number int) (rounds []*round, over bool, err error) {
	t, err := tournament.New(stage.Config)
	if err != nil {
		return nil, false, err
	}
	byID, results := map[string]*Match{}, make([]tournament.Result, len(stage.Matches))
	for i := range stage.Matches {
		m := &stage.Matches[i]
		if err := t.Record(m.Result); err != nil {
			return nil, false, err
		}
		byID[m.ID], results[i] = m, m.Result
	}
	add := func(name string, from tournament.Round) {
		r := &round{stage: stage, cue: Cue{Stage: number, Round: len(rounds) + 1}, name: name, number: from.Number, bracket: from.Bracket}
		if r.fill(from.Pairings, byID); len(r.pairings) > 0 {
			r.suggest()
			rounds = append(rounds, r)
		}
	}
	format, scheduled := t.Config().Format, t.Rounds()
	if format.IsLeague() && (t.Done() || len(scheduled) > 0) {
		groupFixtures(t.Fixtures(results), add)
	}
	for _, r := range scheduled {
		if slices.ContainsFunc(r.Pairings, func(p tournament.Pairing) bool { return !p.Decided }) {
			break
		}
		name := r.Name(format)
		if r.Bracket == tournament.PlayOff {
			name = "Play-off" // A round-robin's would be "round 2", after the many that it was told in.
		}
		add(name, r)
	}
	return rounds, t.Done(), nil
}

// groupFixtures passes on the rounds, a few at a time if they are many. The last is always told alone.
func groupFixtures(rounds []tournament.Round, add func(name string, r tournament.Round)) {
	size := max(1, (len(rounds)-1+maxFixtureRounds-2)/(maxFixtureRounds-1))
	for first := 0; first < len(rounds); {
		end := max(first+1, min(first+size, len(rounds)-1))
		group := tournament.Round{Number: 1, Bracket: tournament.Main}
		for _, r := range rounds[first:end] {
			group.Pairings = append(group.Pairings, r.Pairings...)
		}
		if end == first+1 {
			add(fmt.Sprintf("Round %d of %d", end, len(rounds)), group)
		} else {
			add(fmt.Sprintf("Rounds %d–%d of %d", first+1, end, len(rounds)), group)
		}
		first = end
	}
}

func (r *round) fill(pairings []tournament.Pairing, byID map[string]*Match) {
	for _, from := range pairings {
		if len(from.Matches) == 0 {
			if from.Winner != "" {
				r.byes = append(r.byes, from.Winner)
			}
			continue
		}
		p := &pairing{Pairing: from, cue: r.cue}
		p.cue.Pairing = len(r.pairings) + 1
		for _, id := range from.Matches {
			p.matches = append(p.matches, byID[id])
		}
		r.pairings = append(r.pairings, p)
	}
}

// matchCue returns the cue that the pairing's nth match has if it is shown.
func (p *pairing) matchCue(n int) Cue {
	cue := p.cue
	cue.Step = n + 1
	return cue
}

// key names a match among all the stages'.
func (p *pairing) key(m *Match) string { return fmt.Sprint(p.cue.Stage, "/", m.ID) }
