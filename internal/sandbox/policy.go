package sandbox

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strings"
)

// Policy says what a confined bot may have. It is plain data, for a configuration file or a job. A
// limit of 0 means the default, so the zero Policy is the default one.
type Policy struct {
	Match Limits `json:"match"`
	Build Limits `json:"build"`
	// ReadOnly holds absolute folders that builds and matches see, beside the system's, at their own paths.
	ReadOnly []string `json:"readOnly,omitempty"`
	// Env holds variables for builds and matches, such as PYTHONPATH. A PATH is searched before the system's.
	Env map[string]string `json:"env,omitempty"`
}

// Limits cap one bot, with all that it starts.
type Limits struct {
	// MemoryMiB covers what the bot writes to its scratch space too.
	MemoryMiB int `json:"memoryMiB"`
	// Processes counts threads too.
	Processes int `json:"processes"`
	// CPUs is a share of the machine, in cores.
	CPUs float64 `json:"cpus"`
	// ScratchMiB is what the bot may write, to its own folder and /tmp together.
	ScratchMiB int `json:"scratchMiB"`
}

// DefaultPolicy returns the default limits, which suit every starter language.
func DefaultPolicy() Policy {
	return Policy{
		Match: Limits{MemoryMiB: 1024, Processes: 128, CPUs: 1, ScratchMiB: 64},
		Build: Limits{MemoryMiB: 2048, Processes: 512, CPUs: 2, ScratchMiB: 1024},
	}
}

// WithDefaults returns the policy with each limit of 0 replaced by its default.
func (p Policy) WithDefaults() Policy {
	defaults := DefaultPolicy()
	p.Match, p.Build = p.Match.or(defaults.Match), p.Build.or(defaults.Build)
	return p
}

func (l Limits) or(defaults Limits) Limits {
	return Limits{
		MemoryMiB: cmp.Or(l.MemoryMiB, defaults.MemoryMiB), Processes: cmp.Or(l.Processes, defaults.Processes),
		CPUs: cmp.Or(l.CPUs, defaults.CPUs), ScratchMiB: cmp.Or(l.ScratchMiB, defaults.ScratchMiB),
	}
}

// Check refuses a policy that no machine could apply. Its error starts with the key at fault.
func (p Policy) Check() error {
	p = p.WithDefaults()
	if err := cmp.Or(p.Match.check("match"), p.Build.check("build")); err != nil {
		return err
	}
	for _, dir := range p.ReadOnly {
		if !path.IsAbs(dir) || strings.ContainsRune(dir, 0) {
			return fmt.Errorf("readOnly: %q is not an absolute path", dir)
		}
		dir = path.Clean(dir)
		if contains(dir, insideFiles) || slices.ContainsFunc(reserved, func(own string) bool { return contains(own, dir) }) {
			return fmt.Errorf("readOnly: the sandbox has its own %s; name only the folder that bots need, such as /opt/libraries", dir)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.Env)) {
		if name == "" || strings.ContainsAny(name, "=\x00") || strings.ContainsRune(p.Env[name], 0) {
			return fmt.Errorf("env: %q cannot be a variable", name)
		}
	}
	return nil
}

func (l Limits) check(key string) error {
	for _, limit := range []struct {
		name            string
		value, min, max float64
	}{
		{"memoryMiB", float64(l.MemoryMiB), 32, 1 << 20},
		{"processes", float64(l.Processes), 16, 1 << 16},
		{"cpus", l.CPUs, 0.05, 1024},
		{"scratchMiB", float64(l.ScratchMiB), 1, 1 << 20},
	} {
		if math.IsNaN(limit.value) || limit.value < limit.min || limit.value > limit.max {
			return fmt.Errorf("%s.%s must be from %v to %.0f, not %v", key, limit.name, limit.min, limit.max, limit.value)
		}
	}
	return nil
}

// String describes the limits for a person.
func (l Limits) String() string {
	return fmt.Sprintf("%d MiB of memory, %d processes and threads, %v CPU, %d MiB of scratch space", l.MemoryMiB, l.Processes, l.CPUs, l.ScratchMiB)
}

// Places inside a sandbox.
const (
	// insideFiles is the copy of the bot's files. It shares one capped file system with the rest of /tmp.
	insideFiles = "/tmp/bot"
	insideHome  = "/tmp/home"
	insideBout  = "/bout/bout"
)

var reserved = []string{"/proc", "/dev", "/sys", "/bout", insideFiles, insideHome}

// contains reports whether a clean path is dir or lies within it.
func contains(dir, name string) bool {
	return name == dir || strings.HasPrefix(name, strings.TrimSuffix(dir, "/")+"/")
}
