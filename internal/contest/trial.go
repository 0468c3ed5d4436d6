package contest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/text/clip"
)

// Of a version's log, the start and the end are kept.
const logHead, logTail = 32 << 10, 32 << 10

// recordBuild fails a version, or queues its trial: a match from the first seat against the game's
// simplest house bot, or against itself if there is none.
func (c *Contest) recordBuild(tx *store.Tx, o outcome) {
	if tx.Int(`SELECT count(*) FROM versions WHERE id = ? AND status = 'building'`, o.version) == 0 {
		return
	}
	switch {
	case o.err != nil:
		c.failVersion(tx, o.version, ourFault(o.err.Error()), true)
	case o.result.BuildFailed:
		c.failVersion(tx, o.version, o.result.BuildLog, false)
	default:
		seats := slices.Repeat([]int64{o.version}, c.settings.Seats)
		if houses := c.game.HouseNames(); len(houses) > 0 {
			for seat := 1; seat < len(seats); seat++ {
				seats[seat] = houseVersion(tx, houses[max(0, slices.Index(houses, "idle"))])
			}
		}
		id := c.queueMatch(tx, &matchRow{kind: TrialMatch, seed: engine.RandomSeed(), seats: seats})
		tx.Exec(`UPDATE versions SET status = 'trial', trial = ? WHERE id = ?`, id, o.version)
		tx.OnCommit(c.versionChanged.fire)
	}
}

func ourFault(problem string) string {
	return "The server could not build and try this version, which is not your bot's fault. Push it again, and tell the organiser: " + problem
}

// retryFaults queues again the versions that failed by our fault.
func retryFaults(tx *store.Tx) {
	tx.Exec(`UPDATE versions SET status = 'queued', server_fault = 0, log = '', trial = 0 WHERE server_fault AND NOT discarded`)
}

func (c *Contest) failVersion(tx *store.Tx, id int64, log string, serverFault bool) {
	kept := clip.Buffer{Head: logHead, Tail: logTail}
	_, _ = kept.Write([]byte(strings.ReplaceAll(log, c.Dir(), "DATA")))
	tx.Exec(`UPDATE versions SET status = 'failed', log = ?, server_fault = ? WHERE id = ?`,
		strings.ToValidUTF8(string(kept.Append(nil)), "\uFFFD"), serverFault, id)
	c.versionEnded(tx, id, VersionFailed)
}

func (c *Contest) versionEnded(tx *store.Tx, id int64, status VersionStatus) {
	b := seatedBots(tx, []int64{id})[0]
	tx.OnCommit(func() {
		c.log.Info("version finished", "team", b.name, "version", b.number, "status", status)
		c.versionChanged.fire()
	})
}

// judgeTrial ends the version of a trial that is over.
func (c *Contest) judgeTrial(tx *store.Tx, m *matchRow) {
	id := m.seats[0]
	if m.state != Done {
		c.failVersion(tx, id, ourFault(m.problem), true)
		return
	}
	if p := m.result.Players[0]; p.Status != match.OK {
		log := fmt.Sprintf("The bot built, but forfeited its trial match (%s): %s %s", p.Status, p.Name, p.Reason)
		if p.LogTail != "" {
			log += "\n\nThe end of its log:\n" + p.LogTail
		}
		c.failVersion(tx, id, log, false)
		return
	}
	var team, number int64
	var late bool
	tx.Row(`UPDATE versions SET status = 'ready' WHERE id = ? RETURNING team, number, late`, id)(&team, &number, &late)
	tx.Exec(`UPDATE teams SET active = ?1, active_floor = ?2 WHERE id = ?3 AND active_floor < ?2`, id, number, team)
	// What counts is when it was pushed: a queue at the deadline is not the team's fault.
	if phase := c.state.Load().Finals.Phase; !late && (phase == "" || phase == FinalsSettling) {
		tx.Exec(`UPDATE teams SET entry = ?1, entry_floor = ?2 WHERE id = ?3 AND entry_floor < ?2`, id, number, team)
	}
	c.enterLadder(tx, team, id)
	c.versionEnded(tx, id, VersionReady)
}
