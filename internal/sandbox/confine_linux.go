package sandbox

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/bout-arena/bout/internal/sandbox/cgroup"
	"github.com/bout-arena/bout/internal/sandbox/ferry"
)

const (
	// setupPatience bounds the making of a sandbox, in which no code of the bot's runs.
	setupPatience = 2 * time.Minute
	maxOpenFiles  = 4096
)

// cell is bout's hold on a sandbox. Its methods accept nil.
type cell struct {
	group cgroup.Group
	// files keeps the program's folder alive after the sandbox has gone.
	files *os.File
	// freezer is nil without cgroups v2. A signal to processGroup then stands in for it.
	freezer      *os.File
	processGroup int
	gone         <-chan struct{}
}

func (m *machine) start(command Command) (*Process, error) {
	if err := m.Err(); err != nil {
		return nil, err
	}
	return m.confine(command)
}

func (m *machine) confine(command Command) (*Process, error) {
	b, err := m.draw(command.Confine)
	if err != nil {
		return nil, &SetupError{err.Error()}
	}
	control, far, err := socketPair()
	if err != nil {
		return nil, &SetupError{err.Error()}
	}
	defer control.Close()
	p, err := start(command, func(_ Command, stdin, stdout, stderr *os.File) (tree, error) {
		return b.startKeeper(far, stdin, stdout, stderr)
	})
	_ = far.Close()
	if err != nil {
		return nil, &SetupError{err.Error()}
	}
	p.cell = &cell{group: b.orders.Group, gone: p.gone}
	_ = control.SetDeadline(time.Now().Add(setupPatience))
	errno, err := b.brief(p, control, command)
	if err == nil && errno == 0 {
		return p, nil
	}
	defer p.Close()
	if p.Listener != nil {
		_ = p.Listener.Close()
	}
	if err == nil {
		return nil, execError(command.Confine.Inside(command.Argv[0]), errno)
	}
	// Whoever failed has said why, or is about to.
	_ = p.Stderr.SetReadDeadline(time.Now().Add(time.Second))
	said, _ := io.ReadAll(p.Stderr)
	return nil, &SetupError{cmp.Or(strings.TrimSpace(string(said)), err.Error())}
}

func socketPair() (near *net.UnixConn, far *os.File, err error) {
	fds, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, nil, err
	}
	first, far := os.NewFile(uintptr(fds[0]), "control"), os.NewFile(uintptr(fds[1]), "control")
	defer first.Close()
	// The shim's message then says which process it is, in our numbering.
	err = unix.SetsockoptInt(fds[0], unix.SOL_SOCKET, unix.SO_PASSCRED, 1)
	conn, connErr := net.FileConn(first)
	if err = cmp.Or(connErr, err); err != nil {
		_ = far.Close()
		return nil, nil, err
	}
	return conn.(*net.UnixConn), far, nil
}

func (b *blueprint) startKeeper(control, stdin, stdout, stderr *os.File) (tree, error) {
	orders, err := json.Marshal(b.orders)
	if err != nil {
		return tree{}, err
	}
	keeper := &exec.Cmd{
		Args: []string{sandboxKeeperName, string(orders)}, Env: []string{}, ExtraFiles: []*os.File{control},
		SysProcAttr: &syscall.SysProcAttr{Setsid: true},
	}
	if b.stages {
		keeper.SysProcAttr.Unshareflags = syscall.CLONE_NEWNS
	}
	t, err := startKeeper(keeper, stdin, stdout, stderr)
	if err == nil {
		// A failure shows on the shim's socket too.
		_, _ = t.nextReport()
		t.conclude = b.conclude
	}
	return t, err
}

