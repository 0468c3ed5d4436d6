package sandbox

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/bout-arena/bout/internal/sandbox/cgroup"
)

// instance is a running sandbox, as bout sees it. setPaused, stalled and close accept nil.
type instance struct {
	*spec
	supervisorPID int
	// handles come from the shim. That of the files keeps them alive after the sandbox has gone.
	handles []*os.File
	// proc is the sandbox's own /proc, which lists all its processes and no others.
	proc procDir
	// freezer is nil without cgroups v2. Signals then stand in for it.
	freezer  *os.File
	cores    *coreBinding
	pressure cgroup.Pressure

	monitor sync.WaitGroup
	// violated holds the violations that the monitor has seen.
	violated atomic.Uint32

	mu            sync.Mutex
	paused, ended bool
}

// attach gets the means to enforce the limits, before any code of the bot's runs.
func (in *instance) attach() (err error) {
	in.proc = procDir(descriptorPath(in.handles[procHandle]))
	if in.cgroups.Unified != "" {
		in.freezer, err = in.config.Group.Freezer()
	} else if err = in.proc.signal(initPID, 0); err != nil {
		err = fmt.Errorf("a bot cannot be paused between its turns (%w); use Linux 5.14 or later, or %s", err, getCgroups)
	}
	if err != nil {
		return err
	}
	if in.cgroups.Memory == "" {
		if _, err := in.usage(); err != nil {
			return fmt.Errorf("a bot's memory cannot be measured (%w); %s", err, getCgroups)
		}
	}
	if in.AnyCore {
		return nil
	}
	// Under a fraction of a core, a bot's own quota would count as waiting.
	if in.CPUs == float64(in.wholeCores()) {
		in.pressure = in.config.Group.Pressure()
	}
	if in.cores, err = bindCores(in.supervisorPID, in.wholeCores()); err != nil {
		return fmt.Errorf("a bot cannot be bound to its cores (%w); in a container, give bout CAP_SYS_NICE", err)
	}
	return nil
}

func (in *instance) setPaused(paused bool) {
	if in == nil {
		return
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.ended || in.AnyCore || in.paused == paused {
		return
	}
	in.paused = paused
	if paused {
		in.freeze("1", syscall.SIGSTOP)
		in.cores.release()
	} else {
		in.cores.acquire()
		in.freeze("0", syscall.SIGCONT)
	}
}

func (in *instance) stalled() time.Duration {
	if in == nil {
		return 0
	}
	return in.pressure.Stalled()
}

func (in *instance) freeze(state string, fallback syscall.Signal) {
	if in.freezer != nil {
		_, _ = in.freezer.WriteString(state)
	} else {
		in.proc.signalAll(fallback)
	}
}

var errHostOutOfMemory = fmt.Errorf("the machine ran out of memory, and killed a bot that was within its limit (%w); play fewer matches at once", syscall.ENOMEM)

func (in *instance) toExit(status syscall.WaitStatus, violated violations) Exit {
	// Bubblewrap, like a shell, gives a fatal signal as 128 more than its number.
	if signal := status.ExitStatus() - 128; signal > 0 && signal < 32 {
		status = syscall.WaitStatus(signal)
	}
	exit := exitOf(status)
	switch violated |= violations(in.violated.Load()); {
	case violated&outOfMemory != 0:
		exit.OverLimit = fmt.Sprintf("was killed for using more than its limit of %d MiB of memory", in.MemoryMiB)
	case violated&outOfScratch != 0:
		exit.OverLimit = fmt.Sprintf("was killed for writing more than its limit of %d MiB of scratch space", in.ScratchMiB)
	case violated&hostOutOfMemory != 0:
		exit.Err = errHostOutOfMemory
	case violated&outOfProcesses != 0 && !exit.Success():
		exit.OverLimit = fmt.Sprintf("failed after it reached its limit of %d processes and threads", in.Limits.Processes)
	}
	return exit
}

// collect replaces dir with what has become of the program's folder. The program must be gone.
func (in *instance) collect(dir string) error {
	root, err := os.OpenRoot(descriptorPath(in.handles[filesHandle]))
	if errors.Is(err, os.ErrPermission) {
		return outputError("left its folder unreadable")
	} else if err != nil {
		return err
	}
	defer root.Close()
	return collectTree(root, dir)
}

// end frees the cores, and makes later pauses do nothing.
func (in *instance) end() {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.ended = true; in.cores != nil {
		in.cores.release()
	}
}

// close must be called after the program is gone.
func (in *instance) close() {
	if in == nil {
		return
	}
	in.monitor.Wait()
	in.end()
	closeAll(in.handles...)
	closeAll(in.freezer, in.pressure.File)
	// The supervisor has done this, unless it was killed.
	_ = in.config.Group.Remove()
}
