package contest

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/tournament"
)

// FinalsPhase says how far the finals have come.
type FinalsPhase string

// The phases, in order.
const (
	FinalsNotStarted FinalsPhase = "notStarted"
	// FinalsSettling waits for pushes from before the freeze, and for the entries' ratings.
	FinalsSettling FinalsPhase = "settling"
	FinalsPlaying  FinalsPhase = "playing"
	// FinalsPlayed means that every match has its result, and some are still hidden.
	FinalsPlayed   FinalsPhase = "played"
	FinalsRevealed FinalsPhase = "revealed"
)

// finalsState is the finals' part of the state. Their matches are rows.
type finalsState struct {
	// Phase is "", settling, playing or played.
	Phase FinalsPhase `json:"phase"`
	// Hurry seeds the first stage without waiting for the ratings.
	Hurry  bool         `json:"hurry"`
	Stages []stageState `json:"stages"`
	// Revision rises with every change to the state, for what is kept in memory.
	Revision int `json:"revision"`
}

// stageState is a stage as it was set when the finals began: no later change to the settings reaches it.
type stageState struct {
	Name     string            `json:"name"`
	Format   tournament.Format `json:"format"`
	Entrants int               `json:"entrants"`
	Seats    int               `json:"seats"`
	Games    int               `json:"games"`
	Rounds   int               `json:"rounds"`
	Against  []string          `json:"against"`
	Terms    runner.Terms      `json:"terms"`
	Seed     int64             `json:"seed"`

	// Field is in order of seed, and nil until the stage has been seeded.
	Field []finalist `json:"field"`
	// LastRound is 0 until the stage is over. Revealed counts the rounds that are public.
	LastRound int `json:"lastRound"`
	Revealed  int `json:"revealed"`
}

type finalist struct {
	Team    string `json:"team"`
	Version int64  `json:"version"`
}

func newStage(s *settings.Stage) stageState {
	return stageState{
		Name: s.Name, Format: s.Format, Entrants: s.Entrants, Seats: s.Seats, Games: s.Games, Rounds: s.Rounds, Against: s.Against,
		Terms: s.Terms, Seed: engine.RandomSeed(),
	}
}

func (s *stageState) isPublic() bool { return s.LastRound > 0 && s.Revealed >= s.LastRound }

func (s *stageState) tournament() (*tournament.Tournament, error) {
	var names []string
	for _, f := range s.Field {
		names = append(names, f.Team)
	}
	stage := settings.Stage{Format: s.Format, Games: s.Games, Rounds: s.Rounds, Against: s.Against, Play: settings.Play{Seats: s.Seats}}
	return tournament.New(stage.Tournament(names))
}

func (f *finalsState) phase() FinalsPhase {
	if f.Phase == FinalsPlayed && f.Stages[len(f.Stages)-1].isPublic() {
		return FinalsRevealed
	}
	return cmp.Or(f.Phase, FinalsNotStarted)
}

// inPlay returns the number of the first stage that is not over, or 0.
func (f *finalsState) inPlay() int {
	return 1 + slices.IndexFunc(f.Stages, func(s stageState) bool { return s.LastRound == 0 })
}

// stageInPlay is a stage's tournament, with some of its results.
type stageInPlay struct {
	*tournament.Tournament
	number int
	// ids holds the recorded matches by the tournament's names for them.
	ids       map[string]MatchID
	lastRound int
}

// replayStage returns a stage with its results so far, or only the revealed ones. It fails the
// transaction and returns nil if they do not fit together.
func replayStage(tx *store.Tx, s *state, number int, withHidden bool) *stageInPlay {
	t, err := s.Finals.Stages[number-1].tournament()
	if !tx.Check(err) {
		return nil
	}
	stage := &stageInPlay{Tournament: t, number: number, ids: map[string]MatchID{}}
	eachMatch(tx, func(m *matchRow) { tx.Check(stage.record(m)) }, `WHERE stage > 0 AND stage = ? AND +state = 'done' AND +hidden <= ?`, number, withHidden)
	if !tx.Check(nil) {
		return nil
	}
	return stage
}

func (s *stageInPlay) record(m *matchRow) error {
	s.ids[m.slot], s.lastRound = m.id, max(s.lastRound, m.round)
	return s.Record(tournament.Result{ID: m.slot, Seats: m.result.Names(), Ranks: m.result.Standings().Ranks})
}

// currentStage returns nil if no stage is being played.
func (c *Contest) currentStage(tx *store.Tx, s *state) *stageInPlay {
	number := s.Finals.inPlay()
	if s.Finals.Phase != FinalsPlaying || number == 0 || s.Finals.Stages[number-1].Field == nil {
		return nil
	}
	if c.stage == nil || c.stage.number != number {
		c.stage = replayStage(tx, s, number, true)
	}
	return c.stage
}

// advanceFinals seeds and ends stages as they become due, and returns the state as it then is.
func (c *Contest) advanceFinals(tx *store.Tx) *state {
	s := c.state.Load()
	if s.Paused.Reason != "" {
		return s
	}
	stage := c.currentStage(tx, s)
	switch {
	case s.Finals.Phase == FinalsSettling && !s.Paused.Finals && c.settled(tx, s):
		s = readState(tx)
		if lost := lostEntry(tx); lost != "" && !s.Finals.Hurry {
			c.pauseFinals(tx, s, lost)
		} else {
			c.seedStage(tx, s, 1, c.ladderOrder())
		}
	case stage != nil && stage.Done():
		s = readState(tx)
		s.Finals.Stages[stage.number-1].LastRound = stage.lastRound
		if stage.number == len(s.Finals.Stages) {
			s.Finals.Phase = FinalsPlayed
			tx.OnCommit(func() { c.log.Info("finals played") })
		} else {
			c.seedStage(tx, s, stage.number+1, c.stageOrder(s, stage))
		}
	default:
		return s
	}
	c.saveState(tx, s)
	return s
}

