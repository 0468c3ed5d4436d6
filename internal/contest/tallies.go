package contest

import (
	"slices"
	"strconv"

	"github.com/bout-arena/bout/internal/contest/ladder"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
)

// loadLadder reads the epoch's sums into memory. No match is read but those in the queue.
func (c *Contest) loadLadder(tx *store.Tx) error {
	l, epoch := ladder.New(c.settings.Seats, c.settings.Ladder.Matches), c.state.Load().Epoch
	for scan := range tx.Rows(`SELECT version, prior, played, wins, draws, losses FROM records WHERE epoch = ?`, epoch) {
		var id int64
		var prior float64
		var r ladder.Record
		scan(&id, &prior, &r.Played, &r.Wins, &r.Draws, &r.Losses)
		l.SetPrior(id, prior)
		l.SetRecord(id, r)
	}
	for scan := range tx.Rows(`SELECT a, b, wins, draws, losses, repeats FROM tallies WHERE epoch = ?`, epoch) {
		var t ladder.Tally
		scan(&t.A, &t.B, &t.Wins, &t.Draws, &t.Losses, &t.Repeats)
		l.SetTally(t)
	}
	eachMatch(tx, func(m *matchRow) { l.Book(m.seats, 1) }, `WHERE kind = 'ladder' AND state = 'queued'`)
	c.ladder = l
	c.fit.points = lastPoints(tx)
	c.setField(queryTeams(tx, inField))
	return nil
}

// enterLadder gives a version that is new to the ladder its team's rating to start from.
func (c *Contest) enterLadder(tx *store.Tx, team, version int64) {
	prior := float64(ladder.Base)
	if s := c.board.Load().byTeam[team]; s != nil && s.Played > 0 {
		prior = s.Elo
	}
	if tx.Exec(`INSERT OR IGNORE INTO records (epoch, version, prior) VALUES (?, ?, ?)`, c.state.Load().Epoch, version, prior) > 0 {
		tx.OnCommit(func() { c.ladder.SetPrior(version, prior) })
	}
	c.fieldChanged(tx)
}

// queueRotation queues the matches of some versions on one seed, each from every seat. The caller Books them.
func (c *Contest) queueRotation(tx *store.Tx, versions []int64) []*matchRow {
	first, seed := tx.Int(`SELECT max(id) FROM matches`)+1, engine.RandomSeed()
	rotation := make([]*matchRow, len(versions))
	for i := range rotation {
		rotation[i] = &matchRow{kind: LadderMatch, seed: seed, origin: first, seats: slices.Concat(versions[i:], versions[:i])}
		c.queueMatch(tx, rotation[i])
	}
	return rotation
}

// loadRotation relies on queueRotation's ids being consecutive.
func loadRotation(tx *store.Tx, first int64, size int) []*matchRow {
	return queryMatches(tx, `WHERE id >= ? AND id < ?`, first, first+int64(size))
}

// changeLadderMatch saves a change to a ladder match, and keeps the sums true: what the match and its
// rotation added is taken out, and what they add now is put in.
func (c *Contest) changeLadderMatch(tx *store.Tx, m *matchRow, change func()) {
	rotation := loadRotation(tx, m.origin, len(m.seats))
	if m.state != Queued {
		c.withdrawRotation(tx, rotation)
	}
	c.countMatch(tx, m, -1)
	change()
	saveMatch(tx, m)
	c.countMatch(tx, m, +1)
	if i := int(int64(m.id) - m.origin); i < len(rotation) {
		rotation[i] = m
	}
	c.enterRotation(tx, rotation)
}

// mirror changes the ladder in memory, once the transaction commits, unless the epoch is an old one.
func (c *Contest) mirror(tx *store.Tx, epoch int, change func()) {
	if epoch == c.state.Load().Epoch {
		tx.OnCommit(func() {
			change()
			nudge(c.stale)
		})
	}
}

// scoreAgainst returns a seat's wins, draws and losses against another: one is 1, and the rest 0.
func scoreAgainst(m *matchRow, seat, other int) (wins, draws, losses int) {
	switch own, theirs := m.result.Players[seat].Rank, m.result.Players[other].Rank; {
	case own < theirs:
		return 1, 0, 0
	case own == theirs:
		return 0, 1, 0
	}
	return 0, 0, 1
}

