package sandbox

import (
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	json "github.com/go-json-experiment/json/v1"
	"golang.org/x/sys/unix"
)

const (
	// setupTimeout bounds the making of a sandbox, in which no code of the bot's runs.
	setupTimeout = 2 * time.Minute
	maxOpenFiles = 4096
)

func (h *host) start(command Command) (*Process, error) {
	if err := h.Err(); err != nil {
		return nil, err
	}
	return h.confine(command)
}

func (h *host) confine(command Command) (*Process, error) {
	if err := h.checkLimits(command.Confine.Limits); err != nil {
		return nil, err
	}
	s, err := h.newSpec(command.Confine)
	if err != nil {
		return nil, &SetupError{err.Error()}
	}
	control, shimEnd, err := socketPair()
	if err != nil {
		return nil, &SetupError{err.Error()}
	}
	defer control.Close()
	in := &instance{spec: s}
	p, err := start(command, func(_ Command, stdin, stdout, stderr *os.File) (tree, error) {
		return in.startSupervisor(shimEnd, stdin, stdout, stderr)
	})
	_ = shimEnd.Close()
	if err != nil {
		return nil, &SetupError{err.Error()}
	}
	p.instance = in
	_ = control.SetDeadline(time.Now().Add(setupTimeout))
	errno, err := in.handshake(p, control, command)
	if err == nil && errno == 0 {
		in.startMonitor(p)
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
	output, _ := io.ReadAll(p.Stderr)
	return nil, &SetupError{cmp.Or(strings.TrimSpace(string(output)), err.Error())}
}

func socketPair() (ours *net.UnixConn, theirs *os.File, err error) {
	fds, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, nil, err
	}
	first, theirs := os.NewFile(uintptr(fds[0]), "control"), os.NewFile(uintptr(fds[1]), "control")
	defer first.Close()
	conn, err := net.FileConn(first)
	if err != nil {
		_ = theirs.Close()
		return nil, nil, err
	}
	return conn.(*net.UnixConn), theirs, nil
}

func (in *instance) startSupervisor(control, stdin, stdout, stderr *os.File) (tree, error) {
	config, err := json.Marshal(in.config)
	if err != nil {
		return tree{}, err
	}
	supervisor := &exec.Cmd{
		Args: []string{sandboxSupervisorName, string(config)}, Env: []string{}, ExtraFiles: []*os.File{control},
		SysProcAttr: &syscall.SysProcAttr{Setsid: true},
	}
	if in.stagesBinds {
		supervisor.SysProcAttr.Unshareflags = syscall.CLONE_NEWNS
	}
	t, err := startSupervisor(supervisor, stdin, stdout, stderr)
	if err == nil {
		// A failure shows on the shim's socket too.
		_, _ = t.nextReport()
		t.toExit, in.supervisorPID = in.toExit, supervisor.Process.Pid
	}
	return t, err
}

// handshake is bout's side of the shim's protocol. It returns the error number of running the program.
func (in *instance) handshake(p *Process, control *net.UnixConn, command Command) (syscall.Errno, error) {
	config := shimConfig{
		program: in.translate(command), Port: command.Port, Seeded: in.Home != "",
		Rlimits: map[int]uint64{unix.RLIMIT_CORE: 0, unix.RLIMIT_NICE: 0, unix.RLIMIT_RTPRIO: 0, unix.RLIMIT_NOFILE: maxOpenFiles},
	}
	if in.cgroups.Pids == "" {
		// Bubblewrap's init process counts too.
		config.Rlimits[unix.RLIMIT_NPROC] = uint64(in.Limits.Processes) + 1
		config.HoldFailures = true
	}
	if err := writeShimConfig(control, &config); err != nil {
		return 0, err
	}
	if err := sendFiles(control, in.Files, in.copied); err != nil {
		return 0, err
	}
	if err := in.receiveHandles(p, control); err != nil {
		return 0, err
	}
	if err := in.attach(); err != nil {
		return 0, err
	}
	if _, err := control.Write([]byte{0}); err != nil {
		return 0, err
	}
	var errno uint32
	if err := binary.Read(control, binary.NativeEndian, &errno); err != nil && !errors.Is(err, io.EOF) {
		return 0, err
	}
	return syscall.Errno(errno), nil
}

func (in *instance) receiveHandles(p *Process, control *net.UnixConn) error {
	oob := make([]byte, 256)
	_, n, _, _, err := control.ReadMsgUnix(make([]byte, 1), oob)
	if err != nil {
		return err
	}
	messages, _ := unix.ParseSocketControlMessage(oob[:n])
	for _, message := range messages {
		fds, _ := unix.ParseUnixRights(&message)
		for _, fd := range fds {
			in.handles = append(in.handles, os.NewFile(uintptr(fd), "sandbox"))
		}
	}
	switch {
	case len(in.handles) < listenerHandle:
		return io.ErrUnexpectedEOF
	case len(in.handles) == listenerHandle:
		return nil
	}
	defer in.handles[listenerHandle].Close()
	listener, err := net.FileListener(in.handles[listenerHandle])
	if err == nil {
		p.Listener = listener.(*net.TCPListener)
	}
	return err
}
