package contest

import (
	"context"
	"slices"

	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/runner"
)

// dispatcher chooses the jobs for the free slots, within one transaction.
type dispatcher struct {
	*Contest
	tx            *store.Tx
	free, running int
	// overbooked means that workers have gone and left their jobs waiting. Urgent ones overtake those.
	overbooked bool
	tasks      []task
	// booked holds the ladder matches that have been booked in memory, and are not yet committed.
	booked []*matchRow
}

func (c *Contest) dispatch(ctx context.Context) ([]task, error) {
	slots, running := c.jobs.capacity()
	d := &dispatcher{Contest: c, free: slots - running, running: running, overbooked: running > slots}
	if d.overbooked {
		d.free = slots - c.jobs.countUrgent()
	}
	if err := c.writeQuietly(ctx, d.choose); err != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.stage = nil
		for _, m := range d.booked {
			c.ladder.Book(m.seats, -1)
		}
		return nil, err
	}
	return d.tasks, nil
}

func (d *dispatcher) choose(tx *store.Tx) error {
	d.tx = tx
	d.pruneReplays(tx)
	s := d.advanceFinals(tx)
	if d.free <= 0 {
		return nil
	}
	d.takeQueued(s, TrialMatch)
	d.takeBuilds()
	if !s.Paused.Finals && s.Finals.Phase == FinalsPlaying {
		d.takeQueued(s, FinalMatch)
		for d.free > 0 {
			m := d.queueFinal(tx, s)
			if m == nil {
				break
			}
			d.take(s, m)
		}
	}
	// They take turns, or one team's stream of challenges could stop the ladder.
	if d.laddersTurn {
		d.takeLadder(s)
		d.takeChallenges(s)
	} else {
		d.takeChallenges(s)
		d.takeLadder(s)
	}
	return nil
}

func (d *dispatcher) takeLadder(s *state) {
	if !s.Paused.Ladder && !d.overbooked && d.free > 0 && !d.lowOnDisk() {
		d.takeQueued(s, LadderMatch)
		d.takeRotations(s)
	}
}

// takeBuilds starts only a team's oldest unfinished push, so that no team holds many slots.
func (d *dispatcher) takeBuilds() {
	if d.free <= 0 {
		return
	}
	for _, id := range store.Column[int64](d.tx, `SELECT id FROM (SELECT min(id) AS id, status FROM versions INDEXED BY versions_pending WHERE `+isPending+` GROUP BY team)
		WHERE status = 'queued' ORDER BY id LIMIT ?`, d.free) {
		b := seatedBots(d.tx, []int64{id})[0]
		d.tx.Exec(`UPDATE versions SET status = 'building' WHERE id = ?`, id)
		d.tx.OnCommit(d.versionChanged.fire)
		job := d.settings.Terms.BuildJob(runner.Bot{Name: b.name, Hash: b.hash})
		job.Urgent = true
		d.add(jobKey{version: id}, job)
	}
}

func (d *dispatcher) takeQueued(s *state, kind MatchKind) {
	if d.free <= 0 {
		return
	}
	for _, id := range store.Column[MatchID](d.tx, `SELECT id FROM matches WHERE kind = ? AND state = 'queued' AND hidden = ? ORDER BY id LIMIT ?`,
		kind, kind == FinalMatch, d.free+d.running) {
		if d.free > 0 && !d.jobs.has(jobKey{match: id}) {
			d.take(s, loadMatch(d.tx, id))
		}
	}
}

// takeChallenges has the teams take turns, so that one team's many do not hold up the others'.
func (d *dispatcher) takeChallenges(s *state) {
	if d.free <= 0 {
		return
	}
	var waiting []challenge
	for scan := range d.tx.Rows(`SELECT id, origin FROM matches WHERE kind = 'challenge' AND state = 'queued' AND hidden = 0 ORDER BY id`) {
		var c challenge
		if scan(&c.match, &c.team) && !d.jobs.has(jobKey{match: c.match}) {
			waiting = append(waiting, c)
		}
	}
	for d.free > 0 && len(waiting) > 0 {
		i := d.challengeTurns.next(waiting)
		d.take(s, loadMatch(d.tx, waiting[i].match))
		waiting = slices.Delete(waiting, i, i+1)
	}
}

func (d *dispatcher) takeRotations(s *state) {
	for d.free > 0 && d.tx.Check(nil) {
		versions := d.ladder.Next()
		if versions == nil {
			return
		}
		for _, m := range d.queueRotation(d.tx, versions) {
			d.ladder.Book(m.seats, +1)
			d.booked = append(d.booked, m)
			d.take(s, m)
		}
	}
}

// take starts a match if there is a slot for it.
func (d *dispatcher) take(s *state, m *matchRow) {
	if m == nil || d.free <= 0 {
		return
	}
	terms := d.settings.Terms
	if m.kind == FinalMatch {
		terms = s.Finals.Stages[m.stage-1].Terms
	}
	job, bots := terms.MatchJob(m.seed), seatedBots(d.tx, m.seats)
	for seat, name := range seatNames(bots) {
		b := runner.Bot{Name: name, House: bots[seat].house, Hash: bots[seat].hash}
		if bots[seat].disqualified && m.kind == FinalMatch {
			b.Broken = "is disqualified"
		}
		job.Bots = append(job.Bots, b)
	}
	if m.kind == ChallengeMatch || m.kind == LadderMatch {
		d.laddersTurn = m.kind == ChallengeMatch
	}
	job.Urgent = m.kind != LadderMatch
	job.Replays, job.ReplayPath = runner.KeepAll, d.folder.path(replayName(m.id))
	if d.settings.Limits.Replays == 0 && m.kind != FinalMatch {
		job.Replays = runner.KeepNone
	}
	d.add(jobKey{match: m.id}, job)
}

func (d *dispatcher) add(key jobKey, job runner.Job) {
	d.tasks = append(d.tasks, task{key, job})
	d.free--
}
