package store

import (
	"math"
	"slices"
	"time"
)

// EntryDeadline returns when the entry of a team with an extension freezes, which is that long after the
// others do. It is 0 while there is no deadline, and the organiser has not frozen the entries.
func (s *State) EntryDeadline(deadline time.Time, extension time.Duration) Millis {
	at := s.FrozenSince(deadline, math.MaxInt64)
	if at == 0 {
		return 0
	}
	return at + Millis(extension.Milliseconds())
}

// EntryFrozenSince is [State.FrozenSince] for a team with an extension, which may be 0.
func (s *State) EntryFrozenSince(deadline time.Time, extension time.Duration, now Millis) Millis {
	if at := s.EntryDeadline(deadline, extension); s.FrozenSince(deadline, now) != 0 && (extension == 0 || at <= now) {
		return at
	}
	return 0
}

// EntryInUse reports whether a tournament has started with the contest's entry of a team with these tags.
func (s *State) EntryInUse(tags []string) bool {
	return slices.ContainsFunc(s.Tournaments, func(f *Finals) bool { return f.Phase != "" && !f.HasOwnEntries() && f.Admits(tags) })
}
