package champion

import (
	"slices"

	"github.com/bout-arena/bout/games/galapagos"
)

const (
	// maxAttempts ends a search that keeps finding the same few plans.
	maxAttempts = 200
	// victory outweighs any position.
	victory points = 1 << 50
	// matchSavings is the effort that the search has for a match, and a turn spends one of so many
	// instalments of what is left. Growth compounds, so the first turns matter most.
	matchSavings = 16_000_000
	instalments  = 35
	// Plans are played out for maxHorizon turns, or fewer if that would leave less than minPlans.
	maxHorizon = 4
	minPlans   = 12
	// The noise's strength is up to noiseRange percent from full.
	noiseRange = 70
	// A creature is judged as headWorth, its health, and a share of its merit above the usual.
	headWorth        = 800
	judgedMeritShare = 130
	// foeShare is below 100 because the other seat's play is only a guess.
	foeShare = 70
)

// plan is one way to play the turn.
type plan struct {
	orders  []galapagos.Order
	intents []intent
}

// searchStats describes a finished search, for the log.
type searchStats struct {
	// census is that of the position as it stands.
	census
	foes int
	// plans were each played out for horizon of the seat's turns.
	plans, horizon int
	// gain is how much better the best did than the planner's first thought.
	gain points
}

// search leaves the best plan that it can afford to find in c.best. The first is the planner's own;
// the others come from adding noise. Each is played out with the planner in both seats.
func (c *champion) search(seat int) searchStats {
	p := c.planner
	start := p.effort
	c.propose(noise{})
	c.best, c.latest = c.latest, c.best
	found := searchStats{census: p.census, foes: len(p.foes), plans: 1}
	found.heads = len(p.kin)

	allowance := c.savings / instalments
	horizon := min(maxHorizon, allowance/((p.effort-start+1)*minPlans))
	if horizon == 0 || found.raiding && found.heads > decisiveOdds*found.foes {
		return found
	}
	found.horizon, start = horizon, p.effort
	c.tried = append(c.tried[:0], c.best.fingerprint())
	c.playOut(horizon)
	first := c.judge(seat, found.usualMerit)
	for attempt := 0; p.effort-start < allowance && attempt < maxAttempts; attempt++ {
		c.propose(noise{&c.random, 100 - noiseRange + int(c.random.Uint64()>>33)%(2*noiseRange+1)})
		fingerprint := c.latest.fingerprint()
		if slices.Contains(c.tried, fingerprint) {
			continue
		}
		c.tried = append(c.tried, fingerprint)
		c.playOut(horizon)
		if gain := c.judge(seat, found.usualMerit) - first; gain > found.gain {
			c.best, c.latest, found.gain = c.latest, c.best, gain
		}
	}
	found.plans = len(c.tried)
	c.savings -= p.effort - start
	return found
}

// propose plays the turn on c.trial, and keeps the plan in c.latest.
func (c *champion) propose(w noise) {
	c.trial.CopyFrom(c.now)
	c.planner.play(&c.trial, w)
	c.latest.orders = append(c.latest.orders[:0], c.planner.orders...)
	c.latest.intents = append(c.latest.intents[:0], c.planner.intents...)
}

// fingerprint tells plans apart, so that none is played out twice.
func (p *plan) fingerprint() (hash uint64) {
	const prime = 1099511628211
	for i := range p.orders {
		o := &p.orders[i]
		for _, n := range [...]int{len(o.Type), o.ID, o.X, o.Y, o.Mate} {
			hash = (hash ^ uint64(n)) * prime
		}
	}
	return hash
}

// playOut goes on from the plan on c.trial until the other seat has answered so many turns. While
// the tribes are out of each other's reach, the other seat passes.
func (c *champion) playOut(horizon int) {
	var passes [2]galapagos.Action
	p, model := c.planner, &c.trial
	model.Step(passes[:], nil)
	for turn := 1; turn < 2*horizon && len(model.ToAct()) > 0; turn++ {
		if turn%2 == 0 || len(p.front) > 0 {
			p.play(model, noise{})
		}
		model.Step(passes[:], nil)
	}
}

// judge is what c.trial is worth to a seat whose tribe began with the usual merit.
func (c *champion) judge(seat int, usualMerit points) points {
	p, model := c.planner, &c.trial
	if len(model.ToAct()) == 0 {
		result := model.Result()
		margin := babyHealth * int(result.Scores[seat]-result.Scores[1-seat])
		if result.Ranks[seat] == 1 {
			return margin + victory
		}
		return margin - victory
	}
	model.View(seat, &p.view)
	var worth [2]points
	for i := range p.view.Creatures {
		b := &p.view.Creatures[i]
		worth[b.Owner] += headWorth + p.health(b.CurrentHealth) + percent(judgedMeritShare, p.merit(genesOf(b))-usualMerit)
	}
	for i := range p.view.Eggs {
		e := &p.view.Eggs[i]
		worth[e.Owner] += headWorth + babyHealth + percent(judgedMeritShare, p.merit(genesIn(e))-usualMerit)
	}
	return worth[seat] - percent(foeShare, worth[1-seat])
}
