package champion

import (
	"cmp"
	"slices"

	"github.com/bout-arena/bout/games/vinyl/internal/geom"
)

const (
	// refillShare is the part of its fuel that a ship is expected to put into its shield under fire.
	refillShare = 0.7
	// dentValue is that of a unit of damage to a ship that cannot be finished off.
	dentValue = 0.28
	// followUp is the chance that a kill which takes several steps is carried through.
	followUp = 0.8
	// rangePenalty is how much dearer a shot is, for each share of the longest beam that it spends on
	// reaching a target that is still coming nearer.
	rangePenalty = 2.7
	// overkill is the damage that a volley has to spare, in case the target moves off or charges a little.
	overkill = 1.23
)

// toughness is the damage that it takes to destroy a ship over several steps.
func (b *bot) toughness(s *ship) float64 { return s.Shield + float64(refillShare*s.Fuel) }

type gun struct {
	pilot *pilot
	shot  shot
}

// volley is some ships' shots at one enemy.
type volley struct {
	prey   *ship
	guns   []gun
	profit float64
}

// volleyAt adds guns, the nearest first, until they would destroy the prey, and keeps as many as pay best.
func (b *bot) volleyAt(prey *ship) (best volley) {
	guns, firepower := b.gunsOn(prey)
	worth, toughness := b.worth(prey, b.theirs), b.toughness(prey)
	unitValue := dentValue
	if firepower > toughness && b.timeLeft() > 2 {
		unitValue = max(unitValue, followUp*worth/(toughness+overkill))
	}

	// A ship that has just charged its shield may well do so again.
	needed := prey.Shield + min(prey.Fuel, prey.LastOrders.Shield/2) + overkill
	var dealt, cost float64
	chance := 1.0
	for i := range guns {
		p, s := guns[i].pilot, &guns[i].shot
		var damage float64
		s.length, damage = b.beamFor(p, needed-dealt, s.line.Len())
		price := b.priceOfAmmo(p, b.ammoValue())
		if s.line.Dot(prey.v.Sub(p.v)) < 0 && !b.docksAt(prey.at(2)) {
			price *= 1 + rangePenalty*s.line.Len()/b.rules.MaxLaser
		}
		cost += price*s.length/b.rules.LaserPerFuel + p.coastingCost()
		chance = min(chance, s.chance)
		kills := damage == needed-dealt
		dealt += damage
		gain := min(dealt*unitValue, followUp*worth)
		if kills {
			gain = worth
		}
		if profit := float64(chance*gain) - cost; profit > best.profit {
			best = volley{prey, guns[:i+1], profit}
		}
		if kills {
			break
		}
	}
	return best
}

// gunsOn lists the ships that can hit the prey, and the damage that all their fuel would do.
func (b *bot) gunsOn(prey *ship) (guns []gun, firepower float64) {
	guesses := b.opponentModel.guesses(&b.world, prey)
	for i := range b.pilots {
		p := &b.pilots[i]
		if b.beamDamage(b.ammo(p), distance(p.next, prey.next)) == 0 {
			continue
		}
		if s := aim(p.next, guesses[:], prey.radius); s.chance > 0 && b.canAim(p, s.line) {
			guns = append(guns, gun{p, s})
			firepower += b.firepower(b.ammo(p), s.line.Len())
		}
	}
	slices.SortStableFunc(guns, func(x, y gun) int { return cmp.Compare(x.shot.line.Len2(), y.shot.line.Len2()) })
	return guns, firepower
}

// aim finds the line that covers the likeliest guesses. It tries each guess, and the point between
// each and the next.
func aim(from geom.Vec, guesses []guess, radius float64) (best shot) {
	var bestScore float64
	for i := range 2*len(guesses) - 1 {
		line := offset(from, guesses[i/2].p.Add(guesses[(i+1)/2].p).Scale(0.5))
		along := line.Unit()
		var chance, score float64
		for _, g := range guesses {
			to := offset(from, g.p)
			if miss := along.Scale(to.Len()).Sub(to).Len() / radius; miss < 0.95 {
				// Of two lines that cover the same guesses, the more central is the safer.
				chance, score = chance+g.chance, score+float64(g.chance*(1-miss*miss/5))
			}
		}
		if score > bestScore {
			best, bestScore = shot{line: line, chance: chance, at: "ship"}, score
		}
	}
	return best
}
