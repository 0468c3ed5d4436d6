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
	var held []string
	for i, name := range []string{"memory", "processes", "CPU", "pausing"} {
		if []bool{s.Memory, s.Processes, s.CPU, s.Freeze}[i] {
			held = append(held, name)
		}
	}
	found := Finding{Status: OK, Version: s.Cgroups, Remedy: s.Warning()}
	switch {
	case len(held) == 0:
		return Finding{Status: Missing, Remedy: cmp.Or(found.Remedy, "they are tried once bubblewrap works")}
	case found.Remedy != "":
		found.Status = Unusable
	}
	found.Detail = "for " + strings.Join(held, ", ")
	return found
}
