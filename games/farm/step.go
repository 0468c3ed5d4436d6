package farm

import "github.com/bout-arena/bout/game"

// orders holds what each seat is to do in a step. An ignored action is replaced by pass.
type orders [numSeats]*Action

var pass Action

// Step plays one action for each seat. It does nothing once the match is over.
func (s *State) Step(actions []Action, log *game.Log) {
	switch s.phase {
	case PhaseLoadout:
		for seat, a := range filterActions(actions, loadoutKeys, log) {
			s.equip(seat, a, log)
		}
		s.phase = PhaseMove
	case PhaseMove:
		for seat, a := range filterActions(actions, moveKey, log) {
			s.move(seat, a.Move, log)
		}
		s.phase = PhaseAction
	case PhaseAction:
		s.finishTurn(filterActions(actions, actionKeys, log), log)
	}
}

// filterActions sets aside the actions that do not fit the phase.
func filterActions(actions []Action, allowed keySet, log *game.Log) (admitted orders) {
	for seat := range admitted {
		admitted[seat] = &actions[seat]
		if keys := actions[seat].keys(); !keys.fits(allowed) {
			field, reason := keys.keyError(allowed)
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
	strict := [numSeats]bool{!s.rules.SkipBadEntries, !s.rules.SkipBadEntries}
	if strict[1] && s.withinReach() {
		// An entry that seat 0 invalidates must not void seat 1's order, so that order is judged beforehand.
		if !s.prepare(1, given[1], true, log) {
			given[1] = &pass
		}
		strict[1] = false
	}
	for seat, a := range given {
		if !s.prepare(seat, a, strict[seat], log) {
			continue
		}
		switch {
		case len(a.Buy) > 0:
			s.buy(seat, a.Buy, turn, log)
		case len(a.Plant) > 0:
			s.plant(seat, log)
		case len(a.Harvest) > 0:
			s.harvest(seat, log)
		case a.UseItem != nil && *a.UseItem:
			s.useItem(seat, turn, log)
		}
	}
}

// withinReach is false when nothing that seat 0 does can touch a tile that seat 1 can work.
func (s *State) withinReach() bool {
	first, second := &s.farmers[0], &s.farmers[1]
	reach := max(s.plantRadius(first), s.harvestRadius(first))
	if first.item == Scarecrow {
		reach = max(reach, 2*s.rules.ScarecrowRadius) // to the corner of its square
	}
	return first.Distance(second.Tile) <= reach+max(s.plantRadius(second), s.harvestRadius(second))
}

// prepare rejects an order's bad entries and drafts the good ones, leaving the position as it is. It
// reports whether the order stands, which under strict rules takes every entry.
func (s *State) prepare(seat int, a *Action, strict bool, log *game.Log) bool {
	field, sound := "", true
	switch {
	case len(a.Buy) > 0:
		field, sound = "buy", preparePurchases(seat, a.Buy, log)
	case len(a.Plant) > 0:
		field, sound = "plant", s.preparePlanting(seat, a.Plant, log)
	case len(a.Harvest) > 0:
		field, sound = "harvest", s.prepareHarvest(seat, a.Harvest, log)
	}
	if strict && !sound {
		log.Reject(seat, field, game.Whole, orderVoided)
		return false
	}
	return true
}
