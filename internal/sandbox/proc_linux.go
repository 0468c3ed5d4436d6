package sandbox

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// procDir is a mount of procfs, or a process's "task" folder in one.
type procDir string

const hostProc procDir = "/proc"

const initPID = 1

func (d procDir) path(pid int, name string) string {
	return string(d) + "/" + strconv.Itoa(pid) + "/" + name
}

func (d procDir) threads(pid int) procDir { return procDir(d.path(pid, "task")) }

func (d procDir) pids() (pids []int) {
	dir, err := os.Open(string(d))
	if err != nil {
		return nil
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(0)
	for _, name := range names {
		if name[0] <= '9' {
			pid, _ := strconv.Atoi(name)
			pids = append(pids, pid)
		}
	}
	return pids
}

// procFields is a file of "Name: number" lines, such as status.
type procFields []byte

func (d procDir) read(pid int, name string) (procFields, error) {
	return os.ReadFile(d.path(pid, name))
}

func (f procFields) has(name string) bool { return bytes.Contains(f, []byte("\n"+name+":")) }

// sum adds the numbers of the named lines. The first line, which may be a name that the process chose, is never one.
func (f procFields) sum(names ...string) (total int64) {
	for _, name := range names {
		_, rest, _ := bytes.Cut(f, []byte("\n"+name+":"))
		line, _, _ := bytes.Cut(rest, []byte("\n"))
		n, _ := strconv.ParseInt(strings.Trim(string(line), " \tkB"), 10, 64)
		total += n
	}
	return total
}

// signal goes through the process's folder, so pid may be a number of the sandbox's own.
func (d procDir) signal(pid int, signal syscall.Signal) error {
	fd, err := unix.Open(d.path(pid, ""), unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer syscall.Close(fd)
	return unix.PidfdSendSignal(fd, signal, nil, 0)
}

// maxPasses bounds a loop that repeats until no process has started meanwhile.
const maxPasses = 16

// signalAll signals every process, and those that they start meanwhile.
func (d procDir) signalAll(signal syscall.Signal) {
	var done []int
	for range maxPasses {
		before := len(done)
		for _, pid := range d.pids() {
			if !slices.Contains(done, pid) {
				_ = d.signal(pid, signal)
				done = append(done, pid)
			}
		}
		// Stopped processes start none.
		if len(done) == before || signal == syscall.SIGCONT {
			return
		}
	}
}

// descendants lists the processes beneath one, by their numbers outside the sandbox.
func descendants(pid int) []int {
	all := children(pid)
	for i := 0; i < len(all); i++ {
		all = append(all, children(all[i])...)
	}
	return all
}

// children uses the kernel's own lists if it was built with them.
func children(parent int) (pids []int) {
	if _, err := os.Stat("/proc/thread-self/children"); err != nil {
		return childrenByScan(parent)
	}
	threads := hostProc.threads(parent)
	for _, tid := range threads.pids() {
		text, _ := threads.read(tid, "children")
		for field := range bytes.FieldsSeq(text) {
			if pid, err := strconv.Atoi(string(field)); err == nil {
				pids = append(pids, pid)
			}
		}
	}
	return pids
}

func childrenByScan(parent int) []int {
	return slices.DeleteFunc(hostProc.pids(), func(pid int) bool {
		status, _ := hostProc.read(pid, "status")
		return status.sum("PPid") != int64(parent)
	})
}

func descriptorPath(file *os.File) string { return fmt.Sprint("/proc/self/fd/", file.Fd()) }
