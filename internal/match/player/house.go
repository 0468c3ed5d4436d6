// Package player implements match.Player: for house bots inline, and for programs over the bot
// protocol, HTTP or a contest's original protocol.
package player

import (
	"context"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
)

// House returns a player for one match of the game's house bot with this name.
func House(name string) match.Player { return &house{name: name} }

type house struct {
	name  string
	actor engine.Actor
}

func (*house) Inline() bool { return true }

func (h *house) Start(_ context.Context, seat match.Seat, _ *match.Turn) (err error) {
	h.actor, err = seat.House(h.name, seat.Setup)
	return err
}

func (h *house) Act(turn *match.Turn) error { return h.actor.Act(&turn.Turn) }
func (*house) End(*match.Turn, game.Result) {}
func (*house) Close()                       {}
