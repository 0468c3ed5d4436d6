package release_test

import (
	"cmp"
	"go/ast"
	"os/exec"
	"path"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// A houseRule forbids some files to use some packages, or names in them. Our own packages start with "./".
type houseRule struct {
	says                string
	files, except, uses string
	// breach is a file, and then uses that the rule must catch in it. They must all exist, so that a
	// rename cannot leave a rule that forbids nothing.
	breach []string
}

const (
	enginesAndBots = `^games/\w+/`
	notEngines     = `/(legacy|starter)/`
)

var houseRules = []houseRule{
	{"the contract imports nothing of ours", `^game/[^/]+$`, `^$`, `^\./`, []string{"game/log.go", "./game/wire"}},
	{"the platform knows no game", ``, `^(cmd|games)/`, `^\./games\b`, []string{"internal/cli/play.go", "./games/farm"}},
	{"a shipped game gets no more than an organiser's", `^games/`, `^$`, `^\./internal/`, []string{"games/farm/step.go", "./internal/engine/codec"}},
	{
		"engines, house bots and statistics have no I/O, clock, goroutine or global randomness",
		enginesAndBots + `|^internal/(rating|tournament|contest/ladder/pairing)/`, notEngines,
		`^(os|net|net/http|os/exec|syscall|log|log/slog|crypto/rand|math/rand|go|time\.(Now|Since|Until|Sleep|After|Tick)|rand\.(N|Int.*|Uint.*|Float.*|Perm|Shuffle|.*Float64))$`,
		[]string{"games/farm/house/greedy.go", "rand.IntN"},
	},
	{
		"engines and house bots use nothing whose bits differ between CPUs", enginesAndBots, notEngines,
		`^math\.(A?(?i:sin|cos|tan)h?|Sincos|Atan2|Exp.*|Log|Log(2|10|1p)|Pow|Hypot|Cbrt|Erf.*|Gamma)$`, []string{"games/vinyl/lasers.go", "math.Atan2"},
	},
	{
		"the referee and its players know nothing of runs or contests", `^internal/(engine|match|bot|sandbox)/`, `^$`,
		`^\./internal/(runner|batch|tournament|contest|server|viewer)`, []string{"internal/match/match.go", "./internal/runner"},
	},
	{
		"a runner knows nothing of what it runs for", `^internal/runner/`, `^$`,
		`^\./internal/(batch|tournament|contest|server)`, []string{"internal/runner/fleet/fleet.go", "./internal/contest"},
	},
	{
		"commands, batches and contests play only through the runner", `^internal/(cli|batch|contest|server)/`, `^$`,
		`^(\./internal/match/player|match\.(Run|Start|Config)|replay\.NewRecorder)$`,
		[]string{"internal/cli/play.go", "./internal/match/player", "match.Run", "match.Start", "match.Config", "replay.NewRecorder"},
	},
	{"only the contest touches its database", ``, `^internal/(contest|testutil/fill)/`, `^\./internal/contest/store$`, []string{"internal/server/rest/teams.go", "./internal/contest/store"}},
	{"all SQL is in the store", ``, `^internal/(contest/store|testutil/fill)/`, `^(SQL|database/sql|modernc\.org/sqlite.*)$`, []string{"internal/contest/teams/teams.go", "SQL"}},
	{"a contest's parts do not import the whole", `^internal/contest/.+/`, `^$`, `^\./internal/(contest$|server)`, []string{"internal/contest/finals/stage.go", "./internal/contest"}},
	{"nothing builds on the command line", ``, `^(bout\.go|internal/testutil/bouttest/)`, `^\./internal/cli$`, []string{"internal/server/server.go", "./internal/cli"}},
}

func TestTheRulesOfTheHouseHold(t *testing.T) {
	sources, used := sourceFiles(t), map[string][]string{}
	for name, file := range sources {
		used[name] = uses(file)
	}
	for _, rule := range houseRules {
		files, except, forbidden := regexp.MustCompile(rule.files), regexp.MustCompile(rule.except), regexp.MustCompile(rule.uses)
		breaks := func(file, use string) bool {
			return files.MatchString(file) && !except.MatchString(file) && forbidden.MatchString(use)
		}
		for _, use := range rule.breach[1:] {
			switch file := rule.breach[0]; {
			case sources[file] == nil || !exists(use, sources):
				t.Errorf("the rule that %s is tried on %s in %s, and one of them does not exist", rule.says, use, file)
			case !breaks(file, use):
				t.Errorf("the rule that %s lets %s use %s", rule.says, file, use)
			}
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

// exists is false for a package of ours that is not there, and for a function or type that one of ours lacks.
func exists(use string, sources map[string]*ast.File) bool {
	dir, isOurs := strings.CutPrefix(use, "./")
	pkg, name, _ := strings.Cut(use, ".")
	found := false
	for file, source := range sources {
		found = found || path.Dir(file) == dir
		if source.Name.Name != pkg {
			continue
		}
		isOurs = true
		ast.Inspect(source, func(node ast.Node) bool {
			switch n := node.(type) {
			case *ast.FuncDecl:
				found = found || n.Recv == nil && n.Name.Name == name
			case *ast.TypeSpec:
				found = found || n.Name.Name == name
			}
			return !found
		})
	}
	return found || !isOurs
}

// uses lists a file's imports, its qualified names such as time.Now, "go" for each goroutine that it
// starts, and "SQL" for each query.
func uses(file *ast.File) (all []string) {
	// aliases leads from the name that a file gives an import to the package's own.
	aliases := map[string]string{}
	ast.Inspect(file, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.ImportSpec:
			if n.Name != nil {
				aliases[n.Name.Name] = path.Base(strings.TrimSuffix(must(strconv.Unquote(n.Path.Value)), "/v2"))
			}
			all = append(all, strings.Replace(must(strconv.Unquote(n.Path.Value)), "github.com/bout-arena/bout", ".", 1))
		case *ast.SelectorExpr:
			if qualifier, ok := n.X.(*ast.Ident); ok {
				all = append(all, cmp.Or(aliases[qualifier.Name], qualifier.Name)+"."+n.Sel.Name)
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
