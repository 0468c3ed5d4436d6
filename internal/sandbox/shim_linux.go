package sandbox

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/bout-arena/bout/internal/sandbox/ferry"
)

// The shim is the first program in a sandbox. On its socket, it
//  1. reads its orders, after their length, and then the program's files;
//  2. sends a byte, with descriptors of the files' folder and of the listener, if there is one;
//  3. becomes the program, which closes the socket, or else sends the error number.
//
// No code of the bot's runs while the socket is open.
const shimFlag = "--bout-shim"

type shimOrders struct {
	program
	Port    int
	Seeded  bool
	Rlimits map[int]uint64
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
	orders, err := readShimOrders(control)
	if err != nil {
		return fmt.Errorf("read the orders: %w", err)
	}
	if err := ferry.Receive(control, insideFiles); err != nil {
		return fmt.Errorf("copy the bot's files: %w", err)
	}
	if orders.Seeded {
		if err := ferry.Link(insideSeed, insideHome); err != nil {
			return fmt.Errorf("fill the home folder: %w", err)
		}
	}
	handed, err := orders.descriptors()
	if err != nil {
		return err
	}
	if err := os.Chdir(orders.Dir); err != nil {
		return err
	}
	// If the whole machine runs out of memory, a bot should die before bout does.
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0)
	for resource, most := range orders.Rlimits {
		var limit unix.Rlimit
		if err = unix.Getrlimit(resource, &limit); err == nil {
			err = unix.Setrlimit(resource, &unix.Rlimit{Cur: min(most, limit.Max), Max: min(most, limit.Max)})
		}
		if err != nil {
			return fmt.Errorf("set an rlimit: %w", err)
		}
	}
	if err := unix.Sendmsg(controlFD, []byte{0}, unix.UnixRights(handed...), nil, 0); err != nil {
		return err
	}
	errno, _ := syscall.Exec(orders.Argv[0], orders.Argv, orders.Env).(syscall.Errno) //nolint:errorlint // It is never wrapped.
	return binary.Write(control, binary.NativeEndian, uint32(errno))
}

func writeShimOrders(control io.Writer, orders *shimOrders) error {
	text, err := json.Marshal(orders)
	if err == nil {
		_, err = control.Write(append(binary.NativeEndian.AppendUint32(nil, uint32(len(text))), text...))
	}
	return err
}

func readShimOrders(control io.Reader) (orders shimOrders, err error) {
	var length uint32
	if err := binary.Read(control, binary.NativeEndian, &length); err != nil {
		return orders, err
	}
	text := make([]byte, length)
	if _, err := io.ReadFull(control, text); err != nil {
		return orders, err
	}
	err = json.Unmarshal(text, &orders)
	return orders, err
}

func (o *shimOrders) descriptors() ([]int, error) {
	files, err := unix.Open(insideFiles, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil || o.Port == 0 {
		return []int{files}, err
	}
	listener, err := unix.Socket(unix.AF_INET, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err == nil {
		err = unix.Bind(listener, &unix.SockaddrInet4{Port: o.Port, Addr: [4]byte{127, 0, 0, 1}})
	}
	if err == nil {
		err = unix.Listen(listener, 8)
	}
	if err != nil {
		return nil, fmt.Errorf("listen on port %d: %w", o.Port, err)
	}
	return []int{files, listener}, nil
}
