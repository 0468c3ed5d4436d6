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

func (c *Confinement) translate(command Command) program {
	cores := strconv.Itoa(int(math.Ceil(c.CPUs)))
	// Runtimes cannot see the limits, and would size their heaps and thread pools for the whole machine.
	jvm := []string{fmt.Sprintf("-XX:MaxRAM=%dm", c.MemoryMiB), "-XX:MaxRAMPercentage=70", "-XX:ActiveProcessorCount=" + cores}
	env := map[string]string{
		"HOME": insideHome, "USER": "bot", "LC_ALL": "C.UTF-8",
		"GOMAXPROCS": cores, "OMP_NUM_THREADS": cores, "OPENBLAS_NUM_THREADS": cores,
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
		env[name] = c.Inside(value)
	}
	maps.Copy(env, c.variables)
	env["PATH"], env["BOUT"], env["PWD"] = strings.Join(c.Path, ":"), insideBout, p.Dir
	for _, name := range slices.Sorted(maps.Keys(env)) {
		p.Env = append(p.Env, name+"="+env[name])
	}
	return p
}
