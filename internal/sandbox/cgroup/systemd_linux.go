package cgroup

import (
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path"
	"syscall"
	"time"

	systemd "github.com/coreos/go-systemd/v22/dbus"
	"github.com/godbus/dbus/v5"
	"golang.org/x/sys/unix"
)

const systemdTimeout = 20 * time.Second

// underSystemd is the test that sd_booted(3) makes.
func underSystemd() bool {
	_, err := os.Stat("/run/systemd/system")
	return err == nil
}

// startScope asks systemd for a transient delegated scope, and returns its group.
//
// A scope needs a process, so an idle placeholder goes there, and bout stays in the unit that will stop
// it. But a user cannot start processes across the border of their login session. Then bout goes, and
// the placeholder keeps the session open, or logging out would stop the user's systemd and bout with it.
func startScope(current string) (dir string, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), systemdTimeout)
	defer cancel()
	conn, err := connect(ctx)
	if err != nil {
		return "", err
	}
	defer conn.Close()
	placeholder, err := startPlaceholder()
	if err != nil {
		return "", err
	}
	defer func() {
		if err != nil {
			_ = placeholder.Kill()
		}
	}()
	member := placeholder.Pid
	if unix.Access(path.Join(current, "cgroup.procs"), unix.W_OK) != nil {
		member = os.Getpid()
	}
	result := make(chan string, 1)
	_, err = conn.StartTransientUnitContext(ctx, NewName()+".scope", "fail", []systemd.Property{
		systemd.PropDescription("bout's sandboxes"),
		systemd.PropPids(uint32(member)),
		{Name: "Delegate", Value: dbus.MakeVariant(true)},
		{Name: "TasksMax", Value: dbus.MakeVariant(uint64(math.MaxUint64))},
		{Name: "CollectMode", Value: dbus.MakeVariant("inactive-or-failed")},
	}, result)
	if err != nil {
		return "", err
	}
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case status := <-result:
		if status != "done" {
			return "", fmt.Errorf("starting the scope ended as %q", status)
		}
	}
	return groupsOf(member).Unified, nil
}

func connect(ctx context.Context) (*systemd.Conn, error) {
	if os.Geteuid() == 0 {
		return systemd.NewWithContext(ctx)
	}
	// With no bus, the library would launch one, which has no systemd on it.
	if _, err := os.Stat(fmt.Sprintf("/run/user/%d/bus", os.Geteuid())); err != nil {
		return nil, err
	}
	return systemd.NewUserConnectionContext(ctx)
}

// startPlaceholder starts a process that does nothing until this one ends, and so closes its input.
func startPlaceholder() (*os.Process, error) {
	cmd := &exec.Cmd{Path: "/bin/cat", Args: []string{"cat"}, Env: []string{}, Dir: "/", SysProcAttr: &syscall.SysProcAttr{Setsid: true}}
	if _, err := cmd.StdinPipe(); err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	go func() { _ = cmd.Wait() }()
	return cmd.Process, nil
}