// countMatch adds a match to its versions' records (+1), or takes it out (-1).
func (c *Contest) countMatch(tx *store.Tx, m *matchRow, sign int) {
	if m.state == Queued {
		c.mirror(tx, m.epoch, func() { c.ladder.Book(m.seats, sign) })
	}
	if m.state != Done {
		return
	}
	for seat, version := range m.seats {
		var r ladder.Record
		for other := range m.seats {
			if other != seat {
				wins, draws, losses := scoreAgainst(m, seat, other)
				r.Wins, r.Draws, r.Losses = r.Wins+wins, r.Draws+draws, r.Losses+losses
			}
		}
		tx.Row(`INSERT INTO records VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO UPDATE
			SET played = played + ?4, wins = wins + ?5, draws = draws + ?6, losses = losses + ?7 RETURNING played, wins, draws, losses`,
			m.epoch, version, float64(ladder.Base), sign, sign*r.Wins, sign*r.Draws, sign*r.Losses)(&r.Played, &r.Wins, &r.Draws, &r.Losses)
		c.mirror(tx, m.epoch, func() { c.ladder.SetRecord(version, r) })
	}
}

// enterRotation counts a rotation for the ratings once all its matches are done, unless it repeats
// another. One with a void or failed match never counts, since a seat can be an advantage.
func (c *Contest) enterRotation(tx *store.Tx, rotation []*matchRow) {
	if len(rotation) == 0 || slices.ContainsFunc(rotation, func(m *matchRow) bool { return m.state != Done }) {
		return
	}
	var hash uint64
	for _, m := range rotation {
		hash += hashMatch(m)
	}
	repeat := tx.Int(`SELECT counted FROM rotations WHERE hash = ? AND counted = 1`, int64(hash)) > 0
	tx.Exec(`INSERT INTO rotations VALUES (?, ?, ?)`, rotation[0].id, int64(hash), !repeat)
	if repeat {
		c.tally(tx, rotation, 0)
	} else {
		c.tally(tx, rotation, +1)
	}
}

// hashMatch covers who sat where, what they did and how it ended.
func hashMatch(m *matchRow) uint64 {
	hash := codec.MixString(codec.Mix(0, uint64(m.epoch)), m.result.Fingerprint)
	for _, version := range m.seats {
		hash = codec.MixString(hash, strconv.FormatInt(version, 10)+",")
	}
	return hash
}

// withdrawRotation undoes enterRotation. If the rotation was counted, one of its repeats takes its place.
func (c *Contest) withdrawRotation(tx *store.Tx, rotation []*matchRow) {
	var hash int64
	var counted bool
	if len(rotation) == 0 || !tx.Row(`DELETE FROM rotations WHERE id = ? RETURNING hash, counted`, rotation[0].id)(&hash, &counted) {
		return
	}
	if counted && tx.Exec(`UPDATE rotations SET counted = 1 WHERE id = (SELECT id FROM rotations WHERE hash = ? LIMIT 1)`, hash) == 0 {
		c.tally(tx, rotation, -1)
	}
}

// tally adds a rotation to the tally of each two of its versions (+1), takes it out (-1), or notes a repeat (0).
func (c *Contest) tally(tx *store.Tx, rotation []*matchRow, sign int) {
	epoch, versions := rotation[0].epoch, slices.Sorted(slices.Values(rotation[0].seats))
	for i, a := range versions {
		for _, b := range versions[i+1:] {
			var wins, draws, losses int
			for _, m := range rotation {
				w, d, l := scoreAgainst(m, slices.Index(m.seats, a), slices.Index(m.seats, b))
				wins, draws, losses = wins+sign*w, draws+sign*d, losses+sign*l
			}
			t := ladder.Tally{A: a, B: b}
			tx.Row(`INSERT INTO tallies VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO UPDATE
				SET wins = wins + ?4, draws = draws + ?5, losses = losses + ?6, repeats = (repeats + 1) * ?7 RETURNING wins, draws, losses, repeats`,
				epoch, a, b, wins, draws, losses, sign == 0)(&t.Wins, &t.Draws, &t.Losses, &t.Repeats)
			c.mirror(tx, epoch, func() { c.ladder.SetTally(t) })
		}
	}
}
