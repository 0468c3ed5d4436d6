package champion

const (
	// roamSight bounds the squares searched for somewhere to go.
	roamSight = 60
	// roamAhead is how many moves beyond this turn's that search looks.
	roamAhead = 4
	// quarries bounds the foes that a raider chooses among.
	quarries = 16
	// Each square nearer to the tribe's heart is worth homingWorth, and up to meatyHomingWorth more where
	// kin are food. In a raid each square nearer to a foe is worth raidWorth instead.
	homingWorth      = 45
	meatyHomingWorth = 75
	raidWorth        = 80
	// toilShare is how much of the hunger of a journey counts against it.
	toilShare = 35
	// maxPull bounds the worth of a move towards a goal, so that danger outweighs it.
	maxPull = 70
	// In a tribe past smallTribe, one with more than cosy squares blocked gains elbowWorth for each fewer.
	elbowWorth = 100
	// A plant draws by the meals in it, and by up to regrowthShare of a meal for the next to grow.
	plantLureShare = 140
	regrowthShare  = 140
	// A foe that would lose an exchange of bites draws by the damage of the first.
	preyLureShare = 80
	// A mate for next turn draws by mateLure and its merit.
	mateLure       = 420
	mateMeritShare = 45

	stepJitter = 15
	goalJitter = 120
)

// roam spends the moves that are left: out of stacks and danger, and towards next turn's business.
func (p *planner) roam() {
	for _, b := range p.kin {
		if b.alive() && b.MovementLeft > 0 {
			p.wander(b)
		}
	}
}

func (p *planner) wander(b *unit) {
	reach := p.reach(b, p.hunger())
	if reach == 0 {
		return
	}
	stacked, from := p.stacked(b), b.at
	p.look(b.at, reach+roamAhead, roamSight)
	goal, pull := p.chooseGoal(b)
	p.path = p.route(goal, p.path)

	// The unit is not in its own way.
	if !stacked {
		p.squares[from].ground = open
	}
	best, most := step{}, never
	for _, s := range p.walked {
		moves := int(s.distance)
		if moves > reach {
			break
		}
		worth := -moves * p.moveCost
		if moves < len(p.path) && p.path[moves] == s.at {
			worth += moves * pull
		}
		if moves == 0 && stacked {
			worth -= stackCost
		}
		if worth += p.jitter(stepJitter); worth <= most {
			continue
		}
		if worth -= p.squareCost(b, s.at, b.CurrentHealth-moves*p.rules.HealthPerMove); worth > most {
			best, most = s, worth
		}
		p.effort++
	}
	p.squares[from].ground = taken
	if p.walk(b, best) && goal.distance > best.distance {
		p.intend(travelling, b.at, goal.at)
	}
}

// chooseGoal picks the step of the latest flood where the unit would like to be, and says what each
// move towards it is worth.
func (p *planner) chooseGoal(b *unit) (goal step, pull points) {
	x, y, slack, draw := p.heartX, p.heartY, p.spread, homingWorth+percent(p.meaty, meatyHomingWorth)
	if p.raiding && len(p.foes) > 0 {
		foe := p.nearestFoe(b)
		x, y, slack, draw = foe.X, foe.Y, 1, raidWorth
	}
	toil := p.moveCost + percent(toilShare, p.health(p.upkeep))/max(1, b.Speed)
	worthOf := func(s step) points {
		sx, sy := p.place(s.at)
		return -draw*max(0, abs(sx-x)+abs(sy-y)-slack) - toil*int(s.distance)
	}
	goal = p.walked[0]
	staying := worthOf(goal)
	most := staying
	if p.heads > smallTribe && p.crowding(b.at) > cosy {
		// Those that can get out of a jam leave room to those that cannot.
		for _, s := range p.walked[1:] {
			if worth := worthOf(s) + elbowWorth*(p.crowding(b.at)-p.crowding(s.at)); worth > most {
				goal, most = s, worth
			}
		}
		p.effort += len(p.walked)
	} else if staying < 0 {
		for _, s := range p.walked[1:] {
			if worth := worthOf(s); worth > most {
				goal, most = s, worth
			}
		}
		p.effort += len(p.walked) / 2
	}
	for _, s := range p.met {
		if attraction := p.attraction(b, s); attraction > 0 {
			beside := p.walked[s.from]
			if worth := worthOf(beside) + attraction + p.jitter(goalJitter); worth > most {
				goal, most = beside, worth
			}
		}
	}
	return goal, p.moveCost + min(maxPull, (most-staying)/max(1, int(goal.distance)))
}

// attraction is what it is worth to a unit to stand beside the thing that a flood met.
func (p *planner) attraction(b *unit, s step) points {
	other := p.unitAt(s.at)
	switch ripe := p.rules.HealthPerBreed + p.upkeep; {
	case other == nil:
		plant := p.plants[p.squares[s.at].index]
		const maxMeals, soon = 3, 10
		meals := 100 * min(plant.Size, maxMeals)
		if plant.TurnsUntilGrowth > 0 {
			meals += regrowthShare * soon / (soon + plant.TurnsUntilGrowth)
		}
		return percent(plantLureShare, p.health(min(percent(meals, p.plantHealth(b)), b.MaxHealth-b.CurrentHealth+p.rules.HealthPerBreed)))
	case other.Owner != b.Owner:
		ours, theirs := p.rules.Damage(b.Creature, other.Creature), p.rules.Damage(other.Creature, b.Creature)
		if ours*b.CurrentHealth > theirs*other.CurrentHealth {
			return percent(preyLureShare, p.health(min(ours, other.CurrentHealth)))
		}
		return 0
	case b.CurrentHealth > ripe && other.CurrentHealth > ripe:
		return mateLure + percent(mateMeritShare, other.merit-p.usualMerit)
	}
	return 0
}

func (p *planner) nearestFoe(b *unit) (nearest *unit) {
	least := -never
	for i := 0; i < len(p.foes); i += 1 + len(p.foes)/quarries {
		foe := p.foes[i]
		distance := abs(foe.X-b.X) + abs(foe.Y-b.Y)
		if !foe.alive() {
			distance += p.rules.MapWidth + p.rules.MapHeight
		}
		if distance < least {
			nearest, least = foe, distance
		}
	}
	return nearest
}
