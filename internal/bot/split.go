package bot

import (
	"errors"
	"fmt"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

var errNeedsShell = errors.New(`no shell runs a bot's commands, so pipes, redirections and the like do not work; use a script, or sh -c '…'`)

// splitScript splits a manifest's commands as a POSIX shell would, on every system. It has no
// variables, so that the manifest means the same on every machine.
func splitScript(text string) ([][]string, error) {
	return splitPOSIX(text, &expand.Config{NoUnset: true})
}

func splitPOSIX(text string, env *expand.Config) ([][]string, error) {
	file, err := syntax.NewParser(syntax.Variant(syntax.LangPOSIX)).Parse(strings.NewReader(text), "")
	if err != nil {
		return nil, fmt.Errorf("it is not a file, nor a command that can be split into words (%w)", err)
	}
	var all [][]string
	for _, statement := range file.Stmts {
		if all, err = appendCommands(all, statement, env); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func appendCommands(all [][]string, statement *syntax.Stmt, env *expand.Config) ([][]string, error) {
	if statement.Background || statement.Negated || len(statement.Redirs) > 0 {
		return nil, errNeedsShell
	}
	switch command := statement.Cmd.(type) {
	case *syntax.BinaryCmd:
		if command.Op == syntax.AndStmt {
			all, err := appendCommands(all, command.X, env)
			if err != nil {
				return nil, err
			}
			return appendCommands(all, command.Y, env)
		}
	case *syntax.CallExpr:
		if len(command.Assigns) > 0 {
			return nil, errors.New("to set a variable for a command, start it with env")
		}
		words, err := expand.Fields(env, command.Args...)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", err, errNeedsShell)
		}
		if len(words) > 0 {
			all = append(all, words)
		}
		return all, nil
	}
	return nil, errNeedsShell
}
