package release_test

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/bout-arena/bout"
	"github.com/bout-arena/bout/games"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

// The test binary is also the bout on PATH, with every shipped game.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"bout": func() { bout.Main(games.All()...) }})
}

var repository = must(filepath.Abs(filepath.Join("..", "..")))

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// files lists those of the repository's own files that have an extension.
func files(t *testing.T, extension string) (names []string) {
	err := fs.WalkDir(os.DirFS(repository), ".", func(name string, entry fs.DirEntry, err error) error {
		switch base := path.Base(name); {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (base[0] == '.' || base == "testdata" || base == "node_modules" || base == "dist"):
			return fs.SkipDir
		case path.Ext(name) == extension:
			names = append(names, name)
		}
		return nil
	})
	if err != nil || len(names) == 0 {
		t.Fatalf("found no %s files: %v", extension, err)
	}
	return names
}

// sourceFiles parses the Go files that are not tests, whatever system they are for.
func sourceFiles(t *testing.T) map[string]*ast.File {
	parsed := map[string]*ast.File{}
	for _, name := range files(t, ".go") {
		if !strings.HasSuffix(name, "_test.go") {
			parsed[name] = must(parser.ParseFile(token.NewFileSet(), filepath.Join(repository, name), nil, parser.SkipObjectResolution))
		}
	}
	return parsed
}

// user has an empty folder, no login and no cache.
type user struct {
	*testing.T
	dir string
	env []string
	// versions holds each game's, once asked for.
	versions map[string]any
}

func newUser(t *testing.T) *user {
	u := &user{T: t, dir: t.TempDir()}
	for _, variable := range os.Environ() {
		if !strings.HasPrefix(variable, "BOUT_") {
			u.env = append(u.env, variable)
		}
	}
	u.env = append(u.env, "BOUT_CACHE="+t.TempDir(), "BOUT_CONFIG_DIR="+t.TempDir(), "GORACE=atexit_sleep_ms=0")
	return u
}

func (u *user) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "bout", args...)
	cmd.Dir, cmd.Env = u.dir, u.env
	cmd.Cancel, cmd.WaitDelay = func() error {
		if cmd.Process.Signal(os.Interrupt) != nil {
			return cmd.Process.Kill()
		}
		return nil
	}, 30*time.Second
	return cmd
}

// bout runs a command that has to succeed, and returns its standard output.
func (u *user) bout(args ...string) string {
	u.Helper()
	var problems strings.Builder
	cmd := u.command(u.Context(), args...)
	cmd.Stderr = &problems
	out, err := cmd.Output()
	if err != nil {
		u.Fatalf("bout %q: %v\n%s%s", args, err, out, &problems)
	}
	return string(out)
}

var (
	address    = regexp.MustCompile(`http://127\.0\.0\.1:\d+\S*\s`)
	takingJobs = regexp.MustCompile(`taking jobs`)
)

// start runs a command that serves until the test ends, and returns once it has printed a sign of being ready.
func (u *user) start(ready *regexp.Regexp, args ...string) (sign string) {
	u.Helper()
	var output testbot.Output
	cmd := u.command(u.Context(), args...)
	cmd.Stdout, cmd.Stderr = &output, &output
	if err := cmd.Start(); err != nil {
		u.Fatal(err)
	}
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait()
		close(ended)
	}()
	u.Cleanup(func() { <-ended })
	for timeout := time.After(2 * time.Minute); sign == ""; sign = ready.FindString(output.String()) {
		select {
		case <-ended:
			u.Fatalf("bout %q ended:\n%s", args, &output)
		case <-timeout:
			u.Fatalf("bout %q is not ready:\n%s", args, &output)
		case <-time.After(10 * time.Millisecond):
		}
	}
	return strings.TrimSpace(sign)
}

// serve starts a contest's server on a free port, and returns its address.
func (u *user) serve(args ...string) string {
	u.Helper()
	found := u.start(address, append(args, "--listen", "127.0.0.1:0")...)
	return regexp.MustCompile(`^http://[\d.:]+\d`).FindString(found)
}

func readAll(r io.ReadCloser) string {
	defer r.Close()
	return string(must(io.ReadAll(r)))
}

// commands reads the manual page: each command's path, such as "admin void", with its flags, such as "-j" and "--seed N".
func (u *user) commands() map[string][]string {
	commands, current := map[string][]string{}, ""
	for line := range strings.Lines(strings.ReplaceAll(u.bout("man"), `\-`, "-")) {
		macro, text, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch text = strings.Trim(text, `"`); {
		case macro == ".SS":
			current = commandPath.FindStringSubmatch(text)[1][1:]
			commands[current] = []string{}
		case macro == ".B" && strings.HasPrefix(text, "-"):
			commands[current] = append(commands[current], strings.Split(text, ", ")...)
		}
	}
	return commands
}

var commandPath = regexp.MustCompile(`^bout((?: [a-z][a-z-]*\b)*)`)
