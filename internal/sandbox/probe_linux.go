package sandbox

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"

	"github.com/bout-arena/bout/internal/sandbox/cgroup"
	"github.com/bout-arena/bout/internal/sandbox/seccomp"
)

// machine is the way in which sandboxes are made here.
type machine struct {
	Support
	bwrap string
	// disablesUserns means that this bubblewrap has the flag. The filter does the same job without it.
	disablesUserns bool
	filter         []byte
	cgroups        cgroup.Layout
	// root means that bubblewrap is run as nobody, and stages that what it binds is first put where nobody can reach it.
	root, stages bool
}

const installBubblewrap = "install bubblewrap 0.7 or later (on Debian or Ubuntu: sudo apt install bubblewrap)"

func examine() *machine {
	m := &machine{root: os.Geteuid() == 0}
	if err := m.findTools(); err != nil {
		m.Problem = err.Error()
		return m
	}
	layout := cgroup.Find(os.Getenv("BOUT_CGROUP"))
	layout.Sweep()
	// A container may let root do less than it seems to.
	var err error
	for _, m.cgroups = range []cgroup.Layout{layout, layout.WithoutUnified(), {}} {
		for _, m.stages = range []bool{m.root, false} {
			if err = m.try(); err == nil {
				l := m.cgroups
				m.Works, m.Cgroups = true, l.Version()
				m.Memory, m.Processes, m.CPU, m.Freeze = l.Memory != "", l.Pids != "", l.CPU != "", l.Unified != ""
				return m
			}
		}
	}
	if setup, ok := errors.AsType[*SetupError](err); ok {
		err = errors.New(setup.Reason)
	}
	m.Problem = err.Error() + "; allow user namespaces for ordinary users, which a container's profile, " +
		"AppArmor or the sysctl user.max_user_namespaces may forbid (see docs/sandbox.md)"
	return m
}

func (m *machine) findTools() (err error) {
	if m.filter, err = seccomp.Filter(); err != nil {
		return err
	}
	if m.bwrap, err = exec.LookPath("bwrap"); err != nil {
		return fmt.Errorf("the program bwrap is not on PATH; %s", installBubblewrap)
	}
	version, err := exec.Command(m.bwrap, "--version").Output()
	if err != nil {
		return fmt.Errorf("%s does not run (%w); %s", m.bwrap, err, installBubblewrap)
	}
	m.Bubblewrap = strings.TrimSpace(strings.TrimPrefix(string(version), "bubblewrap"))
	var major, minor int
	_, _ = fmt.Sscanf(m.Bubblewrap, "%d.%d", &major, &minor)
	if major == 0 && minor < 7 {
		return fmt.Errorf("bubblewrap %s cannot cap scratch space; %s", m.Bubblewrap, installBubblewrap)
	}
	m.disablesUserns = major > 0 || minor >= 8
	return nil
}

// try runs a program in a sandbox like any other.
func (m *machine) try() error {
	p, err := m.confine(Command{Argv: []string{"/bin/sh", "-c", ":"}, MergeOutput: true, Confine: Policy{}.ForMatch("")})
	if err != nil {
		return err
	}
	defer p.Close()
	said, _ := io.ReadAll(p.Stderr)
	if exit := p.Exit(); !exit.Success() {
		return fmt.Errorf("a trial program %v: %s", exit, strings.TrimSpace(string(said)))
	}
	return nil
}
