package submissions

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/text/clip"
)

// Of a version's log, the start and the end are kept.
const logHead, logTail = 32 << 10, 32 << 10

// RecordBuild fails a version, or queues its trial: a match from the first seat against the game's
// simplest house bot, or against itself if there is none. failure is the server's own, if any.
func (s *Service) RecordBuild(tx *store.Tx, version int64, result runner.Result, failure error) {
	switch {
	case tx.Version(version).Status != api.VersionBuilding:
	case failure != nil:
		s.fail(tx, version, serverFaultLog(failure.Error()), true)
	case result.BuildFailed:
		s.fail(tx, version, result.BuildLog, false)
	default:
		trial := &store.Match{Kind: api.TrialMatch, Seed: engine.RandomSeed(), Seats: slices.Repeat([]int64{version}, s.config().Seats)}
		if houses := s.game.HouseNames(); len(houses) > 0 {
			for seat := 1; seat < len(trial.Seats); seat++ {
				trial.Seats[seat] = tx.HouseVersion(houses[max(0, slices.Index(houses, "idle"))])
			}
		}
		tx.QueueMatch(trial)
		tx.StartTrial(version, trial.ID)
	}
}

// serverFaultLog has the first line of the cause. The rest may be a referee's traceback, which can show its secrets.
func serverFaultLog(cause string) string {
	cause, _, _ = strings.Cut(cause, "\n")
	return "The server could not build and try this version, which is not your bot's fault. Push it again, and tell the organiser: " + cause
}

func (s *Service) fail(tx *store.Tx, version int64, log string, serverFault bool) {
	kept := clip.Buffer{Head: logHead, Tail: logTail}
	_, _ = kept.Write([]byte(strings.ReplaceAll(log, s.dir.Root, "DATA")))
	tx.FailVersion(version, strings.ToValidUTF8(string(kept.Append(nil)), "\uFFFD"), serverFault)
	logFinished(tx, version, api.VersionFailed)
}

func logFinished(tx *store.Tx, version int64, status api.VersionStatus) {
	b := tx.SeatedBots(version)[0]
	tx.Log("version finished", "team", b.Name, "version", b.Number, "status", status)
}

// RecordTrial makes the version of a finished trial ready, or fails it.
func (s *Service) RecordTrial(tx *store.Tx, m *store.Match) {
	v := tx.Version(m.Seats[0])
	if m.State != api.Done {
		s.fail(tx, v.ID, serverFaultLog(m.Problem), true)
		return
	}
	if p := m.Result.Players[0]; p.Status != match.OK {
		log := fmt.Sprintf("The bot built, but forfeited its trial match (%s): %s %s", p.Status, p.Name, p.Explain())
		if p.LogTail != "" {
			log += "\n\nThe end of its log:\n" + p.LogTail
		}
		s.fail(tx, v.ID, log, false)
		return
	} else if p.AlwaysLate {
		s.fail(tx, v.ID, "The bot built, but answered no step of its trial match in time. That match's replay has its log.", false)
		return
	}
	tx.SetVersionStatus(v.ID, api.VersionReady)
	// What counts is when it was pushed: a queue at the deadline is not the team's fault.
	tx.Promote(v, !v.Late && !s.db.State().EntrySeeded(tx.Team(v.Team).Tags))
	s.ladder.Enter(tx, v)
	logFinished(tx, v.ID, api.VersionReady)
}
