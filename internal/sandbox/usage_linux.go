package sandbox

import (
	"bytes"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// usage is what a sandbox holds, in bytes, as far as /proc shows. It counts what a memory cgroup would
// kill for, and so leaves out the pages of files on disk, which the kernel can drop.
type usage struct {
	tasks int
	// resident is the sum over processes, which counts a page once for each that maps it.
	resident int64
	// stored is in objects that need no mapping: scratch space, System V segments and open memfds.
	stored int64
	// memfds holds the inodes of those that stored counts.
	memfds map[uint64]bool
}

func (u usage) upperBound() int64 { return u.resident + u.stored }

const (
	kibibyte = 1 << 10
	// inodeBytes is about what the kernel keeps for each file of a tmpfs, even an empty one.
	inodeBytes  = kibibyte
	memfdPrefix = "/memfd:"
)

// usage is cheap: its cost does not grow with the memory in use.
func (in *instance) usage() (usage, error) {
	u := usage{memfds: map[uint64]bool{}}
	if _, err := in.proc.read(initPID, "status"); err != nil {
		return u, err
	}
	for _, pid := range in.proc.pids() {
		dir, tid, status := liveThread(in.proc, pid)
		u.tasks += int(status.sum("Threads"))
		u.resident += residentBytes(status)
		u.addMemfds(procDir(dir.path(tid, "fd")))
	}
	for _, handle := range []int{filesHandle, shmHandle} {
		data, files := tmpfsUsage(in.handles[handle])
		u.stored += data + files*inodeBytes
	}
	segments, err := io.ReadAll(io.NewSectionReader(in.handles[sysvHandle], 0, math.MaxInt64))
	u.stored += sysvBytes(string(segments))
	return u, err
}

func residentBytes(status procFields) int64 {
	return status.sum("RssAnon", "RssShmem", "VmSwap", "VmPTE") * kibibyte
}

// liveThread returns a thread that shows a process's memory. The main one does not once it has exited.
func liveThread(proc procDir, pid int) (dir procDir, tid int, status procFields) {
	if status, _ = proc.read(pid, "status"); !status.has("RssAnon") {
		threads := proc.threads(pid)
		for _, tid := range threads.pids() {
			if status, _ := threads.read(tid, "status"); status.has("RssAnon") {
				return threads, tid, status
			}
		}
	}
	return proc, pid, status
}

func (u *usage) addMemfds(fds procDir) {
	for _, fd := range fds.pids() {
		link := string(fds) + "/" + strconv.Itoa(fd)
		var stat unix.Stat_t
		if target, _ := os.Readlink(link); strings.HasPrefix(target, memfdPrefix) && unix.Stat(link, &stat) == nil && !u.memfds[stat.Ino] {
			u.memfds[stat.Ino] = true
			u.stored += stat.Blocks * 512
		}
	}
}

func tmpfsUsage(within *os.File) (data, files int64) {
	var stat unix.Statfs_t
	_ = unix.Fstatfs(int(within.Fd()), &stat)
	return int64(stat.Blocks-stat.Bfree) * int64(stat.Bsize), int64(stat.Files - stat.Ffree) //nolint:unconvert // Its type varies.
}

// sysvBytes adds up the last two columns of /proc/sysvipc/shm, which are rss and swap.
func sysvBytes(table string) (total int64) {
	for line := range strings.Lines(table) {
		columns := strings.Fields(line)
		for _, column := range columns[max(0, len(columns)-2):] {
			n, _ := strconv.ParseInt(column, 10, 64)
			total += n
		}
	}
	return total
}

// exactMemory counts each page once, so that a bot is not killed for what it shares with its forks.
// The kernel walks the page tables for it, which takes milliseconds.
func (in *instance) exactMemory(u usage) int64 {
	total := u.stored
	var counted []int
	for _, pid := range descendants(in.supervisorPID) {
		dir, tid, status := liveThread(hostProc, pid)
		if slices.ContainsFunc(counted, func(other int) bool { return sameAddressSpace(tid, other) }) {
			continue
		}
		counted = append(counted, tid)
		rollup, err := dir.read(tid, "smaps_rollup")
		if os.IsPermission(err) {
			total += residentBytes(status)
			continue
		}
		total += (rollup.sum("Pss_Anon", "SwapPss") + status.sum("VmPTE")) * kibibyte
		if rollup.sum("Pss_Shmem") > 0 {
			smaps, _ := dir.read(tid, "smaps")
			total += u.unstoredSharedBytes(smaps)
		}
	}
	return total
}

// sameAddressSpace is true of a child of vfork and its parent, until the child runs its program.
func sameAddressSpace(a, b int) bool {
	const kcmpVM = 1
	order, _, errno := unix.Syscall6(unix.SYS_KCMP, uintptr(a), uintptr(b), kcmpVM, 0, 0, 0)
	return errno == 0 && order == 0
}

// unstoredSharedBytes returns a process's share of the shared memory that only mappings keep alive.
func (u usage) unstoredSharedBytes(smaps []byte) (total int64) {
	counts := false
	for line := range bytes.Lines(smaps) {
		// A mapping starts with its addresses, permissions, offset, device, inode and name.
		switch fields := strings.Fields(string(line)); {
		case len(fields) >= 5 && !strings.HasSuffix(fields[0], ":"):
			inode, _ := strconv.ParseUint(fields[4], 10, 64)
			name := strings.Join(fields[5:], " ")
			counts = name == "/dev/zero (deleted)" || strings.HasPrefix(name, "[anon_shmem:") || strings.HasPrefix(name, memfdPrefix) && !u.memfds[inode]
		case counts && len(fields) > 1 && fields[0] == "Pss:":
			n, _ := strconv.ParseInt(fields[1], 10, 64)
			total += n * kibibyte
		}
	}
	return total
}
