package sandbox

import (
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
)

// program is a command as it stands inside its sandbox.
type program struct {
	Argv, Env []string
	Dir       string
}

// heapPercent is the share of the memory limit that a garbage-collected heap may take. The rest is for
// the runtime itself, its stacks and scratch space.
const heapPercent = 70

func (l Limits) wholeCores() int { return int(math.Ceil(l.CPUs)) }

// runtimeSizes returns the variables and the JVM's flags that fit runtimes to the limits. They cannot see
// them, and would size their heaps and thread pools for the whole machine.
func (l Limits) runtimeSizes() (env map[string]string, jvm []string) {
	cores, heapMiB := strconv.Itoa(l.wholeCores()), l.MemoryMiB*heapPercent/100
	env = map[string]string{
		"NODE_OPTIONS": fmt.Sprint("--max-old-space-size=", heapMiB),
		// Go's limit is soft, and covers its whole runtime.
		"GOMEMLIMIT":             fmt.Sprint(l.MemoryMiB*85/100, "MiB"),
		"DOTNET_GCHeapHardLimit": fmt.Sprintf("0x%X", int64(heapMiB)<<20),
		// Diagnostics cost threads, and leave sockets and pipes in /tmp.
		"DOTNET_EnableDiagnostics": "0",
	}
	for _, name := range []string{
		"GOMAXPROCS", "DOTNET_PROCESSOR_COUNT", "PYTHON_CPU_COUNT", "CARGO_BUILD_JOBS", "RAYON_NUM_THREADS",
		"OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS",
	} {
		env[name] = cores
	}
	return env, []string{fmt.Sprintf("-XX:MaxRAM=%dm", l.MemoryMiB), fmt.Sprint("-XX:MaxRAMPercentage=", heapPercent), "-XX:ActiveProcessorCount=" + cores}
}

func (c *Confinement) translate(command Command) program {
	env, jvm := c.runtimeSizes()
	env["HOME"], env["USER"], env["LC_ALL"] = insideHome, "bot", "C.UTF-8"
	set := func(name, value string) {
		// More options must not replace the sizes. Where they clash, the later one wins.
		if name == "NODE_OPTIONS" || name == "JAVA_TOOL_OPTIONS" {
			value = strings.TrimSpace(env[name] + " " + value)
		}
		env[name] = value
	}
	p := program{Dir: insideFiles}
	if command.Dir != "" {
		p.Dir = c.Inside(command.Dir)
	}
	for _, word := range command.Argv {
		p.Argv = append(p.Argv, c.Inside(word))
	}
	switch path.Base(p.Argv[0]) {
	case "java":
		p.Argv = slices.Insert(p.Argv, 1, jvm...)
	case "javac":
		p.Argv = slices.Insert(p.Argv, 1, "-J"+jvm[0], "-J"+jvm[1], "-J"+jvm[2])
	default:
		// This reaches a JVM that a script starts, at the price of a line in the log.
		env["JAVA_TOOL_OPTIONS"] = strings.Join(jvm, " ")
	}
	for _, variable := range command.Env {
		name, value, _ := strings.Cut(variable, "=")
		set(name, c.Inside(value))
	}
	for name, value := range c.variables {
		set(name, value)
	}
	env["PATH"], env["BOUT"], env["PWD"] = strings.Join(c.Path, ":"), insideBout, p.Dir
	for _, name := range slices.Sorted(maps.Keys(env)) {
		p.Env = append(p.Env, name+"="+env[name])
	}
	return p
}
