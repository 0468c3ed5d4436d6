package contest

import (
	"context"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
)

// Signup asks for a new team.
type Signup struct {
	Team       string
	InviteCode string
	// Address is the network address that asks, without its port.
	Address string
}

// Credentials are a team's. The token is not kept, and so cannot be shown again.
type Credentials struct {
	Team  string `json:"team"`
	Token string `json:"token"`
}

// Register makes a team. The organiser can make one whatever the settings say.
func (c *Contest) Register(ctx context.Context, who Caller, s Signup) (Credentials, error) {
	if err := c.admit(who, s); err != nil {
		return Credentials{}, err
	}
	name, err := checkName(s.Team, c.game.HouseNames())
	if err != nil {
		return Credentials{}, err
	}
	token := newToken()
	err = c.write(ctx, func(tx *store.Tx) error {
		var taken string
		if tx.Row(`SELECT name FROM teams WHERE folded = ?`, foldName(name))(&taken) {
			return refuse(ErrConflict, "the name %q is taken; choose another, or if that team is yours, log in with its token", taken)
		}
		if who.IsAdmin() {
			c.audit(tx, "register", name, "")
		} else if limit := c.settings.Limits.Teams; tx.Int(`SELECT count(*) FROM teams WHERE house = ''`) >= int64(limit) {
			return refuse(ErrClosed, "the contest is full, with %d teams; ask the organiser", limit)
		}
		tx.Exec(`INSERT INTO teams (name, folded, token_hash, registered_at) VALUES (?, ?, ?, ?)`, name, foldName(name), hashToken(token)[:], c.millis())
		c.fieldChanged(tx)
		return nil
	})
	if err != nil {
		return Credentials{}, err
	}
	c.log.Info("team registered", "team", name)
	return Credentials{Team: name, Token: token}, nil
}

func (c *Contest) admit(who Caller, s Signup) error {
	config := c.settings
	if who.IsAdmin() {
		return nil
	}
	if config.Registration == settings.Closed {
		return refuse(ErrClosed, "registration is closed; ask the organiser to register your team")
	}
	// A wrong code counts too, so that codes cannot be tried at speed.
	if wait := c.registrations.take(s.Address, config.Limits.RegistrationsHour, c.now()); wait > 0 {
		return refuseFor(wait, "your network address has passed the limit of %d registrations an hour", config.Limits.RegistrationsHour)
	}
	switch {
	case config.Registration != settings.Invite || hashToken(s.InviteCode).equal(hashToken(config.InviteCode)):
		return nil
	case s.InviteCode == "":
		return refuse(ErrForbidden, "registration needs an invite code; ask the organiser for it")
	}
	return refuse(ErrForbidden, "that is not the invite code; check it with the organiser")
}

// addressLimiter limits what each network address does in an hour.
type addressLimiter struct {
	mu      sync.Mutex
	buckets map[string]*rate.Limiter
}

// mostAddresses bounds the memory. Whoever has more addresses than this is not held by the limit anyway.
const mostAddresses = 50_000

// take returns 0, or how long the address has to wait.
func (l *addressLimiter) take(address string, perHour int, now time.Time) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.buckets == nil || len(l.buckets) >= mostAddresses {
		l.buckets = map[string]*rate.Limiter{}
	}
	if l.buckets[address] == nil {
		l.buckets[address] = rate.NewLimiter(rate.Every(time.Hour/time.Duration(perHour)), perHour)
	}
	turn := l.buckets[address].ReserveN(now, 1)
	wait := turn.DelayFrom(now)
	if wait > 0 {
		turn.CancelAt(now)
	}
	return wait
}
