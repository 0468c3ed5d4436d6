package finals

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/tournament"
)

// stage is a stage's tournament, with some of its results.
type stage struct {
	*tournament.Tournament
	number int
	// ids holds the recorded matches by the tournament's names for them.
	ids       map[string]api.MatchID
	lastRound int
}

func newTournament(plan *store.Stage) (*tournament.Tournament, error) {
	var names []string
	for _, f := range plan.Field {
		names = append(names, f.Team)
	}
	stage := settings.Stage{Format: plan.Format, Games: plan.Games, Rounds: plan.Rounds, Against: plan.Against, Play: settings.Play{Seats: plan.Seats}}
	config := stage.Tournament(names)
	// Only a stage that is over keeps the original scoring. Advance stores the upgrade when it ends.
	if config.Scoring = plan.Scoring; plan.Scoring == tournament.OriginalScoring && plan.LastRound == 0 {
		config.Scoring = tournament.UpgradedScoring
	}
	return tournament.New(config)
}

// loadStage returns a stage with its results so far, or only the revealed ones. It fails the
// transaction and returns nil if they do not fit together.
func loadStage(tx *store.Tx, state *store.State, number int, withHidden bool) *stage {
	t, err := newTournament(&state.Finals.Stages[number-1])
	if !tx.Check(err) {
		return nil
	}
	st := &stage{Tournament: t, number: number, ids: map[string]api.MatchID{}}
	for m := range tx.StageResults(number, withHidden) {
		tx.Check(st.record(m))
	}
	if !tx.OK() {
		return nil
	}
	return st
}

func (st *stage) record(m *store.Match) error {
	st.ids[m.Slot], st.lastRound = m.ID, max(st.lastRound, m.Round)
	return st.Record(tournament.Result{ID: m.Slot, Seats: m.Result.Names(), Ranks: m.Result.Standings().Ranks, FailedToStart: m.Result.FailedToStart()})
}

// versionOf returns the id of the version that plays a stage under a name.
func versionOf(tx *store.Tx, plan *store.Stage, name string) int64 {
	if i := slices.IndexFunc(plan.Field, func(f store.Finalist) bool { return f.Team == name }); i >= 0 {
		return plan.Field[i].Version
	}
	return tx.HouseVersion(strings.TrimPrefix(name, settings.HousePrefix))
}

// currentStage returns nil if no stage is being played.
func (s *Service) currentStage(tx *store.Tx, state *store.State) *stage {
	i := slices.IndexFunc(state.Finals.Stages, func(plan store.Stage) bool { return plan.LastRound == 0 })
	if state.Finals.Phase != api.FinalsPlaying || i < 0 || state.Finals.Stages[i].Field == nil {
		return nil
	}
	if s.current == nil || s.current.number != i+1 {
		s.current = loadStage(tx, state, i+1, true)
	}
	return s.current
}

// forgetStage is for a rollback, after which the cached stage may be ahead of the database.
func (s *Service) forgetStage() { s.current = nil }

// Advance seeds and ends stages as they become due, and returns the state as it then is.
func (s *Service) Advance(tx *store.Tx) *store.State {
	state := s.db.State()
	if state.Paused.Reason != "" {
		return state
	}
	switch st := s.currentStage(tx, state); {
	case state.Finals.Phase == api.FinalsSettling && !state.Paused.Finals && s.settled(tx, state):
		state = tx.ReadState()
		s.seedFirstStage(tx, state)
	case st != nil && st.Done():
		state = tx.ReadState()
		plan := &state.Finals.Stages[st.number-1]
		plan.LastRound, plan.Scoring = st.lastRound, st.Config().Scoring
		if st.number == len(state.Finals.Stages) {
			state.Finals.Phase = api.FinalsPlayed
			tx.Log("finals played")
		} else {
			seedStage(tx, state, st.number+1, s.qualifiers(state, st))
		}
	default:
		return state
	}
	tx.SaveState(state)
	return state
}

// settled reports whether every entry is known, and there is no rating to wait for.
func (s *Service) settled(tx *store.Tx, state *store.State) bool {
	return !tx.HasPendingEntries() && (state.Finals.SkipSettling || state.Paused.Ladder || s.ladder.Settled())
}

func (s *Service) seedFirstStage(tx *store.Tx, state *store.State) {
	if team, number, lost := tx.LostEntry(); lost && !state.Finals.SkipSettling {
		pause(tx, state, fmt.Sprintf("the server could not try version %d of %s, which was pushed in time; mend the cause and resume, "+
			"or start the finals without waiting to go on without it", number, team))
		return
	}
	var field []store.Finalist
	for _, t := range s.ladder.Seeding() {
		field = append(field, store.Finalist{Team: t.Name, Version: t.Entry.ID})
	}
	seedStage(tx, state, 1, field)
}

// qualifiers lists a finished stage's entrants by their standing, but for the disqualified.
func (s *Service) qualifiers(state *store.State, st *stage) (field []store.Finalist) {
	entered, eligible := state.Finals.Stages[st.number-1].Field, s.ladder.Entrants()
	for _, standing := range st.Standings() {
		if standing.Index < len(entered) && slices.ContainsFunc(eligible, func(t store.Team) bool { return t.Name == standing.Name }) {
			field = append(field, entered[standing.Index])
		}
	}
	return field
}

// seedStage pauses the finals if the stage cannot be played by such a field.
func seedStage(tx *store.Tx, state *store.State, number int, field []store.Finalist) {
	plan := state.Finals.Stages[number-1]
	if plan.Field = field; plan.Entrants > 0 {
		plan.Field = field[:min(plan.Entrants, len(field))]
	}
	if _, err := newTournament(&plan); err != nil {
		if number > 1 {
			state.Finals.Stages[number-2].LastRound = 0
		}
		pause(tx, state, fmt.Sprintf("%s cannot be played: %v", plan.Name, err))
		return
	}
	state.Finals.Phase, state.Finals.Stages[number-1] = api.FinalsPlaying, plan
	tx.Log("stage seeded", "stage", plan.Name, "entrants", len(plan.Field))
}

func pause(tx *store.Tx, state *store.State, reason string) {
	state.Paused.Finals, state.Paused.Reason = true, reason
	tx.Audit("pause", "finals", reason)
}

// QueueNext queues the next match of the stage in play, or returns nil if none can start.
func (s *Service) QueueNext(tx *store.Tx, state *store.State) *store.Match {
	tx.OnRollback(s.forgetStage)
	for st := s.currentStage(tx, state); st != nil && tx.OK(); {
		next, ok := st.Next()
		if !ok {
			break
		}
		if tx.HasSlot(st.number, next.ID) {
			continue
		}
		plan := &state.Finals.Stages[st.number-1]
		m := &store.Match{Kind: api.FinalMatch, Hidden: true, Seed: engine.NthSeed(plan.Seed, next.Seed), Stage: st.number, Round: next.Round, Slot: next.ID}
		for _, name := range next.Seats {
			m.Seats = append(m.Seats, versionOf(tx, plan, name))
		}
		tx.QueueMatch(m)
		return m
	}
	return nil
}

// Record follows a finals match that is over. The server's failure pauses the finals: nobody may lose by it.
func (s *Service) Record(tx *store.Tx, m *store.Match) {
	if m.State == api.Failed {
		state := tx.ReadState()
		pause(tx, state, fmt.Sprintf("match %d could not be played; mend the cause and resume: %s", m.ID, m.Problem))
		tx.SaveState(state)
	} else if s.current != nil && s.current.number == m.Stage {
		tx.OnRollback(s.forgetStage)
		tx.Check(s.current.record(m))
	}
}
