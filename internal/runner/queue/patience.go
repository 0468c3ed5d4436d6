package queue

import (
	"time"

	"github.com/bout-arena/bout/internal/bot/toolchain"
	"github.com/bout-arena/bout/internal/runner"
)

const (
	// maxStuck bounds the jobs, urgent ones apart, that circle while they wait for a toolchain.
	maxStuck = 256
	// buildLeases is how long a build waits for a toolchain, in leases.
	buildLeases = 8
	// awayLeases is how long a silent worker is still expected back, in leases.
	awayLeases = 4
)

// canBeServed reports whether some worker has not passed the job over.
func (b *Broker) canBeServed(w *waiter) bool {
	for id, m := range b.workers {
		if b.stateOf(m) == Working && w.lacking[id] == "" {
			return true
		}
	}
	return false
}

// stuck counts the jobs that every worker has passed over.
func (b *Broker) stuck() (n int) {
	for _, w := range b.waiting {
		if len(w.lacking) > 0 && !b.canBeServed(w) {
			n++
		}
	}
	return n
}

// hopeless reports whether a build needs a program that no worker has and that is no toolchain for
// which an organiser would add one. Such a name is more likely a mistake, and waiting helps nobody.
// As the bot is blamed, workers that are briefly away, or finding a server that has just started, have their say.
func (b *Broker) hopeless(w *waiter, program string) bool {
	if _, isToolchain := toolchain.Of(program); isToolchain || w.job.Kind != runner.Build || time.Since(b.started) < b.config.Lease/beatsPerLease {
		return false
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	for id, m := range b.workers {
		if m.State != Refused && m.State != Leaving && time.Since(m.LastSeen) < awayLeases*b.config.Lease && w.lacking[id] == "" {
			return false
		}
	}
	return true
}

// inTheWay reports whether a job that was passed over must stop waiting, as our failure. A build holds
// up its team's later pushes, and the ladder would go on adding matches without end.
func (b *Broker) inTheWay(w *waiter) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.canBeServed(w) {
		w.unservedSince = time.Time{}
		return false
	}
	if w.unservedSince.IsZero() {
		w.unservedSince = time.Now()
		return !w.job.Urgent && b.stuck() > maxStuck
	}
	return w.job.Kind == runner.Build && time.Since(w.unservedSince) > buildLeases*b.config.Lease
}

// mayBeSickWorker reports whether a job's tries were all failed by a worker or two, while another has
// yet to try. A machine with a full disk is always the first to be free, and so gets every try.
func (b *Broker) mayBeSickWorker(w *waiter) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if w.failures < maxTries || len(w.failedOn) >= maxTries {
		return false
	}
	for id, m := range b.workers {
		if b.stateOf(m) == Working && w.lacking[id] == "" && !w.failedOn[id] {
			return true
		}
	}
	return false
}
