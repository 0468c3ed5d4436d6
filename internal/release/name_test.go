package release_test

import (
	"go/ast"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// An organiser's binary has another name, so a command that is spelt with "bout" would not run for its users.
func TestNoMessageHardCodesTheBinarysName(t *testing.T) {
	commands := slices.DeleteFunc(slices.Collect(maps.Keys(newUser(t).commands())), func(command string) bool {
		return command == "" || command == "replay" // "a bout replay" is a file.
	})
	hardCoded := regexp.MustCompile("(^|[\\s\"'`(>])bout (" + strings.Join(commands, "|") + `)\b|\bthis bout( |$)`)
	for text, want := range map[string]bool{
		"see: bout doctor": true, "  bout replay show x": true, "<code>bout push</code>": true, "this bout has": true,
		"not a bout replay": false, "match.bout status": false, "this bout.toml": false, "a bout server": false,
	} {
		if got := hardCoded.MatchString(text); got != want {
			t.Errorf("%q: found is %v, want %v", text, got, want)
		}
	}
	check := func(file, text string) {
		if found := hardCoded.FindString(text); found != "" {
			t.Errorf("%s spells out %q; use program.Command or program.Name, or in a starter's kit @PROGRAM@", file, found)
		}
	}
	for name, file := range sourceFiles(t) {
		if under(name, "cmd/benchmark") { // It measures bout itself.
			continue
		}
		ast.Inspect(file, func(node ast.Node) bool {
			if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
				check(name, must(strconv.Unquote(literal.Value)))
			}
			return true
		})
	}
	for _, extension := range words(".tmpl .html .js .ts .py .java .hpp .cs .rs") {
		for _, name := range files(t, extension) {
			if under(name, "internal", "games/*/starter") {
				check(name, read(t, repository, name))
			}
		}
	}
}
