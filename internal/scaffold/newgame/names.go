package newgame

import (
	"fmt"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/bout-arena/bout/internal/text/program"
)

const maxName = 32

var (
	oneWord      = regexp.MustCompile(`^[a-z][a-z0-9]*$`)
	notInAWord   = regexp.MustCompile(`^[^a-z]+|[^a-z0-9]`)
	majorVersion = regexp.MustCompile(`^v[0-9]+$`)
)

// reserved holds the names that would break the module as its package, its folder or its binary.
var reserved = []string{"bout", "documentation", "games", "init", "internal", "main", "nil", "starter", "testdata", "vendor"}

// CheckName refuses a name that is taken, or cannot be a game's. In Go it must suit a package and a program too.
func CheckName(name, lang string, taken []string) error {
	problem := problemWith(name, lang, taken)
	if problem == "" {
		return nil
	}
	word := notInAWord.ReplaceAllString(strings.ToLower(name), "")
	word = word[:min(len(word), maxName)]
	for _, instead := range []string{word, "my" + word} {
		if word != "" && problemWith(instead, lang, taken) == "" {
			return fmt.Errorf("cannot call a game %.40q: %s; try %s", name, problem, instead)
		}
	}
	return fmt.Errorf("cannot call a game %.40q: %s; try a name such as %s", name, problem, templateGame)
}

func problemWith(name, lang string, taken []string) string {
	switch {
	case !oneWord.MatchString(name):
		return "a name takes only the lower-case letters a to z, and digits after the first"
	case len(name) > maxName:
		return fmt.Sprintf("a name has at most %d characters", maxName)
	case lang == Go && token.IsKeyword(name):
		return "it names a Go package too, and that is a keyword in Go"
	case slices.Contains(taken, name):
		return "this " + program.Name() + " has a game of that name, whose replays and bots would be mistaken for yours"
	case lang == Go && (slices.Contains(reserved, name) || majorVersion.MatchString(name)):
		return "that name has a meaning of its own in the module"
	case module.CheckImportPath(name) != nil:
		return "Windows allows no file of that name"
	}
	return ""
}

// CheckModulePath refuses a path under which the module would not build.
func CheckModulePath(modulePath string) error {
	const remedy = "give one such as example.com/club/" + templateGame
	if err := module.CheckPath(modulePath); err != nil {
		return fmt.Errorf("%w; %s", err, remedy)
	}
	if strings.HasPrefix(modulePath+"/", program.Module+"/") {
		return fmt.Errorf("the module path %q is bout's own; %s", modulePath, remedy)
	}
	if programOf(modulePath) == "games" {
		return fmt.Errorf("the module path %q would name the program as its folder games; %s", modulePath, remedy)
	}
	return nil
}

// programOf is the name that go build gives to a module's main package.
func programOf(modulePath string) string {
	if majorVersion.MatchString(path.Base(modulePath)) {
		modulePath = path.Dir(modulePath)
	}
	return path.Base(modulePath)
}
