package champion

import (
	"cmp"
	"slices"
)

const (
	// The most stops and portals that a plan weighs. The nearest and richest are taken.
	maxStops, maxExits = 28, 8

	// goldPerTile is what an uncharted tile is likely to hold, and tilesPerTurn how fast they are searched.
	goldPerTile  = 0.3
	tilesPerTurn = 4
	// fogDepth is how far into the fog an opening is credited, and widestFog the most tiles.
	fogDepth, widestFog = 6, 40
	// lostUrge multiplies the worth of exploring while no way to a portal is known.
	lostUrge = 4

	// Loot that a rival could have reached lasts about lootLife turns, and lootLifePerStep more for each
	// step from that rival's spawner.
	lootLife, lootLifePerStep = 10, 1.5
	// An enemy within raceRange turns of some loot is likely to be going for it.
	raceRange = 10
	// raceChance is that of its being left all the same.
	raceChance = 0.4
	// rivalDoubt is the chance that an enemy so near to a portal takes it before we do.
	rivalDoubt = 0.5
	// A rival picks among about handyPortals portals, however many the map has.
	handyPortals = 2

	// Stops are short-listed by their gold over their distance plus stopTurns. A heal counts as healAppeal gold.
	stopTurns, healAppeal = 8, 6
)

// stop is somewhere worth going.
type stop struct {
	at   tile
	task task
	gold float64
	// linger is the time spent there beyond arriving.
	linger int
	// near is the time from the nearest of the party.
	near  int
	route *route
	// Rivals may have taken it since the turn exposed, at a rate of decay a turn. After the turn raced,
	// one that is in sight probably has.
	exposed, raced int
	decay          float64
}

// chance is that of finding the gold still there on a turn.
func (p *planner) chance(s *stop, turn int) float64 {
	if p.rivals.alive == 0 {
		turn = p.rivals.lastAlive
	}
	x := float64(float64(max(turn-s.exposed, 0)) * s.decay)
	// Close to exp(-x), which is not the same on every CPU.
	chance := 1 / (1 + x + float64(0.5*x*x))
	if turn > s.raced {
		return float64(chance * raceChance)
	}
	return chance
}

func (p *planner) nearness(at tile) int {
	near := never
	for _, m := range p.party {
		if r := p.roads.to(m.at); r.next[at] != nowhere {
			near = min(near, int(r.cost[at]))
		}
	}
	return near
}

func (p *planner) listExits() {
	p.exits = p.exits[:0]
	for _, at := range p.portals {
		if near := p.nearness(at); near < never && int(p.roads.turns[at]) <= p.rules.MaxTurns {
			p.exits = append(p.exits, exit{at: at, near: near})
		}
	}
	slices.SortStableFunc(p.exits, func(a, b exit) int { return a.near - b.near })
	p.exits = p.exits[:min(len(p.exits), maxExits)]
	// Each escape that we did not see has used up one of the portals that we have not seen since.
	unexplained, suspects := max(p.rivals.escapes-p.lostPortals, 0), 0
	for _, at := range p.portals {
		if int(p.seenAt[at]) < p.rivals.lastEscape {
			suspects++
		}
	}
	p.sparePortals = len(p.portals) - unexplained - p.rivals.alive
	for i := range p.exits {
		e := &p.exits[i]
		if e.route = p.roads.to(e.at); int(p.seenAt[e.at]) < p.rivals.lastEscape {
			e.doubt = min(float64(unexplained)/float64(suspects), 1)
		}
	}
	p.demand = min(float64(float64(p.rivals.alive)/handyPortals), rivalDoubt)
	for i := range p.exits {
		e := &p.exits[i]
		for _, other := range p.exits {
			if l := p.roads.leg(e.at, other.route); other.at != e.at && l.turns < never {
				e.fallbackUntil = max(e.fallbackUntil, int(l.coolUntil))
			}
		}
		for _, rival := range p.rivals.enemies {
			if turns := p.roads.between(rival.at, e.at); turns <= raceRange && turns <= e.near+p.hits(p.rules.PortalHP) {
				e.doubt = max(e.doubt, rivalDoubt)
			}
		}
	}
}

// shouldBlockPortals reports whether to drop everything for the portals: when the party is enough to hold them all,
// and the rivals are seen to carry more than is left to loot.
func (p *planner) shouldBlockPortals() bool {
	carried := 0
	for _, e := range p.rivals.enemies {
		carried += e.gold
	}
	return len(p.exits) > 0 && len(p.exits) <= len(p.party) && float64(carried)*p.rivals.weight > float64(p.loot)
}

