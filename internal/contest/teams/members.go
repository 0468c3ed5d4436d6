package teams

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/store"
)

// changesPerHour bounds what a team does to its own name, link and members, and so its lines in the audit log.
const changesPerHour = 60

// findOwn is Find for the team itself and the organiser. Others learn nothing, not even which names there
// are, since these routes answer before the contest opens.
func findOwn(tx *store.Tx, who auth.Caller, name string) (store.Team, error) {
	if who.IsAdmin() {
		return FindReal(tx, who, name)
	}
	own, err := Find(tx, who, "")
	if named, _ := Lookup(tx, name); err == nil && name != "" && named.ID != own.ID {
		err = api.Errorf(api.ErrForbidden, "only a team itself and the organiser can see or change its members")
	}
	return own, err
}

// manage runs an action of a team on itself, or of the organiser on it.
func (s *Service) manage(ctx context.Context, who auth.Caller, name string, act func(*store.Tx, store.Team) error) error {
	return auth.Write(ctx, s.db, who, func(tx *store.Tx) error {
		t, err := findOwn(tx, who, name)
		if err == nil {
			err = act(tx, t)
		}
		if err != nil || who.IsAdmin() {
			return err
		}
		if wait := s.changes.take(t.Name, changesPerHour, tx.Now().Time()); wait > 0 {
			return api.RetryLater(wait, "your team has changed its name, link or members %d times in an hour, which is the limit", changesPerHour)
		}
		return nil
	})
}

// requireUnlocked keeps a team's name and members as they are once they count for results and prizes.
func (s *Service) requireUnlocked(tx *store.Tx, who auth.Caller, t store.Team) error {
	switch {
	case who.IsAdmin():
		return nil
	case t.Disqualified:
		return api.Errorf(api.ErrForbidden, "%s is disqualified, so only the organiser can change its name and members", t.DisplayName)
	case s.db.State().EntryFrozenSince(s.config().Deadline.Time, t.Extension, tx.Now()) != 0:
		return api.Errorf(api.ErrClosed, "the entries have frozen, so only the organiser can change a team's name and members")
	}
	return nil
}

func (s *Service) membership(tx *store.Tx, who auth.Caller, t store.Team) api.Membership {
	d := api.Membership{Team: t.Name, DisplayName: t.DisplayName, Members: []api.Member{}, JoinCode: tx.JoinCode(t.ID), Places: s.places(tx, t)}
	all := tx.Members(t.ID)
	for _, m := range all {
		member := describeMember(who, m)
		member.Removable = s.checkRemoval(tx, who, t, m, len(all)) == nil
		d.Members = append(d.Members, member)
	}
	d.Locked = s.requireUnlocked(tx, who, t) != nil
	return d
}

// places is how many more can join a team by its link.
func (s *Service) places(tx *store.Tx, t store.Team) int {
	return max(0, s.config().Limits.TeamSize-len(slices.DeleteFunc(tx.Members(t.ID), store.Member.Shared)))
}

// Members describes a team's members and join link, or if name is "", those of the caller's.
func (s *Service) Members(ctx context.Context, who auth.Caller, name string) (api.Membership, error) {
	return store.Get(ctx, s.db, func(tx *store.Tx) (api.Membership, error) {
		t, err := findOwn(tx, who, name)
		if err != nil {
			return api.Membership{}, err
		}
		return s.membership(tx, who, t), nil
	})
}

// chooseMember finds one by its id, its name or its e-mail address.
func chooseMember(tx *store.Tx, who auth.Caller, t store.Team, given string) (store.Member, error) {
	given = strings.TrimSpace(given)
	var found []store.Member
	for _, m := range tx.Members(t.ID) {
		if strconv.FormatInt(m.ID, 10) == given || given == api.Self && m.ID == who.Member().ID {
			return m, nil
		}
		if given != "" && (foldName(m.Name) == foldName(given) || strings.EqualFold(m.Email, given)) {
			found = append(found, m)
		}
	}
	switch len(found) {
	case 0:
		return store.Member{}, api.Errorf(api.ErrNotFound, "%s has no member %.100q; give a name, an e-mail address or an id from its list of members", t.DisplayName, given)
	case 1:
		return found[0], nil
	}
	return store.Member{}, api.Errorf(api.ErrInvalid, "%s has %d members named %q; give an e-mail address or an id", t.DisplayName, len(found), given)
}

