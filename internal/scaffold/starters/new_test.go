package starters_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/scaffold/starters"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
)

func TestNewEndsWithTheNextCommand(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "deep", "my bot")
	output := bouttest.MustRun(t, farmGame, "new", "farm", dir, "--lang", "JS")
	if want := `bout play farm "` + dir + `" house:greedy --view` + "\n"; !strings.HasSuffix(output, want) {
		t.Errorf("got %q, want it to end with %q", output, want)
	}
	if _, err := os.Stat(filepath.Join(dir, "bot.js")); err != nil {
		t.Error(err)
	}
}

func TestTheNextCommandNamesTheFolderAsABot(t *testing.T) {
	starter, err := starters.New(farmGame, "go")
	check(t, err)
	for dir, want := range map[string]string{
		"mybot": "mybot", "a/b": "a/b", "my bot": `"my bot"`, "it's $5": `'it'\''s $5'`,
		"-x": "./-x", "a=b": "./a=b", "house:x": "./house:x",
	} {
		if runtime.GOOS == "windows" && strings.Contains(dir, ":") {
			continue // No folder there has such a name.
		}
		if got := starter.Command(dir); got != "bout play farm "+want+" house:greedy --view" {
			t.Errorf("for %q, got %s", dir, got)
		}
	}
}

func TestNewNeverOverwrites(t *testing.T) {
	for _, tc := range []struct{ name, file, language, want string }{
		{"one of its files", "protocol.py", "python", "already has protocol.py"},
		{"a file where it needs a folder", "bout", "java", "cannot write"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			dir := t.TempDir()
			writeFile(t, dir, tc.file, "mine")
			output := bouttest.Run(t, farmGame, "new", "farm", dir, "--lang", tc.language)
			entries, err := os.ReadDir(dir)
			check(t, err)
			kept, err := os.ReadFile(filepath.Join(dir, tc.file))
			check(t, err)
			if output.Status != 1 || !strings.Contains(output.Stderr, tc.want) || len(entries) != 1 || string(kept) != "mine" {
				t.Errorf("%v\nthe folder holds %v", output, entries)
			}
		})
	}
}

func TestNewSharesAFolderWithOtherFiles(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, dir, "notes.txt", "mine")
	report := decode[struct{ Language, Main string }](t, []byte(bouttest.MustRun(t, farmGame, "new", "farm", dir, "--json")))
	if report.Language != "python" || report.Main != "bot.py" {
		t.Errorf("got %+v, want Python by default", report)
	}
}

func TestNewRefusesBadArguments(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, dir, "file", "")
	fresh := filepath.Join(dir, "bot")
	for _, tc := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{"farm", fresh, "--lang", "pyhton"}, 2, `did you mean "python"?`},
		{[]string{"farm", fresh, "--lang", "fortran"}, 2, "choose from python, javascript, go, java, cpp, rust, typescript, csharp"},
		{[]string{"fram", fresh}, 2, `did you mean "farm"?`},
		{[]string{"farm"}, 2, "bout new farm mybot --lang python"},
		{[]string{"farm", ""}, 2, "empty"},
		{[]string{"farm", filepath.Join(dir, "file")}, 1, "is a file"},
	} {
		if output := bouttest.Run(t, farmGame, append([]string{"new"}, tc.args...)...); output.Status != tc.status || !strings.Contains(output.Stderr, tc.want) {
			t.Errorf("bout new %q: %v\nwant status %d and %q", tc.args, output, tc.status, tc.want)
		}
	}
	if _, err := os.Stat(fresh); err == nil {
		t.Error("a refused command made its folder")
	}
}

func TestLanguagesHaveShortNamesInAnyCase(t *testing.T) {
	for want, names := range map[string][]string{
		"rust": {"Rust", "rs", "RS"}, "typescript": {"TypeScript", "ts", "TS"}, "csharp": {"CSharp", "c#", "C#", "cs"},
	} {
		for _, name := range names {
			if starter, err := starters.New(farmGame, name); err != nil || starter.Language != want {
				t.Errorf("--lang %s: want %s, got %v", name, want, err)
			}
		}
	}
}

// A game's own starter bots use the generated names, so a new language must not change them in the others.
func TestANameThatOneLanguageHasTakenChangesOnlyThere(t *testing.T) {
	for _, tc := range []struct{ language, file, box, console string }{
		{"go", "game.go", "type Box struct", "type Console struct"},
		{"rust", "src/game.rs", "struct OddBox {", "struct Console {"},
		{"csharp", "Game.cs", "record Box\n", "record OddConsole\n"},
	} {
		dir := t.TempDir()
		bouttest.MustRun(t, oddGame, "new", "odd", dir, "--lang", tc.language)
		text, err := os.ReadFile(filepath.Join(dir, tc.file))
		check(t, err)
		if !strings.Contains(string(text), tc.box) || !strings.Contains(string(text), tc.console) {
			t.Errorf("%s lacks %q or %q", tc.file, tc.box, tc.console)
		}
	}
}
