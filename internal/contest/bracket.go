package contest

import (
	"context"

	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/tournament"
)

// Finals is the finals as far as a caller may see them: the organiser sees all, and others only what
// follows from the rounds that have been revealed.
type Finals struct {
	Phase  FinalsPhase `json:"phase"`
	Paused bool        `json:"paused"`
	// Reason, for the organiser, is why the server paused them.
	Reason string `json:"reason,omitempty"`
	// Stages are those of the settings until the finals start.
	Stages []Stage `json:"stages"`
	// Winner is set once the last stage is over, if one team is first in it.
	Winner string `json:"winner,omitempty"`
}

// Stage is one tournament of the finals. Its lists are empty until its field may be known.
type Stage struct {
	Name   string            `json:"name"`
	Format tournament.Format `json:"format"`
	Preset string            `json:"preset"`
	Seats  int               `json:"seats"`
	// Entrants is the most that take part, or 0 for all.
	Entrants int `json:"entrants"`
	// Revealed counts the rounds that are public. A round-robin or a gauntlet is one round.
	Revealed int `json:"revealed"`
	// Over means that the caller sees all its results.
	Over bool `json:"over"`
	// Matches counts the results that the caller sees, and Total the least that there will be.
	Matches   int             `json:"matches"`
	Total     int             `json:"total"`
	Standings []StageStanding `json:"standings"`
	// Rounds are the columns of a bracket, or Swiss's rounds so far. A round-robin or a gauntlet has none.
	Rounds []Round `json:"rounds"`
}

// StageStanding is a team's line in a stage.
type StageStanding struct {
	// Rank is 0 for a gauntlet's house bots.
	Rank    int     `json:"rank"`
	Name    string  `json:"name"`
	Played  int     `json:"played"`
	Wins    int     `json:"wins"`
	Draws   int     `json:"draws"`
	Losses  int     `json:"losses"`
	Points  float64 `json:"points"`
	Seed    int     `json:"seed"`
	Version int     `json:"version"`
	// Out means eliminated.
	Out bool `json:"out,omitempty"`
}

// Round is one bracket's pairings in one round.
type Round struct {
	Number int `json:"number"`
	// Bracket is "main", or in double elimination also "losers" or "final".
	Bracket tournament.Bracket `json:"bracket"`
	// Hidden marks a round whose results are not public yet.
	Hidden   bool      `json:"hidden"`
	Pairings []Pairing `json:"pairings"`
}

// Pairing is the matches between two teams in one round.
type Pairing struct {
	Sides   [2]Side `json:"sides"`
	Decided bool    `json:"decided"`
	// Winner is "" if it is undecided, or level in Swiss.
	Winner  string    `json:"winner,omitempty"`
	Matches []MatchID `json:"matches"`
	// WinnerTo and LoserTo say where each goes next, if anywhere.
	WinnerTo Position `json:"winnerTo,omitzero"`
	LoserTo  Position `json:"loserTo,omitzero"`
}

// Side is one of a pairing's two places. Its name is "" while it is not known, and for a bye.
type Side struct {
	Name   string  `json:"name"`
	Seed   int     `json:"seed"`
	Bye    bool    `json:"bye,omitempty"`
	Points float64 `json:"points"`
}

// Position is Sides[Side] of Pairings[Pairing] in the Round of that number and bracket.
type Position struct {
	Round   int                `json:"round"`
	Bracket tournament.Bracket `json:"bracket"`
	Pairing int                `json:"pairing"`
	Side    int                `json:"side"`
}

// publicBracket is what everyone sees at one revision of the state.
type publicBracket struct {
	revision int
	finals   Finals
}

// Finals describes the finals.
func (c *Contest) Finals(ctx context.Context, who Caller) (Finals, error) {
	if kept := c.bracket.Load(); kept != nil && !who.IsAdmin() && kept.revision == c.state.Load().Finals.Revision {
		return kept.finals, nil
	}
	var b publicBracket
	err := c.read(ctx, func(tx *store.Tx) error {
		s := readState(tx)
		b = publicBracket{s.Finals.Revision, c.describeFinals(tx, s, who.IsAdmin())}
		return nil
	})
	if err == nil && !who.IsAdmin() {
		c.bracket.Store(&b)
	}
	return b.finals, err
}

func (c *Contest) describeFinals(tx *store.Tx, s *state, withHidden bool) Finals {
	f := Finals{Phase: s.Finals.phase(), Paused: s.Paused.Finals}
	if withHidden {
		f.Reason = s.Paused.Reason
	}
	plans := s.Finals.Stages
	if plans == nil {
		plans = c.planStages()
	}
	for i, plan := range plans {
		d := Stage{
			Name: plan.Name, Format: plan.Format, Preset: plan.Terms.Preset, Seats: plan.Seats, Entrants: plan.Entrants, Revealed: plan.Revealed,
			Standings: []StageStanding{}, Rounds: []Round{},
		}
		// A stage's field gives away the results of the one before.
		if plan.Field != nil && (withHidden || i == 0 || plans[i-1].isPublic()) {
			if stage := replayStage(tx, s, i+1, withHidden); stage != nil {
				d.fill(tx, &plan, stage)
			}
		}
		f.Stages = append(f.Stages, d)
	}
	if last := f.Stages[len(f.Stages)-1]; last.Over && last.Standings[1].Rank != 1 {
		f.Winner = last.Standings[0].Name
	}
	return f
}

func (c *Contest) planStages() []stageState {
	var plans []stageState
	for i := range c.settings.Finals {
		plans = append(plans, newStage(&c.settings.Finals[i]))
	}
	return plans
}

func (d *Stage) fill(tx *store.Tx, plan *stageState, stage *stageInPlay) {
	d.Over, d.Matches = stage.Done(), stage.Played()
	d.Total, _ = stage.Total()
	for _, s := range stage.Standings() {
		d.Standings = append(d.Standings, StageStanding{
			Rank: s.Rank, Name: s.Name, Played: s.Played, Wins: s.Wins, Draws: s.Draws, Losses: s.Losses, Points: s.Points, Seed: s.Index + 1,
			Version: int(tx.Int(`SELECT number FROM versions WHERE id = ?`, plan.version(tx, s.Name))), Out: s.Out,
		})
	}
	for _, r := range stage.Rounds() {
		round := Round{Number: r.Number, Bracket: r.Bracket, Hidden: r.Number > plan.Revealed}
		for _, p := range r.Pairings {
			pairing := Pairing{
				Sides: [2]Side{Side(p.Sides[0]), Side(p.Sides[1])}, Decided: p.Decided, Winner: p.Winner, Matches: []MatchID{},
				WinnerTo: Position(p.WinnerTo), LoserTo: Position(p.LoserTo),
			}
			for _, slot := range p.Matches {
				pairing.Matches = append(pairing.Matches, stage.ids[slot])
			}
			round.Pairings = append(round.Pairings, pairing)
		}
		d.Rounds = append(d.Rounds, round)
	}
}
