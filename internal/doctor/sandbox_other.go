//go:build !linux

package doctor

import "context"

var sandboxChecks = []check{{"sandbox", "bubblewrap", func(context.Context) Finding {
	return Finding{Status: Missing, Detail: "only Linux can confine bots", Remedy: "run strangers' bots on Linux, in a virtual machine if need be"}
}}}
