package sandbox

import (
	"os"
	"os/exec"
	"slices"
	"testing"
)

func TestBothWaysOfListingChildrenAgree(t *testing.T) {
	child := exec.Command("sleep", "600")
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() {
		_ = child.Process.Kill()
		_ = child.Wait()
	}()
	if pid := child.Process.Pid; !slices.Contains(children(os.Getpid()), pid) || !slices.Contains(childrenByScan(os.Getpid()), pid) {
		t.Errorf("%d is missing from %v or %v", pid, children(os.Getpid()), childrenByScan(os.Getpid()))
	}
}
