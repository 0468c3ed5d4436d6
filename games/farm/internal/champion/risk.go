package champion

import "math"

const (
	// safeLead is the multiple of a harmless rival's wealth from which it stakes no more than its lead.
	safeLead = 4
	// It keeps back this share of its lead, so that the worst case is still a win. A rival who is not
	// harmless may add to what it has.
	harmlessMargin = 0.01
	activeMargin   = 0.1
	// premium is the least return that is worth risking a seed's price for. A probe needs none.
	premium = 0.12
	// firstProbe is the share of its money that the first seed of the match may cost, and laterProbe the
	// share for the first of a dearer kind. Losing either leaves enough to recover with.
	firstProbe = 1.0 / 16
	laterProbe = 0.4
	// catchUp is how many times its deficit it stakes against an active rival: enough for most crops to
	// make it up in one trip.
	catchUp = 5
	// retryLead is how many more times a seed's price it must lead by, for each probe that has failed.
	retryLead = 3
	// stepDown is how many times cheaper than a failed probe the next must be, so that few can fail.
	stepDown = 4

	unlimited = math.MaxFloat64
)

// risk says how much a trip may put in the rival's power. Only the winner counts, so a lead is worth
// more than any profit that could cost it.
type risk struct {
	reputation
	rivalWealth float64
	// harmless is true while the rival has neither farmed nor interfered.
	harmless bool
	// bold lifts the premium and the limit on a probe's price, for rules under which nothing else pays.
	bold bool
	// canHedge is true if it can stake more than its lead on a hedge, and so need not on anything else.
	canHedge bool
	// longArmed is true if the rival can harvest one bed while it guards another.
	longArmed bool
}

func (b *bot) risk() risk {
	return risk{
		reputation: b.rival.reputation, rivalWealth: b.wealth(b.them), harmless: b.them.Record.Spent == 0 && !b.rival.meddled,
		canHedge: b.canHedge(), longArmed: b.them.HarvestRadius > b.them.ProtectionRadius,
	}
}

// budget limits one trip's seeds.
type budget struct {
	// stake is the most to spend, all of which a camper can leave to wither.
	stake float64
	// A kind dearer than proven has yet to be left alone by the rival. Such seeds may cost untried in
	// all, or else there is only one, which may cost probe.
	proven, untried, probe float64
	// premium is the least return on a seed of a proven kind.
	premium float64
	// hedge allows a hedged trip, which the other limits do not bind.
	hedge bool
}

// spare is how much it could lose and still expect to win.
func (r *risk) spare(money float64) float64 {
	lead := max(0, money-r.rivalWealth)
	if r.harmless {
		return float64(lead * (1 - harmlessMargin))
	}
	return float64(max(float64(lead/2), lead-r.rivalWealth) * (1 - activeMargin))
}

func (r *risk) budget(money, proven float64) budget {
	lead := money - r.rivalWealth
	spare := r.spare(money)
	switch {
	case r.blocks >= waryAfter && lead < 0:
		return budget{stake: money / 2, untried: money} // to do nothing is to lose
	case r.blocks >= waryAfter:
		spare /= float64(1 + r.blocks)
		return budget{stake: spare, untried: spare}
	}
	b := budget{stake: money, proven: proven, untried: spare / 2, probe: max(spare, money*laterProbe), premium: premium}
	switch {
	case lead > 0 && (!r.harmless || money >= safeLead*r.rivalWealth):
		b.stake = spare
	case !r.harmless:
		b.stake = min(money, max(-lead*catchUp, money*firstProbe))
	case r.canHedge && (lead > 0 || !r.bold):
		if b.stake, b.hedge = spare, proven > 0; !b.hedge {
			b.stake = max(spare, money*firstProbe)
		}
	}
	switch {
	case r.failedProbes > 0:
		b.untried, b.premium = 0, 0
		b.probe = max(min(b.probe, r.coveted/stepDown), spare/float64(1+retryLead*r.failedProbes))
	case r.bold:
		b.probe, b.premium = money, 0
	case proven == 0:
		b.probe = max(spare, money*firstProbe)
	}
	return b
}

// maxSeedPrice is the highest price that a trip can pay for one more seed.
func (b *budget) maxSeedPrice(t *trip) float64 {
	limit := max(b.proven, b.untried-t.untried)
	switch {
	case t.cost == 0:
		limit = max(limit, b.probe)
	case t.untried > b.untried:
		return 0 // whatever grew beside a probe would be lost with it
	}
	return min(limit, b.stake-t.cost)
}

// exposure is the most, in cost and value together, to leave growing in beds that it is not guarding.
// cost and profit are those of the bed that it is.
func (r *risk) exposure(money, cost, profit float64) float64 {
	assured := profit
	if r.longArmed {
		assured = -cost
	}
	switch lead := money - r.rivalWealth; {
	case r.blocks >= waryAfter:
		return 0
	case lead < 0 && r.suspicion == 0:
		return unlimited
	default:
		return (r.spare(money) + assured) / float64(1+r.suspicion)
	}
}
