// Package bout runs bot-programming contests. A program that calls Main with its own games has all
// of the bout command for them: matches, the viewer, starter bots, tournaments, the server and its
// workers. `bout new-game` writes such a program, and package game is what a game has to provide.
package bout

import (
	"context"
	_ "embed" // for go.mod and go.sum
	"os"
	"os/signal"
	"syscall"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/cli"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/text/program"
)

// A module that new-game writes starts with these requirements and checksums.
var (
	//go:embed go.mod
	goMod []byte
	//go:embed go.sum
	goSum []byte
)

// Game is a game that is ready for Main. Make one with NewGame.
type Game struct{ erased *engine.Game }

// NewGame joins a game's rules to its house bots and its legacy adapter, either of which may be nil.
// It panics if def lacks a required field.
func NewGame[R, V, A any](def game.Def[R, V, A], house game.House[R, V, A], legacy *game.Legacy[R, V, A]) Game {
	return Game{engine.New(def, house, legacy)}
}

// Main runs the command line with the given games, and exits. Its help and hints use the name under
// which the program was started. It panics if there is no game, or if two have one name.
//
// The program is started again as a helper beside each bot, so its packages' initialisation should
// be quick, and print nothing.
func Main(games ...Game) {
	if len(games) == 0 {
		panic("bout.Main needs a game")
	}
	var table engine.Games
	for _, g := range games {
		if g.erased == nil {
			panic("bout.Main was given a Game that NewGame did not make")
		}
		if _, err := table.Find(g.erased.Name); err == nil {
			panic("bout.Main was given two games called " + g.erased.Name)
		}
		table = append(table, g.erased)
	}
	program.GoMod, program.GoSum = goMod, goSum
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second Ctrl-C ends bout at once.
	context.AfterFunc(ctx, stop)
	os.Exit(cli.Run(ctx, table, os.Args[1:], cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}
