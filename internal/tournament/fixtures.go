package tournament

import (
	"cmp"
	"maps"
	"slices"
)

// Fixtures deals the results of a round-robin or a gauntlet, which plays them all at once, into rounds in
// which they can be told. Which round a pairing is in depends on its seeds alone. In a round-robin of two
// players nobody plays twice in a round, and the two best seeds meet last. Results of a play-off are left out.
func (t *Tournament) Fixtures(results []Result) (rounds []Round) {
	r := t.roster
	played := map[string][]outcome{}
	for _, result := range results {
		if o, err := r.outcome(result); err == nil && o.round == 1 {
			played[o.members] = append(played[o.members], o)
		}
	}
	dealt := map[int][]Pairing{}
	for _, outcomes := range played {
		bots := slices.Sorted(slices.Values(outcomes[0].seats))
		round := r.fixtureRound(bots)
		dealt[round] = append(dealt[round], r.fixture(bots, outcomes))
	}
	for _, key := range slices.Sorted(maps.Keys(dealt)) {
		slices.SortFunc(dealt[key], func(a, b Pairing) int {
			return slices.CompareFunc(a.Sides, b.Sides, func(a, b Side) int { return a.Seed - b.Seed })
		})
		rounds = append(rounds, Round{Number: 1, Bracket: Main, Pairings: dealt[key]})
	}
	return rounds
}

// fixtureRound takes bots in order of seed. For pairs it is the circle method.
func (r *roster) fixtureRound(bots []int) int {
	sum, n := 0, len(r.Entrants)
	for _, bot := range bots {
		sum += bot
	}
	switch {
	case r.Format == Gauntlet:
		return sum - bots[0]
	case len(bots) > 2:
		return sum % n
	}
	rounds := n - 1 + n%2
	if bots[1] == rounds { // It stays in the circle's middle, and meets the bot that would sit out.
		sum = 2 * bots[0]
	}
	return (sum + 2*rounds - 2) % rounds
}

func (r *roster) fixture(bots []int, outcomes []outcome) Pairing {
	p := Pairing{Decided: len(outcomes) == r.Games}
	for _, bot := range bots {
		p.Sides = append(p.Sides, Side{Name: r.names[bot], Seed: bot + 1, Place: 1})
	}
	slices.SortFunc(outcomes, func(a, b outcome) int { return cmp.Compare(a.place, b.place) })
	for _, o := range outcomes {
		p.Matches = append(p.Matches, o.id())
		for seat, bot := range o.seats {
			p.Sides[slices.Index(bots, bot)].Points += o.counts(seat).score(r.Scoring).Points()
		}
	}
	for i := range p.Sides {
		for _, other := range p.Sides {
			if other.Points > p.Sides[i].Points {
				p.Sides[i].Place++
			}
		}
	}
	if best := p.ByPlace(); best[1].Place > 1 {
		p.Winner = best[0].Name
	}
	return p
}
