// Package testbot gives tests real child processes to play as bots.
//
// A bot of the test's own is the test binary, run again:
//
//	func TestMain(m *testing.M) {
//		testbot.Main(m, map[string]func(args []string){"quiet": quietBot})
//	}
//
//	func TestQuietBot(t *testing.T) {
//		g := engine.New(farm.Def(), house.Bots(), legacy.Adapter())
//		result := bouttest.Play(t, g, "legacy:"+testbot.Bot("quiet", "an argument"), "house:idle", "--seed", "1")
//		...
//	}
package testbot

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const botFlag = "-bouttest.bot"

// Main runs the tests with a build cache of their own, or, in a process that Bot's command started,
// one of the bots. A bot gets the arguments given to Bot, and then any that bout added.
func Main(m *testing.M, bots map[string]func(args []string)) {
	if len(os.Args) > 2 && os.Args[1] == botFlag {
		bots[os.Args[2]](os.Args[3:])
		syscall.Exit(0) // os.Exit would linger for a second under the race detector.
	}
	cache, err := os.MkdirTemp("", "bout-test-cache-")
	if err == nil {
		err = errors.Join(os.Setenv("BOUT_CACHE", cache), isolate(filepath.Join(cache, "testbot")))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	status := m.Run()
	_ = os.RemoveAll(cache)
	os.Exit(status)
}

// program is the test binary.
var program, _ = os.Executable()

// isolate gives the test binary a folder of its own. A bot is its program's folder, and go test keeps a growing log in this one's.
func isolate(dir string) error {
	self := program
	program = filepath.Join(dir, filepath.Base(self))
	if err := os.Mkdir(dir, 0o755); err != nil || os.Link(self, program) == nil {
		return err
	}
	data, err := os.ReadFile(self)
	if err != nil {
		return err
	}
	return os.WriteFile(program, data, 0o755)
}

// Argv returns the command that runs one of Main's bots.
func Argv(name string, args ...string) []string {
	return append([]string{program, botFlag, name}, args...)
}

// Bot returns Argv as a bot argument. Its words must not hold a double quote or a dollar sign.
func Bot(name string, args ...string) string {
	return `"` + strings.Join(Argv(name, args...), `" "`) + `"`
}

// Need skips the test, naming the tool, unless all these programs are installed.
func Need(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("%s is not installed", program)
		}
	}
}
