package finals

import (
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/tournament"
)

// stage is a stage's tournament, with some of its results.
type stage struct {
	*tournament.Tournament
	number int
	// ids holds the recorded matches by the tournament's names for them.
	ids       map[string]api.MatchID
	lastRound int

	// wave is the one in play, and unfinished holds its matches that next has returned.
	wave       wave
	unfinished map[string]bool
	// later holds the matches that are known and have to wait for their wave.
	later []tournament.Match
	// due holds those of them whose wave has come.
	due []tournament.Match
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
	config.PlayOff, config.Qualify = plan.OneWinner, plan.Qualify
	if plan.DealMaps && plan.Games == 0 {
		config.Games = config.DealtGames()
	}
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
func loadStage(tx *store.Tx, f *store.Finals, number int, withHidden bool) *stage {
	t, err := newTournament(&f.Stages[number-1])
	if !tx.Check(err) {
		return nil
	}
	st := &stage{Tournament: t, number: number, ids: map[string]api.MatchID{}, wave: wave{round: 1}, unfinished: map[string]bool{}}
	for m := range tx.StageResults(f.ID, number, withHidden) {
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
func (s *Service) currentStage(tx *store.Tx, f *store.Finals) *stage {
	i := slices.IndexFunc(f.Stages, func(plan store.Stage) bool { return plan.LastRound == 0 })
	if f.Phase != api.FinalsPlaying || i < 0 || f.Stages[i].Field == nil {
		delete(s.current, f.ID)
		return nil
	}
	if st := s.current[f.ID]; st == nil || st.number != i+1 {
		s.current[f.ID] = loadStage(tx, f, i+1, true)
	}
	return s.current[f.ID]
}

// forgetStages is for a rollback, after which the cached stages may be ahead of the database.
func (s *Service) forgetStages() { clear(s.current) }
