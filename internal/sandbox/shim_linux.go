package sandbox

import (
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"slices"
	"syscall"

	json "github.com/go-json-experiment/json/v1"
	"golang.org/x/sys/unix"
)

// The shim is the first program in a sandbox. On its socket, it
//  1. reads its config, after their length, and then the program's files;
//  2. sends a byte with its handles, and waits for a byte, while bout binds it to its cores;
//  3. becomes the program, which closes the socket, or else sends the error number.
//
// No code of the bot's runs while the socket is open.
const shimFlag = "--bout-shim"

type shimConfig struct {
	program
	Port    int
	Seeded  bool
	Rlimits map[int]uint64
	// HoldFailures asks for a failuresHandle that works.
	HoldFailures bool
}

func init() {
	if len(os.Args) == 2 && os.Args[0] == insideBout && os.Args[1] == shimFlag {
		if err := shim(os.NewFile(controlFD, "control")); err != nil {
			fmt.Fprintln(os.Stderr, err)
		}
		syscall.Exit(1)
	}
}

func shim(control *os.File) error {
	syscall.CloseOnExec(controlFD)
	config, err := readShimConfig(control)
	if err != nil {
		return fmt.Errorf("read the config: %w", err)
	}
	if err := receiveFiles(control, insideFiles); err != nil {
		return fmt.Errorf("copy the bot's files: %w", err)
	}
	if config.Seeded {
		if err := linkTree(insideSeed, insideHome); err != nil {
			return fmt.Errorf("fill the home folder: %w", err)
		}
	}
	handles, err := config.openHandles()
	if err != nil {
		return err
	}
	if err := os.Chdir(config.Dir); err != nil {
		return err
	}
	// If the whole machine runs out of memory, a bot should die before bout does.
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0)
	for resource, value := range config.Rlimits {
		var limit unix.Rlimit
		if err = unix.Getrlimit(resource, &limit); err == nil {
			err = unix.Setrlimit(resource, &unix.Rlimit{Cur: min(value, limit.Max), Max: min(value, limit.Max)})
		}
		if err != nil {
			return fmt.Errorf("set an rlimit: %w", err)
		}
	}
	// This comes last, or the shim's own failure would be held.
	failures, err := config.openFailures()
	if err != nil {
		return err
	}
	if err := unix.Sendmsg(controlFD, []byte{0}, unix.UnixRights(slices.Insert(handles, failuresHandle, failures)...), nil, 0); err != nil {
		return err
	}
	if _, err := control.Read(make([]byte, 1)); err != nil {
		return err
	}
	errno, _ := syscall.Exec(config.Argv[0], config.Argv, config.Env).(syscall.Errno) //nolint:errorlint // It is never wrapped.
	return binary.Write(control, binary.NativeEndian, uint32(errno))
}

func writeShimConfig(control io.Writer, config *shimConfig) error {
	text, err := json.Marshal(config)
	if err == nil {
		_, err = control.Write(append(binary.NativeEndian.AppendUint32(nil, uint32(len(text))), text...))
	}
	return err
}

func readShimConfig(control io.Reader) (config shimConfig, err error) {
	var length uint32
	if err := binary.Read(control, binary.NativeEndian, &length); err != nil {
		return config, err
	}
	text := make([]byte, length)
	if _, err := io.ReadFull(control, text); err != nil {
		return config, err
	}
	err = json.Unmarshal(text, &config)
	return config, err
}

// The order of the shim's handles.
const (
	filesHandle = iota
	shmHandle
	procHandle
	sysvHandle
	// failuresHandle is from holdFailures, or else a pipe that has ended.
	failuresHandle
	// listenerHandle is sent only to a command with a Port.
	listenerHandle
)

func (c *shimConfig) openHandles() (handles []int, err error) {
	for _, name := range []string{filesHandle: insideFiles, shmHandle: insideShm, procHandle: "/proc", sysvHandle: "/proc/sysvipc/shm"} {
		fd, err := unix.Open(name, unix.O_RDONLY|unix.O_CLOEXEC, 0)
		if err != nil {
			return nil, fmt.Errorf("open %s: %w", name, err)
		}
		handles = append(handles, fd)
	}
	if c.Port == 0 {
		return handles, nil
	}
	listener, err := unix.Socket(unix.AF_INET, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err == nil {
		err = unix.Bind(listener, &unix.SockaddrInet4{Port: c.Port, Addr: [4]byte{127, 0, 0, 1}})
	}
	if err == nil {
		err = unix.Listen(listener, 8)
	}
	if err != nil {
		return nil, fmt.Errorf("listen on port %d: %w", c.Port, err)
	}
	return append(handles, listener), nil
}

func (c *shimConfig) openFailures() (fd int, err error) {
	if c.HoldFailures {
		// The kernel refuses in a container whose manager holds calls itself. The monitor's polls remain.
		if fd, err = holdFailures(); err == nil {
			return fd, nil
		}
	}
	var pipe [2]int
	if err := unix.Pipe2(pipe[:], unix.O_CLOEXEC); err != nil {
		return 0, err
	}
	return pipe[0], unix.Close(pipe[1])
}
