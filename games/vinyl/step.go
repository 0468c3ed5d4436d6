package vinyl

import (
	"slices"

	"github.com/bout-arena/bout/game"
)

// Step plays the set-up, or one second. actions has one entry for each seat, and log may be nil.
func (s *State) Step(actions []Action, log *game.Log) {
	s.log = log
	switch s.phase {
	case PhaseSetup:
		s.setUp(actions)
	case PhasePlay:
		s.play(actions)
	}
	s.log = nil
}

func (s *State) setUp(actions []Action) {
	s.clearOrders()
	s.acceptSetups(actions)
	s.phase = PhasePlay
	if s.rules.WarmUp {
		s.runSecond()
	}
}

func (s *State) play(actions []Action) {
	s.clearOrders()
	for seat := range seatCount {
		s.acceptOrders(seat, &actions[seat])
	}
	s.runTick(0, 0)
	s.runSecond()
	s.fireLasers()
	if s.turn++; s.turn >= s.rules.Turns {
		s.phase = PhaseOver
	}
}

func (s *State) runSecond() {
	for tick := 1; tick <= ticksPerStep; tick++ {
		s.runTick(tick, tickSeconds)
	}
}

func (s *State) runTick(tick int, dt float64) {
	s.tick = tick
	s.limitSpeeds()
	s.moveShips(dt)
	s.moveAsteroids(dt)
	s.resolveContacts()
	s.settle()
}

// settle removes the asteroids that were destroyed and adds those that were made.
func (s *State) settle() {
	if s.broken {
		s.asteroids = slices.DeleteFunc(s.asteroids, func(a asteroid) bool { return a.destroyed })
		s.broken = false
	}
	if len(s.born) > 0 {
		s.asteroids = append(s.asteroids, s.born...)
		s.born = s.born[:0]
	}
}
