package newgame_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

// stockGame is the game of the bout that writes the modules.
var stockGame = engine.New(toy.Def(), toy.House(), nil)

func TestMain(m *testing.M) { testbot.Main(m, map[string]func([]string){"bout": stockBout}) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return string(data)
}

func wantIn(t *testing.T, name, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%s should hold %.200q:\n%.3000s", name, want, text)
		}
	}
}

func TestBadArgumentsWriteNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, tc := range []struct {
		args []string
		want string
	}{
		{[]string{"Paint", "d"}, "lower-case letters a to z, and digits after the first; try paint"},
		{[]string{"space-race_2", "d"}, "try spacerace2"},
		{[]string{"3d", "d"}, "try d"},
		{[]string{"2048", "d"}, "try a name such as mygame"},
		{[]string{"", "d"}, "try a name such as mygame"},
		{[]string{"../up", "d"}, "try up"},
		{[]string{"échecs", "d"}, "letters a to z"},
		{[]string{strings.Repeat("a", 33), "d"}, "at most 32"},
		{[]string{"go", "d"}, "a keyword in Go; try mygo"},
		{[]string{"Range", "d"}, "try myrange"},
		{[]string{"toy", "d"}, "has a game of that name"},
		{[]string{"main", "d"}, "try mymain"},
		{[]string{"games", "d"}, "a meaning of its own"},
		{[]string{"v2", "d"}, "a meaning of its own"},
		{[]string{"aux", "d"}, "Windows"},
		{[]string{"Paint", "d", "--lang", "python"}, "try paint"},
		{[]string{"toy", "d", "--lang", "typescript"}, "has a game of that name"},
		{[]string{"paint", "d", "--lang", "rust"}, "choose one of go, python, typescript"},
		{[]string{"paint", "d", "--lang", "python", "--module", "example.com/paint"}, "only for a game in Go"},
		{[]string{"paint"}, "for example: bout new-game paint"},
		{[]string{"paint", ""}, "use . for this one"},
		{[]string{"paint", "d", "--module", "a b"}, "--module: malformed"},
		{[]string{"paint", "d", "--module", "github.com/bout-arena/bout"}, "bout's own"},
		{[]string{"paint", "d", "--module", "example.com/games/v2"}, "its folder games"},
		{[]string{"paint", "d", "--clone", "."}, "is not a clone of bout"},
	} {
		output := bouttest.Run(t, stockGame, append([]string{"new-game"}, tc.args...)...)
		if left, _ := os.ReadDir("."); output.Status != 2 || !strings.Contains(output.Stderr, tc.want) || len(left) > 0 {
			t.Errorf("%q should exit 2, write nothing and say %q: %v\nit left %v", tc.args, tc.want, output, left)
		}
	}
}

func TestNothingInAFolderIsLost(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("main.go", []byte("mine"), 0o644))
	for dir, want := range map[string]string{
		".":                                  "is not empty (it has main.go)",
		"main.go":                            "is a file",
		"main.go/in":                         "name another folder",
		"new/in/" + strings.Repeat("x", 300): "name another folder",
	} {
		output := bouttest.Run(t, stockGame, "new-game", "paint", dir)
		if left, _ := os.ReadDir("."); output.Status != 1 || !strings.Contains(output.Stderr, want) || len(left) != 1 || readFile(t, "main.go") != "mine" {
			t.Errorf("%.20s should exit 1, change nothing and say %q: %v\nit left %v", dir, want, output, left)
		}
	}
}

func TestAFreshRepositoryUnderAModulePath(t *testing.T) {
	clone, err := filepath.Abs(filepath.Join("..", "..", ".."))
	check(t, err)
	t.Chdir(t.TempDir())
	check(t, os.Mkdir(".git", 0o755))
	var report struct {
		BoutClone   string
		Files, Next []string
	}
	output := bouttest.MustRun(t, stockGame, "new-game", "time", ".", "--module", "example.org/club/cup/v2", "--clone", clone, "--json")
	check(t, json.Unmarshal([]byte(output), &report))
	next := []string{"go build", filepath.FromSlash("./cup") + " play time house:greedy house:random --view"}
	if report.BoutClone != clone || !slices.Equal(report.Next, next) {
		t.Errorf("got %s", output)
	}
	wantIn(t, "main.go", readFile(t, "main.go"), `"example.org/club/cup/v2/games/time"`, "time.Def()")
	wantIn(t, ".gitignore", readFile(t, ".gitignore"), "\n/cup\n")
	wantIn(t, "the rulebook", readFile(t, "games/time/rulebook.md"), "# Time\n", "\ncup rules time")
	wantIn(t, "the renderer", readFile(t, "games/time/renderer.js"), `from "./contract.d.ts"`)
	wantIn(t, "its contract", readFile(t, "games/time/contract.d.ts"), "export interface Kit")
	for _, file := range report.Files {
		if text := strings.ToLower(file + readFile(t, file)); file != "go.mod" && (strings.Contains(text, "mygame") || strings.Contains(text, "internal/")) {
			t.Errorf("%s still speaks of the template", file)
		}
	}
}
