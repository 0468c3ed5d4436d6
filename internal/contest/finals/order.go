package finals

import (
	"cmp"
	"slices"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/tournament"
)

// The order and the ids of a stage's matches must say nothing about hidden ones, and a ceremony reveals one
// pairing while the rest of its round is hidden. So a round waits for the end of the one before, and each
// rotation of its tie-breaks for the end of the last, and a tie-break's id leaves room for every other pairing's.

// A wave is a round's regular matches, or one rotation of its tie-breaks.
type wave struct{ round, rotation int }

func waveOf(m tournament.Match) wave {
	if m.TieBreak {
		return wave{m.Round, m.Seed + 1}
	}
	return wave{round: m.Round}
}

func (w wave) compare(other wave) int { return cmp.Or(w.round-other.round, w.rotation-other.rotation) }

// next returns a match that has no result, once.
func (st *stage) next() (tournament.Match, bool) {
	for {
		m, ok := st.pop()
		switch {
		case ok && st.ids[m.ID] != 0:
			// It was queued before a restart, and has been played since.
		case ok && waveOf(m).compare(st.wave) > 0:
			st.later = append(st.later, m)
		case ok:
			st.unfinished[m.ID] = true
			return m, true
		case len(st.unfinished) > 0 || len(st.later) == 0:
			return m, false
		default:
			slices.SortStableFunc(st.later, func(a, b tournament.Match) int {
				return cmp.Or(waveOf(a).compare(waveOf(b)), st.placeInWave(a)-st.placeInWave(b))
			})
			st.wave, st.due, st.later = waveOf(st.later[0]), st.later, nil
		}
	}
}

func (st *stage) pop() (m tournament.Match, ok bool) {
	if len(st.due) == 0 {
		return st.Next()
	}
	m, st.due = st.due[0], st.due[1:]
	return m, true
}

// placeInWave is 0 for a regular match. A tie-break's goes by its best seed, which is in no other pairing of the round.
func (st *stage) placeInWave(m tournament.Match) int {
	if !m.TieBreak {
		return 0
	}
	config := st.Config()
	best := slices.IndexFunc(config.Entrants, func(name string) bool { return slices.Contains(m.Seats, name) })
	_, place := tournament.RoundAndPlace(m.ID)
	return best*config.Players + place%len(m.Seats)
}

// idFloor returns a number that a new match's id has to be above.
func (st *stage) idFloor(tx *store.Tx, f *store.Finals, m tournament.Match) api.MatchID {
	if !m.TieBreak {
		return f.Block
	}
	config := st.Config()
	earlierWaves := len(config.Entrants) * (config.Games + m.Seed*config.Players)
	return max(f.Block, tx.FirstOfRound(f.ID, st.number, m.Round)) + api.MatchID(earlierWaves+st.placeInWave(m))
}
