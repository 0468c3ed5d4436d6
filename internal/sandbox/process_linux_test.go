package sandbox

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestAnUnconfinedProgramInheritsNoCredentials(t *testing.T) {
	t.Setenv("BOUT_TOKEN", "swordfish")
	t.Setenv("BOUT_SERVER", "https://ann:swordfish@contest.example")
	t.Setenv("LEAD", "7")
	said, _ := run(t, Command{Argv: []string{"/bin/sh", "-c", "env; cat /proc/$PPID/environ"}})
	if strings.Contains(said, "swordfish") || strings.Count(said, "LEAD=7") != 2 {
		t.Errorf("it saw the secret %d times, and LEAD %d times", strings.Count(said, "swordfish"), strings.Count(said, "LEAD=7"))
	}
}

func TestReadingTheTerminalFailsAtOnce(t *testing.T) {
	const variable = "BOUT_TEST_IN_TERMINAL"
	if os.Getenv(variable) != "" {
		said, exit := run(t, Command{Argv: []string{"/bin/sh", "-c", "read line </dev/tty"}})
		fmt.Println(said, exit)
		return
	}
	t.Parallel()
	master, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	must(t, err)
	defer master.Close()
	must(t, unix.IoctlSetPointerInt(int(master.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(master.Fd()), unix.TIOCGPTN)
	must(t, err)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	must(t, err)
	defer terminal.Close()

	again := exec.Command("/proc/self/exe", "-test.run=^"+t.Name()+"$", "-test.timeout="+time.Minute.String())
	again.Env, again.Stdin, again.Stderr = append(os.Environ(), variable+"=1"), terminal, io.Discard
	again.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if said, err := again.Output(); err != nil || !strings.Contains(string(said), "/dev/tty: No such device") {
		t.Errorf("%v: %s", err, said)
	}
}
