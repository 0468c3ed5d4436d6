//go:build unix

package bot

import (
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/bout-arena/bout/internal/sandbox"
)

// splitCommand splits a command-line argument as this system's shell would.
func splitCommand(text string) ([]string, error) {
	all, err := splitPOSIX(text, &expand.Config{Env: expand.ListEnviron(sandbox.Environ()...)}, func(*syntax.Word) {})
	switch {
	case err != nil || len(all) == 0:
		return nil, err
	case len(all) > 1:
		return nil, errNeedsShell
	}
	return all[0], nil
}
