package champion

import (
	"math/rand/v2"
	"slices"
)

const (
	// Each step, the plan is shaken so many times, by taking out up to perturbedStops stops and putting them back.
	perturbations, perturbedStops = 3, 6
	// freshPasses is how many passes a plan gets when it starts from nothing. A kept plan gets one.
	freshPasses = 4
	// gain is the least improvement that counts, so that equal plans do not take turns.
	gain = 0.01
)

// planner shares the stops among the party. It keeps its plan from step to step, and improves it by
// local search.
type planner struct {
	*world
	roads  *roads
	rivals *rivals
	rng    *rand.Rand
	party  []*member

	stops []stop
	exits []exit
	// legs lead from the stops, and then the members, to the stops, and then the exits.
	legs [maxStops + maxParty][maxStops + maxExits]leg
	// sparePortals is how many portals will be left when every rival has taken one.
	sparePortals int
	// demand is the chance that a rival will use any given portal.
	demand             float64
	risk, riskPerWound float64

	tours, saved [maxParty]tour
	worths       [maxParty]float64
	trial, other tour
}

// plan gives each member a tour and an exit.
func (p *planner) plan(party []*member) {
	p.party = party
	p.listExits()
	p.listStops()
	p.weighRisks()
	clear(p.legs[:])
	passes := 1
	if !p.resume() {
		passes = freshPasses
	}
	for ; passes > 0 && len(p.stops) > 0; passes-- {
		p.improve()
	}
	for who, m := range party {
		m.tour, m.exit = m.tour[:0], nowhere
		for _, i := range p.tours[who] {
			m.tour = append(m.tour, p.stops[i].at)
		}
		if _, exit := p.appraise(who, p.tours[who]); exit >= 0 {
			m.exit = p.exits[exit].at
		}
	}
}

// resume takes up the last step's tours, and reports whether there were any.
func (p *planner) resume() (resumed bool) {
	var taken [maxStops]bool
	for who, m := range p.party {
		visits := p.tours[who][:0]
		for _, at := range m.tour {
			i := slices.IndexFunc(p.stops, func(s stop) bool { return s.at == at })
			if i < 0 && p.layout[at] <= spikes {
				// An opening recedes as we come nearer.
				i = slices.IndexFunc(p.stops, func(s stop) bool { return s.task == exploring && s.at.apart(at) <= 3 })
			}
			if i >= 0 && !taken[i] {
				visits, taken[i] = append(visits, uint8(i)), true
			}
		}
		for p.set(who, visits); p.worths[who] == infeasible; p.set(who, visits) {
			visits = visits[:len(visits)-1]
		}
		resumed = resumed || len(m.tour) > 0
	}
	return resumed || p.turn > 1
}

func (p *planner) set(who int, visits tour) {
	p.tours[who] = append(p.tours[who][:0], visits...)
	p.worths[who], _ = p.appraise(who, visits)
}

func (p *planner) total() (sum float64) {
	for _, worth := range p.worths[:len(p.party)] {
		sum += worth
	}
	return sum
}

func (p *planner) improve() {
	// Half of the stops a step is enough, as the plan changes slowly.
	for i := range p.stops {
		if !p.planned(uint8(i)) || (i+p.turn)%2 == 0 {
			p.attempt(func() { p.remove(uint8(i)); p.insert(uint8(i)) })
		}
	}
	for who := range p.party {
		p.reverseParts(who)
		for other := range who {
			p.swapTails(who, other)
		}
	}
	for range perturbations {
		p.attempt(p.perturb)
	}
}

func (p *planner) planned(stop uint8) bool {
	return slices.ContainsFunc(p.tours[:len(p.party)], func(t tour) bool { return slices.Contains(t, stop) })
}

// attempt makes a change, and takes it back unless it is for the better.
func (p *planner) attempt(change func()) {
	worths, before := p.worths, p.total()
	for who := range p.party {
		p.saved[who] = append(p.saved[who][:0], p.tours[who]...)
	}
	if change(); p.total() < before+float64(gain*p.coin) {
		p.tours, p.saved, p.worths = p.saved, p.tours, worths
	}
}

func (p *planner) remove(stop uint8) {
	for who := range p.party {
		if i := slices.Index(p.tours[who], stop); i >= 0 {
			p.set(who, slices.Delete(p.tours[who], i, i+1))
		}
	}
}

// insert puts a stop where it adds most, if it adds anything.
func (p *planner) insert(stop uint8) {
	best, bestWho, bestPlace := 0.0, -1, 0
	for who := range p.party {
		p.trial = append(append(p.trial[:0], stop), p.tours[who]...)
		for place := range p.trial {
			if place > 0 {
				p.trial[place-1], p.trial[place] = p.trial[place], stop
			}
			if worth, _ := p.appraise(who, p.trial); worth-p.worths[who] > best {
				best, bestWho, bestPlace = worth-p.worths[who], who, place
			}
		}
	}
	if bestWho >= 0 {
		p.set(bestWho, slices.Insert(p.tours[bestWho], bestPlace, stop))
	}
}

// reverseParts tries each stretch of a tour backwards.
func (p *planner) reverseParts(who int) {
	for end := 2; end <= len(p.tours[who]); end++ {
		for start := range end - 1 {
			p.trial = append(p.trial[:0], p.tours[who]...)
			slices.Reverse(p.trial[start:end])
			if worth, _ := p.appraise(who, p.trial); worth > p.worths[who]+float64(gain*p.coin) {
				p.set(who, p.trial)
			}
		}
	}
}

// swapTails tries letting two members finish each other's tours. Two who meet in a corridor do so at once.
func (p *planner) swapTails(a, b int) {
	for i := 0; i <= len(p.tours[a]); i++ {
		for j := 0; j <= len(p.tours[b]) && i <= len(p.tours[a]); j++ {
			p.trial = append(append(p.trial[:0], p.tours[a][:i]...), p.tours[b][j:]...)
			p.other = append(append(p.other[:0], p.tours[b][:j]...), p.tours[a][i:]...)
			first, _ := p.appraise(a, p.trial)
			second, _ := p.appraise(b, p.other)
			if first+second > p.worths[a]+p.worths[b]+float64(gain*p.coin) {
				p.set(a, p.trial)
				p.set(b, p.other)
			}
		}
	}
}

// perturb plans afresh the stops around one that is drawn at random.
func (p *planner) perturb() {
	centre := p.rng.IntN(len(p.stops))
	around := make([]uint8, len(p.stops), maxStops)
	for i := range around {
		around[i] = uint8(i)
	}
	slices.SortStableFunc(around, func(a, b uint8) int { return int(p.leg(int(a), centre).turns - p.leg(int(b), centre).turns) })
	around = around[:min(len(around), 2+p.rng.IntN(perturbedStops-1))]
	p.rng.Shuffle(len(around), func(i, j int) { around[i], around[j] = around[j], around[i] })
	for _, stop := range around {
		p.remove(stop)
	}
	for _, stop := range around {
		p.insert(stop)
	}
}
