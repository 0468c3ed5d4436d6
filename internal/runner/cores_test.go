package runner

import (
	"math"
	"testing"
	"testing/fstest"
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
