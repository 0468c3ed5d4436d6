package site

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"sync"
	"time"
)

// repeatWindow is how long a form that is sent again gets its first answer.
const repeatWindow = 10 * time.Minute

// repeats makes a form idempotent, for a double click or a resend after a lost answer. The contest's
// limits on registrations and challenges bound its size.
type repeats[T any] struct {
	mu      sync.Mutex
	answers map[[sha256.Size]byte]remembered[T]
	swept   time.Time
}

type remembered[T any] struct {
	value T
	at    time.Time
}

// do calls act, unless it has lately succeeded for the same key, and then returns what it gave.
// Calls take turns, as the writes that they make would anyway.
func (r *repeats[T]) do(now time.Time, key []string, act func() (T, error)) (T, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	expired := func(_ [sha256.Size]byte, answer remembered[T]) bool { return now.Sub(answer.at) > repeatWindow }
	if now.Sub(r.swept) > repeatWindow {
		maps.DeleteFunc(r.answers, expired)
		r.swept = now
	}
	hash := sha256.Sum256(fmt.Appendf(nil, "%q", key))
	if answer, found := r.answers[hash]; found && !expired(hash, answer) {
		return answer.value, nil
	}
	value, err := act()
	if err == nil {
		if r.answers == nil {
			r.answers = map[[sha256.Size]byte]remembered[T]{}
		}
		r.answers[hash] = remembered[T]{value, now}
	}
	return value, err
}
