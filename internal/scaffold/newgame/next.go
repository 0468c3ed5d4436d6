package newgame

import (
	"path/filepath"
	"strings"

	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/program"
)

// Describe tells the author where the module gets bout from.
func (o *Origin) Describe() string {
	switch {
	case o.Clone != "":
		return "Its go.mod takes bout from the clone in " + o.Clone + "."
	case o.Version != "":
		return "Its go.mod takes bout " + o.Version + ". If Go cannot download that, name a clone there with:\n  " + replaceCommand
	}
	return "This program has no version, and its source was not found, so put the path of a clone of bout for CLONE below."
}

const replaceCommand = "go mod edit -replace " + program.Module + "=CLONE"

const here = "." + string(filepath.Separator)

// enter returns the command that goes to dir, if one is needed.
func enter(dir string) []string {
	if strings.HasPrefix(dir, "-") {
		dir = here + dir
	}
	if filepath.Clean(dir) == "." {
		return nil
	}
	return []string{"cd " + plain.ShellWord(dir)}
}

// NextSteps lists the shell commands that build the module, once it is written to dir, and show a match.
func (m *Module) NextSteps(dir string) []string {
	lines := enter(dir)
	switch {
	case m.origin.Verified():
	case m.origin.Version != "":
		lines = append(lines, "go mod tidy")
	default:
		lines = append(lines, replaceCommand)
	}
	return append(lines, "go build", here+m.Program+" play "+m.game+" house:greedy house:random --view")
}
