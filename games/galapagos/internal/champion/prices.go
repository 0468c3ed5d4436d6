package champion

import "github.com/bout-arena/bout/games/galapagos"

// points is the one currency of all choices. A baby's health is worth 1,000 under any rules.
//
// The worths, costs and shares beside each kind of choice were found by self-play. A share is a
// percentage, and a jitter is how far noise can shift a worth.
type points = int

const (
	babyHealth points = 1000
	// never is below the worth of any choice.
	never points = -1 << 60
)

// percent scales a worth.
func percent(share int, of points) points { return share * of / 100 }

// prices turns the rules' numbers into points.
type prices struct {
	rules *galapagos.Rules
	// perHealth is the worth of 1 health, times 2^16.
	perHealth int
	// upkeep is the health lost from one of a seat's turns to its next.
	upkeep int
	// moveCost is never 0, so that a shorter walk is always better.
	moveCost points
	breeder
}

func newPrices(r *galapagos.Rules) prices {
	p := prices{rules: r, perHealth: babyHealth << 16 / r.BaseHealth, upkeep: 2 * r.HealthPerTurn}
	p.moveCost = max(1, p.health(r.HealthPerMove))
	p.breeder = breeder{carnivorous: p.profit(r.MaxStat*r.HealthPerCarnivorism) > 0, minStat: r.MinStat, maxStat: r.MaxStat}
	return p
}

func (p *prices) health(amount int) points { return amount * p.perHealth >> 16 }

// profit is what one life adds to a tribe that eats its dead, if a kill gives so much health.
func (p *prices) profit(carcass int) points {
	const lifespan = 4 // in the seat's turns
	return p.health(carcass + p.rules.BaseHealth - 2*p.rules.HealthPerBreed - lifespan*p.upkeep)
}

// carnivoreScore says, from 0 to 100, how well a tribe can live on its own dead if a kill gives so much health.
func (p *prices) carnivoreScore(carcass int) int {
	return min(100, max(0, 50+100*p.profit(carcass)/babyHealth))
}

// gain is the health that a meal adds to a unit that walks so many moves to it, without their cost.
func (p *prices) gain(b *unit, meal, moves int) int {
	return min(meal, b.MaxHealth-b.CurrentHealth+moves*p.rules.HealthPerMove)
}

func (p *prices) meatHealth(b *unit) int { return p.rules.HealthPerCarnivorism * b.Carnivorism }

func (p *prices) plantHealth(b *unit) int { return p.rules.HealthPerHerbivorism * b.Herbivorism }

func (p *prices) fertile(b *unit) bool {
	return b.CanBreed && b.CurrentHealth > p.rules.HealthPerBreed
}
