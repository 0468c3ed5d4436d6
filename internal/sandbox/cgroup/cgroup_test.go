package cgroup

import (
	"fmt"
	"os"
	"path"
	"slices"
	"testing"
)

func TestOwnGroups(t *testing.T) {
	for _, tc := range []struct {
		name, membership, mounts string
		want                     Layout
	}{
		{
			"version 2", "0::/system.slice/bout.service\n",
			"24 1 8:1 / / rw - ext4 /dev/sda1 rw\n35 24 0:30 / /sys/fs/cgroup rw shared:9 - cgroup2 cgroup2 rw,nsdelegate\n",
			Layout{Unified: "/sys/fs/cgroup/system.slice/bout.service"},
		},
		{
			"hybrid", "5:cpuset:/\n4:memory:/a\n2:cpu,cpuacct:/b\n0::/\n",
			"1 0 0:1 / /c/cpuset rw - cgroup cgroup rw,cpuset\n2 0 0:2 / /c/cpu rw - cgroup cgroup rw,cpu,cpuacct\n" +
				"3 0 0:3 / /c/memory rw - cgroup cgroup rw,memory\n4 0 0:4 / /c/unified rw - cgroup2 cgroup2 rw\n",
			Layout{Memory: "/c/memory/a", CPU: "/c/cpu/b", Unified: "/c/unified"},
		},
		{
			"a container's part of the tree", "4:memory:/docker/1/x\n3:pids:/docker/12\n",
			"3 0 0:3 /docker/1 /c/memory rw - cgroup cgroup rw,memory\n3 0 0:3 /docker/1 /c/pids rw - cgroup cgroup rw,pids\n",
			Layout{Memory: "/c/memory/x"},
		},
		{"outside its namespace", "0::/../x\n", "4 0 0:4 / /c rw - cgroup2 cgroup2 rw\n", Layout{}},
	} {
		if got := own(tc.membership, tc.mounts); got != tc.want {
			t.Errorf("%s: got %+v, want %+v", tc.name, got, tc.want)
		}
	}
}

// The names and formats are those of the kernel's guide to version 2, on an ordinary folder.
func TestTheFilesOfVersion2(t *testing.T) {
	dir := t.TempDir()
	put := func(name, text string) {
		_ = os.MkdirAll(path.Dir(path.Join(dir, name)), 0o755)
		if err := os.WriteFile(path.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	put("cgroup.subtree_control", "cpu memory pids\n")
	g := Group{Layout{Unified: dir}.withUnifiedControllers(), "g"}
	var got []string
	for _, s := range g.settings(Limits{MemoryBytes: 1 << 20, Tasks: 18, CPUs: 0.5}) {
		got = append(got, s.file+"="+s.value)
	}
	want := []string{"memory.max=1048576", "memory.swap.max=0", "memory.oom.group=1", "cpu.max=10000 20000", "pids.max=18"}
	if !slices.Equal(got, want) || g.Version() != "v2" || g.WithoutUnified() != (Layout{}) {
		t.Errorf("%s has %q, want %q", g.Version(), got, want)
	}
	for kills := range 2 {
		put("g/memory.events", fmt.Sprintf("max 7\noom 1\noom_kill %d\noom_group_kill 0\n", kills))
		if g.OOMKilled() != (kills > 0) {
			t.Errorf("wrong about %d kills", kills)
		}
	}
}
