// Package legacy lets bots written for MechMania 27 play farm unmodified, and writes that contest's
// game.json. README.md describes both.
package legacy

import (
	"bytes"
	"fmt"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/farm"
)

// Adapter describes the original protocol to the platform.
func Adapter() *game.Legacy[farm.Rules, farm.View, farm.Action] {
	return &game.Legacy[farm.Rules, farm.View, farm.Action]{Preset: "original", Detect: detect, Open: open, Export: export}
}

// maxSkipped bounds the bytes of skipped lines that are kept for one step's log.
const maxSkipped = 64 << 10

// bot is a 2021 bot at the far end of a connection.
type bot struct {
	conn   game.Conn
	states *stateWriter
	// item and upgrade are the lines of its loadout, which it sends unasked.
	item, upgrade string
	// log holds the lines that were skipped since the last step.
	log []byte
	// hasMoved is true when the bot takes the next state for that of an action step.
	hasMoved bool
}

func open(conn game.Conn, setup game.Setup[farm.Rules]) (game.LegacyBot[farm.View, farm.Action], error) {
	b := &bot{conn: conn, states: newStateWriter(&setup.Rules, setup.Players)}
	_, err := b.readUntil(func(line []byte) bool {
		return string(bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF")))) == "heartbeat"
	})
	if err != nil {
		return nil, fmt.Errorf(`waiting for the line "heartbeat": %w`, err)
	}
	if b.item, err = b.readAnswer(); err != nil {
		return nil, fmt.Errorf("waiting for its item: %w", err)
	}
	if b.upgrade, err = b.readAnswer(); err != nil {
		return nil, fmt.Errorf("waiting for its upgrade: %w", err)
	}
	return b, nil
}

func (b *bot) Act(turn *game.Turn, view *farm.View, into *farm.Action) error {
	defer func() {
		if turn.Watched {
			turn.Log = append(turn.Log, b.log...)
		}
		b.log = b.log[:0]
	}()
	if view.Phase == farm.PhaseLoadout {
		turn.Rejections = append(turn.Rejections, parseLoadout(b.item, b.upgrade, into)...)
		return nil
	}
	// The kits tell the two steps apart by counting, so a bot that joins a match at an action step
	// is first asked for a move, which is dropped.
	if view.Phase == farm.PhaseAction && !b.hasMoved {
		if _, err := b.ask(view, nil); err != nil {
			return err
		}
	}
	b.hasMoved = view.Phase == farm.PhaseMove
	line, err := b.ask(view, turn.Errors)
	if err != nil {
		return err
	}
	turn.Rejections = append(turn.Rejections, parseOrder(line, into)...)
	return nil
}

// End sends nothing: the original only closed the pipes.
func (*bot) End(*farm.View, game.Result) error { return nil }

func (b *bot) ask(view *farm.View, feedback []string) (string, error) {
	if err := b.states.write(b.conn, view, feedback, "\n"); err != nil {
		return "", fmt.Errorf("sending the state: %w", err)
	}
	return b.readAnswer()
}

// readAnswer returns the next line that does not begin with a space.
func (b *bot) readAnswer() (string, error) {
	return b.readUntil(func(line []byte) bool { return !bytes.HasPrefix(line, []byte(" ")) })
}

// readUntil returns the first line that is wanted, and logs those before it.
func (b *bot) readUntil(wanted func(line []byte) bool) (string, error) {
	for {
		line, err := b.conn.ReadLine()
		if err != nil {
			return "", err
		}
		if wanted(line) {
			return string(line), nil
		}
		if room := maxSkipped - len(b.log); room > 0 {
			b.log = append(append(b.log, line[:min(len(line), room)]...), '\n')
		}
	}
}
