package champion

import "slices"

// A route is chosen by its turns, plus the turns of the detour that each hazard is worth.
const (
	spikesDetour = 4
	fireDetour   = 4
	// A tile of fog may be a wall, so it counts as fogTurns turns, and is worth a detour besides.
	fogTurns, fogDetour = 3, 3
	// frailty multiplies the detours for harm while one of the party is a few wounds from death.
	frailty = 5
	// fireLookahead is how many turns early a tile counts as burning, as we take time to get there.
	fireLookahead = 10
	// An enemy in the way is reckoned to hold us up for enemyDelay turns, and longer if it stands firm.
	enemyDelay, maxDelay = 8, 40

	// keptRoutes bounds the routes that are kept from step to step.
	keptRoutes = 64
)

// roads finds routes, and keeps them for as long as the prices of the tiles stay the same.
type roads struct {
	*world
	// cost is the price of entering each tile, or 0 if there is no way through it.
	cost [tileCount]int32
	// turns is the time that it takes to clear and enter each tile, and held is the delay for an enemy on it.
	turns, held [tileCount]int32

	routes       []*route
	inUse        int
	quick, heavy []arrival
}

// route leads to one goal from everywhere.
type route struct {
	goal tile
	// next holds the tile to go to from each tile, or nowhere.
	next [tileCount]tile
	cost [tileCount]int32
}

type arrival struct {
	at   tile
	cost int32
}

// price brings the tiles' prices up to date.
func (r *roads) price(party []*member, rivals *rivals) {
	clear(r.held[:])
	for _, e := range rivals.enemies {
		if !rivals.isPassive(e) && e.hp > 0 {
			r.held[e.at] = int32(min(enemyDelay+2*e.still, maxDelay))
		}
	}
	caution := int32(1)
	if slices.ContainsFunc(party, func(m *member) bool { return m.hp <= 3*max(r.rules.SpikeDamage, r.rules.CorruptionDamage) }) {
		caution = frailty
	}
	var cost [tileCount]int32
	for _, at := range r.open {
		c := r.cells[at]
		r.turns[at] = 1 + int32(r.hits(int(c.hp)))
		if c.thing != fog && !c.thing.walkable() && !c.thing.breakable() || int(r.turns[at]) > r.rules.MaxTurns {
			continue
		}
		// Full hit points, so that a route outlasts the breaking of a chest.
		cost[at] = 1 + int32(r.hits(r.fullHP(c.thing))) + r.held[at]
		if c.thing == fog {
			r.turns[at], cost[at] = fogTurns, fogTurns+fogDetour
		}
		if c.thing == spikes && r.rules.SpikeDamage > 0 {
			cost[at] += spikesDetour * caution
		}
		if r.fire.burns(at, r.turn+fireLookahead) && r.rules.CorruptionDamage > 0 {
			cost[at] += fireDetour * caution
		}
	}
	if cost != r.cost || r.inUse > keptRoutes {
		r.cost, r.inUse = cost, 0
	}
}

// to returns the route to a goal, which is valid for this step.
func (r *roads) to(goal tile) *route {
	for _, known := range r.routes[:r.inUse] {
		if known.goal == goal {
			return known
		}
	}
	if r.inUse == len(r.routes) {
		r.routes = append(r.routes, new(route))
	}
	found := r.routes[r.inUse]
	r.inUse++
	r.search(found, goal)
	return found
}

// search is Dijkstra's algorithm. Most tiles cost 1 and so queue up in order; only the rest need sorting.
func (r *roads) search(into *route, goal tile) {
	clear(into.next[:])
	into.goal, into.next[goal], into.cost[goal] = goal, goal, 0
	quick, heavy := r.quick[:0], r.heavy[:0]
	quick = append(quick, arrival{goal, 1})
	for head := 0; head < len(quick) || len(heavy) > 0; {
		var a arrival
		if last := len(heavy) - 1; last >= 0 && (head == len(quick) || heavy[last].cost < quick[head].cost) {
			a, heavy = heavy[last], heavy[:last]
		} else {
			a = quick[head]
			head++
		}
		for _, side := range &sides {
			from := (a.at + side) & (tileCount - 1)
			if into.next[from] != nowhere {
				continue
			}
			// A heal or a spawner leads nowhere, but a walk may be measured from it.
			into.next[from], into.cost[from] = a.at, a.cost
			if cost := r.cost[from]; cost == 1 {
				quick = append(quick, arrival{from, a.cost + 1})
			} else if cost > 1 {
				i := len(heavy)
				for heavy = append(heavy, a); i > 0 && heavy[i-1].cost < a.cost+cost; i-- {
					heavy[i] = heavy[i-1]
				}
				heavy[i] = arrival{from, a.cost + cost}
			}
		}
	}
	r.quick, r.heavy = quick, heavy
}

// leg is a walk along a route, with the clearing and entering of its goal.
type leg struct {
	route *route
	from  tile
	// turns is never if there is no way. It leaves out held, the delay for enemies.
	turns, held int32
	// spikes and fog count tiles.
	spikes, fog int32
	// coolUntil is the last turn on which it can start and meet no fire.
	coolUntil int32
}

func (r *roads) leg(from tile, along *route) leg {
	l := leg{route: along, from: from, coolUntil: never}
	if along.next[from] == nowhere {
		l.turns = never
		return l
	}
	for at := from; at != along.goal && l.turns < never; {
		next := along.next[at]
		l.turns += r.turns[next]
		l.held += r.held[next]
		switch r.cells[next].thing {
		case spikes:
			l.spikes++
		case fog:
			l.fog++
		}
		l.coolUntil = min(l.coolUntil, min(r.fire.from[at], r.fire.from[next])-l.turns-l.held)
		at = next
	}
	return l
}

// between is the time from one tile to another, enemies aside.
func (r *roads) between(from, to tile) int { return int(r.leg(from, r.to(to)).turns) }

// harm is the damage taken on a leg that starts on a given turn.
func (r *roads) harm(l *leg, turn int) int {
	harm := int(l.spikes) * r.rules.SpikeDamage
	if turn <= int(l.coolUntil) {
		return harm
	}
	burns := 0
	for at := l.from; at != l.route.goal; {
		next := l.route.next[at]
		// It stands on one tile while it clears the next.
		wait := int(r.turns[next]+r.held[next]) - 1
		turn += wait
		burns += min(max(turn-int(r.fire.from[at]), 0), wait)
		if r.fire.burns(next, turn) && r.cells[next].thing != portal {
			burns++
		}
		at, turn = next, turn+1
	}
	return harm + burns*r.rules.CorruptionDamage
}