func (p *planner) listStops() {
	if p.stops = p.stops[:0]; p.shouldBlockPortals() {
		return
	}
	wounded := slices.ContainsFunc(p.party, func(m *member) bool { return m.hp < p.rules.AdventurerHP })
	for _, at := range p.open {
		s := stop{at: at, task: looting, gold: float64(p.goldIn(p.cells[at]))}
		if p.cells[at].thing == heal && wounded {
			s.task, s.gold = healing, float64(healAppeal*p.coin)
		}
		if s.gold > 0 {
			if s.near = p.nearness(at); s.near < never {
				p.stops = append(p.stops, s)
			}
		}
	}
	if len(p.exits) == 0 && p.turn > p.rules.CorruptionStartAt {
		// Nothing matters now but to find a portal.
		p.stops = p.stops[:0]
	}
	p.listOpenings()
	appeal := func(s *stop) float64 { return s.gold / float64(s.near+stopTurns) }
	slices.SortStableFunc(p.stops, func(a, b stop) int { return cmp.Compare(appeal(&b), appeal(&a)) })
	p.stops = p.stops[:min(len(p.stops), maxStops)]
	for i := range p.stops {
		p.stops[i].route = p.roads.to(p.stops[i].at)
		p.assess(&p.stops[i])
	}
}

// listOpenings adds a stop for each way into the fog, worth as much as the fog behind it may hide.
func (p *planner) listOpenings() {
	type claim struct {
		at          tile
		stop, depth int
	}
	var edge []stop
	for _, at := range p.open {
		foggy := p.cells[at].thing == glimpsed
		for _, side := range sides {
			foggy = foggy || p.layout[at+side] <= fog
		}
		if foggy && p.layout[at] != fog && p.roads.cost[at] > 0 {
			if near := p.nearness(at); near > 0 && near < never {
				edge = append(edge, stop{at: at, task: exploring, near: near})
			}
		}
	}
	slices.SortStableFunc(edge, func(a, b stop) int { return a.near - b.near })
	first := len(p.stops)
	var queue []claim
	for _, s := range edge {
		i := slices.IndexFunc(p.stops[first:], func(other stop) bool { return other.at.apart(s.at) <= 2 })
		if i < 0 {
			i, p.stops = len(p.stops)-first, append(p.stops, s)
		}
		queue = append(queue, claim{s.at, i, 0})
	}
	var claimed [tileCount]bool
	areas := make([]int, len(p.stops)-first)
	for i := 0; i < len(queue); i++ {
		c := queue[i]
		areas[c.stop]++
		for _, side := range sides {
			if next := c.at + side; c.depth < fogDepth && p.layout[next] <= fog && !claimed[next] && p.symmetry.inside(next) {
				claimed[next] = true
				queue = append(queue, claim{next, c.stop, c.depth + 1})
			}
		}
	}
	var carried float64
	for _, m := range p.party {
		carried += float64(m.gold)
	}
	for i, area := range areas {
		s := &p.stops[first+i]
		area = min(area, widestFog)
		s.gold, s.linger = float64(float64(area)*goldPerTile*p.coin), area/tilesPerTurn
		if len(p.exits) == 0 {
			s.gold = float64(s.gold*lostUrge) + float64(carried/lostUrge)
		}
	}
}

// assess works out how soon the rivals may take a stop's gold.
func (p *planner) assess(s *stop) {
	distance := func(from tile) int {
		if l := p.roads.leg(from, s.route); l.turns < never {
			return int(l.turns)
		}
		// A way through the fog winds.
		return 2 * from.apart(s.at)
	}
	steps := 2 * p.symmetry.width
	for _, at := range p.spawners {
		if at != p.home && !p.vacant[at] {
			steps = min(steps, distance(at))
		}
	}
	s.exposed, s.raced = max(steps, int(p.seenAt[s.at])), never
	s.decay = 1 / (lootLife + float64(lootLifePerStep*float64(steps)))
	for _, e := range p.rivals.enemies {
		if e.at.apart(s.at) <= raceRange && e.hp > 0 {
			if turns := distance(e.at); turns <= raceRange {
				s.raced = min(s.raced, e.seenAt+turns)
			}
		}
	}
}
