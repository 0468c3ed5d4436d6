package settings

import (
	"cmp"
	"strings"

	"github.com/bout-arena/bout/internal/sandbox"
)

// Sandbox confines pushed code. The contest only reads it, for whoever makes the runner.
type Sandbox struct {
	// Resources are a bot's limits in a match.
	Resources
	Build Resources `json:"build"`
	// ReadOnly holds absolute folders that bots may read, and Env their extra variables.
	ReadOnly []string          `json:"read_only"`
	Env      map[string]string `json:"env"`
	// Libraries tells teams what those provide, such as "numpy 2.1".
	Libraries []string `json:"libraries" bout:"len=0..200"`
}

// Resources bound one bot, with all that it starts.
type Resources struct {
	Memory    Size    `json:"memory"`
	Processes int     `json:"processes" bout:"range=16..65536"`
	CPUs      float64 `json:"cpus" bout:"range=0.05..1024"`
	Scratch   Size    `json:"scratch"`
}

func defaultSandbox() Sandbox {
	resources := func(l sandbox.Limits) Resources {
		return Resources{Size(l.MemoryMiB) * mebibyte, l.Processes, l.CPUs, Size(l.ScratchMiB) * mebibyte}
	}
	policy := sandbox.DefaultPolicy()
	return Sandbox{Resources: resources(policy.Match), Build: resources(policy.Build)}
}

// Policy returns the settings as the sandbox takes them.
func (s *Sandbox) Policy() sandbox.Policy {
	limits := func(c Resources) sandbox.Limits {
		return sandbox.Limits{MemoryMiB: int(c.Memory / mebibyte), Processes: c.Processes, CPUs: c.CPUs, ScratchMiB: int(c.Scratch / mebibyte)}
	}
	return sandbox.Policy{Match: limits(s.Resources), Build: limits(s.Build), ReadOnly: s.ReadOnly, Env: s.Env}
}

// ourKeys names the policy's keys as the file does.
var ourKeys = strings.NewReplacer("match.", "", "MiB", "", "readOnly", "read_only")

func (s *Sandbox) check() error {
	if err := cmp.Or(under("sandbox", s.Resources.check()), under("sandbox.build", s.Build.check())); err != nil {
		return err
	}
	if err := s.Policy().Check(); err != nil {
		key, problem, _ := strings.Cut(err.Error(), " ")
		return wrong("sandbox."+ourKeys.Replace(strings.TrimSuffix(key, ":")), "%s", problem)
	}
	return nil
}

// check refuses what would round to 0, which the policy takes for its default.
func (c Resources) check() error {
	switch {
	case c.Memory < 32*mebibyte:
		return wrong("memory", "must be at least 32 MiB")
	case c.Scratch < mebibyte:
		return wrong("scratch", "must be at least 1 MiB")
	}
	return nil
}
