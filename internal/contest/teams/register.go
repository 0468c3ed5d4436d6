package teams

import (
	"context"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
)

// Register makes a team. The organiser can make one whatever the settings say.
func (s *Service) Register(ctx context.Context, who auth.Caller, signup api.Signup) (made api.Credentials, err error) {
	if err := s.admit(who, signup); err != nil {
		return made, err
	}
	err = auth.Write(ctx, s.db, who, func(tx *store.Tx) error {
		t, err := s.Create(tx, signup.Team)
		if err != nil {
			return err
		}
		if who.IsAdmin() {
			tx.AuditTeam("register", t, "")
		} else if limit := s.config().Limits.Teams; tx.CountTeams() > limit {
			return api.Errorf(api.ErrClosed, "the contest is full, with %d teams; ask the organiser", limit)
		}
		m, token, err := AddMember(tx, t, signup.Person)
		tx.Log("team registered", "team", t.Name)
		tx.OnCommit(func() { made = credentials(t, m, token) })
		return err
	})
	return made, err
}

func (s *Service) admit(who auth.Caller, signup api.Signup) error {
	config := s.config()
	if who.IsAdmin() {
		return nil
	}
	if config.Registration == settings.Closed {
		return api.Errorf(api.ErrClosed, "registration is closed; ask the organiser to register your team")
	}
	// A wrong code counts too, so that codes cannot be tried at speed.
	if err := s.limitRegistrations(signup.Address); err != nil {
		return err
	}
	switch {
	case config.Registration != settings.Invite || auth.HashToken(signup.InviteCode).Equal(auth.HashToken(config.InviteCode)):
		return nil
	case signup.InviteCode == "":
		return api.Errorf(api.ErrForbidden, "registration needs an invite code; ask the organiser for it")
	}
	return api.Errorf(api.ErrForbidden, "that is not the invite code; check it with the organiser")
}

func (s *Service) limitRegistrations(address string) error {
	limit := s.config().Limits.RegistrationsHour
	if wait := s.registrations.take(address, limit, s.db.Now().Time()); wait > 0 {
		return api.RetryLater(wait, "your network address has passed the limit of %d registrations an hour", limit)
	}
	return nil
}

// hourlyLimiter limits what each network address, or each team, does in an hour.
type hourlyLimiter struct {
	mu      sync.Mutex
	buckets map[string]*rate.Limiter
}

// maxAddresses bounds the memory. Whoever has more addresses than this is not held by the limit anyway.
const maxAddresses = 50_000

// take returns 0, or how long the address has to wait.
func (l *hourlyLimiter) take(address string, perHour int, now time.Time) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.buckets == nil || len(l.buckets) >= maxAddresses {
		l.buckets = map[string]*rate.Limiter{}
	}
	if bucket := l.buckets[address]; bucket == nil || bucket.Burst() != perHour {
		l.buckets[address] = rate.NewLimiter(rate.Every(time.Hour/time.Duration(perHour)), perHour)
	}
	turn := l.buckets[address].ReserveN(now, 1)
	wait := turn.DelayFrom(now)
	if wait > 0 {
		turn.CancelAt(now)
	}
	return wait
}
