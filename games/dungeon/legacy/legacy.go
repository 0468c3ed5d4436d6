// Package legacy plays bots written to the Ostibot contest's own description: a bare view goes out and
// a bare action comes back, one line each, with no other message.
package legacy

import (
	"fmt"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/game/wire"
	"github.com/bout-arena/bout/games/dungeon"
)

// Adapter returns the translator for legacy:BOT.
func Adapter() *game.Legacy[dungeon.Rules, dungeon.View, dungeon.Action] {
	return &game.Legacy[dungeon.Rules, dungeon.View, dungeon.Action]{
		Open: func(conn game.Conn, _ game.Setup[dungeon.Rules]) (game.LegacyBot[dungeon.View, dungeon.Action], error) {
			return &player{conn: conn, timeout: initialTimeout}, nil
		},
	}
}

// A doubtful line is taken for the answer if nothing follows it for a while. The wait halves each time
// that happens, so that a bot that always answers so does not crawl.
const (
	initialTimeout = 2 * time.Second
	minTimeout     = 20 * time.Millisecond
)

// maxLogBytes bounds what is cleared before a step, and logged in one, in case the bot never stops printing.
const maxLogBytes = 1 << 20

// player is a bot whose lines carry no step numbers, so it has to tell answers from debug output.
type player struct {
	conn    game.Conn
	buffer  []byte
	timeout time.Duration
	// printsDebug is true once a real answer has followed a doubtful line, which shows those to be debug output.
	printsDebug bool
	// guessed is true if the last answer was a doubtful line, so that the real one may yet come.
	guessed bool
}

func (p *player) Act(turn *game.Turn, view *dungeon.View, into *dungeon.Action) error {
	if err := p.clearBacklog(turn); err != nil {
		return fmt.Errorf("reading its output: %w", err)
	}
	var err error
	if p.buffer, err = wire.Append(p.buffer[:0], view); err != nil {
		return err
	}
	p.buffer = append(p.buffer, '\n')
	if _, err := p.conn.Write(p.buffer); err != nil {
		return fmt.Errorf("sending the view: %w", err)
	}
	answer, err := p.await(turn)
	if err != nil {
		return fmt.Errorf("waiting for an action as one line of JSON: %w", err)
	}
	answer.apply(turn, into)
	return nil
}

// End sends nothing: the bot learns of the end when its input closes.
func (*player) End(*dungeon.View, game.Result) error { return nil }

// clearBacklog logs what the bot has printed since its last answer, which cannot be the answer to a
// view that it has not been sent. It does not read by lines, since the last may have no end yet.
func (p *player) clearBacklog(turn *game.Turn) error {
	if p.buffer == nil {
		// Nothing has been answered yet.
		return nil
	}
	for cleared := 0; cleared < maxLogBytes; {
		if waiting, err := p.conn.Wait(0); err != nil || !waiting {
			return err
		}
		chunk := p.buffer[:cap(p.buffer)]
		n, err := p.conn.Read(chunk)
		record(turn, chunk[:n])
		if err != nil {
			return err
		}
		cleared += n
	}
	return nil
}

// await reads up to the answer, and logs every other line.
func (p *player) await(turn *game.Turn) (reply, error) {
	// held stands as the answer unless a better one follows.
	var held reply
	mayBeLate := p.guessed
	p.guessed = false
	for {
		if held.confidence != debug && !p.hasMoreOutput(turn) {
			if p.guessed = held.confidence == doubtful; p.guessed {
				p.timeout = max(p.timeout/2, minTimeout)
			}
			return held, nil
		}
		line, err := p.conn.ReadLine()
		if err != nil {
			return reply{}, err
		}
		r := classify(line)
		if r.confidence != certain || r.fault != "" {
			record(turn, line)
			record(turn, []byte{'\n'})
		}
		switch {
		case r.confidence == certain && mayBeLate:
			held, mayBeLate = r.clone(), false
		case r.confidence == certain:
			p.printsDebug = p.printsDebug || held.confidence != debug
			return r, nil
		case r.confidence == doubtful && held.confidence == certain:
			// That answer was indeed the last view's, and the bot has only now begun on this one.
			held, p.printsDebug = reply{}, true
		case r.confidence == doubtful && !p.printsDebug:
			held = r.clone()
		}
	}
}

// hasMoreOutput ignores an error, since a bot may exit after its last answer. Otherwise the next step meets it.
func (p *player) hasMoreOutput(turn *game.Turn) bool {
	more, _ := p.conn.Wait(min(p.timeout, turn.Time/4))
	return more
}

// record logs even an unwatched turn, so that a forfeit can quote the bot's last words.
func record(turn *game.Turn, text []byte) {
	if len(turn.Log) > 2*maxLogBytes {
		turn.Log = append(turn.Log[:maxLogBytes], "\n[cut]\n"...)
	}
	turn.Log = append(turn.Log, text...)
}
