// Package bouttest runs the command line inside a test, with real child processes as bots.
//
// A bot of the test's own is the test binary, run again:
//
//	func TestMain(m *testing.M) {
//		bouttest.Main(m, map[string]func(args []string){"quiet": quietBot})
//	}
//
//	func TestQuietBot(t *testing.T) {
//		g := engine.New(farm.Def(), house.Bots(), legacy.Adapter())
//		result := bouttest.Play(t, g, "legacy:"+bouttest.Bot("quiet", "an argument"), "house:idle", "--seed", "1")
//		...
//	}
package bouttest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/bout-arena/bout/internal/cli"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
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
		err = os.Setenv("BOUT_CACHE", cache)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	status := m.Run()
	_ = os.RemoveAll(cache)
	os.Exit(status)
}

// Argv returns the command that runs one of Main's bots.
func Argv(name string, args ...string) []string {
	self, err := os.Executable()
	if err != nil {
		panic(err)
	}
	return append([]string{self, botFlag, name}, args...)
}

// Bot returns Argv as a bot argument. Its words must not hold a double quote or a dollar sign.
func Bot(name string, args ...string) string {
	return `"` + strings.Join(Argv(name, args...), `" "`) + `"`
}

// Output is what a command did.
type Output struct {
	Status         int
	Stdout, Stderr string
}

func (o Output) String() string {
	return fmt.Sprintf("exit %d\nstdout: %.4000s\nstderr: %.4000s", o.Status, o.Stdout, o.Stderr)
}

// lockedBuffer takes writes from several goroutines, as a real stream does.
type lockedBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(p)
}

// Run runs a command line of a bout that has one game.
func Run(t testing.TB, g *engine.Game, args ...string) Output {
	t.Helper()
	return RunWithInput(t, g, "", args...)
}

// RunWithInput is Run with text on standard input.
func RunWithInput(t testing.TB, g *engine.Game, input string, args ...string) Output {
	t.Helper()
	var stdout, stderr lockedBuffer
	status := cli.Run(t.Context(), engine.Games{g}, args, cli.Streams{In: strings.NewReader(input), Out: &stdout, Err: &stderr})
	return Output{status, stdout.buffer.String(), stderr.buffer.String()}
}

// MustRun is Run for a command that has to succeed. It returns the standard output.
func MustRun(t testing.TB, g *engine.Game, args ...string) string {
	t.Helper()
	output := Run(t, g, args...)
	if output.Status != 0 {
		t.Fatalf("bout %q: %v", args, output)
	}
	return output.Stdout
}

// Play runs `bout play GAME --json` with more arguments, and returns the result.
func Play(t testing.TB, g *engine.Game, args ...string) *match.Result {
	t.Helper()
	result := new(match.Result)
	if err := json.Unmarshal([]byte(MustRun(t, g, append([]string{"play", g.Name, "--json"}, args...)...)), result); err != nil {
		t.Fatal(err)
	}
	return result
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
