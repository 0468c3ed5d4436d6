// Package auth finds who is asking, and says what each role may do. It keeps the tokens and the sessions, and shows the
// audit log.
package auth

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
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/store"
)

// The files in a data folder that hold the organiser's and the workers' tokens.
const (
	AdminTokenFile  = "admin.token"
	WorkerTokenFile = "worker.token"
)

// TokenHash is what is kept of a token, which has 130 random bits, so that a plain hash is enough.
type TokenHash []byte

const minTokenLength = 16

// NewToken returns a random token.
func NewToken() string { return "bout_" + strings.ToLower(rand.Text()) }

// HashToken ignores spaces around the token.
func HashToken(token string) TokenHash {
	hash := sha256.Sum256([]byte(strings.TrimSpace(token)))
	return hash[:]
}

// Equal compares in constant time.
func (h TokenHash) Equal(other TokenHash) bool { return subtle.ConstantTimeCompare(h, other) == 1 }

// Service authenticates callers.
type Service struct {
	db                      *store.Store
	dir                     *datadir.Dir
	adminToken, workerToken atomic.Pointer[TokenHash]
}

// New reads the organiser's and the workers' tokens, and writes those that are missing.
func New(db *store.Store, dir *datadir.Dir) (*Service, error) {
	s := &Service{db: db, dir: dir}
	return s, errors.Join(s.loadToken(AdminTokenFile, &s.adminToken), s.loadToken(WorkerTokenFile, &s.workerToken))
}

// Authenticate finds whose token this is. No token is anonymous, and a wrong one is ErrNotLoggedIn.
func (s *Service) Authenticate(ctx context.Context, token string) (Caller, error) {
	hash := HashToken(token)
	switch {
	case token == "":
		return Caller{}, nil
	case hash.Equal(*s.workerToken.Load()):
		return Caller{role: api.RoleWorker}, nil
	case hash.Equal(*s.adminToken.Load()):
		return Caller{role: api.RoleAdmin, token: digest(hash)}, nil
	}
	return store.Get(ctx, s.db, func(tx *store.Tx) (Caller, error) {
		if who := s.holder(tx, hash); who.role != "" {
			return who, nil
		}
		return Caller{}, api.Errorf(api.ErrNotLoggedIn, "this contest does not know that token; check it, or ask the organiser for a new one")
	})
}

// holder returns the organiser or the member whose token has a hash, or else an anonymous caller.
func (s *Service) holder(tx *store.Tx, hash TokenHash) Caller {
	if hash.Equal(*s.adminToken.Load()) {
		return Caller{role: api.RoleAdmin, token: digest(hash)}
	}
	m, found := tx.MemberByToken(hash)
	if !found {
		return Caller{}
	}
	t := tx.Team(m.Team)
	return Caller{role: api.RoleTeam, team: t.ID, name: t.Name, displayName: t.DisplayName, member: m, token: digest(hash), disqualified: t.Disqualified}
}

// ResetWorkerToken replaces the workers' token, in its file too. The old one stops working at once.
func (s *Service) ResetWorkerToken(ctx context.Context, who Caller) (token string, err error) {
	err = AdminWrite(ctx, s.db, who, func(tx *store.Tx) (err error) {
		tx.Audit("reset-worker-token", "", "")
		token, err = s.replaceToken(WorkerTokenFile, &s.workerToken)
		return err
	})
	return token, err
}

// Audit lists what the organiser, the server and members have done, for the organiser.
func (s *Service) Audit(ctx context.Context, who Caller, p api.Page) (page api.AuditPage, err error) {
	err = AdminRead(ctx, s.db, who, func(tx *store.Tx) error {
		below, limit, err := p.Bounds()
		if err != nil {
			return err
		}
		if page.Entries = tx.AuditEntries(below, limit+1); len(page.Entries) > limit {
			page.Entries, page.Next = page.Entries[:limit], strconv.FormatInt(page.Entries[limit-1].ID, 10)
		}
		return nil
	})
	return page, err
}

// loadToken reads a token's file, or writes it if it is missing.
func (s *Service) loadToken(name string, into *atomic.Pointer[TokenHash]) error {
	text, err := os.ReadFile(s.dir.Path(name))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		_, err = s.replaceToken(name, into)
		return err
	case err != nil:
		return err
	case len(strings.TrimSpace(string(text))) < minTokenLength:
		return fmt.Errorf("%s holds fewer than %d characters; delete it, and a new token is written", s.dir.Path(name), minTokenLength)
	}
	into.Store(new(HashToken(string(text))))
	return nil
}

func (s *Service) replaceToken(name string, into *atomic.Pointer[TokenHash]) (string, error) {
	token := NewToken()
	staged, err := s.dir.Stage(func(w io.Writer) error {
		_, err := fmt.Fprintln(w, token)
		return err
	})
	if err == nil {
		err = s.dir.Place(staged, name)
	}
	if err != nil {
		return "", fmt.Errorf("write %s: %w", name, err)
	}
	into.Store(new(HashToken(token)))
	return token, nil
}
