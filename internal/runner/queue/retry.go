package queue

import (
	"time"

	"github.com/bout-arena/bout/internal/bot/toolchain"
	"github.com/bout-arena/bout/internal/runner"
)

const (
	// maxUnschedulable bounds the jobs that wait for a toolchain. Beyond it, those that are not urgent fail.
	maxUnschedulable = 256
	// buildTimeoutLeases is how long a build waits for a toolchain, in leases.
	buildTimeoutLeases = 8
	// reconnectLeases is how long a silent worker is expected to come back, in leases.
	reconnectLeases = 4
)

// schedulable reports whether some working worker has not skipped the job. The caller holds the lock.
func (b *Broker) schedulable(p *pendingJob) bool {
	for id, worker := range b.workers {
		if b.stateOf(worker) == Working && p.lacking[id] == "" {
			return true
		}
	}
	return false
}

// countUnschedulable counts the jobs that every worker has skipped. The caller holds the lock.
func (b *Broker) countUnschedulable() (n int) {
	for _, p := range b.pending {
		if len(p.lacking) > 0 && !b.schedulable(p) {
			n++
		}
	}
	return n
}

// needsUnknownProgram reports whether a build needs a program that no worker has and that is not a known
// toolchain. That is probably a typo in the bot's manifest, so the build fails instead of waiting.
// Since this blames the bot, it is false while a worker that may have the program could still connect.
func (b *Broker) needsUnknownProgram(p *pendingJob, program string) bool {
	justStarted := time.Since(b.started) < b.config.Lease/beatsPerLease
	if _, isToolchain := toolchain.Of(program); isToolchain || p.job.Kind != runner.Build || justStarted {
		return false
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	for id, worker := range b.workers {
		if worker.State != Refused && worker.State != Leaving && time.Since(worker.LastSeen) < reconnectLeases*b.config.Lease && p.lacking[id] == "" {
			return false
		}
	}
	return true
}

// shouldStopWaiting reports whether a job that every worker skips must fail, through no fault of its bot.
// A build times out because it blocks its team's later pushes. Other jobs are limited in number, because
// the ladder would keep adding them.
func (b *Broker) shouldStopWaiting(p *pendingJob) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.schedulable(p) {
		p.unschedulableSince = time.Time{}
		return false
	}
	if p.unschedulableSince.IsZero() {
		p.unschedulableSince = time.Now()
		return !p.job.Urgent && b.countUnschedulable() > maxUnschedulable
	}
	return p.job.Kind == runner.Build && time.Since(p.unschedulableSince) > buildTimeoutLeases*b.config.Lease
}

// shouldRetryElsewhere reports whether one or two workers failed all of a job's tries, and another has not
// tried it. A faulty worker, such as one with a full disk, is always free first and so gets every try.
func (b *Broker) shouldRetryElsewhere(p *pendingJob) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if p.failures < maxTries || len(p.failedOn) >= maxTries {
		return false
	}
	for id, worker := range b.workers {
		if b.stateOf(worker) == Working && p.lacking[id] == "" && !p.failedOn[id] {
			return true
		}
	}
	return false
}
