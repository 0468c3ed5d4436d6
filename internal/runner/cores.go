package runner

import (
	"io/fs"
	"math"
	"os"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// Cores returns how many cores this process can keep busy at once, which is at least 1.
//
// GOMAXPROCS alone is too many under a CPU quota: the runtime rounds a quota up, never takes it as
// less than 2, and misses one that is set on a parent cgroup.
func Cores() int {
	return int(max(1, min(float64(min(runtime.GOMAXPROCS(0), runtime.NumCPU())), cpuQuota(os.DirFS("/")))))
}

// cpuQuota returns the lowest CPU quota, in cores, of the process's cgroups and their ancestors. It is
// infinite where there is none, as on any system but Linux.
func cpuQuota(root fs.FS) float64 {
	read := func(dir, name string) string {
		text, _ := fs.ReadFile(root, path.Join(dir, name))
		return string(text)
	}
	lowest := math.Inf(1)
	// See cgroups(7) for this file, and the kernel's sched-bwc and cgroup-v2 pages for the others.
	for line := range strings.Lines(read("proc/self", "cgroup")) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		if len(fields) < 3 || !path.IsAbs(fields[2]) {
			continue
		}
		// A container may see only its own group, as the root, so the walk goes on past missing folders.
		for group, last := path.Clean(fields[2]), ""; group != last; group, last = path.Dir(group), group {
			if fields[1] == "" {
				lowest = min(lowest, parseQuota(read(path.Join("sys/fs/cgroup", group), "cpu.max")))
			} else if slices.Contains(strings.Split(fields[1], ","), "cpu") {
				dir := path.Join("sys/fs/cgroup/cpu", group)
				lowest = min(lowest, parseQuota(read(dir, "cpu.cfs_quota_us")+" "+read(dir, "cpu.cfs_period_us")))
			}
		}
	}
	return lowest
}

// parseQuota divides a quota by its period. A quota of "max" or -1 is no limit.
func parseQuota(quotaAndPeriod string) float64 {
	if fields := strings.Fields(quotaAndPeriod); len(fields) == 2 {
		quota, _ := strconv.Atoi(fields[0])
		period, _ := strconv.Atoi(fields[1])
		if quota > 0 && period > 0 {
			return float64(quota) / float64(period)
		}
	}
	return math.Inf(1)
}
