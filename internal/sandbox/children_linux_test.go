package sandbox

import (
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
	if pid := child.Process.Pid; !slices.Contains(children(), pid) || !slices.Contains(childrenByScan(), pid) {
		t.Errorf("%d is missing from %v or %v", pid, children(), childrenByScan())
	}
}
