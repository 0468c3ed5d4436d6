package sandbox

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"golang.org/x/sys/unix"
)

func TestTreesThatRunAtOnceGetDifferentCores(t *testing.T) {
	t.Parallel()
	allowed, err := allowedCores()
	must(t, err)
	if len(allowed) < 2 {
		t.Skip("this needs two cores")
	}
	// bind returns a tree of two processes, and a function that reads their core from the kernel.
	bind := func() (*coreBinding, func() int) {
		p, err := Start(Command{Argv: []string{"/bin/sh", "-c", "sleep 600 & echo; wait"}})
		must(t, err)
		t.Cleanup(p.Close)
		_, _ = p.Stdout.Read(make([]byte, 1))
		// With locks of its own, other sandboxes on this machine have no say.
		b := &coreBinding{root: p.tree.supervisor.Process.Pid, namespace: fmt.Sprint("bout-test-", os.Getpid()), allowed: allowed[:2], count: 1}
		b.acquire()
		t.Cleanup(b.release)
		return b, func() int {
			var set unix.CPUSet
			must(t, unix.SchedGetaffinity(descendants(b.root)[1], &set))
			if set.Count() != 1 {
				t.Fatalf("it has %d cores", set.Count())
			}
			return slices.IndexFunc(allowed, set.IsSet)
		}
	}
	a, coreOfA := bind()
	b, coreOfB := bind()
	if coreOfA() == coreOfB() {
		t.Fatal("two trees share a core while another is free")
	}
	a.release()
	_, coreOfC := bind()
	if coreOfC() != coreOfA() {
		t.Fatal("a paused tree has kept its core")
	}
	a.acquire()
	b.release()
	eventually(t, "a tree moves to the core that has come free", func() bool { return coreOfA() != coreOfC() })
}
