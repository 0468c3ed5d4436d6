package sandbox

import (
	"syscall"
	"time"
)

const (
	pollInterval = 10 * time.Millisecond
	// burstPollInterval applies while threads are starting, to see a bot at its limit before it fails.
	burstPollInterval = time.Millisecond
	// maxPollInterval applies to a bot that is costly to measure.
	maxPollInterval = 250 * time.Millisecond
)

// startMonitor enforces, until the program is gone, what the kernel does not.
func (in *instance) startMonitor(p *Process) {
	// Version 1 kills only one process for want of memory, and the rest of the bot would play on.
	kernelDoesAll := in.cgroups.Unified != "" && in.cgroups.Memory == in.cgroups.Unified && in.cgroups.Pids != "" && in.sizesTmpfs
	if in.cgroups.Pids == "" {
		in.monitor.Go(func() { answerFailures(in.handles[failuresHandle].Fd(), in.countTasks) })
	}
	in.monitor.Go(func() {
		defer in.end()
		if kernelDoesAll {
			<-p.done
			return
		}
		m := monitor{instance: in}
		timer := time.NewTimer(burstPollInterval)
		defer timer.Stop()
		for {
			select {
			case <-p.done:
				return
			case <-timer.C:
			}
			began := time.Now()
			violated, growing := m.poll()
			if in.violated.Or(uint32(violated)); violated&^outOfProcesses != 0 {
				p.Kill()
				return
			}
			// Measuring takes about a tenth of a core at most.
			next := min(max(pollInterval, 10*time.Since(began)), maxPollInterval)
			if growing {
				next = burstPollInterval
			}
			timer.Reset(next)
		}
	})
}

type monitor struct {
	*instance
	peakTasks int
}

// poll looks once at a sandbox. growing means that it has more threads than ever.
func (m *monitor) poll() (violated violations, growing bool) {
	if m.freezer == nil {
		m.stopAgain()
	}
	if !m.sizesTmpfs && m.overScratch() {
		violated |= outOfScratch
	}
	violated |= oomViolation(m.config.Group)
	if m.cgroups.Memory != "" && m.cgroups.Pids != "" {
		return violated, false
	}
	u, err := m.usage()
	if err != nil {
		return violated, false
	}
	if m.cgroups.Pids == "" && m.atTaskLimit(u) {
		violated |= outOfProcesses
	}
	if m.cgroups.Memory == "" && m.overMemory(u) {
		violated |= outOfMemory
	}
	growing, m.peakTasks = u.tasks > m.peakTasks, max(u.tasks, m.peakTasks)
	return violated, growing
}

// atTaskLimit allows for bubblewrap's init process, which is one of the tasks.
func (in *instance) atTaskLimit(u usage) bool { return u.tasks > in.Limits.Processes }

func (in *instance) countTasks() {
	if u, err := in.usage(); err == nil && in.atTaskLimit(u) {
		in.violated.Or(uint32(outOfProcesses))
	}
}

// stopAgain catches a process that another sent SIGCONT just before it was stopped itself.
func (in *instance) stopAgain() {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.paused {
		in.proc.signalAll(syscall.SIGSTOP)
	}
}

// overMemory measures twice, since a page counts again if a process that shares it exits during the sum.
func (in *instance) overMemory(u usage) bool {
	limit := in.config.Limits.MemoryBytes
	if u.upperBound() <= limit || in.exactMemory(u) <= limit {
		return false
	}
	u, err := in.usage()
	return err == nil && in.exactMemory(u) > limit
}

func (in *instance) overScratch() bool {
	tmp, _ := tmpfsUsage(in.handles[filesHandle])
	shm, _ := tmpfsUsage(in.handles[shmHandle])
	return tmp > in.scratchBytes()+in.copiedBytes || shm > in.scratchBytes()
}