// settled reports whether every entry is known, and has a rating that stands.
func (c *Contest) settled(tx *store.Tx, s *state) bool {
	if c.field == nil || tx.Int(`SELECT count(*) FROM versions WHERE `+isPending+` AND NOT late`) > 0 {
		return false
	}
	return s.Finals.Hurry || s.Paused.Ladder || !slices.ContainsFunc(c.field, func(t *team) bool {
		return t.house == "" && t.entry != 0 && !c.ladder.Settled(t.entry)
	})
}

// lostEntry describes a push that would be a team's entry, had the server not failed at it.
func lostEntry(tx *store.Tx) string {
	var name string
	var number int
	if !tx.Row(`SELECT t.name, v.number FROM versions v JOIN teams t ON t.id = v.team
		WHERE v.server_fault AND NOT (v.late OR v.discarded OR t.disqualified) AND v.number > t.entry_floor`)(&name, &number) {
		return ""
	}
	return fmt.Sprintf("the server could not try version %d of %s, which was pushed in time; mend the cause and resume, "+
		"or start the finals without waiting to go on without it", number, name)
}

// ladderOrder lists the entries by their own ratings, which are fitted here so that none is stale.
func (c *Contest) ladderOrder() []finalist {
	standings := c.ladder.Snapshot().Fit()
	var field []finalist
	for _, t := range c.field {
		if t.house == "" && t.entry != 0 {
			field = append(field, finalist{t.name, t.entry})
		}
	}
	slices.SortStableFunc(field, func(a, b finalist) int { return byStrength(standings[a.Version], standings[b.Version]) })
	return field
}

// stageOrder lists a finished stage's entrants by their standing, but for the disqualified.
func (c *Contest) stageOrder(s *state, stage *stageInPlay) []finalist {
	var field []finalist
	entered := s.Finals.Stages[stage.number-1].Field
	for _, standing := range stage.Standings() {
		if standing.Index < len(entered) && slices.ContainsFunc(c.field, func(t *team) bool { return t.name == standing.Name }) {
			field = append(field, entered[standing.Index])
		}
	}
	return field
}

// seedStage pauses the finals if the stage cannot be played by such a field.
func (c *Contest) seedStage(tx *store.Tx, s *state, number int, field []finalist) {
	stage := s.Finals.Stages[number-1]
	if stage.Field = field; stage.Entrants > 0 {
		stage.Field = field[:min(stage.Entrants, len(field))]
	}
	if _, err := stage.tournament(); err != nil {
		if number > 1 {
			s.Finals.Stages[number-2].LastRound = 0
		}
		c.pauseFinals(tx, s, fmt.Sprintf("%s cannot be played: %v", stage.Name, err))
		return
	}
	s.Finals.Phase, s.Finals.Stages[number-1] = FinalsPlaying, stage
	tx.OnCommit(func() { c.log.Info("stage seeded", "stage", stage.Name, "entrants", len(stage.Field)) })
}

func (c *Contest) pauseFinals(tx *store.Tx, s *state, reason string) {
	s.Paused.Finals, s.Paused.Reason = true, reason
	c.audit(tx, "pause", "finals", reason)
}

// queueFinal queues the next match of the stage in play, or returns nil if none can start.
func (c *Contest) queueFinal(tx *store.Tx, s *state) *matchRow {
	stage := c.currentStage(tx, s)
	for stage != nil && tx.Check(nil) {
		next, ok := stage.Next()
		if !ok {
			break
		}
		if tx.Int(`SELECT id FROM matches WHERE stage > 0 AND stage = ? AND slot = ?`, stage.number, next.ID) != 0 {
			continue
		}
		plan := &s.Finals.Stages[stage.number-1]
		m := &matchRow{kind: FinalMatch, hidden: true, seed: engine.NthSeed(plan.Seed, next.Seed), stage: stage.number, round: next.Round, slot: next.ID}
		for _, name := range next.Seats {
			m.seats = append(m.seats, plan.version(tx, name))
		}
		c.queueMatch(tx, m)
		return m
	}
	return nil
}

func (s *stageState) version(tx *store.Tx, name string) int64 {
	if i := slices.IndexFunc(s.Field, func(f finalist) bool { return f.Team == name }); i >= 0 {
		return s.Field[i].Version
	}
	return houseVersion(tx, name[len(settings.HousePrefix):])
}

// recordFinal follows a finals match that is over. Our failure stops the bracket: nobody may lose by it.
func (c *Contest) recordFinal(tx *store.Tx, m *matchRow) {
	if m.state == Failed {
		s := readState(tx)
		c.pauseFinals(tx, s, fmt.Sprintf("match %d could not be played; mend the cause and resume: %s", m.id, m.problem))
		c.saveState(tx, s)
	} else if c.stage != nil && c.stage.number == m.stage {
		tx.Check(c.stage.record(m))
	}
}
