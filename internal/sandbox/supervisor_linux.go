package sandbox

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"syscall"

	json "github.com/go-json-experiment/json/v1"
	"golang.org/x/sys/unix"

	"github.com/bout-arena/bout/internal/sandbox/cgroup"
)

// The supervisor of a sandbox runs under this name, with its config as its argument. It says on the
// program's standard error why it cannot start bubblewrap.
const sandboxSupervisorName = "bout-sandbox"

const (
	// supervisorControlFD is the socket between bout and the shim, which the supervisor passes on as controlFD.
	supervisorControlFD = reportsFD + 1
	controlFD           = 3
	// filterFD is followed by a descriptor for each of generatedEtc.
	filterFD = 4

	nobody = 65534
	// stage is covered, for the supervisor alone, with a file system that holds what bubblewrap binds.
	stage = "/dev/shm"
)

type supervisorConfig struct {
	// Argv is bubblewrap's command.
	Argv     []string
	Filter   []byte
	Group    cgroup.Group
	Limits   cgroup.Limits
	DropRoot bool
	// Staged lists what must be put at each stagedPath.
	Staged []string
}

func stagedPath(i int) string { return stage + "/" + strconv.Itoa(i) }

func init() {
	var config supervisorConfig
	if len(os.Args) == 2 && os.Args[0] == sandboxSupervisorName && json.Unmarshal([]byte(os.Args[1]), &config) == nil {
		supervise(config.launch, config.cleanup)
		syscall.Exit(0)
	}
}

func (c *supervisorConfig) launch() (int, syscall.Errno) {
	syscall.CloseOnExec(supervisorControlFD)
	defer syscall.Close(supervisorControlFD)
	pid, err := c.startBubblewrap()
	if err != nil {
		_, _ = syscall.Write(stderrFD, []byte(err.Error()))
		return 0, syscall.ECANCELED
	}
	return pid, 0
}

func (c *supervisorConfig) startBubblewrap() (pid int, err error) {
	// Whatever bout's own parent left open must not reach the bot.
	inherited, _ := os.ReadDir("/proc/self/fd")
	for _, entry := range inherited {
		if fd, err := strconv.Atoi(entry.Name()); err == nil {
			syscall.CloseOnExec(fd)
		}
	}
	attr := &syscall.ProcAttr{Dir: "/", Files: []uintptr{stdinFD, stdoutFD, stderrFD, supervisorControlFD}, Sys: programAttr()}
	contents := [][]byte{c.Filter}
	for _, setting := range generatedEtc {
		contents = append(contents, []byte(setting.text))
	}
	for _, content := range contents {
		fd, err := unix.MemfdCreate("bout", unix.MFD_CLOEXEC)
		if err == nil {
			_, err = unix.Pwrite(fd, content, 0)
		}
		if err != nil {
			return 0, fmt.Errorf("make a file in memory: %w", err)
		}
		attr.Files = append(attr.Files, uintptr(fd))
	}
	if c.DropRoot {
		// Started by root, bubblewrap would let the bot read root's files under any user id.
		attr.Sys.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
		// The bot may open /dev/stderr and the like only if the pipes are its own.
		for fd := stdinFD; fd <= stderrFD; fd++ {
			_ = syscall.Fchown(fd, nobody, nobody)
		}
	}
	syscall.Umask(0o022)
	if err := stageAll(c.Staged); err != nil {
		return 0, err
	}
	if err := c.Group.Create(c.Limits); err != nil {
		return 0, err
	}
	err = c.Group.Within(func(unified *os.File) (err error) {
		if unified != nil {
			attr.Sys.UseCgroupFD, attr.Sys.CgroupFD = true, int(unified.Fd())
		}
		if pid, err = syscall.ForkExec(c.Argv[0], c.Argv, attr); err != nil {
			return fmt.Errorf("run %s: %w", c.Argv[0], err)
		}
		return nil
	})
	return pid, err
}

// stageAll makes paths such as those under root's home reachable by nobody, in the supervisor's own mount
// namespace, so that no permission has to change.
func stageAll(sources []string) error {
	if len(sources) == 0 {
		return nil
	}
	// A source may lie under the stage.
	var opened []*os.File
	defer func() { closeAll(opened...) }()
	for _, source := range sources {
		file, err := os.OpenFile(source, unix.O_PATH, 0)
		if err != nil {
			return err
		}
		opened = append(opened, file)
	}
	if err := unix.Mount("tmpfs", stage, "tmpfs", unix.MS_NOSUID|unix.MS_NODEV, "mode=755"); err != nil {
		return fmt.Errorf("mount on %s: %w", stage, err)
	}
	for i, file := range opened {
		if err := stageOne(file, stagedPath(i)); err != nil {
			return fmt.Errorf("bind %s: %w", file.Name(), err)
		}
	}
	return nil
}

func stageOne(file *os.File, target string) error {
	info, err := file.Stat()
	switch {
	case err != nil:
	case info.IsDir():
		err = os.Mkdir(target, 0o755)
	case !isPublic(info):
		// This is bout itself, installed under a strict umask.
		content, err := os.ReadFile(descriptorPath(file))
		return errors.Join(err, os.WriteFile(target, content, 0o755))
	default:
		err = os.WriteFile(target, nil, 0o644)
	}
	if err != nil {
		return err
	}
	return unix.Mount(descriptorPath(file), target, "", unix.MS_BIND|unix.MS_REC, "")
}

func (c *supervisorConfig) cleanup() violations {
	violated := oomViolation(c.Group)
	if c.Group.HitTaskLimit() {
		violated |= outOfProcesses
	}
	_ = c.Group.Remove()
	return violated
}

func oomViolation(group cgroup.Group) violations {
	switch {
	case !group.OOMKilled():
		return 0
	case group.HitMemoryLimit():
		return outOfMemory
	}
	return hostOutOfMemory
}

// The limits that a confined program can be found to have met.
const (
	outOfMemory violations = 1 << iota
	outOfProcesses
	outOfScratch
	// hostOutOfMemory is the limit of the machine, or of bout's own container or unit.
	hostOutOfMemory
)
