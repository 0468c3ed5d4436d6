package sandbox

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
)

type machine struct{ Support }

func examine() *machine {
	version, err := exec.Command("bwrap", "--version").Output()
	if err != nil {
		return &machine{Support{Problem: "bubblewrap is not installed; on Debian or Ubuntu: sudo apt install bubblewrap"}}
	}
	trial := exec.Command("bwrap", "--unshare-all", "--unshare-user", "--ro-bind", "/", "/", "true")
	if os.Geteuid() == 0 {
		trial.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	}
	if said, err := trial.CombinedOutput(); err != nil {
		return &machine{Support{Problem: "bubblewrap failed: " + string(said)}}
	}
	return &machine{Support{Works: true, Bubblewrap: strings.TrimSpace(strings.TrimPrefix(string(version), "bubblewrap"))}}
}
