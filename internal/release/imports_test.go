package release_test

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/text/program"
)

// An importRule forbids some files to use some packages, or names in them.
type importRule struct {
	says string
	// in and except are patterns of files, or of folders with all that is under them.
	in, except []string
	// Each of forbidden is a package ("os"), a tree of them ("./games/..."), a name in one ("time#Now"),
	// aGoroutine or aQuery. Our own packages start with ".".
	forbidden []string
}

const (
	aGoroutine = "a goroutine"
	aQuery     = "a query"
)

var (
	words      = strings.Fields
	everywhere = words("*")
	notEngines = words("games/*/legacy games/*/starter")
)

func namesIn(pkg, names string) (uses []string) {
	for _, name := range words(names) {
		uses = append(uses, pkg+"#"+name)
	}
	return uses
}

var importRules = []importRule{
	{"the contract imports nothing of ours", words("game/*.go"), nil, words("./...")},
	{"the platform knows no game", everywhere, words("cmd games"), words("./games/...")},
	{"a shipped game gets no more than an organiser's", words("games"), nil, words("./internal/...")},
	{
		"engines, house bots and statistics have no I/O, clock, goroutine or global randomness",
		words("games/*/* internal/rating internal/tournament internal/contest/ladder/pairing"), notEngines,
		slices.Concat(words("os net net/http os/exec syscall log log/slog crypto/rand math/rand"), []string{aGoroutine},
			namesIn("time", "Now Since Until Sleep After AfterFunc Tick NewTimer NewTicker"),
			namesIn("math/rand/v2", "N Int IntN Int32 Int32N Int64 Int64N Uint UintN Uint32 Uint32N Uint64 Uint64N "+
				"Float32 Float64 ExpFloat64 NormFloat64 Perm Shuffle")),
	},
	{
		"engines and house bots use nothing whose bits differ between CPUs", words("games/*/*"), notEngines,
		namesIn("math", "Sin Cos Tan Sincos Asin Acos Atan Atan2 Sinh Cosh Tanh Asinh Acosh Atanh "+
			"Exp Exp2 Expm1 Log Log2 Log10 Log1p Pow Hypot Cbrt Erf Erfc Erfinv Erfcinv Gamma"),
	},
	{
		"commands, batches and contests play only through the runner", words("internal/cli internal/batch internal/contest internal/server"), nil,
		slices.Concat(words("./internal/match/player ./internal/match/replay#NewRecorder"), namesIn("./internal/match", "Run Start Config")),
	},
	{"only the contest touches its database", everywhere, words("internal/contest internal/testutil/fill"), words("./internal/contest/store")},
	{"all SQL is in the store", everywhere, words("internal/contest/store internal/testutil/fill"), []string{aQuery, "database/sql", "modernc.org/sqlite/..."}},
	{"a contest's parts do not import the whole", words("internal/contest/*/*"), nil, words("./internal/contest")},
	{"the command line leaves a contest's services to the server", words("internal/cli"), nil, words("./internal/contest ./internal/runner/queue")},
	{"nothing builds on the command line", everywhere, words("bout.go internal/testutil/bouttest"), words("./internal/cli")},
	{"only tests use the helpers for tests", everywhere, words("internal/testutil"), words("./internal/testutil/...")},
	{
		"JSON is read and written by go-json-experiment, whose v1 package has the same API, or by goccy", everywhere, words("internal/scaffold/starters/kits"),
		namesIn("encoding/json", "Marshal MarshalIndent Unmarshal NewEncoder NewDecoder Valid Indent Compact HTMLEscape"),
	},
}

// under reports whether a file, or a folder above it, matches one of the patterns.
func under(file string, patterns ...string) bool {
	for ; file != "."; file = path.Dir(file) {
		if slices.ContainsFunc(patterns, func(pattern string) bool { return must(path.Match(pattern, file)) }) {
			return true
		}
	}
	return false
}

func (r *importRule) covers(file string) bool {
	return under(file, r.in...) && !under(file, r.except...)
}

func (r *importRule) forbids(use string) bool {
	return slices.ContainsFunc(r.forbidden, func(forbidden string) bool {
		root, isTree := strings.CutSuffix(forbidden, "/...")
		return use == root || isTree && strings.HasPrefix(use, root+"/")
	})
}

func TestTheImportRulesHold(t *testing.T) {
	for name, file := range sourceFiles(t) {
		all := uses(file)
		for _, rule := range importRules {
			if !rule.covers(name) {
				continue
			}
			for _, use := range all {
				if rule.forbids(use) {
					t.Errorf("%s uses %s, but %s", name, use, rule.says)
				}
			}
		}
	}
}

// After a rename, a rule that names the old path or function would forbid nothing.
func TestEachImportRuleCanFail(t *testing.T) {
	sources := slices.Collect(maps.Keys(sourceFiles(t)))
	for _, rule := range importRules {
		for _, pattern := range rule.in {
			if !slices.ContainsFunc(sources, func(file string) bool { return under(file, pattern) && rule.covers(file) }) {
				t.Errorf("the rule that %s covers no file in %s", rule.says, pattern)
			}
		}
		for _, pattern := range rule.except {
			if !slices.ContainsFunc(sources, func(file string) bool { return under(file, pattern) }) {
				t.Errorf("the rule that %s excepts %s, which does not exist", rule.says, pattern)
			}
		}
		for _, use := range rule.forbidden {
			if !exists(use) {
				t.Errorf("the rule that %s forbids %s, which does not exist", rule.says, use)
			}
			if !slices.ContainsFunc(uses(fileThatUses(use)), rule.forbids) {
				t.Errorf("the rule that %s misses a use of %s", rule.says, use)
			}
		}
	}
	for _, use := range words("./internal/match#Play ./internal/codec ./internal/web/... time#Later math/random") {
		if exists(use) {
			t.Errorf("%s is taken to exist", use)
		}
	}
}

