package champion

import (
	"cmp"
	"slices"

	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/farm/internal/botutil"
)

const (
	// unguessedThreat is the weight of a crop that the rival could take, though no habit leads it there.
	unguessedThreat = 0.3
	// lateGuard is the weight of a guard that may come after the rival has been and gone.
	lateGuard = 0.25
	// likely is the chance from which it counts on a crop.
	likely = 0.5
	// homePull favours, among equal posts, one that is a turn nearer to the grocer.
	homePull = 0.01
	// feintOdds is how many times more a feint must stand to win than it leaves behind.
	feintOdds = 4
)

// neighbourhood holds the offsets from a crop at which it considers standing.
var neighbourhood = [...]farm.Tile{{}, {X: -1}, {X: 1}, {Y: -1}, {Y: 1}}

// post is a place to stand among crops. Harvesting, guarding, stealing and blocking are all the same
// choice: be where the most can be taken, and the most kept from the rival.
type post struct {
	farm.Tile
	found bool
	// taken is the value that it expects to harvest on this turn, and denied the worth that it guards.
	taken, denied float64
	// raid is true if most of the post's merit is in the rival's crops.
	raid bool
}

// claim is a crop with each farmer's chances of it.
type claim struct {
	crop
	open float64
	// threat weighs the risk that the rival takes it, which it first can on the turn due.
	threat float64
	due    int
}

func (b *bot) claimOn(c crop) claim {
	reach := b.them.HarvestRadius
	out := claim{crop: c, open: b.chanceOpen(c.Tile), due: max(c.ripe, b.arrival(b.them, c.Tile, reach))}
	nearest := farm.Tile{X: c.X, Y: max(0, c.Y-reach)}
	if !b.sheltered(b.me, c.Tile) && out.due <= c.last && out.due+b.turnsHome(b.them, nearest) <= b.rules.Turns {
		out.threat = unguessedThreat + b.rival.chanceNear(c.Tile, reach+1)
	}
	return out
}

func (b *bot) bestPost(crops []crop) (best post) {
	claims := make([]claim, len(crops))
	for i, c := range crops {
		claims[i] = b.claimOn(c)
	}
	var most float64
	for _, c := range crops {
		for _, offset := range neighbourhood {
			if t := botutil.Shift(c.Tile, offset); b.rules.OnBoard(t) {
				if p, merit := b.judge(t, claims); merit > most {
					best, most = p, merit
				}
			}
		}
	}
	return best
}

// judge weighs each crop that a post reaches by how soon it matters.
func (b *bot) judge(t farm.Tile, claims []claim) (p post, merit float64) {
	p = post{Tile: t, found: true}
	arrival, lastUseful := b.arrival(b.me, t, 0), b.rules.Turns-b.turnsHome(b.me, t)
	room, theirs := b.room, 0.0
	for i := range claims {
		c, gain := &claims[i], 0.0
		distance := t.Distance(c.Tile)
		if when := max(arrival, c.ripe); distance <= b.me.HarvestRadius && room > 0 && c.open > 0 && when <= min(c.last, lastUseful) {
			gain = c.worth * c.open / float64(1+when-b.turn)
			if c.open > likely {
				room--
				if when == b.turn {
					p.taken += c.worth
				}
			}
		}
		if distance <= b.me.ProtectionRadius && c.threat > 0 && arrival <= c.last {
			kept := c.worth * c.threat / float64(1+max(arrival, c.due)-b.turn)
			if arrival > c.due {
				kept = float64(kept * lateGuard)
			}
			gain += kept
			p.denied += c.worth
		}
		if merit += gain; !c.mine {
			theirs += gain
		}
	}
	p.raid = theirs > merit-theirs
	return p, merit / (1 + float64(homePull*float64(b.turnsHome(b.me, t))))
}

// harvestOrder takes all that it can, the dearest first, or returns nil.
func (b *bot) harvestOrder() (order []farm.Tile) {
	var ripe []crop
	for i := range b.view.Crops {
		if c := &b.view.Crops[i]; b.me.Distance(c.Tile) <= b.me.HarvestRadius && !b.view.Guarded(b.rules, c.Tile) {
			if c := b.appraise(c); c.worth > 0 && c.ripe <= b.turn && b.turn <= c.last {
				ripe = append(ripe, c)
			}
		}
	}
	slices.SortStableFunc(ripe, func(p, q crop) int { return cmp.Compare(q.worth, p.worth) })
	for _, c := range ripe[:botutil.Clamp(b.room, 0, len(ripe))] {
		order = append(order, c.Tile)
	}
	return order
}

// rivalAtCrops reports whether the rival is guarding any of the champion's own.
func (b *bot) rivalAtCrops(crops []crop) bool {
	return slices.ContainsFunc(crops, func(c crop) bool { return c.mine && b.them.Distance(c.Tile) <= b.them.ProtectionRadius })
}

// feintDistance is how far off a follower must be led to leave a bed open.
func (b *bot) feintDistance() int { return b.them.ProtectionRadius + maxBedWidth + 1 }

// mayFeint reports whether the rival is at its heels just before a harvest, and leaving the post for a
// turn costs little.
func (b *bot) mayFeint(crops []crop, p post) bool {
	if b.rival.weights[following] < 1 || b.me.Distance(p.Tile) > b.me.Speed-b.feintDistance() {
		return false
	}
	var coming, risked float64
	for _, c := range crops {
		switch {
		case c.ripe == b.turn+1:
			coming += c.worth
		case c.ripe > b.turn:
		case !b.sheltered(b.me, c.Tile):
			risked += c.worth
		case b.plan.task != feinting:
			coming += c.worth
		}
	}
	return coming > feintOdds*(risked+p.taken)
}

// feint steps aside. A rival who follows arrives just as the champion has gone back.
func (b *bot) feint(from farm.Tile) plan {
	d := b.feintDistance()
	asides := [...]farm.Tile{{X: -d}, {Y: -d}, {X: d}, {Y: d}}
	first := b.rng.IntN(len(asides))
	for i := range asides {
		if t := botutil.Shift(from, asides[(first+i)%len(asides)]); b.rules.OnBoard(t) {
			return plan{feinting, t}
		}
	}
	return plan{tending, from}
}
