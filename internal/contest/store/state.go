package store

import (
	"time"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/tournament"
)

// State describes the contest as a whole. It is one row of JSON, so a new field needs no migration.
type State struct {
	Game string `json:"game"`
	// GameFolders are the copies that are kept of a game that is a folder. The last is the ladder's.
	GameFolders []GameFolder `json:"gameFolders,omitempty"`
	// Epoch numbers the ratings that belong to Terms, which is from [HashTerms].
	Epoch int    `json:"epoch"`
	Terms string `json:"terms"`
	// Clock is the ladder's when the settings were last applied, so that a change can be audited.
	Clock  *match.ClockMs `json:"clock,omitempty"`
	Paused struct {
		Ladder bool `json:"ladder"`
	} `json:"paused"`
	// FrozenAt is when the organiser froze the entries, or 0.
	FrozenAt Millis `json:"frozenAt"`
	// Deadline is the settings' as last applied, or 0. Thaw is nil unless one that had passed was changed.
	Deadline Millis `json:"deadline,omitempty"`
	Thaw     *Thaw  `json:"thaw,omitempty"`
	// Unextended has the entries that teams had frozen with before they were given an extension, or is nil.
	Unextended *Thaw `json:"unextended,omitempty"`
	// Tournaments has each one that the organiser has acted on. None is ever removed, as matches refer to them by index.
	Tournaments []*Finals `json:"tournaments"`
	Published   Published `json:"published,omitzero"`
	// Erasing lists the removed teams whose traces may still be in the folder's files.
	Erasing []int64 `json:"erasing,omitempty"`
	// Revision rises with every change to the state, to invalidate caches.
	Revision int `json:"revision"`
}

// FrozenSince returns when the entries froze, by the organiser's act or by a deadline that may be zero,
// or 0 if they have not.
func (s *State) FrozenSince(deadline time.Time, now Millis) Millis {
	if at := Millis(deadline.UnixMilli()); !deadline.IsZero() && at <= now && (s.FrozenAt == 0 || at < s.FrozenAt) {
		return at
	}
	return s.FrozenAt
}

// Stage is a stage as it was set when the finals began: no later change to the settings reaches it.
type Stage struct {
	Name     string             `json:"name"`
	Format   tournament.Format  `json:"format"`
	Entrants int                `json:"entrants"`
	Seats    int                `json:"seats"`
	Games    int                `json:"games"`
	Rounds   int                `json:"rounds"`
	Against  []string           `json:"against"`
	Terms    runner.Terms       `json:"terms"`
	Seed     int64              `json:"seed"`
	Scoring  tournament.Scoring `json:"scoring,omitempty"`
	// Maps, unless it is empty, has the rules that replace those of Terms.
	Maps config.Pool `json:"maps,omitempty"`
	// MinSeats and Advance are [tournament.Config]'s MinPlayers and Advance.
	MinSeats int `json:"minSeats,omitempty"`
	Advance  int `json:"advance,omitempty"`
	// Qualify is [tournament.Config]'s. DealMaps has a stage without Games keep maps for its later rounds.
	Qualify  int  `json:"qualify,omitempty"`
	DealMaps bool `json:"dealMaps,omitempty"`
	// OneWinner is set for the last stage, except in finals that began before there were play-offs.
	OneWinner bool `json:"oneWinner,omitempty"`

	// Field is in order of seed, and nil until the stage has been seeded.
	Field []Finalist `json:"field"`
	// LastRound is 0 until the stage is over. Revealed counts the rounds that are public.
	LastRound int `json:"lastRound"`
	Revealed  int `json:"revealed"`
}

// IsPublic reports whether the stage is over, and all of it revealed.
func (s *Stage) IsPublic() bool { return s.LastRound > 0 && s.Revealed >= s.LastRound }

// Finalist is a team's name, with the id of its entry.
type Finalist struct {
	Team    string `json:"team"`
	Version int64  `json:"version"`
}

// State returns the state as last committed, from memory. It is shared, so do not change it.
func (s *Store) State() *State { return s.state.Load() }

// ReadState returns a copy of the state that the caller may change and save.
func (t *Tx) ReadState() *State {
	s := new(State)
	if data := value[[]byte](t, `SELECT json FROM state`); data != nil {
		t.Check(json.Unmarshal(data, s))
	}
	return s
}

// SaveState stores s, which the caller must not change afterwards.
func (t *Tx) SaveState(s *State) {
	s.Revision++
	t.exec(`REPLACE INTO state (id, json) VALUES (1, ?)`, t.encode(s))
	t.OnCommit(func() { t.store.state.Store(s) })
}

func (t *Tx) encode(v any) string {
	data, err := json.Marshal(v)
	t.Check(err)
	return string(data)
}
