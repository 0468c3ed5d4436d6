package tournament

// An elimination is a bracket for a power of two, whose missing seeds are byes.
type elimination struct {
	*stages
	final *matchup // double elimination's first
}

func newElimination(l *ledger) *stages {
	rounds := depth(len(l.Entrants))
	e := &elimination{stages: newStages(l, rounds, MaxTieBreaks)}
	e.finished = e.finish
	main := [][]*matchup{e.addRound(1, Main, 1<<(rounds-1))}
	for round := 2; round <= rounds; round++ {
		main = append(main, e.halve(main[round-2], round, Main))
	}
	if l.Format == DoubleElimination {
		e.lastRound = 2*rounds + 1
		e.addLosers(main)
	}
	for i, seed := range seedOrder(rounds) {
		if seed >= len(l.Entrants) {
			seed = noBot
		}
		e.send(seed, entry{main[0][i/2], i % 2})
	}
	return e.stages
}

// seedOrder lists the seeds from the top of the bracket down, so that if the better seed always
// wins, the best left meets the worst left in every round.
func seedOrder(rounds int) []int {
	order := []int{0}
	for range rounds {
		var doubled []int
		for _, seed := range order {
			doubled = append(doubled, seed, 2*len(order)-1-seed)
		}
		order = doubled
	}
	return order
}

func (e *elimination) addRound(round int, bracket Bracket, size int) []*matchup {
	matchups := make([]*matchup, size)
	for i := range matchups {
		matchups[i] = e.add(round, bracket, i, undecided, undecided)
	}
	return matchups
}

// halve adds a round between the winners of the previous one.
func (e *elimination) halve(previous []*matchup, round int, bracket Bracket) []*matchup {
	matchups := e.addRound(round, bracket, len(previous)/2)
	for i, d := range previous {
		d.winnerTo = entry{matchups[i/2], i % 2}
	}
	return matchups
}

// addLosers adds the losers' bracket and the final. The losers' rounds alternate: in one they meet
// each other, and in the next those who have just dropped from the main bracket.
func (e *elimination) addLosers(main [][]*matchup) {
	rounds := len(main)
	e.final = e.add(2*rounds, Final, 0, undecided, undecided)
	main[rounds-1][0].winnerTo = entry{e.final, 0}
	if rounds == 1 {
		main[0][0].loserTo = entry{e.final, 1}
		return
	}
	losers := e.addRound(2, Losers, len(main[0])/2)
	for i, d := range main[0] {
		d.loserTo = entry{losers[i/2], i % 2}
	}
	for r := 1; r < rounds; r++ {
		if r > 1 {
			losers = e.halve(losers, 2*r, Losers)
		}
		mixed := e.addRound(2*r+1, Losers, len(losers))
		for i, d := range mixed {
			// Dropping in reverse order every other time puts off rematches.
			from := i
			if r%2 == 1 {
				from = len(mixed) - 1 - i
			}
			main[r][from].loserTo = entry{d, 0}
			losers[i].winnerTo = entry{d, 1}
		}
		losers = mixed
	}
	losers[0].winnerTo = entry{e.final, 1}
}

// send puts a bot, or noBot, into a matchup, and starts that once both sides are known.
func (e *elimination) send(bot int, to entry) {
	d := to.matchup
	if d == nil {
		return
	}
	d.sides[to.side] = bot
	if bot != noBot {
		e.records[bot].reached = d.round
	}
	switch other := d.sides[1-to.side]; {
	case other == undecided:
	case bot != noBot && other != noBot:
		e.open(d)
	default:
		winner := max(bot, other)
		if winner != noBot {
			e.records[winner].byes++
		}
		e.decide(d, winner)
	}
}

func (e *elimination) finish(d *matchup) {
	if order, settled := e.cut(d, 1); settled {
		e.decide(d, d.sides[order[0]])
	}
}

func (e *elimination) decide(d *matchup, winner int) {
	d.decided, d.winner = true, winner
	loser := d.sides[0] + d.sides[1] - winner
	if d == e.final && loser == d.sides[0] {
		second := e.add(d.round+1, Final, 0, undecided, undecided)
		d.loserTo, d.winnerTo = entry{second, 0}, entry{second, 1}
		e.extra += e.Games
	}
	if loser != noBot && d.loserTo.matchup == nil {
		e.records[loser].out = true
	}
	e.send(winner, d.winnerTo)
	e.send(loser, d.loserTo)
}
