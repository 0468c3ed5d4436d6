package teams

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/store"
)

const (
	day          = 24 * time.Hour
	maxExtension = 365 * day
)

// Extend has a team's entry freeze so much later than the others', in place of any extension that it had.
// It reaches back: a push that was late counts if the new deadline is after it.
func (s *Service) Extend(ctx context.Context, who auth.Caller, name, duration string) error {
	return s.change(ctx, who, name, func(tx *store.Tx, t store.Team) error {
		extension, err := parseExtension(duration)
		state := tx.ReadState()
		switch {
		case err != nil || extension == t.Extension:
			return err
		case state.EntryInUse(t.Tags):
			return api.Errorf(api.ErrConflict, "the finals have started with the entries as they are; cancel them first")
		}
		tx.SetExtension(t.ID, extension)
		tx.AuditTeam("extend", t, "by "+api.FormatDuration(extension))
		if frozen := state.FrozenSince(s.config().Deadline.Time, tx.Now()); frozen != 0 {
			tx.FreezeEntry(frozen, baseEntry(state, frozen, t, extension, tx.Entry(t.ID)))
			tx.SaveState(state)
			s.ladder.TeamsChanged(tx)
		}
		return nil
	})
}

// baseEntry returns the entry that a team's new one is worked out from. The one that it froze
// with is kept in the state, so that an extension given by mistake can be taken back without trace.
func baseEntry(state *store.State, frozen store.Millis, t store.Team, extension time.Duration, entry store.FrozenEntry) store.FrozenEntry {
	if state.Unextended == nil || state.Unextended.Deadline != frozen {
		state.Unextended = &store.Thaw{Deadline: frozen}
	}
	isOwn := func(e store.FrozenEntry) bool { return e.Team == t.ID }
	kept := state.Unextended
	switch i := slices.IndexFunc(kept.Entries, isOwn); {
	case t.Extension == 0:
		kept.Entries = append(slices.DeleteFunc(kept.Entries, isOwn), entry)
	case extension == 0 && i >= 0:
		return kept.Entries[i]
	}
	return entry
}

var wholeDays = regexp.MustCompile(`^(\d{1,3})d(\d.*)?$`)

func parseExtension(given string) (time.Duration, error) {
	text, days := strings.ToLower(strings.Join(strings.Fields(given), "")), 0
	if parts := wholeDays.FindStringSubmatch(text); parts != nil {
		days, _ = strconv.Atoi(parts[1])
		text = "0" + parts[2]
	}
	rest, err := time.ParseDuration(text)
	if extension := time.Duration(days)*day + rest; err == nil && 0 <= extension && extension <= maxExtension {
		return extension.Truncate(time.Millisecond), nil
	}
	return 0, api.Errorf(api.ErrInvalid, "%.40q is not an extension, which is a length of time such as 90m, 24h or 2d, of up to a year; 0 takes one away", given)
}
