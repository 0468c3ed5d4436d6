package sandbox

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// rebalanceInterval is how often a sandbox that shares a core looks for a free one.
const rebalanceInterval = 10 * time.Millisecond

// coreBinding keeps a process tree on as many cores as it may use. A cgroup's quota alone would let a bot
// with many threads take every core in bursts, and make the bot of another match late.
//
// The tree holds its cores only while it runs, and takes the least used of the machine, whichever bout
// uses the others. So bots that take turns share a core, and bots that think at once do not.
type coreBinding struct {
	// root is the parent of the tree.
	root int
	// namespace is the prefix of the locks' names.
	namespace string
	allowed   []int
	count     int

	mu sync.Mutex
	// cores are those that the tree is bound to. It keeps them if they are free at its next turn.
	cores []int
	locks []int
	held  bool
	// rebalance is running while a core is shared.
	rebalance *time.Timer
}

// bindCores binds the descendants of root to count of the cores that this process may use.
func bindCores(root, count int) (*coreBinding, error) {
	allowed, err := allowedCores()
	if err != nil {
		return nil, err
	}
	b := &coreBinding{root: root, namespace: "bout-core", allowed: allowed, count: min(count, len(allowed))}
	b.mu.Lock()
	defer b.mu.Unlock()
	return b, b.rebind()
}

func allowedCores() (cores []int, err error) {
	var set unix.CPUSet
	if err := unix.SchedGetaffinity(0, &set); err != nil {
		return nil, err
	}
	for core := 0; len(cores) < set.Count(); core++ {
		if set.IsSet(core) {
			cores = append(cores, core)
		}
	}
	// Containers cannot see each other's locks, and should not all begin with the same core.
	rand.Shuffle(len(cores), func(i, j int) { cores[i], cores[j] = cores[j], cores[i] })
	return cores, nil
}

// acquire takes cores for a tree that is about to run.
func (b *coreBinding) acquire() {
	b.mu.Lock()
	defer b.mu.Unlock()
	// A tree that cannot be moved stays on the cores that it had.
	_ = b.rebind()
}

// release lets others have the cores.
func (b *coreBinding) release() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.unlock()
}

func (b *coreBinding) unlock() {
	if b.rebalance != nil {
		b.rebalance.Stop()
	}
	for _, fd := range b.locks {
		_ = syscall.Close(fd)
	}
	b.locks, b.held = nil, false
}

func (b *coreBinding) rebind() error {
	b.unlock()
	cores, shared := b.lockLeastUsed()
	if b.held = true; shared {
		b.rebalance = time.AfterFunc(rebalanceInterval, func() {
			b.mu.Lock()
			defer b.mu.Unlock()
			if b.held {
				_ = b.rebind()
			}
		})
	}
	if slices.Equal(cores, b.cores) {
		return nil
	}
	b.cores = cores
	return setTreeAffinity(b.root, cores)
}

// lockLeastUsed tries each core's first lock, then each one's second, and so on.
func (b *coreBinding) lockLeastUsed() (cores []int, shared bool) {
	candidates := slices.Concat(b.cores, b.allowed)
	for rank := 0; len(cores) < b.count; rank++ {
		shared = rank > 0
		for _, core := range candidates {
			if len(cores) < b.count && !slices.Contains(cores, core) && b.tryLock(core, rank) {
				cores = append(cores, core)
			}
		}
	}
	slices.Sort(cores)
	return cores, shared
}

// tryLock binds an abstract socket: a name that all users see, that no sandbox does, and that the kernel
// frees if bout dies. It is false only if another holds the lock.
func (b *coreBinding) tryLock(core, rank int) bool {
	fd, err := unix.Socket(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return true
	}
	if err := unix.Bind(fd, &unix.SockaddrUnix{Name: fmt.Sprintf("@%s-%d-%d", b.namespace, core, rank)}); errors.Is(err, unix.EADDRINUSE) {
		_ = syscall.Close(fd)
		return false
	}
	b.locks = append(b.locks, fd)
	return true
}

// setTreeAffinity repeats until it finds no thread to move, since one that starts meanwhile has the old cores.
func setTreeAffinity(root int, cores []int) error {
	var want unix.CPUSet
	for _, core := range cores {
		want.Set(core)
	}
	for pass, moved := 0, true; moved && pass < maxPasses; pass++ {
		moved = false
		for _, pid := range descendants(root) {
			for _, tid := range hostProc.threads(pid).pids() {
				var have unix.CPUSet
				if unix.SchedGetaffinity(tid, &have) != nil || have == want {
					continue
				}
				if err := unix.SchedSetaffinity(tid, &want); err != nil && !errors.Is(err, unix.ESRCH) {
					return err
				}
				moved = true
			}
		}
	}
	return nil
}
