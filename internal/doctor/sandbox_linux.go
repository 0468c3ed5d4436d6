package doctor

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

var sandboxChecks = []check{
	{"sandbox", "bubblewrap", checkBubblewrap},
	{"sandbox", "cgroups", func(context.Context) Finding {
		membership, _ := os.ReadFile("/proc/self/cgroup") // With none, the finding says so.
		return checkCgroups("/sys/fs/cgroup", string(membership))
	}},
}

func checkBubblewrap(ctx context.Context) Finding {
	path, err := exec.LookPath("bwrap")
	if err != nil {
		return Finding{Status: Missing, Remedy: "install bubblewrap, to confine strangers' bots (on Debian or Ubuntu: sudo apt install bubblewrap)"}
	}
	said, _ := ask(ctx, path, "--version") // One that does not run fails below.
	found := Finding{Status: OK, Path: path, Version: versionIn(said)}
	if _, err := ask(ctx, path, "--unshare-all", "--unshare-user", "--die-with-parent", "--ro-bind", "/", "/", "--proc", "/proc", "--dev", "/dev", path, "--version"); err != nil {
		found.Status, found.Detail = Unusable, "it cannot start a sandbox: "+err.Error()
		found.Remedy = "allow user namespaces: see the sysctls user.max_user_namespaces and kernel.apparmor_restrict_unprivileged_userns, or the container's security options"
	}
	return found
}

// limiters are the controllers that cap a bot's memory, processes and CPU.
var limiters = []string{"memory", "pids", "cpu"}

// checkCgroups looks at the groups that this process is in, beneath which a bot's would be made.
func checkCgroups(mount, membership string) Finding {
	version, groups := "1", map[string]string{}
	for line := range strings.Lines(membership) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		if len(fields) < 3 {
			continue
		}
		group, controllers := filepath.Join(mount, fields[1], fields[2]), strings.Split(fields[1], ",")
		if offered, err := os.ReadFile(filepath.Join(group, "cgroup.controllers")); err == nil && fields[1] == "" {
			version, controllers = "2", strings.Fields(string(offered))
		}
		for _, controller := range controllers {
			groups[controller] = group
		}
	}
	var absent, forbidden []string
	for _, controller := range limiters {
		if _, err := os.Stat(groups[controller]); err != nil {
			absent = append(absent, controller)
		} else if unix.Access(groups[controller], unix.W_OK) != nil {
			forbidden = append(forbidden, controller)
		}
	}
	const remedy = "to cap a bot's memory, processes and CPU, run bout as root, or as: systemd-run --user --scope -p Delegate=yes bout …"
	switch {
	case slices.Equal(absent, limiters):
		return Finding{Status: Missing, Detail: "no controller for memory, pids or cpu", Remedy: remedy}
	case len(absent) > 0:
		return Finding{Status: Unusable, Version: version, Detail: "no controller for " + strings.Join(absent, ", "), Remedy: remedy}
	case len(forbidden) > 0:
		return Finding{Status: Unusable, Version: version, Detail: "not writable: " + strings.Join(forbidden, ", "), Remedy: remedy}
	}
	return Finding{Status: OK, Version: version, Detail: "writable: " + strings.Join(limiters, ", ")}
}
