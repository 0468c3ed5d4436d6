package farm

import "github.com/bout-arena/bout/game"

// orders holds what each seat is to do in a step. An ignored action is replaced by pass.
type orders [numSeats]*Action

var pass Action

// Step plays one action for each seat. It does nothing once the match is over.
func (s *State) Step(actions []Action, log *game.Log) {
	switch s.phase {
	case PhaseLoadout:
		for seat, a := range s.admit(actions, log) {
			s.equip(seat, a, log)
		}
		s.phase = PhaseMove
	case PhaseMove:
		for seat, a := range s.admit(actions, log) {
			s.move(seat, a.Move, log)
		}
		s.phase = PhaseAction
	case PhaseAction:
		s.finishTurn(s.admit(actions, log), log)
	}
}

// admit sets aside the actions that do not fit the phase.
func (s *State) admit(actions []Action, log *game.Log) (admitted orders) {
	for seat := range admitted {
		admitted[seat] = &actions[seat]
		if field, reason := actions[seat].misfit(s.phase); reason != "" {
			log.Reject(seat, field, game.Whole, reason)
			admitted[seat] = &pass
		}
	}
	return admitted
}

func (s *State) finishTurn(given orders, log *game.Log) {
	turn := s.turn
	if s.rules.GrowBeforeActions {
		s.passTime(log)
		s.act(given, turn, log)
	} else {
		s.act(given, turn, log)
		s.passTime(log)
	}
	s.phase = PhaseMove
	if s.turn > s.rules.Turns {
		s.phase = PhaseOver
		s.awardAtEnd(log)
	}
}

func (s *State) passTime(log *game.Log) {
	s.grow()
	s.turn++
	s.wither(log)
}

// act carries out seat 0's order, then seat 1's. turn is the one being played, which s.turn may have left.
func (s *State) act(given orders, turn int, log *game.Log) {
	if !s.rules.SkipBadEntries {
		// Both are tried before either is carried out, so that seat 0 cannot void seat 1's order.
		for seat, a := range given {
			if !s.sound(seat, a, log) {
				given[seat] = &pass
			}
		}
	}
	for seat, a := range given {
		switch {
		case len(a.Buy) > 0:
			s.buy(seat, a.Buy, turn, log)
		case len(a.Plant) > 0:
			s.plant(seat, a.Plant, log)
		case len(a.Harvest) > 0:
			s.harvest(seat, a.Harvest, log)
		case a.UseItem != nil && *a.UseItem:
			s.useItem(seat, turn, log)
		}
	}
}

// sound reports whether an order is free of the entries that void it, and changes nothing.
func (s *State) sound(seat int, a *Action, log *game.Log) bool {
	var field string
	switch {
	case len(a.Buy) > 0 && !soundPurchases(seat, a.Buy, log):
		field = "buy"
	case len(a.Plant) > 0 && !s.soundPlantings(seat, a.Plant, log):
		field = "plant"
	case len(a.Harvest) > 0 && !s.soundHarvest(seat, a.Harvest, log):
		field = "harvest"
	default:
		return true
	}
	log.Reject(seat, field, game.Whole, orderVoided)
	return false
}
