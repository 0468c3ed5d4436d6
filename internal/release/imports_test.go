package release_test

import (
	"go/ast"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// A houseRule forbids some files to use some packages, or names in them. Our own packages start with "./".
type houseRule struct {
	says                string
	files, except, uses string
	// breach is a file and a use that the rule must catch.
	breach [2]string
}

const (
	enginesAndBots = `^games/\w+/`
	notEngines     = `/(legacy|starter)/`
)

var houseRules = []houseRule{
	{"the contract imports nothing of ours", `^game/[^/]+$`, `^$`, `^\./`, [2]string{"game/log.go", "./game/wire"}},
	{"the platform knows no game", ``, `^(cmd|games)/`, `^\./games\b`, [2]string{"internal/cli/play.go", "./games/farm"}},
	{"a shipped game gets no more than an organiser's", `^games/`, `^$`, `^\./internal/`, [2]string{"games/farm/step.go", "./internal/engine/codec"}},
	{
		"engines, house bots and statistics have no I/O, clock, goroutine or global randomness",
		enginesAndBots + `|^internal/(rating|tournament|contest/ladder/pairing)/`, notEngines,
		`^(os|net|net/http|os/exec|syscall|log|log/slog|crypto/rand|math/rand|go|time\.(Now|Since|Until|Sleep|After|Tick)|rand\.(N|Int.*|Uint.*|Float.*|Perm|Shuffle|.*Float64))$`,
		[2]string{"games/farm/house/greedy.go", "rand.IntN"},
	},
	{
		"engines and house bots use nothing whose bits differ between CPUs", enginesAndBots, notEngines,
		`^math\.(A?(?i:sin|cos|tan)h?|Sincos|Atan2|Exp.*|Log|Log(2|10|1p)|Pow|Hypot|Cbrt|Erf.*|Gamma)$`, [2]string{"games/vinyl/laser.go", "math.Atan2"},
	},
	{
		"the referee and its players know nothing of runs or contests", `^internal/(engine|match|bot|sandbox)/`, `^$`,
		`^\./internal/(runner|batch|tournament|contest|server|viewer)`, [2]string{"internal/match/match.go", "./internal/runner"},
	},
	{
		"a runner knows nothing of what it runs for", `^internal/runner/`, `^$`,
		`^\./internal/(batch|tournament|contest|server)`, [2]string{"internal/runner/fleet/fleet.go", "./internal/contest"},
	},
	{
		"many matches are played only through a runner", `^internal/(batch|contest|server)/`, `^$`,
		`^(\./internal/match/player|match\.(Start|Play))$`, [2]string{"internal/contest/submissions/trial.go", "match.Start"},
	},
	{"only the contest touches its database", ``, `^internal/(contest|testutil/fill)/`, `^\./internal/contest/store$`, [2]string{"internal/server/rest/teams.go", "./internal/contest/store"}},
	{"all SQL is in the store", ``, `^internal/(contest/store|testutil/fill)/`, `^(SQL|database/sql|modernc\.org/sqlite.*)$`, [2]string{"internal/contest/teams/teams.go", "SQL"}},
	{"a contest's parts do not import the whole", `^internal/contest/.+/`, `^$`, `^\./internal/(contest$|server)`, [2]string{"internal/contest/finals/stage.go", "./internal/contest"}},
	{"nothing builds on the command line", ``, `^(bout\.go|internal/testutil/bouttest/)`, `^\./internal/cli$`, [2]string{"internal/server/server.go", "./internal/cli"}},
}

func TestTheRulesOfTheHouseHold(t *testing.T) {
	used := map[string][]string{}
	for name, file := range sourceFiles(t) {
		used[name] = uses(file)
	}
	for _, rule := range houseRules {
		files, except, forbidden := regexp.MustCompile(rule.files), regexp.MustCompile(rule.except), regexp.MustCompile(rule.uses)
		breaks := func(file, use string) bool {
			return files.MatchString(file) && !except.MatchString(file) && forbidden.MatchString(use)
		}
		if !breaks(rule.breach[0], rule.breach[1]) {
			t.Errorf("the rule that %s lets %q pass", rule.says, rule.breach)
		}
		for file, all := range used {
			for _, use := range all {
				if breaks(file, use) {
					t.Errorf("%s uses %s, but %s", file, use, rule.says)
				}
			}
		}
	}
}

func TestTheAPIAndItsClientImportNoServer(t *testing.T) {
	forbidden := regexp.MustCompile(`(?m)^.*(internal/contest|internal/server|sqlite|nats-io).*$`)
	for pattern, want := range map[string]bool{"../api/...": false, "../server": true} {
		found := forbidden.FindAllString(string(must(exec.Command("go", "list", "-deps", pattern).Output())), -1)
		if (len(found) > 0) != want {
			t.Errorf("%s depends on %q", pattern, found)
		}
	}
}

var sqlLiteral = regexp.MustCompile(`^.\s*(SELECT|INSERT|UPDATE|DELETE FROM|REPLACE INTO|WHERE|PRAGMA) `)

// uses lists a file's imports, its qualified names such as time.Now, "go" for each goroutine that it
// starts, and "SQL" for each query.
func uses(file *ast.File) (all []string) {
	ast.Inspect(file, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.ImportSpec:
			all = append(all, strings.Replace(must(strconv.Unquote(n.Path.Value)), "github.com/bout-arena/bout", ".", 1))
		case *ast.SelectorExpr:
			if qualifier, ok := n.X.(*ast.Ident); ok {
				all = append(all, qualifier.Name+"."+n.Sel.Name)
			}
		case *ast.BasicLit:
			if sqlLiteral.MatchString(n.Value) {
				all = append(all, "SQL")
			}
		case *ast.GoStmt:
			all = append(all, "go")
		}
		return true
	})
	return all
}
