package scheduler

import (
	"context"
	"slices"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/finals"
	"github.com/bout-arena/bout/internal/contest/matches"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/runner"
)

// dispatcher chooses the jobs for the free slots, within one transaction.
type dispatcher struct {
	*Service
	tx            *store.Tx
	state         *store.State
	free, running int
	// oversubscribed means that workers have gone and left their jobs waiting. Urgent ones overtake those.
	oversubscribed bool
	tasks          []task
}

func (s *Service) dispatch(ctx context.Context) ([]task, error) {
	d := &dispatcher{Service: s}
	if err := s.c.DB.WriteSilently(ctx, d.choose); err != nil {
		return nil, err
	}
	return d.tasks, nil
}

func (d *dispatcher) choose(tx *store.Tx) error {
	d.countSlots()
	d.c.Matches.PruneReplays(tx)
	d.tx, d.state = tx, d.c.Finals.Advance(tx)
	order := []func(){d.takeTrials, d.takeBuilds, d.takeFinals, d.takeChallenges, d.takeLadder}
	// The last two take turns, or one team's stream of challenges could stop the ladder.
	if d.ladderFirst {
		slices.Reverse(order[3:])
	}
	// While teams still work towards the contest's deadline, a tournament takes turns with their practice.
	if d.finalsLast && d.state.FrozenSince(d.c.Settings().Deadline.Time, tx.Now()) == 0 {
		order = append(slices.Delete(order, 2, 3), d.takeFinals)
	}
	for _, take := range order {
		if d.free > 0 {
			take()
		}
	}
	return nil
}

// countSlots runs under the write lock, since workers may have come or gone during the wait for it.
func (d *dispatcher) countSlots() {
	slots, running := d.jobs.capacity()
	d.free, d.running, d.oversubscribed = slots-running, running, running > slots
	if d.oversubscribed {
		d.free = slots - d.jobs.countUrgent()
	}
}

func (d *dispatcher) takeTrials() { d.takeQueued(api.TrialMatch) }

// takeBuilds starts only a team's oldest unfinished push, so that no team holds many slots.
func (d *dispatcher) takeBuilds() {
	for _, id := range d.tx.NextBuilds(d.free) {
		b := d.tx.SeatedBots(id)[0]
		d.tx.SetVersionStatus(id, api.VersionBuilding)
		job := d.c.Settings().Terms.BuildJob(runner.Bot{Name: b.Name, Hash: b.Hash})
		job.Urgent = true
		d.add(task{jobKey: jobKey{version: id}, job: job})
	}
}

func (d *dispatcher) takeFinals() {
	for _, queued := range d.waiting(api.FinalMatch, store.NoLimit) {
		if m := d.tx.Match(queued.ID); m != nil && !d.state.Tournaments[m.Tournament].Paused {
			d.take(m)
		}
	}
	for d.free > 0 {
		m := d.c.Finals.QueueNext(d.tx, d.state)
		if m == nil {
			return
		}
		d.take(m)
	}
}

// takeChallenges has the teams take turns, so that one team's many do not hold up the others'.
func (d *dispatcher) takeChallenges() {
	for waiting := d.waiting(api.ChallengeMatch, store.NoLimit); d.free > 0 && len(waiting) > 0; {
		i := d.challenges.next(waiting)
		d.take(d.tx.Match(waiting[i].ID))
		waiting = slices.Delete(waiting, i, i+1)
	}
}

// takeLadder plays first the matches that the finals' seeding waits for. Neither a paused ladder nor a
// low disk holds those up.
func (d *dispatcher) takeLadder() {
	if d.oversubscribed {
		return
	}
	if d.c.Ladder.Awaits() {
		d.takeRotations(d.c.Ladder.QueuePlacement)
	}
	if !d.state.Paused.Ladder && !d.c.Dir.LowOnSpace() {
		d.takeRotations(d.c.Ladder.QueueRotation)
	}
}

