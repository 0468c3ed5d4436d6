package doctor

import (
	"cmp"
	"context"
	"strings"

	"github.com/bout-arena/bout/internal/sandbox"
)

var sandboxChecks = []check{
	{"sandbox", "bubblewrap", func(context.Context) Finding { return judgeSandbox(sandbox.Probe()) }},
	{"sandbox", "cgroups", func(context.Context) Finding { return judgeCgroups(sandbox.Probe()) }},
}

func judgeSandbox(s sandbox.Support) Finding {
	switch {
	case s.Works:
		return Finding{Status: OK, Version: s.Bubblewrap, Detail: "a trial program ran confined"}
	case s.Bubblewrap == "":
		return Finding{Status: Missing, Remedy: s.Problem}
	}
	return Finding{Status: Unusable, Version: s.Bubblewrap, Detail: "it cannot confine a program", Remedy: s.Problem}
}

func judgeCgroups(s sandbox.Support) Finding {
	if !s.Works {
		return Finding{Status: Missing, Remedy: "they are tried once the sandbox works"}
	}
	jobs := map[bool][]string{}
	for i, byCgroup := range []bool{s.Memory, s.Processes, s.CPU, s.Freeze} {
		jobs[byCgroup] = append(jobs[byCgroup], []string{"memory", "processes", "CPU", "pausing"}[i])
	}
	var details []string
	if len(jobs[true]) > 0 {
		details = append(details, "for "+strings.Join(jobs[true], ", "))
	}
	if len(jobs[false]) > 0 {
		details = append(details, "bout's monitor stands in for "+strings.Join(jobs[false], ", "))
	}
	return Finding{Status: OK, Version: cmp.Or(s.Cgroups, "none"), Detail: strings.Join(details, "; ")}
}
