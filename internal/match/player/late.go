package player

import (
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/protocol"
)

// owedReply is a step that has passed without a bot's reply.
type owedReply struct {
	step int
	// unsent is the end of the step's message, which the bot had no room for.
	unsent []byte
}

// ask sends a step's message and waits for the reply. If that is late and the game allows it, the
// turn passes and the reply is owed.
func (p *process) ask(turn *match.Turn, step int, message []byte) (protocol.Reply, error) {
	reply, sent, err := p.exchange(turn, message, func(line []byte) protocol.Reply { return protocol.ReadAction(line, step) })
	switch {
	case err == nil:
		p.owed = nil
	case isLate(err) && p.messages.Seat.Rules.Game.PassWhenLate:
		p.owed = &owedReply{step: step, unsent: slices.Clone(message[sent:])}
		p.program.finishTurn(turn)
		passLate(p.messages.Seat, turn, replyHint(lastLine(p.program.log.tail())))
	default:
		return reply, p.program.forfeit(turn, err)
	}
	return reply, nil
}

// catchUp waits for the owed reply, and drops it. Sending the next step at once would start its clock
// on a busy bot, which would then be late for that one too, and fall ever further behind.
func (p *process) catchUp(turn *match.Turn) error {
	_, err := p.ask(turn, p.owed.step, p.owed.unsent)
	return err
}

func passLate(seat match.Seat, turn *match.Turn, hint string) {
	turn.Late = true
	seat.Reject("", game.Whole, "the step passed: no reply came in time"+hint)
}
