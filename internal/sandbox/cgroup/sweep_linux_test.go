package cgroup

import (
	"os"
	"path"
	"testing"
)

func TestSweepTakesOnlyTheGroupsOfADeadBout(t *testing.T) {
	dir := t.TempDir()
	// No process has an id above 2^22.
	stays := map[string]bool{NewName(): true, "bout-9999999-ABCDEFGHIJ": false, "bout-9999999": true, "bout-server-ABCDEFGHIJ": true, "other": true}
	for name := range stays {
		if err := os.Mkdir(path.Join(dir, name), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	Layout{Pids: dir}.Sweep()
	for name, want := range stays {
		if _, err := os.Stat(path.Join(dir, name)); (err == nil) != want {
			t.Errorf("%s: %v", name, err)
		}
	}
}