// Add gives a team another member, whatever its size.
func (s *Service) Add(ctx context.Context, who auth.Caller, team string, p api.Person) (made api.Credentials, err error) {
	err = s.change(ctx, who, team, func(tx *store.Tx, t store.Team) error {
		if strings.TrimSpace(p.Member) == "" {
			return errNoName
		}
		m, token, err := AddMember(tx, t, p)
		tx.AuditMember("add-member", t, m)
		tx.OnCommit(func() { made = credentials(t, m, token) })
		return err
	})
	return made, err
}

var errNoName = api.Errorf(api.ErrInvalid, "a member needs a name")

// checkRemoval lets members remove themselves and those who joined after them, so that whoever comes in by
// a leaked link cannot take the team over. The shared token speaks for the whole team.
func (s *Service) checkRemoval(tx *store.Tx, who auth.Caller, t store.Team, m store.Member, members int) error {
	switch caller := who.Member(); {
	case who.IsAdmin():
		return nil
	case members == 1:
		return api.Errorf(api.ErrConflict, "that is the team's only token; have someone else join first, or ask the organiser to remove the team")
	case !caller.Shared() && (m.ID < caller.ID || m.Shared()):
		return api.Errorf(api.ErrForbidden, "you can remove only yourself and those who joined after you; ask that member, or the organiser")
	}
	return s.requireUnlocked(tx, who, t)
}

// RemoveMember erases a member, whose token and sessions end at once. The team's join link, which the
// member could see, is revoked.
func (s *Service) RemoveMember(ctx context.Context, who auth.Caller, team, member string) (gone api.Member, err error) {
	err = s.manage(ctx, who, team, func(tx *store.Tx, t store.Team) error {
		m, err := chooseMember(tx, who, t, member)
		if err != nil {
			return err
		}
		if err := s.checkRemoval(tx, who, t, m, len(tx.Members(t.ID))); err != nil {
			return err
		}
		tx.DeleteMember(m.ID)
		tx.SetJoinCode(t.ID, "")
		tx.AuditMember("remove-member", t, m)
		gone = describeMember(who, m)
		return nil
	})
	if err != nil {
		return api.Member{}, err
	}
	return gone, s.db.ScrubMembers(context.WithoutCancel(ctx))
}

// ResetMemberToken gives a member a new token. Members can reset only their own, since whoever is shown a
// token can act in its holder's name.
func (s *Service) ResetMemberToken(ctx context.Context, who auth.Caller, team, member string) (fresh api.Credentials, err error) {
	err = s.manage(ctx, who, team, func(tx *store.Tx, t store.Team) error {
		m, err := chooseMember(tx, who, t, member)
		switch {
		case err != nil:
			return err
		case !who.IsAdmin() && who.Member().ID != m.ID:
			return api.Errorf(api.ErrForbidden, "you can reset only your own token; the organiser can reset anyone's")
		}
		resetToken(tx, t, m, &fresh)
		return nil
	})
	return fresh, err
}

// ResetToken replaces a team's shared token, or that of its only member. A team with no token gets one to share.
func (s *Service) ResetToken(ctx context.Context, who auth.Caller, name string) (fresh api.Credentials, err error) {
	err = s.change(ctx, who, name, func(tx *store.Tx, t store.Team) error {
		all := tx.Members(t.ID)
		switch shared := slices.IndexFunc(all, store.Member.Shared); {
		case len(all) == 0:
			resetToken(tx, t, tx.AddMember(t.ID, "", "", auth.HashToken(auth.NewToken())), &fresh)
		case shared >= 0 || len(all) == 1:
			resetToken(tx, t, all[max(shared, 0)], &fresh)
		default:
			var names []string
			for _, m := range all {
				names = append(names, m.Name)
			}
			return api.Errorf(api.ErrInvalid, "each member of %s has a token; name one of them too: %s", t.DisplayName, strings.Join(names, ", "))
		}
		return nil
	})
	return fresh, err
}

// resetToken fills in the new credentials if the transaction commits.
func resetToken(tx *store.Tx, t store.Team, m store.Member, fresh *api.Credentials) {
	token := replaceToken(tx, t, m)
	tx.OnCommit(func() { *fresh = credentials(t, m, token) })
}

// replaceToken ends the old token at once, with its sessions and the join link that it could show.
func replaceToken(tx *store.Tx, t store.Team, m store.Member) string {
	token := auth.NewToken()
	tx.SetToken(m.ID, auth.HashToken(token))
	tx.SetJoinCode(t.ID, "")
	tx.AuditMember("reset-token", t, m)
	return token
}
