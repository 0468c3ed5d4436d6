package champion

const (
	// lastTurns is the stretch in which eating kin no longer pays: it takes three turns for a kill to
	// become more than one baby.
	lastTurns = 3
	// A tribe up to smallTribe huddles on one spot. Each unit beyond adds roomShare to the square of its spread.
	smallTribe = 15
	roomShare  = 50
	// From raidingTribe on, a tribe that is not the smaller one attacks.
	raidingTribe = 25
	// From tramplingTribe on, room is scarcer than food, and bare plants are walked over.
	tramplingTribe = 240
	// decisiveOdds is a lead that needs neither search nor, past ampleTribe, more heads. Each head costs
	// CPU on every turn.
	decisiveOdds = 3
	ampleTribe   = 600
)

// census is what the planner knows of the tribes as wholes.
type census struct {
	// heads is the number of kin alive.
	heads int
	// eggsWanted is how many more eggs are worth laying in this turn.
	eggsWanted int
	// usualMerit is the kin's average.
	usualMerit points
	// meaty is the tribe's meatiness.
	meaty int
	// fastest is the most moves that any of the kin has.
	fastest int
	// heart is where the tribe gathers, and spread how far from it a unit is still at home.
	heartX, heartY, spread int
	// upkeepsLeft is how often hunger will still strike, and turnsLeft how many more turns the seat has.
	upkeepsLeft, turnsLeft int
	// raiding is true when the tribe is strong enough to go after the other.
	raiding bool
}

func (p *planner) count() {
	c := census{heads: len(p.kin), upkeepsLeft: max(0, p.rules.TurnLimit-p.view.Turn)}
	c.turnsLeft = c.upkeepsLeft / 2
	var carcass, weights int
	for _, b := range p.kin {
		c.usualMerit += b.merit
		carcass += p.meatHealth(b)
		c.fastest = max(c.fastest, b.MovementLeft)
		// The slow count for more, so that the quick do the walking.
		const inertia = 12
		weight := 1 + inertia/(1+max(0, b.Speed))
		c.heartX, c.heartY, weights = c.heartX+weight*b.X, c.heartY+weight*b.Y, weights+weight
	}
	if c.heads > 0 {
		c.usualMerit /= c.heads
		c.meaty = p.carnivoreScore(carcass / c.heads)
		c.heartX, c.heartY = (c.heartX+weights/2)/weights, (c.heartY+weights/2)/weights
	}
	for 100*c.spread*c.spread < roomShare*(c.heads-smallTribe) {
		c.spread++
	}
	c.raiding = c.heads >= raidingTribe && c.heads >= len(p.foes)
	c.eggsWanted = max(ampleTribe, decisiveOdds*len(p.foes)) - c.heads
	p.census = c
}

// hunger is the health that a unit loses before its next turn, or before the end if that is near.
func (p *planner) hunger() int {
	if p.turnsLeft <= lastTurns {
		return p.upkeepsLeft * p.rules.HealthPerTurn
	}
	return p.upkeep
}
