package scheduler

import (
	"cmp"
	"context"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/matches"
	"github.com/bout-arena/bout/internal/contest/store"
)

// Slots returns how many jobs can run at once.
func (s *Service) Slots() int {
	slots, _ := s.jobs.capacity()
	return slots
}

// Notice says why nothing is being built or played, or returns "".
func (s *Service) Notice() string {
	if s.Slots() > 0 {
		return ""
	}
	return "the server has no worker, so nothing is built or played until one connects"
}

// SetPaused pauses or resumes. Matches under way are finished. The finals are one tournament's if that is
// named, which then leaves the ladder as it is, and else all. Resuming them queues again the matches and
// pushes that the server failed at.
func (s *Service) SetPaused(ctx context.Context, who auth.Caller, what api.Activity, tournament string, paused bool) (now api.Pause, err error) {
	err = auth.AdminChangeState(ctx, s.c.DB, who, func(tx *store.Tx, state *store.State) error {
		switch {
		case what != "" && what != api.LadderActivity && what != api.FinalsActivity:
			return api.Errorf(api.ErrInvalid, "%.40q cannot be paused; name the ladder or the finals, or neither for both", what)
		case what == api.LadderActivity && tournament != "":
			return api.Errorf(api.ErrInvalid, "the ladder is no part of a tournament; name only one of the two")
		}
		s.c.Ladder.Unblock()
		if what != api.FinalsActivity && tournament == "" {
			state.Paused.Ladder = paused
		}
		if what != api.LadderActivity {
			if err := s.c.Finals.SetPaused(tx, state, tournament, paused); err != nil {
				return err
			}
		}
		tx.Audit(map[bool]string{true: "pause", false: "resume"}[paused], cmp.Or(tournament, string(what), "ladder and finals"), "")
		now = s.c.Finals.Pause(state)
		return nil
	})
	return now, err
}

// Queue lists the unfinished builds and matches, for the organiser.
func (s *Service) Queue(ctx context.Context, who auth.Caller) (q api.Queue, err error) {
	err = auth.AdminRead(ctx, s.c.DB, who, func(tx *store.Tx) error {
		counts := s.count(tx, who)
		q = api.Queue{Slots: counts.Slots, Running: counts.Running, Waiting: counts.Waiting, Paused: s.c.Finals.Pause(s.c.DB.State()), Jobs: []api.QueuedJob{}}
		add := func(key jobKey, kind string, queuedAt store.Millis, versions ...int64) {
			job := api.QueuedJob{Kind: kind, Match: key.match, Bots: matches.DescribeBots(who, tx.SeatedBots(versions...)), QueuedAt: queuedAt.Time()}
			job.StartedAt, job.Running = s.jobs.startedAt(key)
			q.Jobs = append(q.Jobs, job)
		}
		for _, v := range tx.UnbuiltVersions(api.MaxPage) {
			add(jobKey{version: v.ID}, "build", v.PushedAt, v.ID)
		}
		for _, kind := range api.MatchKinds {
			for m := range tx.QueuedMatches(kind, api.MaxPage) {
				add(jobKey{match: m.ID}, string(kind), m.QueuedAt, m.Seats...)
			}
		}
		return nil
	})
	return q, err
}

// Counts reads no more than the versions, however many matches there are.
func (s *Service) Counts(ctx context.Context, who auth.Caller) (api.Counts, error) {
	return store.Get(ctx, s.c.DB, func(tx *store.Tx) (api.Counts, error) { return s.count(tx, who), nil })
}

func (s *Service) count(tx *store.Tx, who auth.Caller) api.Counts {
	n := api.Counts{
		Teams: tx.CountTeams(), ReplayBytes: s.c.Matches.ReplayBytes(), Retries: s.jobs.retries.Load(),
		Versions: map[api.VersionStatus]int{}, Matches: map[api.MatchKind]map[api.MatchState]int{},
	}
	n.Slots, n.Running = s.jobs.capacity()
	for _, status := range []api.VersionStatus{api.VersionQueued, api.VersionBuilding, api.VersionOnTrial, api.VersionReady, api.VersionFailed} {
		n.Versions[status] = tx.CountVersions(status)
	}
	unfinished := n.Versions[api.VersionQueued] + n.Versions[api.VersionBuilding]
	for _, kind := range api.MatchKinds {
		n.Matches[kind] = map[api.MatchState]int{}
		for _, state := range api.MatchStates {
			n.Matches[kind][state] = tx.CountMatches(kind, state, who.IsAdmin())
		}
		unfinished += n.Matches[kind][api.Queued]
	}
	if who.IsAdmin() {
		n.FreeDiskBytes, _ = s.c.Dir.FreeSpace()
	} else {
		for _, m := range tx.QueuedMatchIDs(api.FinalMatch, store.NoLimit) {
			if s.jobs.has(jobKey{match: m.ID}) {
				n.Running--
			}
		}
	}
	n.Running = max(0, min(n.Running, unfinished))
	n.Waiting = unfinished - n.Running
	if oldest := tx.OldestRequest(); oldest != 0 {
		n.OldestMs = max(0, tx.Now().Sub(oldest).Milliseconds())
	}
	return n
}
