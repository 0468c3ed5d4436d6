package sandbox

import (
	"path/filepath"
	"slices"
	"strings"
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
	// Memory, Processes and CPU say which limits a cgroup holds. An rlimit stands in for the first two.
	Memory    bool `json:"memory"`
	Processes bool `json:"processes"`
	CPU       bool `json:"cpu"`
	// Freeze means that a cgroup pauses a bot between its turns. A signal stands in for it.
	Freeze bool `json:"freeze"`
}

// Probe tries the sandbox, once in the life of the process, and clears up after any bout that was killed.
func Probe() Support { return thisMachine().Support }

var thisMachine = sync.OnceValue(examine)

// Err is nil if the sandbox works, and otherwise a [SetupError].
func (s Support) Err() error {
	if s.Works {
		return nil
	}
	return &SetupError{s.Problem}
}

// Warning says what a working sandbox lacks here, or is empty. Show it once.
func (s Support) Warning() string {
	var gaps []string
	for _, gap := range []struct {
		held bool
		text string
	}{
		{s.Memory, "memory is capped for each process by an rlimit, not for the whole bot"},
		{s.Processes, "processes are capped by an rlimit"},
		{s.CPU, "a bot's share of the CPU is not capped"},
		{s.Freeze, "a bot is paused between turns by a signal, which it can evade"},
	} {
		if !gap.held {
			gaps = append(gaps, gap.text)
		}
	}
	if !s.Works || len(gaps) == 0 {
		return ""
	}
	return "the sandbox lacks cgroups here, so " + strings.Join(gaps, "; ") +
		". For full limits, run bout as root under cgroups v1, or set BOUT_CGROUP to a delegated v2 group (see docs/sandbox.md)"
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
