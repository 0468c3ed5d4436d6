// Package bout runs bot-programming contests. A program that calls Main with its own games has all
// of the bout command for them.
package bout

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/cli"
	"github.com/bout-arena/bout/internal/engine"
)

// Game is a game that is ready for Main.
type Game struct{ erased *engine.Game }

// NewGame joins a game's rules to its house bots and its legacy adapter, either of which may be nil.
// It panics if def lacks a required field.
func NewGame[R, V, A any](def game.Def[R, V, A], house game.House[R, V, A], legacy *game.Legacy[R, V, A]) Game {
	return Game{engine.New(def, house, legacy)}
}

// Main runs the command line with the given games, and exits. It panics if there is no game, or if
// two have one name.
func Main(games ...Game) {
	if len(games) == 0 {
		panic("bout.Main needs a game")
	}
	var table engine.Games
	for _, g := range games {
		if _, err := table.Find(g.erased.Name); err == nil {
			panic("bout.Main was given two games called " + g.erased.Name)
		}
		table = append(table, g.erased)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second Ctrl-C ends bout at once.
	context.AfterFunc(ctx, stop)
	os.Exit(cli.Run(ctx, table, os.Args[1:], cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}
