package finals

import (
	"fmt"
	"slices"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/engine"
)

// Advance seeds and ends stages as they become due, tells the ladder which entries the seeding waits
// for, and returns the state as it then is.
func (s *Service) Advance(tx *store.Tx) *store.State {
	state, entrants := s.db.State(), map[int][]store.Entrant{}
	var awaited []store.Team
	for _, f := range state.Tournaments {
		if f.Phase != api.FinalsSettling || f.Paused {
			continue
		}
		if entrants[f.ID] = tx.Entrants(f); !f.SkipSettling {
			awaited = append(awaited, entered(entrants[f.ID])...)
		}
	}
	s.ladder.Await(awaited)
	for id, f := range state.Tournaments {
		switch st := s.currentStage(tx, f); {
		case f.Phase == api.FinalsSettling && !f.Paused && s.settled(f, entrants[id]):
			state = tx.ReadState()
			s.seedFirstStage(tx, state.Tournaments[id], entrants[id])
		case st != nil && st.Done() && f.Reason == "":
			state = tx.ReadState()
			endStage(tx, state.Tournaments[id], st)
		default:
			continue
		}
		tx.SaveState(state)
	}
	return state
}

// settled reports whether every entry is known, and there is no rating to wait for.
func (s *Service) settled(f *store.Finals, entrants []store.Entrant) bool {
	return !slices.ContainsFunc(entrants, func(e store.Entrant) bool { return e.Pending }) && (f.SkipSettling || s.ladder.Settled(entered(entrants)))
}

func (s *Service) seedFirstStage(tx *store.Tx, f *store.Finals, entrants []store.Entrant) {
	if i := slices.IndexFunc(entrants, func(e store.Entrant) bool { return e.Lost != 0 }); i >= 0 && !f.SkipSettling {
		pause(tx, f, fmt.Sprintf("the server could not try version %d of %s, which was pushed in time; fix the cause and resume, "+
			"or start the finals without waiting to go on without it", entrants[i].Lost, entrants[i].Name))
		return
	}
	if team := s.ladder.Unplaced(entered(entrants)); team != "" && !f.SkipSettling {
		pause(tx, f, fmt.Sprintf("the ladder could not play the placement matches of %s, as they failed or there are too few teams for its seats; "+
			"fix the cause and resume, or start the finals with --now to seed from the ladder as it stands", team))
		return
	}
	f.Seeding = s.extendSeeding(nil, entrants)
	seedStage(tx, f, 1)
}

func endStage(tx *store.Tx, f *store.Finals, st *stage) {
	plan := &f.Stages[st.number-1]
	plan.LastRound, plan.Scoring = st.lastRound, st.Config().Scoring
	if st.number < len(f.Stages) {
		seedStage(tx, f, st.number+1)
		return
	}
	f.Phase = api.FinalsPlayed
	tx.Log("finals played", "tournament", f.Name)
}

func pause(tx *store.Tx, f *store.Finals, reason string) {
	f.Paused, f.Reason = true, reason
	tx.Audit("pause", f.Name, reason)
}

// QueueNext queues the next match of a tournament in play, or returns nil if none can start. The tournaments take turns.
func (s *Service) QueueNext(tx *store.Tx, state *store.State) *store.Match {
	tx.OnRollback(s.forgetStages)
	for range state.Tournaments {
		s.turn = (s.turn + 1) % len(state.Tournaments)
		if f := state.Tournaments[s.turn]; !f.Paused {
			if m := s.queueNext(tx, f); m != nil {
				return m
			}
		}
	}
	return nil
}

func (s *Service) queueNext(tx *store.Tx, f *store.Finals) *store.Match {
	for st := s.currentStage(tx, f); st != nil && tx.OK(); {
		next, ok := st.next()
		if !ok {
			break
		}
		if tx.HasSlot(f.ID, st.number, next.ID) {
			continue
		}
		plan := &f.Stages[st.number-1]
		m := &store.Match{
			Kind: api.FinalMatch, Hidden: true, Seed: engine.NthSeed(plan.Seed, next.Seed), Tournament: f.ID, Stage: st.number, Round: next.Round, Slot: next.ID,
		}
		for _, name := range next.Seats {
			m.Seats = append(m.Seats, versionOf(tx, plan, name))
		}
		tx.QueueFinal(m, st.idFloor(tx, f, next))
		return m
	}
	return nil
}

// Record follows a finals match that is over. The server's failure pauses its tournament: nobody may lose by it.
func (s *Service) Record(tx *store.Tx, m *store.Match) {
	if m.State == api.Failed {
		state := tx.ReadState()
		pause(tx, state.Tournaments[m.Tournament], fmt.Sprintf("match %d could not be played; fix the cause and resume: %s", m.ID, m.Problem))
		tx.SaveState(state)
	} else if st := s.current[m.Tournament]; st != nil && st.number == m.Stage {
		tx.OnRollback(s.forgetStages)
		tx.Check(st.record(m))
	}
}
