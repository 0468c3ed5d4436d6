// Package bouttest runs the command line inside a test.
package bouttest

import (
	"fmt"
	"strings"
	"testing"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/cli"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

// Output is what a command did.
type Output struct {
	Status         int
	Stdout, Stderr string
}

func (o Output) String() string {
	return fmt.Sprintf("exit %d\nstdout: %.4000s\nstderr: %.4000s", o.Status, o.Stdout, o.Stderr)
}

// Run runs a command line of a bout that has one game.
func Run(t testing.TB, g *engine.Game, args ...string) Output {
	t.Helper()
	return RunWithInput(t, g, "", args...)
}

// RunWithInput is Run with text on standard input.
func RunWithInput(t testing.TB, g *engine.Game, input string, args ...string) Output {
	t.Helper()
	var stdout, stderr testbot.Output
	status := cli.Run(t.Context(), engine.Games{g}, args, cli.Streams{In: strings.NewReader(input), Out: &stdout, Err: &stderr})
	return Output{status, stdout.String(), stderr.String()}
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
