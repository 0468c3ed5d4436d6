package bot_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/testutil/testbot"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

func TestMain(m *testing.M) { testbot.Main(m, nil) }

var toyGame = engine.New(toy.Def(), toy.House(), nil)

// files maps slash-separated names to their content.
type files map[string]string

// in writes the files, with no execute bits, and returns dir.
func (f files) in(t testing.TB, dir string) string {
	t.Helper()
	for name, content := range f {
		path := filepath.Join(dir, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o755))
		check(t, os.WriteFile(path, []byte(content), 0o644))
	}
	return dir
}

// write puts the files in a new folder with an awkward name.
func (f files) write(t testing.TB) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "my böt [v2] (new)")
	check(t, os.Mkdir(dir, 0o755))
	return f.in(t, dir)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func resolve(t testing.TB, arg string) *bot.Source {
	t.Helper()
	s, err := bot.Resolve(toyGame, arg)
	check(t, err)
	return s
}

func freeze(t testing.TB, arg string, leaveOut ...string) *bot.Source {
	t.Helper()
	s, err := resolve(t, arg).Freeze(t.Context(), leaveOut...)
	check(t, err)
	return s
}

// output builds a bot, runs it with no input, and returns what it printed.
func output(t testing.TB, s *bot.Source) string {
	t.Helper()
	b, err := s.Build(t.Context(), io.Discard)
	check(t, err)
	var printed strings.Builder
	exit, err := sandbox.Run(t.Context(), b.Command, &printed)
	if err != nil || !exit.Success() {
		t.Fatalf("%q %v, %v:\n%s", b.Command.Argv, exit, err, &printed)
	}
	return strings.TrimSpace(printed.String())
}

func wantOutput(t testing.TB, s *bot.Source, want string) {
	t.Helper()
	if got := output(t, s); got != want {
		t.Errorf("the bot printed %q, want %q", got, want)
	}
}

func wantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("error = %v, want it to hold %q", err, part)
		}
	}
}
