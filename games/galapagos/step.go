package galapagos

import "github.com/bout-arena/bout/game"

// Step plays the turn of the seat that is to act, and the upkeep of the next turn.
func (s *State) Step(actions []Action, log *game.Log) {
	if s.over {
		return
	}
	eventRecorder := s.newEventRecorder(log)
	s.applyOrders(actions[s.seat()].Orders, log, eventRecorder)
	s.turn++
	if s.rules.PlayLastTurn && s.turn > s.rules.TurnLimit {
		s.finish()
		return
	}
	s.upkeep(eventRecorder)
	if s.population[0] == 0 || s.population[1] == 0 || !s.rules.PlayLastTurn && s.turn >= s.rules.TurnLimit {
		s.finish()
	}
}

func (s *State) applyOrders(orders []Order, log *game.Log, eventRecorder *eventRecorder) {
	for i := range orders {
		// An order with no type holds the place of one that was refused as it was read.
		if reason := s.apply(&orders[i], eventRecorder); reason != "" && orders[i].Type != "" {
			log.Reject(s.seat(), ordersKey, i, reason)
		}
	}
}

func (s *State) upkeep(eventRecorder *eventRecorder) {
	firstBaby := len(s.creatures)
	s.hatchEggs(eventRecorder)
	s.ageCreatures(firstBaby, eventRecorder)
	s.growPlants()
}

func (s *State) hatchEggs(eventRecorder *eventRecorder) {
	waiting := s.eggs[:0]
	for i := range s.eggs {
		egg := &s.eggs[i]
		if egg.Owner != s.seat() {
			waiting = append(waiting, *egg)
			continue
		}
		s.add(s.rules.hatch(egg))
		if eventRecorder != nil {
			eventRecorder.hatch(&s.creatures[len(s.creatures)-1])
		}
	}
	s.eggs = waiting
}

// ageCreatures charges and refreshes the creatures before firstBaby, and closes the gaps that the dead
// have left in the list.
func (s *State) ageCreatures(firstBaby int, eventRecorder *eventRecorder) {
	s.resizeIndexHints()
	all, kept := s.creatures, 0
	for i := range all {
		c := &all[i]
		if c.dead() {
			continue
		}
		if i >= firstBaby {
			s.settle(kept, c)
		} else {
			if c.CurrentHealth -= s.rules.HealthPerTurn; c.dead() {
				s.die(c, ofHunger, eventRecorder)
				continue
			}
			alone := s.settle(kept, c)
			c.MovementLeft, c.CanEat, c.CanBreed = c.Speed, alone, alone
		}
		if kept != i {
			all[kept] = *c
		}
		kept++
	}
	s.creatures = all[:kept]
	s.linkStacks()
}

func (s *State) die(c *Creature, cause cause, eventRecorder *eventRecorder) {
	s.bury(c)
	if eventRecorder != nil {
		eventRecorder.death(c, cause)
	}
}

func (s *State) growPlants() {
	if s.anyTrampled {
		s.placePlants()
	}
	plants := s.plants
	for i := range plants {
		p := &plants[i]
		if p.TurnsUntilGrowth--; p.TurnsUntilGrowth > 0 {
			continue
		}
		hasRoom := p.Size < s.rules.PlantMaxSize
		if s.rules.FullPlantStalls && (!hasRoom || p.TurnsUntilGrowth < 0) {
			continue
		}
		if hasRoom {
			p.Size++
		}
		p.TurnsUntilGrowth = p.GrowthRate
	}
}

// finish ends the match, and draws lots in case nothing else separates the seats.
func (s *State) finish() {
	s.over = true
	s.luckySeat = int(s.rng.Uint64() >> 63)
}

// Result gives each seat's number of creatures, and the ranks after the tie-breaks.
func (s *State) Result() game.Result {
	leader := s.leader()
	return game.Result{
		Scores: []float64{float64(s.population[0]), float64(s.population[1])},
		Ranks:  game.Ranks(seatCount, func(a, _ int) bool { return a == leader }),
	}
}

func (s *State) leader() int {
	lead := s.population[0] - s.population[1]
	if lead == 0 {
		lead = s.statTotal(0) - s.statTotal(1)
		if lead != 0 && s.rules.StatTieBreak == TieBreakSeat0 {
			return 0
		}
	}
	switch {
	case lead > 0:
		return 0
	case lead < 0:
		return 1
	case s.over:
		return s.luckySeat
	}
	return game.Nobody
}

func (s *State) statTotal(seat int) (total int) {
	for i := range s.creatures {
		if c := &s.creatures[i]; c.Owner == seat && !c.dead() {
			total += c.StatTotal()
		}
	}
	return total
}
