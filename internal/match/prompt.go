package match

import (
	"slices"
	"time"
)

// Prompt is a Player whose step can be taken in parts, none of which waits. A bot that answers at
// once costs less than waking a goroutine does, so the referee serves such bots itself.
//
// After Prepare, the step ends either with a Receive that returns Answered and then Take, or with
// Act, which goes on from wherever the step has got to.
type Prompt interface {
	Player
	// Prepare makes the step's message, and reports whether the other parts may follow.
	Prepare(turn *Turn) bool
	// Send starts the bot's clock and writes the message. It returns the descriptor that the reply
	// will make readable, unless it could not write all.
	Send() (descriptor int, ok bool)
	// Receive looks for the reply, and stops the clock if it is there.
	Receive(turn *Turn) Reception
	// Take leaves the action that was received with the seat.
	Take(turn *Turn)
}

// Reception is what Prompt.Receive found.
type Reception int

// The receptions.
const (
	// Silent means that nothing has come yet.
	Silent Reception = iota
	Answered
	// Unusual is anything that takes Act to judge.
	Unusual
)

// patience is how long the referee waits for replies by itself. Beside a bot that takes longer, a
// goroutine costs little.
const patience = 500 * time.Microsecond

// servePromptly gives the step to the seats that are asked, as far as that needs no goroutine, and
// returns those that are left for Act.
func (m *Match) servePromptly(seats []*seat) (left []*seat) {
	for _, s := range seats {
		if !canPoll || s.prompt == nil || s.time.latest > patience || !s.prompt.Prepare(&s.turn) {
			return seats
		}
	}
	began := time.Now()
	m.poller.reset()
	usual := true
	for _, s := range seats {
		s.began = began
		descriptor, sent := s.prompt.Send()
		m.poller.add(descriptor)
		usual = usual && sent
	}
	m.answered = m.answered[:0]
	for usual {
		for i := 0; i < len(seats); {
			switch s := seats[i]; s.prompt.Receive(&s.turn) {
			case Answered:
				m.answered, seats = append(m.answered, s), slices.Delete(seats, i, i+1)
				m.poller.remove(i)
				continue
			case Unusual:
				usual = false
			}
			i++
		}
		usual = usual && len(seats) > 0 && m.poller.wait(patience-time.Since(began))
	}
	return seats
}

// takeAnswers comes after all the clocks have stopped, so that reading one bot's action costs no other.
func (m *Match) takeAnswers() {
	for _, s := range m.answered {
		s.prompt.Take(&s.turn)
		s.err = s.countAction()
	}
	m.answered = m.answered[:0]
}
