package galapagos

const (
	matchOver     = "the match is over"
	unknownType   = `type must be "move", "eat", "breed" or "talk"`
	noCreature    = "id is not a living creature's"
	notYours      = "the creature belongs to the other seat"
	offMap        = "the square is off the map"
	notAdjacent   = "the square is not adjacent to the creature; x and y are absolute, and diagonals do not count"
	noMovesLeft   = "the creature has no movementLeft"
	creatureThere = "a creature stands on the square"
	plantThere    = "a plant of size 1 or more stands on the square"
	cannotEat     = "canEat is false: the creature has eaten or bred this turn, has just hatched, or began the turn in a stack"
	nothingToEat  = "the square holds nothing to eat"
	barePlant     = "the plant has size 0"
	noMate        = "mate is not a living creature's id"
	foreignMate   = "the mate belongs to the other seat"
	ownMate       = "a creature cannot be its own mate"
	distantMate   = "the mate is not adjacent to the creature; diagonals do not count"
	cannotBreed   = "canBreed is false: the creature has bred this turn, has just hatched, or began the turn in a stack"
	mateCannot    = "the mate's canBreed is false: it has bred this turn, has just hatched, or began the turn in a stack"
	tooWeak       = "the creature needs more health than healthPerBreed"
	mateTooWeak   = "the mate needs more health than healthPerBreed"
)

// Apply carries out one order of the seat that is to act, without ending its turn. It returns "", or
// else why the order changed nothing. A Step that passes then completes the turn.
func (s *State) Apply(order Order) (reason string) {
	if s.over {
		return matchOver
	}
	return s.apply(&order, nil)
}

func (s *State) apply(o *Order, eventRecorder *eventRecorder) string {
	switch o.Type {
	case Move, Eat, Breed:
	case Talk:
		if eventRecorder != nil {
			eventRecorder.talk(o.Message)
		}
		return ""
	default:
		return unknownType
	}
	i := s.find(o.ID)
	if i < 0 {
		return noCreature
	}
	switch c := &s.creatures[i]; {
	case c.Owner != s.seat():
		return notYours
	case o.Type == Breed:
		return s.breed(c, o.Mate, eventRecorder)
	case !s.rules.onMap(o.X, o.Y):
		return offMap
	case !c.adjacent(o.X, o.Y):
		return notAdjacent
	case o.Type == Move:
		return s.move(i, o.X, o.Y, eventRecorder)
	default:
		return s.eat(c, o.X, o.Y, eventRecorder)
	}
}

func (c *Creature) adjacent(x, y int) bool {
	dx, dy := c.X-x, c.Y-y
	return dx*dx+dy*dy == 1
}

func (s *State) move(i, x, y int, eventRecorder *eventRecorder) string {
	c, target := &s.creatures[i], s.at(x, y)
	switch {
	case c.MovementLeft <= 0:
		return noMovesLeft
	case target.count > 0:
		return creatureThere
	case target.count == planted && s.plants[target.index].Size > 0:
		return plantThere
	}
	if c.CurrentHealth -= s.rules.HealthPerMove; c.dead() {
		s.die(c, ofExhaustion, eventRecorder)
		return ""
	}
	if eventRecorder != nil {
		eventRecorder.move(c, x, y, s.PlantAt(x, y))
	}
	if target.count == planted {
		s.plants[target.index].ID, s.anyTrampled = trampledID, true
	}
	s.at(c.X, c.Y).count--
	*target = square{count: 1, index: int32(i)}
	c.X, c.Y = x, y
	c.MovementLeft--
	return ""
}

func (s *State) eat(c *Creature, x, y int, eventRecorder *eventRecorder) string {
	switch target := s.at(x, y); {
	case !c.CanEat:
		return cannotEat
	case target.count > 0:
		s.bite(c, s.oldestAt(x, y), eventRecorder)
	case target.count != planted:
		return nothingToEat
	case s.plants[target.index].Size == 0:
		return barePlant
	default:
		s.graze(c, &s.plants[target.index], eventRecorder)
	}
	c.CanEat = false
	return ""
}

func (s *State) graze(c *Creature, p *Plant, eventRecorder *eventRecorder) {
	p.Size--
	gain := c.heal(s.rules.HealthPerHerbivorism * c.Herbivorism)
	if eventRecorder != nil {
		eventRecorder.graze(c, p, gain)
	}
}

func (s *State) bite(c, victim *Creature, eventRecorder *eventRecorder) {
	damage, gain := s.rules.Damage(c, victim), 0
	if victim.CurrentHealth -= damage; victim.dead() {
		gain = c.heal(s.rules.HealthPerCarnivorism * c.Carnivorism)
	}
	if eventRecorder != nil {
		eventRecorder.bite(c, victim, damage, gain)
	}
	if victim.dead() {
		s.die(victim, ofBite, eventRecorder)
	}
}

// heal returns the health really gained. A meal never kills, even if a stat has drifted below 0.
func (c *Creature) heal(health int) int {
	before := c.CurrentHealth
	c.CurrentHealth = max(1, min(c.MaxHealth, before+health))
	return c.CurrentHealth - before
}

func (s *State) breed(c *Creature, mateID int, eventRecorder *eventRecorder) string {
	mate := s.Creature(mateID)
	switch {
	case mate == nil:
		return noMate
	case mate == c:
		return ownMate
	case mate.Owner != c.Owner:
		return foreignMate
	case !c.adjacent(mate.X, mate.Y):
		return distantMate
	case !c.CanBreed:
		return cannotBreed
	case !mate.CanBreed:
		return mateCannot
	case c.CurrentHealth <= s.rules.HealthPerBreed:
		return tooWeak
	case mate.CurrentHealth <= s.rules.HealthPerBreed:
		return mateTooWeak
	}
	for _, parent := range [...]*Creature{c, mate} {
		parent.CurrentHealth -= s.rules.HealthPerBreed
		parent.MovementLeft, parent.CanEat, parent.CanBreed = 0, false, false
	}
	s.eggs = append(s.eggs, s.rules.Offspring(c, mate))
	if eventRecorder != nil {
		eventRecorder.breed(c, mate)
	}
	return ""
}
