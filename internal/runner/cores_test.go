package runner

import (
	"math"
	"testing"
	"testing/fstest"

	"github.com/bout-arena/bout/internal/sandbox"
)

func TestQuotaIsTheLowestAboveTheProcess(t *testing.T) {
	for _, tc := range []struct {
		name, cgroup string
		files        map[string]string
		want         float64
	}{
		{"no cgroups", "", nil, math.Inf(1)},
		{"version 2 with no limit", "0::/a\n", map[string]string{"a/cpu.max": "max 100000\n"}, math.Inf(1)},
		{"a container of one core", "0::/\n", map[string]string{"cpu.max": "100000 100000\n"}, 1},
		{"a leaf of a limited service", "0::/a/b/leaf\n", map[string]string{"a/b/leaf/cpu.max": "max 100000\n", "a/b/cpu.max": "400000 100000\n", "a/cpu.max": "50000 20000\n"}, 2.5},
		{"another group's limit", "0::/a\n", map[string]string{"b/cpu.max": "100000 100000\n"}, math.Inf(1)},
		{"version 1 with no limit", "3:cpu:/\n", map[string]string{"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, math.Inf(1)},
		{"version 1 in a container", "4:cpuset:/x\n3:cpu,cpuacct:/docker/1f\n0::/\n", map[string]string{"cpu/cpu.cfs_quota_us": "150000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 1.5},
	} {
		root := fstest.MapFS{"proc/self/cgroup": {Data: []byte(tc.cgroup)}}
		for name, text := range tc.files {
			root["sys/fs/cgroup/"+name] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := cpuQuota(root); got != tc.want {
			t.Errorf("%s: got %v cores, want %v", tc.name, got, tc.want)
		}
	}
}

func TestSlotsFitInMemory(t *testing.T) {
	const gib16 = "MemTotal:       16777216 kB\nMemFree: 1 kB\n"
	for _, tc := range []struct {
		name, meminfo, cgroup, file, limit string
		seats, want                        int
	}{
		{"nothing known", "", "", "none", "", 2, 16},
		{"two seats of 1 GiB", gib16, "0::/a\n", "a/memory.max", "max\n", 2, 7},
		{"four seats", gib16, "", "none", "", 4, 3},
		{"a build is larger than one seat", gib16, "", "none", "", 1, 7},
		{"a service's limit", gib16, "0::/a/leaf\n", "a/memory.max", "5368709120\n", 2, 2},
		{"version 1, too small for one", gib16, "4:memory:/a\n", "memory/a/memory.limit_in_bytes", "1073741824\n", 2, 1},
	} {
		root := fstest.MapFS{
			"proc/meminfo": {Data: []byte(tc.meminfo)}, "proc/self/cgroup": {Data: []byte(tc.cgroup)}, "sys/fs/cgroup/" + tc.file: {Data: []byte(tc.limit)},
		}
		if got := fitMemory(16, sandbox.DefaultPolicy(), tc.seats, memoryLimit(root)); got != tc.want {
			t.Errorf("%s: got %d slots on 16 cores, want %d", tc.name, got, tc.want)
		}
	}
}
