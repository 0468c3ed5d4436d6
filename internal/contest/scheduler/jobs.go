package scheduler

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/bout-arena/bout/internal/api"
)

// jobKey names the build of a version, or a match.
type jobKey struct {
	version int64
	match   api.MatchID
}

type runningJob struct {
	since  time.Time
	urgent bool
}

// jobs holds those that have started. A job stays in it until its outcome is in the database.
type jobs struct {
	retries atomic.Int64
	mu      sync.Mutex
	slots   func() int
	running map[jobKey]runningJob
}

// reset forgets all jobs. slots is nil while the scheduler is not running.
func (j *jobs) reset(slots func() int) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.slots, j.running = slots, map[jobKey]runningJob{}
}

func (j *jobs) add(key jobKey, job runningJob) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.running[key] = job
}

func (j *jobs) remove(key jobKey) {
	j.mu.Lock()
	defer j.mu.Unlock()
	delete(j.running, key)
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

// capacity returns the number of slots, and of running jobs.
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
