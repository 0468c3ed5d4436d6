package stats

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/text/plain"
)

// gameTally adds up the matches of one game.
type gameTally struct {
	matches int
	presets map[string]*int
	bots    map[string]*botTally
	// parts has, for each type of event, the parts that any bot has had. It stops growing past maxParts.
	parts map[string]map[part]bool
}

// botTally adds up one bot's matches.
type botTally struct {
	// played counts all of them, and read those whose replays were read.
	played, read   counts
	opponents      map[string]*int
	forfeits       map[match.Status]int
	score, ignored paired
	// forfeitID is the lowest id of a match that it forfeited, and forfeitReason says why.
	forfeitID, forfeitReason string

	events  map[string]*eventTally
	reasons map[string]*int
	metrics map[string]*metricTally

	own, opponent curve
	leadIn        [match.Loss + 1]curve
	lead          leadTally
}

type eventTally struct {
	paired
	parts map[part]*paired
}

type metricTally struct {
	all mean
	in  [match.Loss + 1]mean
}

func (g *gameTally) add(d *digest) {
	g.matches++
	*entry(&g.presets, d.result.Preset)++
	events := g.noteEvents(d)
	for seat, p := range d.result.Players {
		b := entry(&g.bots, p.Name)
		if b.addResult(d, seat); d.seats != nil {
			b.addReplay(d, seat)
			b.addEvents(d, seat, events)
		}
	}
}

// noteEvents returns the types of event that the match has, with their parts.
func (g *gameTally) noteEvents(d *digest) map[string]map[part]bool {
	if g.parts == nil {
		g.parts = map[string]map[part]bool{}
	}
	found := map[string]map[part]bool{}
	for _, seat := range d.seats {
		for name, count := range seat.events {
			if !hasRoom(g.parts, name, maxNames) {
				continue
			}
			if g.parts[name] == nil {
				g.parts[name] = map[part]bool{}
			}
			found[name] = g.parts[name]
			for p := range count.parts {
				if len(found[name]) <= maxParts {
					found[name][p] = true
				}
			}
		}
	}
	return found
}

// split returns a seat's figure, and the mean of the other seats'.
func split(seats, seat int, figure func(seat int) int) (own, opponent float64) {
	for other := range seats {
		if other != seat {
			opponent += float64(figure(other)) / float64(seats-1)
		}
	}
	return float64(figure(seat)), opponent
}

// bestOther returns the highest score of the other seats, or 0 if there are none.
func bestOther(scores []float64, seat int) float64 {
	if len(scores) < 2 {
		return 0
	}
	best := math.Inf(-1)
	for other, score := range scores {
		if other != seat {
			best = max(best, score)
		}
	}
	return best
}

func (b *botTally) addResult(d *digest, seat int) {
	r := d.result
	outcome := r.Outcome(seat)
	b.played[outcome]++
	for other, p := range r.Players {
		if other != seat {
			*entry(&b.opponents, p.Name)++
		}
	}
	if b.forfeits == nil {
		b.forfeits = map[match.Status]int{}
	}
	if status := r.Players[seat].Status; status != match.OK {
		if b.forfeits[status]++; b.forfeitID == "" || d.id < b.forfeitID {
			b.forfeitID, b.forfeitReason = d.id, plain.Shorten(r.Players[seat].Explain(), maxText)
		}
	}
	scores := r.Standings().Scores
	b.score.add(outcome, scores[seat], bestOther(scores, seat))
	own, opponent := split(len(scores), seat, func(seat int) int { return r.Players[seat].Rejected })
	b.ignored.add(outcome, own, opponent)
}

func (b *botTally) addReplay(d *digest, seat int) {
	outcome := d.result.Outcome(seat)
	b.read[outcome]++
	for _, reason := range slices.Sorted(maps.Keys(d.seats[seat].reasons)) {
		addReason(&b.reasons, reason, *d.seats[seat].reasons[reason])
	}
	for _, name := range slices.Sorted(maps.Keys(d.seats[seat].metrics)) {
		if value := d.seats[seat].metrics[name].value; hasRoom(b.metrics, name, maxNames) {
			metric := entry(&b.metrics, name)
			metric.all.add(value)
			metric.in[outcome].add(value)
		}
	}
	var own, opponent, lead []float64
	for _, scores := range d.scores {
		best := bestOther(scores, seat)
		own, opponent, lead = append(own, scores[seat]), append(opponent, best), append(lead, scores[seat]-best)
	}
	b.own.add(own)
	b.opponent.add(opponent)
	if b.leadIn[outcome].add(lead); outcome == match.Loss {
		b.lead.add(d.replay, lead)
	}
}

