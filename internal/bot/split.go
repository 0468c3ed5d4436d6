package bot

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

var errNeedsShell = errors.New(`no shell runs a bot's commands, so pipes, redirections and the like do not work; use a script, or sh -c '…'`)

// splitScript splits a manifest's commands as a POSIX shell would, on every system. It has no
// variables and no ~, so that the manifest means the same on every machine.
func splitScript(text string) ([][]string, error) {
	all, err := splitPOSIX(text, &expand.Config{NoUnset: true}, func(word *syntax.Word) {
		for i, part := range word.Parts {
			if bare, ok := part.(*syntax.Lit); ok {
				bare.Value = windowsSeparator().ReplaceAllString(bare.Value, "/$1")
				if i == 0 && strings.HasPrefix(bare.Value, "~") {
					bare.Value = `\` + bare.Value
				}
			}
		}
	})
	if slices.ContainsFunc(all, func(argv []string) bool { return isAssignment(argv[0]) }) {
		return nil, errors.New("to set a variable for a command, start it with env")
	}
	return all, err
}

// windowsSeparator is a backslash before a letter, which nobody would escape.
var windowsSeparator = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\([\pL\pN_.])`) })

// splitPOSIX lets adjust change each word before it is expanded.
func splitPOSIX(text string, env *expand.Config, adjust func(*syntax.Word)) ([][]string, error) {
	file, err := syntax.NewParser(syntax.Variant(syntax.LangPOSIX)).Parse(strings.NewReader(text), "")
	if err != nil {
		return nil, fmt.Errorf("it cannot be split into words: %w", err)
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		if word, ok := node.(*syntax.Word); ok {
			adjust(word)
		}
		return true
	})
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
		assignments, err := expandAssignments(command.Assigns, env)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", err, errNeedsShell)
		}
		words, err := expand.Fields(env, command.Args...)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", err, errNeedsShell)
		}
		if words = append(assignments, words...); len(words) > 0 {
			all = append(all, words)
		}
		return all, nil
	}
	return nil, errNeedsShell
}

func expandAssignments(assignments []*syntax.Assign, env *expand.Config) (words []string, err error) {
	for _, a := range assignments {
		value, err := expand.Literal(env, a.Value)
		if err != nil {
			return nil, err
		}
		words = append(words, a.Name.Value+"="+value)
	}
	return words, nil
}

func isAssignment(word string) bool {
	name, _, found := strings.Cut(word, "=")
	return found && syntax.ValidName(name)
}

// cutAssignments separates a command's leading NAME=value words from the rest, which is at least its last word.
func cutAssignments(argv []string) (assignments, rest []string) {
	n := 0
	for n < len(argv)-1 && isAssignment(argv[n]) {
		n++
	}
	return argv[:n:n], argv[n:]
}
