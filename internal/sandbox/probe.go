package sandbox

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"sync"
)

// Support says what this machine's sandbox can do.
type Support struct {
	// Works means that a trial program ran confined. If not, Problem gives the cause and the remedy.
	Works   bool   `json:"works"`
	Problem string `json:"problem,omitempty"`
	// Bubblewrap is its version.
	Bubblewrap string `json:"bubblewrap,omitempty"`
	// Cgroups is "v1", "v2" or "v1 and v2", or empty if none can be made.
	Cgroups string `json:"cgroups,omitempty"`
	// Memory, Processes, CPU and Freeze say which jobs cgroups do here. Without them, bout polls a
	// bot's memory, sets an rlimit, allows only whole cores, and pauses it by signals.
	Memory    bool `json:"memory"`
	Processes bool `json:"processes"`
	CPU       bool `json:"cpu"`
	Freeze    bool `json:"freeze"`
}

// Probe tries the sandbox, once in the life of the process, and cleans up after any bout that was killed.
func Probe() Support { return thisHost().Support }

var thisHost = sync.OnceValue(probe)

// Err is nil if the sandbox works, and otherwise a [SetupError].
func (s Support) Err() error {
	if s.Works {
		return nil
	}
	return &SetupError{s.Problem}
}

// Check is nil if the sandbox works and can enforce all of a policy's limits, and otherwise a [SetupError].
func (s Support) Check(p Policy) error {
	p = p.WithDefaults()
	return cmp.Or(s.Err(), s.checkLimits(p.Match), s.checkLimits(p.Build))
}

const getCgroups = "run bout as root, or in a systemd unit with Delegate=yes (see docs/sandbox.md)"

func (s Support) checkLimits(l Limits) error {
	if s.CPU || l.CPUs == math.Trunc(l.CPUs) {
		return nil
	}
	return &SetupError{fmt.Sprintf("a limit of %v CPUs needs the cpu controller of cgroups, which bout cannot get here; "+
		"make \"cpus\" a whole number, or %s", l.CPUs, getCgroups)}
}

// Warning is for the log of a machine that runs untrusted code, and is empty if a cgroup limits memory.
func (s Support) Warning() string {
	if s.Memory {
		return ""
	}
	return "no cgroup can be had here, so bout limits each bot's memory by polling, which a hostile bot can evade; to prevent that, " + getCgroups
}

var hidden struct {
	sync.Mutex
	dirs []string
}

// Hide keeps a folder, such as a server's data, from every sandbox that this process starts from now
// on, even if it lies within /usr or a policy's read-only folder.
func Hide(dir string) {
	dir, _ = filepath.Abs(dir)
	hidden.Lock()
	defer hidden.Unlock()
	if !slices.Contains(hidden.dirs, dir) {
		hidden.dirs = append(hidden.dirs, dir)
	}
}
