package store

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/tournament/ceremony"
)

// Finals is one tournament's part of the state. Its matches are rows.
type Finals struct {
	// ID is its index in [State.Tournaments].
	ID   int    `json:"id"`
	Name string `json:"name"`
	// Include, Exclude and Deadline are the settings' when it started. Deadline is 0 unless it has its own.
	Include  []string `json:"include,omitempty"`
	Exclude  []string `json:"exclude,omitempty"`
	Deadline Millis   `json:"deadline,omitempty"`
	// FrozenAt is when the organiser froze its entries apart from the contest's, or 0.
	FrozenAt Millis `json:"frozenAt,omitempty"`
	// StartedAt is when it started, which no extension outlasts, or 0.
	StartedAt Millis `json:"startedAt,omitempty"`
	// Reason is why the server paused it by itself.
	Paused bool   `json:"paused,omitempty"`
	Reason string `json:"reason,omitempty"`

	// Phase is "", settling, playing or played.
	Phase api.FinalsPhase `json:"phase"`
	// SkipSettling seeds the first stage without waiting for the ratings.
	SkipSettling bool    `json:"hurry"`
	Stages       []Stage `json:"stages"`
	// Plan is the estimate that was made at the start.
	Plan api.FinalsPlan `json:"plan,omitzero"`
	// Seeding holds all the entries in the ladder's order, once the first stage has been seeded.
	Seeding []Finalist `json:"seeding,omitempty"`
	// Disqualified names the teams that the hidden rounds are played without.
	Disqualified []string `json:"disqualified,omitempty"`
	// Block is where the ids of new matches start. It moves on whenever matches are dropped, or the
	// gap would say how many there were.
	Block api.MatchID `json:"block,omitzero"`
	// Ceremony is where its show is. That reveals by pairing, so the round after a stage's Revealed may be partly public.
	Ceremony ceremony.State `json:"ceremony,omitzero"`
}

// VisiblePhase returns the phase as the API gives it. How long the finals took would give away their
// tie-breaks, so without the hidden results they are being played until they are revealed.
func (f *Finals) VisiblePhase(withHidden bool) api.FinalsPhase {
	switch {
	case f.Phase != api.FinalsPlayed:
		return cmp.Or(f.Phase, api.FinalsNotStarted)
	case f.Stages[len(f.Stages)-1].IsPublic():
		return api.FinalsRevealed
	case withHidden:
		return api.FinalsPlayed
	}
	return api.FinalsPlaying
}

// Admits reports whether a team with these tags may enter: it has one of Include, if there are any, and none of Exclude.
func (f *Finals) Admits(tags []string) bool {
	has := func(tag string) bool { return slices.Contains(tags, tag) }
	return (len(f.Include) == 0 || slices.ContainsFunc(f.Include, has)) && !slices.ContainsFunc(f.Exclude, has)
}

// HasOwnEntries reports whether its entries freeze at a time of its own, and are not the contest's.
func (f *Finals) HasOwnEntries() bool { return f.Deadline != 0 || f.FrozenAt != 0 }

// Cutoff returns the time before which a team with an extension has to push, if the tournament has its own entries.
func (f *Finals) Cutoff(extension time.Duration) Millis {
	cutoff := cmp.Or(f.Deadline, math.MaxInt64)
	if f.FrozenAt != 0 {
		cutoff = min(cutoff, f.FrozenAt+1)
	}
	if cutoff += Millis(extension.Milliseconds()); f.StartedAt != 0 {
		cutoff = min(cutoff, f.StartedAt+1)
	}
	return cutoff
}

// EntriesInUse reports whether a tournament has started with the contest's entries.
func (s *State) EntriesInUse() bool {
	return slices.ContainsFunc(s.Tournaments, func(f *Finals) bool { return f.Phase != "" && !f.HasOwnEntries() })
}

// EntrySeeded reports whether a tournament has been seeded from the contest's entries of teams with these tags.
func (s *State) EntrySeeded(tags []string) bool {
	return slices.ContainsFunc(s.Tournaments, func(f *Finals) bool {
		return f.Phase != "" && f.Phase != api.FinalsSettling && !f.HasOwnEntries() && f.Admits(tags)
	})
}

// Entrant is a team that a tournament admits, with its entry for that tournament in Entry.
type Entrant struct {
	Team
	// Pending means that a push that came in time is unfinished.
	Pending bool
	// Lost is the number of a push that would be the entry, had the server not failed at it, or 0.
	Lost int
}

// Entrants lists the teams that a tournament admits and that are not disqualified, whether or not they have an entry.
func (t *Tx) Entrants(f *Finals) (entrants []Entrant) {
	// Few teams have such a push, and the others need no more queries for the contest's entries.
	unfinished := column[int64](t, `SELECT team FROM versions WHERE `+isPending+` UNION SELECT team FROM versions WHERE server_fault`)
	for _, team := range t.Teams() {
		if team.Disqualified || !f.Admits(team.Tags) {
			continue
		}
		e, floor := Entrant{Team: team}, 0
		if f.HasOwnEntries() {
			e.Entry, floor = t.activeAt(team.ID, f.Cutoff(team.Extension))
		}
		if slices.Contains(unfinished, team.ID) {
			t.row(`SELECT count(*) FILTER (WHERE `+isPending+`) > 0,
					coalesce(max(number) FILTER (WHERE server_fault AND NOT discarded AND number > iif(?2, ?4, t.entry_floor)), 0)
				FROM versions v JOIN teams t ON t.id = v.team WHERE v.team = ?1 AND iif(?2, pushed_at < ?3, NOT late)`,
				team.ID, f.HasOwnEntries(), f.Cutoff(team.Extension), floor)(&e.Pending, &e.Lost)
		}
		entrants = append(entrants, e)
	}
	return entrants
}

// EntryOf returns a team's entry for a tournament that has not been seeded.
func (t *Tx) EntryOf(f *Finals, team Team) VersionRef {
	if f.HasOwnEntries() {
		team.Entry, _ = t.activeAt(team.ID, f.Cutoff(team.Extension))
	}
	return team.Entry
}

// activeAt returns the version that a team's pushes and activations before a time made active, however long
// their trials took, and the number up to which no push takes over from it.
func (t *Tx) activeAt(team int64, cutoff Millis) (v VersionRef, floor int) {
	t.row(`SELECT v.id, v.number, a.floor FROM versions v JOIN (
			SELECT version, floor FROM activations WHERE team = ? AND at < ? ORDER BY at DESC, id DESC LIMIT 1
		) a ON v.id = a.version WHERE NOT v.discarded`, team, cutoff)(&v.ID, &v.Number, &floor)
	t.row(`SELECT id, number FROM versions WHERE team = ? AND number > ? AND pushed_at < ? AND +status = 'ready' AND NOT discarded
		ORDER BY number DESC LIMIT 1`, team, floor, cutoff)(&v.ID, &v.Number)
	return v, max(floor, v.Number)
}

// AddActivation notes that a team chose a version over all those with a number up to floor.
func (t *Tx) AddActivation(v Version, floor int) {
	t.exec(`INSERT INTO activations (team, at, version, floor) VALUES (?, ?, ?, ?)`, v.Team, t.Now(), v.ID, floor)
}

// NthNewestActivation returns when a team chose a version, counting back from 1, or 0.
func (t *Tx) NthNewestActivation(team int64, n int) Millis {
	return value[Millis](t, `SELECT at FROM activations WHERE team = ? ORDER BY at DESC LIMIT 1 OFFSET +?`, team, n-1)
}
