package finals

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
)

// list returns the tournaments of the settings, and then those that started and have since left the
// settings. One that has not started is a copy with the settings' tags and deadline, and its ID is -1 if it is not stored.
func list(config *settings.Settings, state *store.State) (all []*store.Finals) {
	for _, t := range config.Tournaments {
		f := &store.Finals{ID: -1}
		if i := slices.IndexFunc(state.Tournaments, named(t.Name)); i >= 0 {
			f = state.Tournaments[i]
		}
		if f.Phase == "" {
			f = &store.Finals{ID: f.ID, Name: t.Name, Include: t.Include, Exclude: t.Exclude, FrozenAt: f.FrozenAt, Paused: f.Paused}
			if !t.Deadline.IsZero() {
				f.Deadline = store.Millis(t.Deadline.Time.UnixMilli())
			}
		}
		all = append(all, f)
	}
	for _, f := range state.Tournaments {
		if f.Phase != "" && !slices.Contains(all, f) {
			all = append(all, f)
		}
	}
	return all
}

func named(name string) func(*store.Finals) bool {
	return func(f *store.Finals) bool { return settings.SameName(f.Name, name) }
}

// Find returns the tournament of a name, which may be "" if there is only one. Do not change it.
func Find(config *settings.Settings, state *store.State, name string) (*store.Finals, error) {
	all := list(config, state)
	if name == "" && len(all) == 1 {
		return all[0], nil
	}
	if i := slices.IndexFunc(all, named(name)); i >= 0 {
		return all[i], nil
	}
	var names []string
	for _, f := range all {
		names = append(names, strconv.Quote(f.Name))
	}
	if name == "" {
		return nil, api.Errorf(api.ErrInvalid, "this contest has several tournaments; name one with --tournament, or ?tournament= in a URL: %s", strings.Join(names, ", "))
	}
	return nil, api.Errorf(api.ErrNotFound, "there is no tournament %.80q; this contest has %s", name, strings.Join(names, ", "))
}

// keep puts one of list's tournaments in the state, so that changes to it are saved.
func keep(state *store.State, f *store.Finals) *store.Finals {
	if f.ID < 0 {
		f.ID, state.Tournaments = len(state.Tournaments), append(state.Tournaments, nil)
	}
	state.Tournaments[f.ID] = f
	return f
}

// change runs an action of the organiser on a tournament, and saves the state.
func (s *Service) change(ctx context.Context, who auth.Caller, name string, act func(*store.Tx, *store.State, *store.Finals) error) error {
	return auth.AdminChangeState(ctx, s.db, who, func(tx *store.Tx, state *store.State) error {
		f, err := Find(s.config(), state, name)
		if err != nil {
			return err
		}
		return act(tx, state, keep(state, f))
	})
}

// title names a tournament in a sentence, as a plural.
func title(f *store.Finals) string { return api.FinalsTitle(f.Name) }

// subject names a tournament, or a part of it, in the audit log. The tournament of [[finals]] goes without saying.
func subject(f *store.Finals, part ...string) string {
	if f.Name != api.DefaultTournament {
		part = append([]string{f.Name}, part...)
	}
	return strings.Join(part, ": ")
}

// Tournaments lists the contest's tournaments as the caller may see them, from memory.
func (s *Service) Tournaments(who auth.Caller) (all []api.Tournament) {
	config, state := s.config(), s.db.State()
	for _, f := range list(config, state) {
		t := api.Tournament{
			Name: f.Name, Include: f.Include, Exclude: f.Exclude, Phase: f.VisiblePhase(who.IsAdmin()), Paused: f.Paused,
			Deadline: config.Deadline.Time, FrozenAt: frozenSince(config, state, f, s.db.Now()).Time(),
		}
		if f.Deadline != 0 {
			t.Deadline = f.Deadline.Time()
		}
		all = append(all, t)
	}
	return all
}

// Phase sums up the tournaments, as far as the caller may know: it is that of one that is under way, if
// any is, and they are revealed only once all are.
func (s *Service) Phase(who auth.Caller) api.FinalsPhase {
	all := list(s.config(), s.db.State())
	for _, phase := range []api.FinalsPhase{api.FinalsPlaying, api.FinalsSettling, api.FinalsPlayed, api.FinalsNotStarted} {
		if slices.ContainsFunc(all, func(f *store.Finals) bool { return f.VisiblePhase(who.IsAdmin()) == phase }) {
			return phase
		}
	}
	return api.FinalsRevealed
}

// HidesLoad reports whether the server's load has to be kept from the caller, who could count hidden matches by it.
func (s *Service) HidesLoad(who auth.Caller) bool {
	return !who.IsAdmin() && s.Phase(who) == api.FinalsPlaying
}

// SetPaused pauses or resumes a tournament, or with "", all. Resuming queues again the matches and pushes
// that the server failed at.
func (s *Service) SetPaused(tx *store.Tx, state *store.State, name string, paused bool) error {
	all := list(s.config(), state)
	if name != "" {
		f, err := Find(s.config(), state, name)
		if err != nil {
			return err
		}
		all = []*store.Finals{f}
	}
	for _, f := range all {
		if keep(state, f).Paused = paused; !paused {
			f.Reason = ""
			tx.RequeueServerFaults()
			tx.RequeueFailedFinals(f.ID)
		}
	}
	return nil
}

// Pause says what is paused, with the server's reasons, which are for the organiser.
func (s *Service) Pause(state *store.State) api.Pause {
	p, all := api.Pause{Ladder: state.Paused.Ladder}, list(s.config(), state)
	var reasons []string
	for _, f := range all {
		if p.Finals = p.Finals || f.Paused; f.Reason != "" {
			reasons = append(reasons, subject(f, f.Reason))
		}
	}
	p.Reason = strings.Join(reasons, "; ")
	return p
}
