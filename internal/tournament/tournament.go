// Package tournament decides who plays whom, and ranks the bots by their results. It has no I/O,
// clock, randomness or goroutine: a tournament is a function of its [Config] and the set of results
// so far, in whatever order they came.
//
// To run or resume one:
//
//  1. Call [New], and give [Tournament.Record] every stored result, in any order.
//  2. Check that [Tournament.Unplaced] is empty, and store what [Tournament.Upgrade] returns.
//  3. Start matches from [Tournament.Next] while it has any and a job is free. Store and Record each
//     result, then ask Next again, until [Tournament.Done].
//
// The other methods describe the tournament at any moment. To show finals only as far as they have
// been revealed, make a second Tournament and Record only the results of rounds up to that one.
//
// Memory is a bit per match, a tally per two bots that have met, and a hash per distinct pair of
// matches: a few megabytes for 100,000 matches.
package tournament

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

var (
	// ErrUnknownMatch is wrapped by the error for a result that is of no match in the tournament.
	ErrUnknownMatch = errors.New("no such match in this tournament")
	// ErrRecorded is wrapped by the error for a second result of one match. The first stands.
	ErrRecorded = errors.New("the match already has a result")
)

// A schedule is a format's order of play.
type schedule interface {
	next() (Match, bool)
	// record passes the outcome to the ledger, now or when its match comes up.
	record(outcome) error
	total() (matches int, exact bool)
}

// A Tournament is one tournament's state. It is not safe for concurrent use.
type Tournament struct {
	roster   *roster
	ledger   *ledger
	schedule schedule
	stages   *stages // nil in a round-robin or gauntlet
	// playOff is nil until one is needed, and early holds the results that wait for it.
	playOff *Tournament
	early   map[string]Result
}

// New returns a tournament with no results. Its errors are worded for the user.
func New(c Config) (*Tournament, error) {
	c, err := c.resolved()
	if err != nil {
		return nil, err
	}
	r, err := newRoster(c)
	if err != nil {
		return nil, err
	}
	t := &Tournament{roster: r, ledger: newLedger(r), early: map[string]Result{}}
	switch c.Format {
	case RoundRobin, Gauntlet:
		t.schedule = newLeague(t.ledger)
		return t, nil
	case Swiss:
		t.stages = newSwiss(t.ledger)
	case Heats:
		t.stages = newHeats(t.ledger, 1, MaxTieBreaks)
	default:
		t.stages = newElimination(t.ledger)
	}
	t.schedule = t.stages
	return t, nil
}

// Config returns the configuration with its defaults filled in, to store for a resumed run. Do not
// change its slices.
func (t *Tournament) Config() Config { return t.roster.Config }

// Next returns a match that can be played now and has no result. It returns each match only once,
// so the caller retries one that it fails to play. False means that nothing more can start until
// another result is recorded, or that the tournament is done.
func (t *Tournament) Next() (Match, bool) {
	if t.playOff != nil {
		return t.nextInPlayOff()
	}
	return t.schedule.next()
}

// Record takes the result of a match, whether or not Next has returned it. After an error nothing
// has changed. In Swiss and elimination, a result whose match has not come up yet is kept aside,
// and counts once the results that lead to it are in.
//
// The result's own seats count. So when a bot joins a round-robin, only its own matches are left to
// play, and the others stand as they were seated.
func (t *Tournament) Record(result Result) error {
	o, err := t.roster.outcome(result)
	switch {
	case err != nil:
	case t.mayBePlayOff(o.round):
		err = t.recordPlayOff(result)
	default:
		if err = t.schedule.record(o); err == nil {
			t.startPlayOff()
		}
	}
	if err != nil {
		return fmt.Errorf("result of match %q: %w", result.ID, err)
	}
	return nil
}

// Unplaced returns the sorted IDs of the results kept aside by Record. If there are any once all
// stored results are in, then some earlier result is lost or the Config has changed.
func (t *Tournament) Unplaced() []string {
	ids := slices.Collect(maps.Keys(t.early))
	if t.stages != nil {
		for s := range t.stages.early {
			ids = append(ids, s.id())
		}
	}
	if t.playOff != nil {
		ids = append(ids, t.playOff.Unplaced()...)
	}
	slices.Sort(ids)
	return ids
}

// Upgrade moves an unfinished tournament off [OriginalScoring], and returns the Scoring to store.
// Call it once all stored results are recorded. A finished tournament keeps its published ranking.
func (t *Tournament) Upgrade() Scoring {
	if t.roster.Scoring == OriginalScoring && !t.Done() {
		t.roster.Scoring = UpgradedScoring
	}
	return t.roster.Scoring
}

// Played returns the number of matches whose results count so far.
func (t *Tournament) Played() int {
	if t.playOff != nil {
		return t.ledger.matches + t.playOff.Played()
	}
	return t.ledger.matches
}

// Total returns the number of matches in the whole tournament. In elimination or with PlayOff it is not
// exact until the end, but the least there can be, and grows with tie-breaks, a second final or a play-off.
func (t *Tournament) Total() (matches int, exact bool) {
	matches, exact = t.schedule.total()
	if t.playOff != nil {
		more, exact := t.playOff.Total()
		return matches + more, exact
	}
	return matches, exact && (!t.roster.PlayOff || t.ledger.matches == matches)
}

// Done reports whether every match has its result.
func (t *Tournament) Done() bool {
	total, _ := t.Total()
	return t.Played() == total
}
