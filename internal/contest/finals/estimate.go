package finals

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/store"
)

const (
	// maxSeconds is the longest that the finals may be expected to take, unless the organiser insists.
	maxSeconds = 24 * 60 * 60
	// defaultMatchTime stands in where no match has been played, not even a trial.
	defaultMatchTime = time.Second
)

var errRolledBack = errors.New("rolled back")

// Estimate says how much there would be to play if a tournament started now, and changes nothing.
func (s *Service) Estimate(ctx context.Context, who auth.Caller, name string) (plan api.FinalsPlan, err error) {
	err = s.change(ctx, who, name, func(tx *store.Tx, state *store.State, f *store.Finals) (err error) {
		if f.Phase != "" {
			return api.Errorf(api.ErrConflict, "%s have started already", title(f))
		}
		s.freeze(tx, state, f)
		f.Stages = planStages(s.config(), f)
		plan, err = s.estimate(tx, f, slices.DeleteFunc(tx.Entrants(f), func(e store.Entrant) bool { return e.Entry.ID == 0 && !e.Pending }))
		return cmp.Or(err, errRolledBack)
	})
	if errors.Is(err, errRolledBack) {
		err = nil
	}
	return plan, err
}

// estimate counts the matches of some entrants without listing them, and refuses stages that cannot be played.
func (s *Service) estimate(tx *store.Tx, finals *store.Finals, entrants []store.Entrant) (api.FinalsPlan, error) {
	p, entries := api.FinalsPlan{Slots: s.slots()}, len(entrants)
	field := placeholders(entries)
	for _, plan := range finals.Stages {
		if needed := minField(&plan); entries < needed {
			return p, api.Errorf(api.ErrConflict, "%s needs at least %d teams with a working bot, and there are %d%s", plan.Name, needed, entries, admission(finals))
		}
		field = chooseField(&plan, field, nil)
		plan.Field = field
		t, err := newTournament(&plan)
		if err != nil {
			return p, api.Errorf(api.ErrConflict, "%s cannot be played: %v; change it in contest.toml", plan.Name, err)
		}
		matches, _ := t.Total()
		p.Matches += matches
	}
	if !finals.SkipSettling {
		p.Placement = s.ladder.Unplayed(entered(entrants))
	}
	each := cmp.Or(tx.MeanMatchTime(api.LadderMatch), tx.MeanMatchTime(api.TrialMatch), defaultMatchTime)
	waves := math.Ceil(float64(p.Matches+p.Placement) / float64(max(p.Slots, 1)))
	p.Seconds = int64(math.Ceil(waves * each.Seconds()))
	return p, nil
}

// placeholders returns a field of a size, for planning before the seeds are known.
func placeholders(size int) []store.Finalist {
	field := make([]store.Finalist, size)
	for i := range field {
		field[i].Team = strconv.Itoa(i)
	}
	return field
}

// admission says what keeps teams out of a tournament, to follow their number.
func admission(f *store.Finals) (text string) {
	if len(f.Include)+len(f.Exclude) > 0 {
		text = " among " + api.Tournament{Include: f.Include, Exclude: f.Exclude}.Admission()
	}
	if f.HasOwnEntries() {
		text += " that pushed one before its entries froze"
	}
	return text
}
