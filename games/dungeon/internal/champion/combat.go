package champion

const (
	// stepWorth is the gold that a step along a fighter's job is worth. Later steps count for less.
	stepWorth = 0.4
	// healthShare is the part of an adventurer's worth, gold included, that goes with its hit points.
	healthShare = 0.3
	// doomedShare is what is left of the worth of one too weak to get through to its portal.
	doomedShare = 0.5
)

// skirmish is a model of the rules for a few adventurers. All enemies count as one side.
type skirmish struct {
	*world
	// Fighters below ours are ours, and the rest up to count are theirs.
	ours, count int
	start       position
	jobs        [maxSide]job
	ways        [maxSide]wayOut
	tempers     [2 * maxSide]behaviour
	// head is an adventurer's worth, and weight that of an enemy's loss.
	head, weight float64
	// edits lets the changes that moves make to the world's cells be taken back.
	edits []edit
	search
}

type position struct {
	fighters [2 * maxSide]fighter
	// tally is what has been settled: gold banked, and steps along jobs.
	tally float64
}

// fighter is on the map while it has hit points.
type fighter struct {
	at       tile
	hp, gold int32
}

// behaviour is what a fighter is expected to do.
type behaviour uint8

const (
	// cunning makes the best move for its side.
	cunning behaviour = iota
	// rooted acts on what is next to it, but does not walk.
	rooted
	// harmless does nothing.
	harmless
)

// wayOut is the harm that awaits a carrier between here and its portal, and the gold that a turn's delay costs.
type wayOut struct {
	harm  int32
	haste float64
	// stake is the gold that it stands to lose if an enemy takes that portal.
	portal tile
	stake  float64
}

type edit struct {
	at  tile
	was cell
}

func (s *skirmish) begin(head, weight float64) {
	s.ours, s.count, s.start, s.head, s.weight = 0, 0, position{}, head, weight
}

func (s *skirmish) add(a adventurer, t behaviour) {
	s.start.fighters[s.count], s.tempers[s.count] = fighter{a.at, int32(a.hp), int32(min(a.gold, richestPile))}, t
	s.count++
}

func (s *skirmish) addOurs(m *member, way wayOut) {
	s.jobs[s.ours], s.ways[s.ours] = m.job, way
	s.ours++
	s.add(m.adventurer, cunning)
}

// opponents returns the range of the fighters on the other side.
func (s *skirmish) opponents(who int) (first, end int) {
	if who < s.ours {
		return s.ours, s.count
	}
	return 0, s.ours
}

func (s *skirmish) allied(a, b int) bool { return a < s.ours == (b < s.ours) }

// occupant returns the fighter on a tile, or -1.
func (s *skirmish) occupant(p *position, at tile) int {
	for who := range s.count {
		if f := &p.fighters[who]; f.at == at && f.hp > 0 {
			return who
		}
	}
	return -1
}

func (s *skirmish) change(at tile, to cell) {
	s.edits = append(s.edits, edit{at, s.cells[at]})
	s.cells[at] = to
}

// undo takes back all but the first so many edits.
func (s *skirmish) undo(kept int) {
	for i := len(s.edits) - 1; i >= kept; i-- {
		s.cells[s.edits[i].at] = s.edits[i].was
	}
	s.edits = s.edits[:kept]
}

// play makes a move, which is to stand if it leads nowhere. As a short cut, a killer gets its victim's gold
// at once, and the fire burns each fighter as it moves.
func (s *skirmish) play(p *position, who int, to tile, ahead int) {
	f := &p.fighters[who]
	switch c, other := s.cells[to], s.occupant(p, to); {
	case to == nowhere:
	case other >= 0 && s.allied(who, other):
		p.fighters[other].gold += f.gold
		f.gold = 0
	case other >= 0:
		victim := &p.fighters[other]
		if victim.hp -= int32(s.rules.AdventurerDamage); victim.hp <= 0 {
			f.gold += victim.gold
		}
	case c.thing.walkable():
		if f.at = to; c.gold > 0 {
			f.gold += c.gold
			s.change(to, cell{thing: c.thing})
		}
		if c.thing == spikes {
			f.hp -= int32(s.rules.SpikeDamage)
		}
	case c.thing == heal:
		f.gold, f.hp = f.gold-int32(s.rules.HealCost), int32(s.rules.AdventurerHP)
	case s.openPortal(to):
		p.tally += s.escapeWorth(f, who, to)
		f.hp = 0
		s.change(to, cell{thing: bare})
	default:
		s.change(to, s.struck(c))
	}
	if s.fire.burns(f.at, s.turn+ahead) {
		f.hp -= int32(s.rules.CorruptionDamage)
	}
}

func (s *skirmish) escapeWorth(f *fighter, who int, through tile) float64 {
	if who >= s.ours {
		loss := float64(s.weight * (float64(f.gold) + float64(s.head/2)))
		for _, way := range s.ways[:s.ours] {
			if way.portal == through {
				loss += way.stake
			}
		}
		return -loss
	}
	if j := &s.jobs[who]; !j.hold && j.route != nil && s.cells[j.route.goal].thing == portal {
		return float64(f.gold) + float64(2*s.head)
	}
	return float64(f.gold)
}

// progress is the worth of one of our moves to the fighter's job.
func (s *skirmish) progress(p *position, who int, to tile, ahead int) float64 {
	j, from := &s.jobs[who], p.fighters[who].at
	if j.route == nil || to == nowhere {
		return 0
	}
	step := (float64(stepWorth*s.coin) + s.ways[who].haste) / float64(1+ahead)
	other := s.occupant(p, to)
	switch free := other < 0 && s.cells[to].thing.walkable(); {
	case other >= 0 && s.allied(who, other) && j.task != pooling:
		return -step
	case to == j.next(s.world, from) || free && j.route.cost[to] < j.route.cost[from]:
		return step
	case free:
		return -step
	}
	return 0
}

// worth is a position's, to us, as it stands.
func (s *skirmish) worth(p *position) float64 {
	sum := p.tally
	for who := range s.count {
		f := &p.fighters[who]
		if f.hp <= 0 {
			continue
		}
		wounds := 1 - float64(f.hp)/float64(s.rules.AdventurerHP)
		worth := float64((s.head + float64(f.gold)) * (1 - float64(healthShare*wounds)))
		switch {
		case who >= s.ours:
			sum -= float64(s.weight * worth)
		case f.hp <= s.ways[who].harm:
			sum += float64(worth * doomedShare)
		default:
			sum += worth
		}
	}
	return sum
}