// brief holds bout's side of the talk with the shim. It returns the error number of running the program.
func (b *blueprint) brief(p *Process, control *net.UnixConn, command Command) (syscall.Errno, error) {
	orders := shimOrders{
		program: b.translate(command), Port: command.Port, Seeded: b.Home != "",
		Rlimits: map[int]uint64{unix.RLIMIT_CORE: 0, unix.RLIMIT_NOFILE: maxOpenFiles},
	}
	if b.cgroups.Memory == "" {
		// RLIMIT_AS would keep Go, Node and Java from starting.
		orders.Rlimits[unix.RLIMIT_DATA] = uint64(b.MemoryMiB) << 20
	}
	if b.cgroups.Pids == "" {
		orders.Rlimits[unix.RLIMIT_NPROC] = uint64(b.Limits.Processes) + 1
	}
	if err := writeShimOrders(control, &orders); err != nil {
		return 0, err
	}
	if err := ferry.Send(control, b.Files, b.copied); err != nil {
		return 0, err
	}
	if err := p.takeHold(control); err != nil {
		return 0, err
	}
	var errno uint32
	if err := binary.Read(control, binary.NativeEndian, &errno); err != nil && !errors.Is(err, io.EOF) {
		return 0, err
	}
	return syscall.Errno(errno), nil
}

// takeHold receives the shim's descriptors, and finds the means to pause it.
func (p *Process) takeHold(control *net.UnixConn) error {
	extra := make([]byte, 256)
	_, n, _, _, err := control.ReadMsgUnix(make([]byte, 1), extra)
	if err != nil {
		return err
	}
	messages, _ := unix.ParseSocketControlMessage(extra[:n])
	var fds []int
	for _, message := range messages {
		if sender, err := unix.ParseUnixCredentials(&message); err == nil && sender.Pid > 0 {
			p.cell.processGroup, _ = unix.Getpgid(int(sender.Pid))
		} else if rights, err := unix.ParseUnixRights(&message); err == nil {
			fds = rights
		}
	}
	if len(fds) == 0 {
		return io.ErrUnexpectedEOF
	}
	p.cell.files = os.NewFile(uintptr(fds[0]), "files")
	if len(fds) > 1 {
		file := os.NewFile(uintptr(fds[1]), "listener")
		defer file.Close()
		listener, err := net.FileListener(file)
		if err != nil {
			return err
		}
		p.Listener = listener.(*net.TCPListener)
	}
	if p.cell.group.Unified != "" {
		// The group of a program that has ended already is gone.
		if p.cell.freezer, err = p.cell.group.Freezer(); !errors.Is(err, os.ErrNotExist) && !errors.Is(err, syscall.ENODEV) {
			return err
		}
	}
	return nil
}

func (l Limits) conclude(status syscall.WaitStatus, breached breaches) Exit {
	// Bubblewrap, like a shell, gives a fatal signal as 128 more than its number.
	if signal := status.ExitStatus() - 128; signal > 0 && signal < 32 {
		status = syscall.WaitStatus(signal)
	}
	exit := exitOf(status)
	switch {
	case breached&outOfMemory != 0:
		exit.OverLimit = fmt.Sprintf("was killed for using more than its limit of %d MiB of memory", l.MemoryMiB)
	case breached&outOfProcesses != 0 && !exit.Success():
		exit.OverLimit = fmt.Sprintf("failed after it reached its limit of %d processes and threads", l.Processes)
	}
	return exit
}

var frozen, thawed = []byte("1"), []byte("0")

func (c *cell) pause(paused bool) {
	if c == nil {
		return
	}
	state, signal := thawed, syscall.SIGCONT
	if paused {
		state, signal = frozen, syscall.SIGSTOP
	}
	select {
	case <-c.gone:
	default:
		if c.freezer != nil {
			_, _ = c.freezer.Write(state)
		} else if c.processGroup > 1 {
			_ = syscall.Kill(-c.processGroup, signal)
		}
	}
}

// collect replaces dir with what has become of the program's folder. The program must be gone.
func (c *cell) collect(dir string) error {
	root, err := os.OpenRoot(descriptorPath(c.files))
	if errors.Is(err, os.ErrPermission) {
		return ferry.Refusal("left its folder unreadable")
	} else if err != nil {
		return err
	}
	defer root.Close()
	return ferry.Collect(root, dir)
}

func (c *cell) close() {
	if c != nil {
		closeAll(c.files, c.freezer)
		// The keeper has done this, unless it was killed.
		_ = c.group.Remove()
	}
}
