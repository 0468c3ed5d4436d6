package bout_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/bout-arena/bout"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

// The bout that these tests run is an organiser's: it has one game, which is not in the shipped table.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"bout":  func() { bout.Main(bout.NewGame(toy.Def(), toy.House(), toy.Legacy(false))) },
		"taker": taker,
	})
}

// taker is a bot that takes the number of coins in its first argument, and crashes at the step in its second.
func taker() {
	crashAt := -1
	if len(os.Args) > 2 {
		crashAt, _ = strconv.Atoi(os.Args[2])
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var m struct {
			Type string
			Step int
		}
		switch err := json.Unmarshal(lines.Bytes(), &m); {
		case err != nil, m.Type == "step" && m.Step == crashAt:
			fmt.Fprintln(os.Stderr, "first line\n\x1b[31mlast line")
			os.Exit(3)
		case m.Type == "start":
			fmt.Println(`{"ready":true}`)
		case m.Type == "step":
			fmt.Printf("{\"step\":%d,\"action\":{\"take\":%s}}\n", m.Step, os.Args[1])
		}
	}
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/scripts",
		Setup: func(env *testscript.Env) error {
			env.Setenv("BOUT_CACHE", env.WorkDir+"/.cache")
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits runs a command that must end with the status in its first argument.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := err.(interface{ ExitCode() int })
		if !ok {
			ts.Fatalf("%v", err)
		}
		status = exit.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

func TestMainRefusesAWrongListOfGames(t *testing.T) {
	g := bout.NewGame(toy.Def(), nil, nil)
	for want, games := range map[string][]bout.Game{
		"bout.Main needs a game":                               nil,
		"bout.Main was given two games called toy":             {g, g},
		"bout.Main was given a Game that NewGame did not make": {g, {}},
	} {
		func() {
			defer func() {
				if got := recover(); got != want {
					t.Errorf("got %v, want the panic %q", got, want)
				}
			}()
			bout.Main(games...)
		}()
	}
}
