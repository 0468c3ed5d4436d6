package auth

import (
	"cmp"
	"context"
	"crypto/sha256"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/store"
)

// Caller is who is asking, as [Service.Authenticate] found. The zero value is anonymous, and no other
// package can make any other.
type Caller struct {
	role              api.Role
	team              int64
	name, displayName string
	member            store.Member
	// token is the hash of the caller's token, and session that of the session that stands for it, if any.
	token, session digest
	disqualified   bool
}

type digest [sha256.Size]byte

// Identity describes the caller.
func (c Caller) Identity() api.Identity {
	return api.Identity{Role: cmp.Or(c.role, api.RoleAnonymous), Team: c.name, DisplayName: c.displayName, Member: c.member.Name}
}

// Member returns the holder of a team's token, or the zero Member.
func (c Caller) Member() store.Member { return c.member }

// Actor returns the caller as pushes and the audit log name it.
func (c Caller) Actor() store.Actor {
	switch {
	case c.IsAdmin():
		return store.Actor{Kind: api.ActorOrganiser}
	case c.member.Shared():
		return store.Actor{Kind: api.ActorTeam}
	}
	return store.Actor{Kind: api.ActorTeam, Member: c.member.ID}
}

// Team returns the short name of the caller's team, or "" if it is none.
func (c Caller) Team() string { return c.name }

// Plays reports whether the caller is a team that is not disqualified.
func (c Caller) Plays() bool { return c.role == api.RoleTeam && !c.disqualified }

// IsAdmin reports whether the caller is the organiser.
func (c Caller) IsAdmin() bool { return c.role == api.RoleAdmin }

// IsWorker reports whether the caller is a worker, which may fetch bots and is otherwise like anyone.
func (c Caller) IsWorker() bool { return c.role == api.RoleWorker }

// Owns reports whether the caller may see what is private to a team, given by id.
func (c Caller) Owns(team int64) bool { return c.IsAdmin() || c.role == api.RoleTeam && c.team == team }

// require refuses a caller unless it is allowed: as not logged in if it is anonymous, and else as forbidden.
func (c Caller) require(allowed bool, anonymous, forbidden string) error {
	switch {
	case allowed:
		return nil
	case c.role == "":
		return &api.Error{Kind: api.ErrNotLoggedIn, Message: anonymous}
	}
	return &api.Error{Kind: api.ErrForbidden, Message: forbidden}
}

const notLoggedIn = "you are not logged in; log in with your team's token, or register a team"

// RequireTeam refuses a caller that is not a team.
func (c Caller) RequireTeam() error {
	return c.require(c.role == api.RoleTeam, notLoggedIn, "only a team can do this; use a team's token")
}

// RequireAdmin refuses a caller that is not the organiser.
func (c Caller) RequireAdmin() error {
	return c.require(c.IsAdmin(), "this needs the organiser's token, which is in the data folder's "+AdminTokenFile, "only the organiser can do this")
}

// RequireOwner refuses a caller that may not see something private to a team, such as "versions".
func (c Caller) RequireOwner(t store.Team, what string) error {
	return c.require(c.Owns(t.ID), notLoggedIn, "only "+t.DisplayName+" and the organiser can see its "+what)
}

// AdminRead is [store.Store.Read] for the organiser alone.
func AdminRead(ctx context.Context, db *store.Store, who Caller, do func(*store.Tx) error) error {
	if err := who.RequireAdmin(); err != nil {
		return err
	}
	return db.Read(ctx, do)
}

// AdminWrite is [store.Store.Write] for the organiser alone.
func AdminWrite(ctx context.Context, db *store.Store, who Caller, do func(*store.Tx) error) error {
	if err := who.RequireAdmin(); err != nil {
		return err
	}
	return Write(ctx, db, who, do)
}

// Write is [store.Store.Write] with the caller as the audit log's actor. It checks nothing.
func Write(ctx context.Context, db *store.Store, who Caller, do func(*store.Tx) error) error {
	return db.Write(ctx, func(tx *store.Tx) error {
		tx.ActAs(who.Actor())
		return do(tx)
	})
}

// AdminChangeState lets the organiser change the contest's state, which is saved unless do fails.
func AdminChangeState(ctx context.Context, db *store.Store, who Caller, do func(*store.Tx, *store.State) error) error {
	return AdminWrite(ctx, db, who, func(tx *store.Tx) error {
		state := tx.ReadState()
		if err := do(tx, state); err != nil {
			return err
		}
		tx.SaveState(state)
		return nil
	})
}