func (d *dispatcher) takeRotations(queue func(*store.Tx) []*store.Match) {
	d.takeQueued(api.LadderMatch)
	for d.free > 0 && d.tx.OK() {
		rotation := queue(d.tx)
		if rotation == nil {
			return
		}
		for _, m := range rotation {
			d.take(m)
		}
	}
}

// waiting lists those of the oldest queued matches that have not started.
func (d *dispatcher) waiting(kind api.MatchKind, limit int) []store.QueuedMatch {
	return slices.DeleteFunc(d.tx.QueuedMatchIDs(kind, limit), func(m store.QueuedMatch) bool {
		key := jobKey{match: m.ID}
		return d.jobs.has(key) || slices.ContainsFunc(d.tasks, func(t task) bool { return t.jobKey == key })
	})
}

func (d *dispatcher) takeQueued(kind api.MatchKind) {
	waiting := d.waiting(kind, d.free+d.running+len(d.tasks))
	for _, m := range waiting[:min(len(waiting), d.free)] {
		d.take(d.tx.Match(m.ID))
	}
}

// take starts a match if there is a slot for it.
func (d *dispatcher) take(m *store.Match) {
	if m == nil || d.free <= 0 {
		return
	}
	terms, mapName := d.termsOf(m)
	job, bots := terms.MatchJob(m.Seed), d.tx.SeatedBots(m.Seats...)
	job.Map = mapName
	for seat, name := range matches.SeatNames(bots) {
		b := runner.Bot{Name: name, House: bots[seat].House, Hash: bots[seat].Hash}
		if bots[seat].Disqualified && m.Kind == api.FinalMatch {
			b.Broken = "is disqualified"
		}
		job.Bots = append(job.Bots, b)
	}
	if m.Kind == api.ChallengeMatch || m.Kind == api.LadderMatch {
		d.ladderFirst = m.Kind == api.ChallengeMatch
	}
	if m.Kind != api.TrialMatch {
		d.finalsLast = m.Kind == api.FinalMatch
	}
	job.Urgent = m.Kind != api.LadderMatch
	job.Replays, job.ReplayPath = runner.KeepAll, d.c.Dir.Path(datadir.ReplayFile(m.ID))
	if d.c.Settings().Limits.Replays == 0 && m.Kind != api.FinalMatch || m.Kind == api.LadderMatch && d.c.Dir.LowOnSpace() {
		job.Replays = runner.KeepNone
	}
	d.add(task{jobKey{match: m.ID}, job})
}

// termsOf returns how a match is played, and the name of its map. Outside the finals the seed picks that.
func (d *dispatcher) termsOf(m *store.Match) (terms runner.Terms, mapName string) {
	terms, pool, n := d.c.Settings().Terms, d.c.Settings().Pool, m.Seed
	if m.Kind == api.FinalMatch {
		plan := &d.state.Tournaments[m.Tournament].Stages[m.Stage-1]
		terms, pool, n = plan.Terms, plan.Maps, int64(finals.MapIndex(plan, m))
	}
	if len(pool) > 0 {
		terms.Rules, mapName = pool.Nth(n).Rules, pool.Nth(n).Name
	}
	return terms, mapName
}

func (d *dispatcher) add(t task) {
	// Under the write lock, so that a change of the settings finds every job that has the old ones.
	d.tx.OnCommit(func() { d.jobs.add(t.jobKey, runningJob{d.c.DB.Now().Time(), t.job.Urgent}) })
	d.tasks = append(d.tasks, t)
	d.free--
}

// roundRobin numbers the challenges as they start, and keeps each team's last.
type roundRobin struct {
	started int
	last    map[int64]int
}

// next picks the first challenge of the team whose last turn was longest ago, and counts it as started.
func (r *roundRobin) next(waiting []store.QueuedMatch) (index int) {
	for i, m := range waiting {
		if r.last[m.Origin] < r.last[waiting[index].Origin] {
			index = i
		}
	}
	if r.last == nil {
		r.last = map[int64]int{}
	}
	r.started++
	r.last[waiting[index].Origin] = r.started
	return index
}