func (b *botTally) addEvents(d *digest, seat int, events map[string]map[part]bool) {
	outcome := d.result.Outcome(seat)
	for name, parts := range events {
		add := func(to *paired, count func(*eventCount) int) {
			own, opponent := split(len(d.seats), seat, func(seat int) int { return count(cmp.Or(d.seats[seat].events[name], &eventCount{})) })
			to.add(outcome, own, opponent)
		}
		tally := entry(&b.events, name)
		add(&tally.paired, func(e *eventCount) int { return e.total })
		for p := range parts {
			add(entry(&tally.parts, p), func(e *eventCount) int { return *cmp.Or(e.parts[p], new(0)) })
		}
	}
}

func (g *gameTally) summary(name string, entrants []string) *Game {
	s := &Game{Game: name, Presets: slices.Sorted(maps.Keys(g.presets)), Matches: g.matches}
	for name, b := range g.bots {
		s.Bots = append(s.Bots, b.summary(name, g))
	}
	place := map[string]int{}
	for i, name := range entrants {
		place[name] = i - len(entrants)
	}
	slices.SortFunc(s.Bots, func(a, b *Bot) int {
		return cmp.Or(place[a.Name]-place[b.Name], b.Matches-a.Matches, b.Losses-a.Losses, strings.Compare(a.Name, b.Name))
	})
	return s
}

func (b *botTally) summary(name string, g *gameTally) *Bot {
	opposed := len(b.opponents) > 0
	s := &Bot{
		Name: name, Opponents: append([]string{}, slices.Sorted(maps.Keys(b.opponents))...), Matches: b.played.total(), Replays: b.read.total(),
		Wins: b.played[match.Win], Draws: b.played[match.Draw], Losses: b.played[match.Loss], Forfeits: b.forfeits,
		Score: b.score.rate(b.played, opposed), Ignored: b.ignored.rate(b.played, opposed),
		Events: []Event{}, IgnoredReasons: []Reason{}, Metrics: []Metric{},
	}
	for _, name := range slices.Sorted(maps.Keys(b.events)) {
		e := Event{Type: name, Rate: b.events[name].rate(b.read, opposed)}
		for p, tally := range b.events[name].parts {
			if len(g.parts[name]) <= maxParts && *tally != (paired{}) {
				e.Parts = append(e.Parts, Part{p.field, p.value, tally.rate(b.read, opposed)})
			}
		}
		slices.SortFunc(e.Parts, func(a, b Part) int {
			return cmp.Or(strings.Compare(a.Field, b.Field), strings.Compare(a.Value, b.Value))
		})
		s.Events = append(s.Events, e)
	}
	for reason, count := range b.reasons {
		s.IgnoredReasons = append(s.IgnoredReasons, Reason{reason, *count, roundSum(float64(*count) / float64(s.Replays))})
	}
	slices.SortFunc(s.IgnoredReasons, func(a, b Reason) int { return cmp.Or(b.Count-a.Count, strings.Compare(a.Reason, b.Reason)) })
	for _, name := range slices.Sorted(maps.Keys(b.metrics)) {
		m := b.metrics[name]
		s.Metrics = append(s.Metrics, Metric{name, m.all.n, roundSum(m.all.value), m.in[match.Win].orNil(), m.in[match.Loss].orNil()})
	}
	if steps := len(b.own); steps > 0 {
		s.ScoreByStep = &Curves{Own: b.own.means(steps, s.Replays)}
		if c := s.ScoreByStep; opposed {
			c.Opponent, s.Lead = b.opponent.means(steps, s.Replays), b.lead.summary()
			c.LeadInWins, c.LeadInLosses = b.leadIn[match.Win].means(steps, b.read[match.Win]), b.leadIn[match.Loss].means(steps, b.read[match.Loss])
		}
	}
	s.Findings = b.findings(s)
	return s
}