func fileThatUses(use string) *ast.File {
	pkg, name, isName := strings.Cut(strings.TrimSuffix(use, "/..."), "#")
	if rest, isOurs := strings.CutPrefix(pkg, "."); isOurs {
		pkg = program.Module + rest
	}
	source := fmt.Sprintf("import %q", pkg)
	switch {
	case use == aGoroutine:
		source = "func f() { go f() }"
	case use == aQuery:
		source = "const q = `SELECT 1`"
	case isName:
		source += fmt.Sprintf("; var _ = %s.%s", packageName(pkg), name)
	}
	return must(parser.ParseFile(token.NewFileSet(), "", "package p; "+source, 0))
}

// exists reports whether a package is there and, if the use has a name, declares that function or type.
func exists(use string) bool {
	if use == aGoroutine || use == aQuery {
		return true
	}
	importPath, name, isName := strings.Cut(strings.TrimSuffix(use, "/..."), "#")
	pkg, err := build.Import(importPath, repository, build.FindOnly)
	if err != nil || !isName {
		return err == nil
	}
	declaration := regexp.MustCompile(`(?m)^(func|type) ` + name + `\b`)
	return slices.ContainsFunc(must(filepath.Glob(filepath.Join(pkg.Dir, "*.go"))), func(file string) bool {
		return !strings.HasSuffix(file, "_test.go") && declaration.Match(must(os.ReadFile(file)))
	})
}

var (
	// Prose may start with "select" or "update", so in lower case it takes a second keyword.
	sqlLiteral = regexp.MustCompile(`(?s)^.\s*((SELECT|INSERT|UPDATE|DELETE FROM|REPLACE INTO|WHERE|PRAGMA|WITH|CREATE|ALTER|DROP|VACUUM)\s|` +
		`(?i:select\s.*\sfrom\s|insert\s+into\s|update\s+\w+\s+set\s|delete\s+from\s|(create|alter|drop)\s+table\s))`)
	majorVersion = regexp.MustCompile(`/v\d+$`)
)

func packageName(importPath string) string {
	return path.Base(majorVersion.ReplaceAllString(importPath, ""))
}

// uses lists what a file uses, in the form of importRule.forbidden.
func uses(file *ast.File) (all []string) {
	imports := map[string]string{}
	ast.Inspect(file, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.ImportSpec:
			importPath := must(strconv.Unquote(n.Path.Value))
			name := packageName(importPath)
			if n.Name != nil {
				name = n.Name.Name
			}
			imports[name] = strings.Replace(importPath, program.Module, ".", 1)
			all = append(all, imports[name])
		case *ast.SelectorExpr:
			if qualifier, ok := n.X.(*ast.Ident); ok && imports[qualifier.Name] != "" {
				all = append(all, imports[qualifier.Name]+"#"+n.Sel.Name)
			}
		case *ast.BasicLit:
			if sqlLiteral.MatchString(n.Value) {
				all = append(all, aQuery)
			}
		case *ast.GoStmt:
			all = append(all, aGoroutine)
		}
		return true
	})
	return all
}

func TestAQueryIsRecognisedInAnySpelling(t *testing.T) {
	for literal, want := range map[string]bool{
		"`SELECT\n1`": true, `"select id from teams"`: true, `"WITH t AS (SELECT 1) SELECT * FROM t"`: true, `"CREATE TABLE t (n)"`: true,
		`"update teams set n = 1"`: true, `"select a bot"`: false, `"update bout"`: false, `"with --bot: print its log"`: false,
	} {
		if got := sqlLiteral.MatchString(literal); got != want {
			t.Errorf("%s: a query is %v, want %v", literal, got, want)
		}
	}
}

func TestTheJSONLibrariesAreTwo(t *testing.T) {
	library := regexp.MustCompile(`(?i)^\w+\.\w+/[^/#]+/[^/#]*(json|sonic)[^/#]*`)
	used := map[string]bool{}
	for _, file := range sourceFiles(t) {
		for _, use := range uses(file) {
			if module := library.FindString(use); module != "" {
				used[module] = true
			}
		}
	}
	want := words("github.com/go-json-experiment/json github.com/goccy/go-json")
	if got := slices.Sorted(maps.Keys(used)); !slices.Equal(got, want) {
		t.Errorf("the source imports %q, want %q", got, want)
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

// An INSERT without a list of columns fails once a migration has added one to its table.
func TestEveryInsertNamesItsColumns(t *testing.T) {
	insert, found := regexp.MustCompile(`\bINTO \w+\s*(\S)`), 0
	for name := range sourceFiles(t) {
		for _, match := range insert.FindAllStringSubmatch(read(t, repository, name), -1) {
			if found++; match[1] != "(" {
				t.Errorf("%s: %s… names no columns", name, match[0])
			}
		}
	}
	if found == 0 {
		t.Error("found no INSERT to check")
	}
}
