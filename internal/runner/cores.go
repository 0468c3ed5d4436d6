package runner

import (
	"fmt"
	"io/fs"
	"iter"
	"math"
	"os"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/bout-arena/bout/internal/sandbox"
)

// Cores returns how many cores this process can keep busy at once, which is at least 1.
//
// GOMAXPROCS alone is too many under a CPU quota: the runtime rounds a quota up, never takes it as
// less than 2, and misses one that is set on a parent cgroup.
func Cores() int {
	return int(max(1, min(float64(min(runtime.GOMAXPROCS(0), runtime.NumCPU())), cpuQuota(os.DirFS("/")))))
}

// FitMemory lowers a number of slots, though not below 1, until this machine could give every seat of
// every match all the memory that a sandbox allows. A nil policy has no limit to go by.
func FitMemory(slots int, policy *sandbox.Policy, seats int) int {
	if policy == nil {
		return slots
	}
	return fitMemory(slots, policy.WithDefaults(), seats, memoryLimit(os.DirFS("/")))
}

// reservedMiB is left to bout itself and the system.
const reservedMiB = 512

func fitMemory(slots int, policy sandbox.Policy, seats int, bytes float64) int {
	each := max(seats*policy.Match.MemoryMiB, policy.Build.MemoryMiB)
	return int(max(1, min(float64(slots), (bytes/(1<<20)-reservedMiB)/float64(each))))
}

// memoryLimit returns the bytes that the machine has, or the lower limit of a cgroup. It is infinite if neither is known.
func memoryLimit(root fs.FS) float64 {
	lowest := math.Inf(1)
	var kib int64
	if _, err := fmt.Sscanf(readText(root, "proc", "meminfo"), "MemTotal: %d", &kib); err == nil {
		lowest = float64(kib << 10)
	}
	for dir := range cgroups(root, "memory") {
		for _, name := range []string{"memory.max", "memory.limit_in_bytes"} {
			if limit, err := strconv.ParseFloat(strings.TrimSpace(readText(root, dir, name)), 64); err == nil {
				lowest = min(lowest, limit)
			}
		}
	}
	return lowest
}

// cpuQuota returns the lowest CPU quota, in cores, of the process's cgroups and their ancestors. It is
// infinite where there is none, as on any system but Linux.
func cpuQuota(root fs.FS) float64 {
	lowest := math.Inf(1)
	// See the kernel's sched-bwc and cgroup-v2 pages for these files.
	for dir := range cgroups(root, "cpu") {
		v1 := readText(root, dir, "cpu.cfs_quota_us") + " " + readText(root, dir, "cpu.cfs_period_us")
		lowest = min(lowest, parseQuota(v1), parseQuota(readText(root, dir, "cpu.max")))
	}
	return lowest
}

// cgroups yields the folders of the process's groups that may have a controller, and of their ancestors. See cgroups(7).
func cgroups(root fs.FS, controller string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(readText(root, "proc/self", "cgroup")) {
			fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
			if len(fields) < 3 || !path.IsAbs(fields[2]) {
				continue
			}
			mount := "sys/fs/cgroup"
			if slices.Contains(strings.Split(fields[1], ","), controller) {
				mount += "/" + controller
			} else if fields[1] != "" {
				continue
			}
			// A container may see only its own group, as the root, so the walk goes on past missing folders.
			for group, last := path.Clean(fields[2]), ""; group != last; group, last = path.Dir(group), group {
				if !yield(path.Join(mount, group)) {
					return
				}
			}
		}
	}
}

// readText returns "" for a file that is not there.
func readText(root fs.FS, dir, name string) string {
	text, _ := fs.ReadFile(root, path.Join(dir, name))
	return string(text)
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
