package player

import (
	"bytes"
	"context"
	"errors"
	"math"
	"strconv"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/protocol"
	"github.com/bout-arena/bout/internal/sandbox"
)

// Process returns a player for one match that runs a command and speaks the bot protocol to it. With
// a pool, which may be nil, a bot that says it is reusable outlives the match, unless it is confined.
func Process(command sandbox.Command, pool *Pool) match.Player {
	if command.Confine != nil {
		pool = nil
	}
	return &process{command: command, pool: pool}
}

type process struct {
	command  sandbox.Command
	pool     *Pool
	program  *program
	messages protocol.Messages
	reusable bool
	// owed is the step that the bot has yet to answer, in a game where a late reply passes.
	owed *owedReply
}

func (*process) Inline() bool { return false }

func (p *process) Start(ctx context.Context, seat match.Seat, turn *match.Turn) error {
	p.messages.Seat = seat
	start, err := p.messages.Start()
	if err != nil {
		return err
	}
	if p.program = p.pool.take(p.command); p.program != nil {
		p.program.join(ctx, seat, turn)
		if p.greet(turn, start) == nil {
			return nil
		}
		// It has died or stuck since its last match, which is no forfeit of this one.
		p.Close()
		turn.Log = turn.Log[:0]
	}
	if p.program, err = launch(ctx, p.command, seat, turn); err != nil {
		return err
	}
	return p.greet(turn, start)
}

func (p *process) greet(turn *match.Turn, start []byte) error {
	reply, _, err := p.exchange(turn, start, protocol.ReadReady)
	if err != nil {
		return p.program.forfeit(turn, err)
	}
	p.reusable = reply.Reusable
	return nil
}

func (p *process) Act(turn *match.Turn) error {
	if p.owed != nil {
		if err := p.catchUp(turn); err != nil || p.owed != nil {
			return err
		}
	}
	message, err := p.messages.Step(&turn.Turn)
	if err != nil {
		return err
	}
	reply, err := p.ask(turn, turn.Step, message)
	if err == nil && p.owed == nil {
		takeReply(p.messages.Seat, turn, reply)
	}
	return err
}

// takeReply hands a step's reply to the seat and the turn.
func takeReply(seat match.Seat, turn *match.Turn, reply protocol.Reply) {
	if reply.Kind == protocol.Invalid {
		seat.Reject("", game.Whole, reply.Problem)
		return
	}
	seat.Decode(reply.Action)
	turn.ActionSize = seat.PublicSize(reply.Action)
	if turn.Watched && reply.Draw != nil {
		turn.RawDrawing = append(turn.RawDrawing, bytes.ToValidUTF8(reply.Draw, []byte("\uFFFD"))...)
	}
	if turn.Watched && reply.Metrics != nil {
		_ = codec.Members(reply.Metrics, func(name, text []byte) { // It has proved valid.
			value, err := strconv.ParseFloat(string(text), 64)
			if err != nil {
				value = math.NaN() // The match drops it, and says so.
			}
			turn.Metric(string(name), value)
		})
	}
}

// exchange sends a message, and waits for the line that read takes as the reply. If that fails, it
// says how much of the message was sent.
func (p *process) exchange(turn *match.Turn, message []byte, read func([]byte) protocol.Reply) (_ protocol.Reply, sent int, _ error) {
	c := p.program.conn
	c.startTurn(p.program.resume(), turn.Time, p.program.process.Stalled)
	sent, err := c.Write(message)
	// A bot may answer without reading and exit; whether the write then fails is a race.
	inputClosed := errors.Is(err, errInputClosed)
	if inputClosed {
		err = nil
		c.allow(min(exitTimeout, turn.Time))
	}
	for err == nil {
		var line []byte
		if line, err = c.ReadLine(); err != nil {
			break
		}
		reply := read(line)
		p.program.log.writeLine(reply.Log)
		if reply.Kind == protocol.Answer || reply.Kind == protocol.Invalid {
			p.program.finishTurn(turn)
			return reply, sent, nil
		}
	}
	if inputClosed && errors.Is(err, errTimeout) {
		err = errInputClosed
	}
	turn.Took = c.took()
	return protocol.Reply{}, sent, err
}

func (p *process) End(turn *match.Turn, result game.Result) {
	deadline := p.program.resume().Add(gracePeriod)
	p.program.conn.until(deadline)
	message, err := p.messages.End(result)
	if p.owed != nil {
		message, p.reusable = append(p.owed.unsent, message...), false
	}
	if err == nil {
		_, err = p.program.conn.Write(message)
	}
	if err == nil && p.reusable && p.pool != nil && p.program.unwatch() {
		p.pool.put(p.command, p.program)
		p.program = nil
		return
	}
	p.program.shutDown(turn, deadline)
}

func (p *process) Close() {
	p.program.release()
	p.program = nil
}
