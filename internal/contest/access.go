package contest

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync/atomic"

	"github.com/bout-arena/bout/internal/contest/store"
)

type role int

const (
	stranger role = iota
	teamRole
	adminRole
	workerRole
)

// Caller is who is asking, as [Contest.Authenticate] found. The zero value is a stranger.
type Caller struct {
	role role
	team int64
	name string
}

// Team returns the caller's team, or "" if it is none.
func (w Caller) Team() string { return w.name }

// IsAdmin reports whether the caller is the organiser.
func (w Caller) IsAdmin() bool { return w.role == adminRole }

// IsWorker reports whether the caller is a worker, which may fetch bots and is otherwise a stranger.
func (w Caller) IsWorker() bool { return w.role == workerRole }

// owns reports whether the caller may see what is private to a team.
func (w Caller) owns(team int64) bool { return w.IsAdmin() || w.role == teamRole && w.team == team }

var errNoToken = refuse(ErrNotLoggedIn, "you are not logged in; log in with your team's token, or register a team")

// RequireTeam refuses a caller that is not a team, as the methods for teams do.
func (w Caller) RequireTeam() error {
	switch w.role {
	case teamRole:
		return nil
	case stranger:
		return errNoToken
	}
	return refuse(ErrForbidden, "only a team can do this; use a team's token")
}

// RequireAdmin refuses a caller that is not the organiser, as the organiser's methods do.
func (w Caller) RequireAdmin() error {
	switch w.role {
	case adminRole:
		return nil
	case stranger:
		return refuse(ErrNotLoggedIn, "this needs the organiser's token, which is in the data folder's %s", AdminTokenFile)
	}
	return refuse(ErrForbidden, "only the organiser can do this")
}

func (w Caller) requireOwner(t *team, what string) error {
	switch {
	case w.owns(t.id):
		return nil
	case w.role == stranger:
		return errNoToken
	}
	return refuse(ErrForbidden, "only %s and the organiser can see its %s", t.name, what)
}

// A token has 130 random bits, so a plain hash is enough to keep it.
type tokenHash [sha256.Size]byte

const shortestToken = 16

func newToken() string { return "bout_" + strings.ToLower(rand.Text()) }

func hashToken(token string) *tokenHash {
	hash := tokenHash(sha256.Sum256([]byte(strings.TrimSpace(token))))
	return &hash
}

func (h *tokenHash) equal(other *tokenHash) bool {
	return subtle.ConstantTimeCompare(h[:], other[:]) == 1
}

// Authenticate finds whose token this is. No token is a stranger's, and a wrong one is ErrNotLoggedIn.
func (c *Contest) Authenticate(ctx context.Context, token string) (Caller, error) {
	hash := hashToken(token)
	switch {
	case token == "":
		return Caller{}, nil
	case hash.equal(c.workerToken.Load()):
		return Caller{role: workerRole}, nil
	case hash.equal(c.adminToken.Load()):
		return Caller{role: adminRole}, nil
	}
	who := Caller{role: teamRole}
	err := c.read(ctx, func(tx *store.Tx) error {
		if !tx.Row(`SELECT id, name FROM teams WHERE token_hash = ?`, hash[:])(&who.team, &who.name) {
			return refuse(ErrNotLoggedIn, "this contest does not know that token; check it, or ask the organiser for a new one")
		}
		return nil
	})
	if err != nil {
		return Caller{}, err
	}
	return who, nil
}

// loadToken reads a token's file, or writes it if it is missing.
func (c *Contest) loadToken(name string, into *atomic.Pointer[tokenHash]) error {
	text, err := os.ReadFile(c.folder.path(name))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		_, err = c.replaceToken(name, into)
		return err
	case err != nil:
		return err
	case len(strings.TrimSpace(string(text))) < shortestToken:
		return fmt.Errorf("%s holds fewer than %d characters; delete it, and a new token is written", c.folder.path(name), shortestToken)
	}
	into.Store(hashToken(string(text)))
	return nil
}

func (c *Contest) replaceToken(name string, into *atomic.Pointer[tokenHash]) (string, error) {
	token := newToken()
	staged, err := c.folder.stage(func(w io.Writer) error {
		_, err := fmt.Fprintln(w, token)
		return err
	})
	if err == nil {
		err = c.folder.place(staged, name)
	}
	if err != nil {
		return "", fmt.Errorf("write %s: %w", name, err)
	}
	into.Store(hashToken(token))
	return token, nil
}
