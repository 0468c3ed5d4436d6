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

	// round is the one in play, and unfinished holds its matches that next has returned.
	round      int
	unfinished map[string]bool
	// later holds the matches that are known and have to wait for their round.
	later []tournament.Match
	// due holds those of them whose round has come.
	due []tournament.Match
}

// next returns a match that has no result, once. A round waits for the end of the one before, so that the
// ids and times of revealed matches say nothing about hidden ones.
func (st *stage) next() (tournament.Match, bool) {
	for {
		m, ok := st.pop()
		switch {
		case ok && st.ids[m.ID] != 0:
			// It was queued before a restart, and has been played since.
		case ok && m.Round > st.round:
			st.later = append(st.later, m)
		case ok:
			st.unfinished[m.ID] = true
			return m, true
		case len(st.unfinished) > 0 || len(st.later) == 0:
			return m, false
		default:
			st.round, st.due, st.later = st.round+1, st.later, nil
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

func newTournament(plan *store.Stage) (*tournament.Tournament, error) {
	return tournament.New(configOf(plan))
}

func configOf(plan *store.Stage) tournament.Config {
	var names []string
	for _, f := range plan.Field {
		names = append(names, f.Team)
	}
	stage := settings.Stage{
		Format: plan.Format, Games: plan.Games, Rounds: plan.Rounds, Advance: plan.Advance, Against: plan.Against,
		Play: settings.Play{Seats: plan.Seats, MinSeats: plan.MinSeats, Pool: plan.Maps},
	}
	config := stage.Tournament(names)
	config.PlayOff = plan.OneWinner
	// Only a stage that is over keeps the original scoring. Advance stores the upgrade when it ends.
	if config.Scoring = plan.Scoring; plan.Scoring == tournament.OriginalScoring && plan.LastRound == 0 {
		config.Scoring = tournament.UpgradedScoring
	}
	return config
}

// MapIndex returns the place in its stage's pool of a finals match's map.
func MapIndex(plan *store.Stage, m *store.Match) int {
	return configOf(plan).MapOf(m.Slot, len(m.Seats))
}

// loadStage returns a stage with its results so far, or only the revealed ones. It fails the
// transaction and returns nil if they do not fit together.
func loadStage(tx *store.Tx, state *store.State, number int, withHidden bool) *stage {
	t, err := newTournament(&state.Finals.Stages[number-1])
	if !tx.Check(err) {
		return nil
	}
	st := &stage{Tournament: t, number: number, ids: map[string]api.MatchID{}, round: 1, unfinished: map[string]bool{}}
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
	delete(st.unfinished, m.Slot)
	return st.Record(tournament.Result{ID: m.Slot, Seats: m.Result.Names(), Ranks: m.Result.Standings().Ranks, FailedToStart: m.Result.FailedToStart()})
}

// versionOf returns the id of the version that plays a stage under a name.
func versionOf(tx *store.Tx, plan *store.Stage, name string) int64 {
	if i := slices.IndexFunc(plan.Field, func(f store.Finalist) bool { return f.Team == name }); i >= 0 {
		return plan.Field[i].Version
	}
	name, _, _ = strings.Cut(name, "#") // A gauntlet numbers the bots that it repeats.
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
			seedStage(tx, state, st.number+1)
		}
	default:
		return state
	}
	tx.SaveState(state)
	return state
}

// settled reports whether every entry is known, and there is no rating to wait for.
func (s *Service) settled(tx *store.Tx, state *store.State) bool {
	return !tx.HasPendingEntries() && (state.Finals.SkipSettling || s.ladder.Settled())
}

func (s *Service) seedFirstStage(tx *store.Tx, state *store.State) {
	if team, number, lost := tx.LostEntry(); lost && !state.Finals.SkipSettling {
		pause(tx, state, fmt.Sprintf("the server could not try version %d of %s, which was pushed in time; fix the cause and resume, "+
			"or start the finals without waiting to go on without it", number, team))
		return
	}
	if team := s.ladder.Unplaced(); team != "" && !state.Finals.SkipSettling {
		pause(tx, state, fmt.Sprintf("the ladder could not play the placement matches of %s, as they failed or there are too few teams for its seats; "+
			"fix the cause and resume, or start the finals with --now to seed from the ladder as it stands", team))
		return
	}
	state.Finals.Seeding = s.extendSeeding(nil)
	seedStage(tx, state, 1)
}

func pause(tx *store.Tx, state *store.State, reason string) {
	state.Paused.Finals, state.Paused.Reason = true, reason
	tx.Audit("pause", "finals", reason)
}

// QueueNext queues the next match of the stage in play, or returns nil if none can start.
func (s *Service) QueueNext(tx *store.Tx, state *store.State) *store.Match {
	tx.OnRollback(s.forgetStage)
	for st := s.currentStage(tx, state); st != nil && tx.OK(); {
		next, ok := st.next()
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
		tx.QueueFinal(m, state.Finals.Block)
		return m
	}
	return nil
}

// Record follows a finals match that is over. The server's failure pauses the finals: nobody may lose by it.
func (s *Service) Record(tx *store.Tx, m *store.Match) {
	if m.State == api.Failed {
		state := tx.ReadState()
		pause(tx, state, fmt.Sprintf("match %d could not be played; fix the cause and resume: %s", m.ID, m.Problem))
		tx.SaveState(state)
	} else if s.current != nil && s.current.number == m.Stage {
		tx.OnRollback(s.forgetStage)
		tx.Check(s.current.record(m))
	}
}
