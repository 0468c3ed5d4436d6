package sandbox

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"

	"github.com/bout-arena/bout/internal/sandbox/cgroup"
)

// host is the way in which sandboxes are made on this machine.
type host struct {
	Support
	bwrap string
	// sizesTmpfs and disablesUserns mean that this bubblewrap has --size and --disable-userns. Without
	// them, the monitor and the seccomp filter do the same jobs.
	sizesTmpfs, disablesUserns bool
	cgroups                    cgroup.Layout
	// root means that bout is root, and so runs bubblewrap as the user nobody. stagesBinds means that
	// each folder to bind is first mounted at a path that this user can reach.
	root, stagesBinds bool
}

const (
	cgroupVariable    = "BOUT_CGROUP"
	installBubblewrap = "on Debian 12, Ubuntu 22.04 or later: sudo apt install bubblewrap"
)

func probe() *host {
	h := &host{root: os.Geteuid() == 0}
	if err := h.configure(); err != nil {
		h.Problem = err.Error()
	} else {
		h.Works = true
	}
	return h
}

func (h *host) configure() error {
	if err := h.findBubblewrap(); err != nil {
		return err
	}
	named := os.Getenv(cgroupVariable)
	wrongGroup := func(err error) error {
		return fmt.Errorf("%s=%s cannot be used: %w; name a group that is delegated to this user and that bout runs within, "+
			"or unset it, and bout will find its own", cgroupVariable, named, err)
	}
	layout, err := cgroup.Find(named)
	if err != nil {
		return wrongGroup(err)
	}
	layout.Sweep()
	// A container may let root do less than it seems to.
	best := h.tryWith(layout)
	if best != nil && h.tryWith(layout.WithoutUnified()) != nil {
		if err := h.tryWith(cgroup.Layout{}); err != nil {
			return fmt.Errorf("%w; %s", err, namespaceRemedy())
		}
	}
	if best != nil && named != "" {
		return wrongGroup(best)
	}
	release, _ := os.ReadFile("/proc/sys/kernel/osrelease")
	return h.checkKernel(strings.TrimSpace(string(release)))
}

// checkKernel refuses a kernel on which the limits cannot be enforced without cgroups. Before 5.14,
// RLIMIT_NPROC counts all of the user's processes, and not one sandbox's.
func (h *host) checkKernel(release string) error {
	if h.Memory && h.Processes || versionAtLeast(release, 5, 14) {
		return nil
	}
	return fmt.Errorf("without cgroups, the limits on memory and processes need Linux 5.14 or later, and this is %s; %s", release, getCgroups)
}

func namespaceRemedy() string {
	if value, _ := os.ReadFile("/proc/sys/kernel/apparmor_restrict_unprivileged_userns"); strings.HasPrefix(string(value), "1") {
		return "AppArmor restricts user namespaces here; give bwrap the profile in docs/sandbox.md, " +
			"or run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0"
	}
	return "allow user namespaces for ordinary users, which a container's profile or the sysctl user.max_user_namespaces may forbid (see docs/sandbox.md)"
}

func (h *host) findBubblewrap() (err error) {
	if h.bwrap, err = exec.LookPath("bwrap"); err != nil {
		return fmt.Errorf("the program bwrap is not on PATH; install bubblewrap (%s)", installBubblewrap)
	}
	version, err := exec.Command(h.bwrap, "--version").Output()
	if err != nil {
		return fmt.Errorf("%s does not run (%w); install bubblewrap (%s)", h.bwrap, err, installBubblewrap)
	}
	h.Bubblewrap = strings.TrimSpace(strings.TrimPrefix(string(version), "bubblewrap"))
	if !versionAtLeast(h.Bubblewrap, 0, 6) {
		return fmt.Errorf("bubblewrap %s is older than 0.6; put a later one first on PATH, such as conda-forge's, "+
			"or move to Debian 12, Ubuntu 22.04 or later", h.Bubblewrap)
	}
	h.sizesTmpfs, h.disablesUserns = versionAtLeast(h.Bubblewrap, 0, 7), versionAtLeast(h.Bubblewrap, 0, 8)
	return nil
}

func versionAtLeast(version string, wantMajor, wantMinor int) bool {
	var major, minor int
	_, _ = fmt.Sscanf(version, "%d.%d", &major, &minor)
	return major > wantMajor || major == wantMajor && minor >= wantMinor
}

func (h *host) useCgroups(l cgroup.Layout) {
	h.cgroups, h.Cgroups = l, l.Version()
	h.Memory, h.Processes, h.CPU, h.Freeze = l.Memory != "", l.Pids != "", l.CPU != "", l.Unified != ""
}

// tryWith runs a trial program under a layout, which the host keeps only if that works.
func (h *host) tryWith(layout cgroup.Layout) error {
	h.useCgroups(layout)
	h.stagesBinds = h.root
	err := h.runTrial()
	if err != nil && h.stagesBinds {
		h.stagesBinds = false
		err = h.runTrial()
	}
	if err != nil {
		h.useCgroups(cgroup.Layout{})
	}
	return err
}

func (h *host) runTrial() error {
	p, err := h.confine(Command{Argv: []string{"/bin/sh", "-c", ":"}, MergeOutput: true, Confine: Policy{}.ForMatch("")})
	if setup, ok := errors.AsType[*SetupError](err); ok {
		return errors.New(setup.Reason)
	} else if err != nil {
		return err
	}
	defer p.Close()
	output, _ := io.ReadAll(p.Stderr)
	if exit := p.Exit(); !exit.Success() {
		return fmt.Errorf("a trial program %v: %s", exit, strings.TrimSpace(string(output)))
	}
	return nil
}
