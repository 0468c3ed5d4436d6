package auth

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/store"
)

// SessionLifetime is how long a browser stays logged in.
const SessionLifetime = 30 * 24 * time.Hour

// maxSessions is how many browsers one token can be logged in to. One more logs the oldest out.
const maxSessions = 50

func oldestSession(tx *store.Tx) store.Millis {
	return tx.Now() - store.Millis(SessionLifetime.Milliseconds())
}

func (c Caller) requireLogin() error {
	return c.require(c.role == api.RoleTeam || c.IsAdmin(), notLoggedIn, "only a team or the organiser can log in")
}

// StartSession returns a secret for a browser to hold in place of the caller's token. Nothing but
// [Service.Resume] accepts it.
func (s *Service) StartSession(ctx context.Context, who Caller) (secret string, err error) {
	if err := who.requireLogin(); err != nil {
		return "", err
	}
	secret = rand.Text()
	return secret, s.db.WriteSilently(ctx, func(tx *store.Tx) error {
		tx.AddSession(HashToken(secret), who.token[:], oldestSession(tx), maxSessions)
		return nil
	})
}

// Resume finds whose session this is. One that has ended, or whose token no longer works, is anonymous.
func (s *Service) Resume(ctx context.Context, secret string) (Caller, error) {
	if secret == "" {
		return Caller{}, nil
	}
	return store.Get(ctx, s.db, func(tx *store.Tx) (who Caller, _ error) {
		session := HashToken(secret)
		if token := tx.SessionToken(session, oldestSession(tx)); token != nil {
			if who = s.holder(tx, token); who.role != "" {
				copy(who.session[:], session)
			}
		}
		return who, nil
	})
}

// EndSession ends the session that the caller came by, if any.
func (s *Service) EndSession(ctx context.Context, who Caller) error {
	if who.session == (digest{}) {
		return nil
	}
	return s.db.WriteSilently(ctx, func(tx *store.Tx) error {
		tx.DeleteSession(who.session[:])
		return nil
	})
}

// OtherSessions counts the other browsers that are logged in with the caller's token.
func (s *Service) OtherSessions(ctx context.Context, who Caller) (int, error) {
	return store.Get(ctx, s.db, func(tx *store.Tx) (int, error) {
		return tx.CountSessions(who.token[:], who.session[:], oldestSession(tx)), who.requireLogin()
	})
}

// EndOtherSessions logs those browsers out.
func (s *Service) EndOtherSessions(ctx context.Context, who Caller) (ended api.EndedSessions, err error) {
	if err := who.requireLogin(); err != nil {
		return ended, err
	}
	err = s.db.WriteSilently(ctx, func(tx *store.Tx) error {
		ended.Ended = tx.CountSessions(who.token[:], who.session[:], oldestSession(tx))
		tx.DeleteSessions(who.token[:], who.session[:])
		return nil
	})
	return ended, err
}
