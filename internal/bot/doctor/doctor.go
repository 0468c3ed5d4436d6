// Package doctor finds out what this machine can build, run and confine. It changes no setting.
package doctor

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/bout-arena/bout/internal/bot/cache"
	"github.com/bout-arena/bout/internal/bot/toolchain"
)

// Status is the outcome of a check.
type Status string

// The statuses.
const (
	OK      Status = "ok"
	Missing Status = "missing"
	// Unusable is for something that is there, but is too old, broken or forbidden.
	Unusable Status = "unusable"
)

// Finding is what one check found.
type Finding struct {
	// Group is toolchain, cache or sandbox.
	Group   string `json:"group"`
	Name    string `json:"name"`
	Status  Status `json:"status"`
	Version string `json:"version,omitempty"`
	Path    string `json:"path,omitempty"`
	Detail  string `json:"detail,omitempty"`
	// Remedy is set unless the status is OK.
	Remedy string `json:"remedy,omitempty"`
}

type check struct {
	group, name string
	run         func(ctx context.Context) Finding
}

func checks() (all []check) {
	for _, tool := range toolchain.Tools {
		all = append(all, check{"toolchain", tool.Name, func(ctx context.Context) Finding { return checkTool(ctx, tool) }})
	}
	return slices.Concat(all, []check{{"cache", "builds", checkCache}}, sandboxChecks)
}

// timeout bounds all the checks, which run at the same time.
const timeout = 20 * time.Second

// Examine runs every check.
func Examine(ctx context.Context) []Finding {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	all := checks()
	findings := make([]Finding, len(all))
	var running sync.WaitGroup
	for i, c := range all {
		running.Go(func() {
			findings[i] = c.run(ctx)
			findings[i].Group, findings[i].Name = c.group, c.name
		})
	}
	running.Wait()
	return findings
}

func checkTool(ctx context.Context, tool toolchain.Tool) Finding {
	here, _ := os.Getwd()
	if tool.Name == "typescript" {
		return checkTypeScript(ctx, tool, here)
	}
	return checkProgram(ctx, tool, tool.Programs[0], here)
}

// checkTypeScript says whether Node runs TypeScript itself, or else which tsc compiles it.
func checkTypeScript(ctx context.Context, tool toolchain.Tool, here string) Finding {
	javascript, _ := toolchain.Of("node")
	node := checkProgram(ctx, javascript, "node", here)
	if node.Status != OK {
		return Finding{Status: Missing, Detail: "it needs Node.js", Remedy: node.Remedy}
	}
	if toolchain.RunsTypeScript(node.Version) {
		node.Detail = "run by Node; tsc compiles a project that Node cannot run as it is written"
		return node
	}
	program, where := "tsc", "PATH"
	if own, err := exec.LookPath(filepath.Join(here, "node_modules", ".bin", "tsc")); err == nil {
		program, where = own, "this project"
	}
	tsc := checkProgram(ctx, tool, program, here)
	switch tsc.Status {
	case OK:
		tsc.Detail = fmt.Sprintf("compiled by tsc from %s, since Node %s cannot run it", where, node.Version)
	case Missing:
		tsc.Detail = fmt.Sprintf("Node %s cannot run it, and there is no tsc", node.Version)
	}
	return tsc
}

func checkProgram(ctx context.Context, tool toolchain.Tool, program, here string) Finding {
	remedy := "install " + tool.Install()
	path, err := toolchain.Find(ctx, program, here)
	if err != nil {
		return Finding{Status: Missing, Remedy: remedy}
	}
	version, err := tool.Version(ctx, path)
	switch {
	case err != nil:
		return Finding{Status: Unusable, Path: path, Detail: "it does not run: " + err.Error(), Remedy: remedy}
	case tool.TooOld(version):
		return Finding{Status: Unusable, Path: path, Version: version, Detail: "it is older than " + tool.Oldest, Remedy: remedy}
	}
	return Finding{Status: OK, Path: path, Version: version}
}

func checkCache(context.Context) Finding {
	const remedy = "set BOUT_CACHE to a folder that you can write"
	root, err := cache.Root()
	if err != nil {
		return Finding{Status: Unusable, Detail: err.Error(), Remedy: remedy}
	}
	probe, err := os.MkdirTemp(root, "probe-")
	if err != nil {
		return Finding{Status: Unusable, Path: root, Detail: "it cannot be written", Remedy: remedy}
	}
	_ = os.Remove(probe)
	return Finding{Status: OK, Path: root}
}
