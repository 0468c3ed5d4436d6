package tournament

import (
	"cmp"
	"slices"
)

// A heatRound is how one round divides its field. That depends only on the field's size.
type heatRound struct {
	byes  int
	heats []heat
	final bool
}

type heat struct{ size, advance int }

// planHeats returns the rounds, of which the last is the final, unless enough have qualified before that.
func (c Config) planHeats() (rounds []heatRound) {
	left := len(c.Entrants) + len(c.Against)
	for left > c.Players {
		round := c.divide(left)
		left = round.byes
		for _, h := range round.heats {
			left += h.advance
		}
		if rounds = append(rounds, round); left <= c.Qualify {
			return rounds
		}
	}
	return append(rounds, heatRound{heats: []heat{{left, 1}}, final: true})
}

// divide makes as few heats as seat the field, of sizes as even as can be, the short ones first. If
// one would be too short to play or to eliminate anyone, the heats are full and the rest have byes.
func (c Config) divide(field int) (round heatRound) {
	count := (field + c.Players - 1) / c.Players
	if count*max(c.MinPlayers, c.Advance+1) > field {
		count--
		round.byes = field - count*c.Players
	}
	// More go on if the next stage has room for another from every heat, or the game could not be played by those left.
	each := max(c.Advance, min((c.Qualify-round.byes)/count, (field-round.byes)/count-1))
	advancing := max(count*each, c.MinPlayers-round.byes)
	for i := range count {
		round.heats = append(round.heats, heat{size: (field - round.byes + i) / count, advance: (advancing + i) / count})
	}
	return round
}

type heats struct {
	*stages
	plan       []heatRound // the rounds still to start
	round      int
	unfinished int // heats in this round
	// qualified holds the next round's field so far.
	qualified []qualifier
}

// A qualifier is a bot with its place in the round before, which is 0 after a bye.
type qualifier struct{ bot, place int }

func newHeats(l *ledger, firstRound, maxTieBreaks int) *stages {
	plan := l.planHeats()
	h := &heats{stages: newStages(l, firstRound+len(plan)-1, maxTieBreaks), plan: plan, round: firstRound - 1}
	h.finished = h.finish
	for bot := range l.names {
		h.qualified = append(h.qualified, qualifier{bot: bot})
	}
	h.startRound()
	return h.stages
}

// startRound seeds the field by place in the last round, then by seed. The byes go to the best of those
// that have had the fewest.
func (h *heats) startRound() {
	plan, bracket := h.plan[0], Main
	if h.round, h.plan = h.round+1, h.plan[1:]; plan.final {
		bracket = Final
	}
	slices.SortFunc(h.qualified, func(a, b qualifier) int { return cmp.Or(a.place-b.place, a.bot-b.bot) })
	var field []int
	for _, q := range h.qualified {
		field = append(field, q.bot)
		h.records[q.bot].reached = h.round
	}
	byes := h.fewestByes(field, plan.byes)
	h.qualified, h.unfinished = nil, len(plan.heats)
	for _, bot := range byes {
		h.records[bot].byes++
		h.qualified = append(h.qualified, qualifier{bot: bot})
	}
	for i, bots := range snake(without(field, byes), plan.heats) {
		d := h.add(h.round, bracket, i, bots...)
		d.advance = plan.heats[i].advance
		h.open(d)
	}
	h.addByes(h.round, bracket, len(plan.heats), byes)
}

// snake deals the field into the heats back and forth, so that they are of much the same strength.
func snake(field []int, heats []heat) [][]int {
	groups, turn := make([][]int, len(heats)), sequence(len(heats))
	for ; len(field) > 0; slices.Reverse(turn) {
		for _, i := range turn {
			if len(groups[i]) < heats[i].size {
				groups[i], field = append(groups[i], field[0]), field[1:]
			}
		}
	}
	return groups
}

func (h *heats) finish(d *matchup) {
	order, settled := h.cut(d, d.advance)
	if !settled {
		return
	}
	d.decided, d.winner = true, d.sides[order[0]]
	for side, place := range h.placings(d) {
		if bot := d.sides[side]; place <= d.advance {
			h.qualified = append(h.qualified, qualifier{bot, place})
		} else {
			h.records[bot].out, h.records[bot].place = true, place
		}
	}
	if h.unfinished--; h.unfinished == 0 && len(h.plan) > 0 {
		h.startRound()
	}
}

// fewestByes returns the first n of the bots that have had the fewest byes.
func (l *ledger) fewestByes(bots []int, n int) []int {
	return slices.SortedStableFunc(slices.Values(bots), func(a, b int) int { return l.records[a].byes - l.records[b].byes })[:n]
}

func without(bots, others []int) []int {
	return slices.DeleteFunc(slices.Clone(bots), func(bot int) bool { return slices.Contains(others, bot) })
}
