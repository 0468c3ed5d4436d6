package champion

const (
	// The search looks up to deepest turns ahead, for as long as it has played fewer than searchMoves moves.
	maxDepth, searchMoves = 6, 10_000
	// Once it has played roundMoves in a round, each search gets spentMoves only.
	roundMoves, spentMoves = 400_000, 1500
	// A fight that is under way where the search stops is played out for up to brawlTurns. Its outcome
	// counts for less by brawlDecay for each turn up to the first death, as the loser may yet run.
	brawlTurns, brawlDecay = 10, 0.8

	infinity = 1e30
)

// search is the state of an alpha-beta search, in which fighters move one at a time.
type search struct {
	// order lists the fighters as they move within a turn.
	order         [2 * maxSide]int
	depth, budget int
	// spent counts the moves played in this round.
	spent      int
	line, best [maxSide]move
	bestWorth  float64
}

type move struct {
	who int
	to  tile
}

// solve returns our best moves against the enemies' best replies, in the order in which to play them.
func (s *skirmish) solve() []move {
	var answer [maxSide]move
	for who := range s.ours {
		answer[who].who = who
	}
	allowed := searchMoves
	if s.spent > roundMoves {
		allowed = spentMoves
	}
	s.budget = allowed
	for s.depth = 1; s.depth <= maxDepth && s.budget > 0; s.depth++ {
		s.bestWorth, s.best = -infinity, answer
		// The front must move first to advance in a corridor, and the rear to retreat.
		for pass := range min(s.ours, 2) {
			for i := range s.count {
				if s.order[i] = i; pass == 1 && i < s.ours {
					s.order[i] = s.ours - 1 - i
				}
			}
			s.choose(&s.start, 0)
		}
		if s.budget > 0 || s.depth == 1 {
			answer = s.best
		}
	}
	s.best, s.spent = answer, s.spent+allowed-s.budget
	return s.best[:s.ours]
}

// choose tries every combination of our moves in this turn.
func (s *skirmish) choose(p *position, slot int) {
	if slot == s.ours {
		if worth := s.value(p, slot, 0, s.bestWorth, infinity); worth > s.bestWorth && s.budget > 0 {
			s.bestWorth, s.best = worth, s.line
		}
		return
	}
	who, kept := s.order[slot], len(s.edits)
	var options [5]tile
	for _, to := range s.options(p, who, options[:0]) {
		next := s.after(p, who, to, 0)
		s.line[slot] = move{who, to}
		s.choose(&next, slot+1)
		s.undo(kept)
	}
}

func (s *skirmish) after(p *position, who int, to tile, ahead int) position {
	s.budget--
	next := *p
	if who < s.ours {
		next.tally += s.progress(p, who, to, ahead)
	}
	s.play(&next, who, to, ahead)
	return next
}

// value is the worth of a position with best play, if that lies between alpha and beta.
func (s *skirmish) value(p *position, slot, ahead int, alpha, beta float64) float64 {
	if slot == s.count {
		if slot, ahead = 0, ahead+1; ahead == s.depth {
			return s.evaluate(p)
		}
	}
	who, kept := s.order[slot], len(s.edits)
	if p.fighters[who].hp <= 0 || s.tempers[who] == harmless {
		return s.value(p, slot+1, ahead, alpha, beta)
	}
	var options [5]tile
	for _, to := range s.options(p, who, options[:0]) {
		if alpha >= beta || s.budget <= 0 {
			break
		}
		next := s.after(p, who, to, ahead)
		if worth := s.value(&next, slot+1, ahead, alpha, beta); who < s.ours {
			alpha = max(alpha, worth)
		} else {
			beta = min(beta, worth)
		}
		s.undo(kept)
	}
	if who < s.ours {
		return alpha
	}
	return beta
}

// options lists a fighter's sensible moves, the likeliest first.
func (s *skirmish) options(p *position, who int, list []tile) []tile {
	f := &p.fighters[who]
	list = append(list, nowhere)
	for _, side := range &sides {
		to := f.at + side
		what, other := s.cells[to].thing, s.occupant(p, to)
		useless := what == wall || what <= fog || what == spawner || what == heal && int(f.gold) < s.rules.HealCost
		useless = useless || s.tempers[who] == rooted && other < 0 && what.walkable()
		if useless || other >= 0 && s.allied(who, other) && (f.gold == 0 || who >= s.ours) {
			continue
		}
		list = append(list, to)
		if other >= 0 && !s.allied(who, other) || who < s.ours && to == s.jobs[who].next(s.world, f.at) {
			list[0], list[len(list)-1] = to, list[0]
		}
	}
	return list
}

// evaluate is the worth of a position at the end of the search, with us to move.
func (s *skirmish) evaluate(p *position) float64 {
	now := s.worth(p)
	if !s.engaged(p) {
		return now
	}
	end, kept, share := *p, len(s.edits), 1.0
	for turn, quiet := 0, 0; turn < brawlTurns && quiet < 2; turn++ {
		if s.standing(&end) == s.standing(p) {
			share *= brawlDecay
		}
		for who := range s.count {
			if end.fighters[who].hp > 0 && s.tempers[who] != harmless {
				s.play(&end, who, s.rolloutMove(&end, who), s.depth)
			}
		}
		if quiet++; s.engaged(&end) {
			quiet = 0
		}
		s.budget--
	}
	s.undo(kept)
	return now + float64(share*(s.worth(&end)-now))
}

func (s *skirmish) standing(p *position) (count int) {
	for _, f := range p.fighters[:s.count] {
		if f.hp > 0 {
			count++
		}
	}
	return count
}

func (s *skirmish) engaged(p *position) bool {
	for _, ours := range p.fighters[:s.ours] {
		for _, theirs := range p.fighters[s.ours:s.count] {
			if ours.hp > 0 && theirs.hp > 0 && ours.at.apart(theirs.at) == 1 {
				return true
			}
		}
	}
	return false
}

// rolloutMove is a move in a brawl: hit the weakest foe in reach, save oneself from a last blow, or close in.
func (s *skirmish) rolloutMove(p *position, who int) tile {
	f, damage := &p.fighters[who], int32(s.rules.AdventurerDamage)
	var foe *fighter
	nearest := never
	for other, end := s.opponents(who); other < end; other++ {
		o := &p.fighters[other]
		if d := f.at.apart(o.at); o.hp > 0 && (d < nearest || d == nearest && o.hp < foe.hp) {
			foe, nearest = o, d
		}
	}
	if foe == nil {
		return nowhere
	}
	if nearest == 1 && (f.hp > damage || foe.hp <= damage) {
		return foe.at
	}
	for _, side := range &sides {
		to := f.at + side
		if nearest == 1 && (s.openPortal(to) || s.cells[to].thing == heal && int(f.gold) >= s.rules.HealCost) {
			return to
		}
		if nearest > 1 && s.cells[to].thing.walkable() && to.apart(foe.at) < nearest && s.occupant(p, to) < 0 {
			return to
		}
	}
	if nearest == 1 {
		return foe.at
	}
	return nowhere
}
