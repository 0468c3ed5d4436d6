package contest

import (
	"sync"
	"time"
)

// jobs is what the scheduler has in hand. A job stays in it until its outcome is in the database.
type jobs struct {
	mu      sync.Mutex
	slots   func() int
	running map[jobKey]jobInHand
	retries int64
}

type jobInHand struct {
	since  time.Time
	urgent bool
}

func (j *jobs) countUrgent() (n int) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, job := range j.running {
		if job.urgent {
			n++
		}
	}
	return n
}

// capacity returns the number of slots, and of jobs in hand.
func (j *jobs) capacity() (slots, running int) {
	j.mu.Lock()
	count, running := j.slots, len(j.running)
	j.mu.Unlock()
	if count != nil {
		slots = count()
	}
	return slots, running
}

func (j *jobs) startedAt(key jobKey) (time.Time, bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	job, running := j.running[key]
	return job.since, running
}

func (j *jobs) has(key jobKey) bool {
	_, running := j.startedAt(key)
	return running
}

func (j *jobs) update(change func()) {
	j.mu.Lock()
	defer j.mu.Unlock()
	change()
}

func (j *jobs) notice() string {
	if slots, _ := j.capacity(); slots > 0 {
		return ""
	}
	return "the server has no worker, so nothing is built or played until one connects"
}
