package stats

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/match"
)

// A difference is a finding if it is both large and steady.
const (
	minRatio          = 1.25
	minStandardErrors = 3
	// minGroup is the fewest wins, and losses, that are set against each other.
	minGroup = 5
	// rareEvents keeps "0.1 against 0" from outranking "2.4 against 46.7".
	rareEvents = 4
	// maxContrasts is how many events are named, against the opponent and again in wins against losses.
	maxContrasts = 3
)

// contrast is a difference in one type of event, or in a part of it.
type contrast struct {
	event, text string
	weight      float64
}

type contrasts []contrast

// add keeps the difference between two means, given the variance of that difference, if it stands out.
func (c *contrasts) add(event string, a, b, variance float64, text string) {
	if gap := math.Abs(a - b); max(a, b) >= minRatio*min(a, b) && gap > minStandardErrors*math.Sqrt(variance) {
		*c = append(*c, contrast{event, text, gap / (a + b + rareEvents)})
	}
}

// strongest has at most one for each type of event.
func (c contrasts) strongest() (texts []string) {
	slices.SortStableFunc(c, func(a, b contrast) int { return cmp.Compare(b.weight, a.weight) })
	var events []string
	for _, item := range c {
		if len(texts) < maxContrasts && !slices.Contains(events, item.event) {
			texts, events = append(texts, item.text), append(events, item.event)
		}
	}
	return texts
}

func (b *botTally) findings(s *Bot) []string {
	var against, between contrasts
	wins, losses := b.read[match.Win], b.read[match.Loss]
	for _, e := range s.Events {
		add := func(name string, r Rate, tally *paired) {
			if r.Opponent != nil {
				against.add(e.Type, r.PerMatch, *r.Opponent, tally.gap.meanVariance(s.Replays),
					fmt.Sprintf("%s: %s %s times a match, and %s %s.", name, s.Name, Number(r.PerMatch), s.Opponent(), Number(*r.Opponent)))
			}
			if min(wins, losses) >= minGroup {
				between.add(e.Type, *r.InWins, *r.InLosses, tally.own[match.Win].meanVariance(wins)+tally.own[match.Loss].meanVariance(losses),
					fmt.Sprintf("%s: %s times in its wins, and %s in its losses.", name, Number(*r.InWins), Number(*r.InLosses)))
			}
		}
		add(e.Type, e.Rate, &b.events[e.Type].paired)
		for _, p := range e.Parts {
			add(e.Type+" ("+p.label()+")", p.Rate, b.events[e.Type].parts[part{p.Field, p.Value}])
		}
	}
	return append([]string{}, slices.Concat(b.forfeitFinding(s), against.strongest(), s.ignoredFinding(), s.leadFindings(), between.strongest())...)
}

// Opponent names the bot's opponent, or speaks of several.
func (s *Bot) Opponent() string {
	if len(s.Opponents) == 1 {
		return s.Opponents[0]
	}
	return "its opponents"
}

// Forfeited counts the bot's forfeits of every kind.
func (s *Bot) Forfeited() (n int) {
	for _, count := range s.Forfeits {
		n += count
	}
	return n
}

func (b *botTally) forfeitFinding(s *Bot) []string {
	if len(s.Forfeits) == 0 {
		return nil
	}
	var kinds []string
	for _, status := range slices.Sorted(maps.Keys(s.Forfeits)) {
		kinds = append(kinds, fmt.Sprintf("%s %d", status, s.Forfeits[status]))
	}
	return []string{fmt.Sprintf("It forfeited %s (%s). Match %s: %s.",
		share(s.Forfeited(), s.Matches, "match", "matches"), strings.Join(kinds, ", "), b.forfeitID, b.forfeitReason)}
}

func (s *Bot) ignoredFinding() []string {
	if s.Ignored.PerMatch < 1 {
		return nil
	}
	text := fmt.Sprintf("Ignored orders: %s a match", Number(s.Ignored.PerMatch))
	if i := slices.IndexFunc(s.IgnoredReasons, func(r Reason) bool { return r.Reason != redactedReason && r.Reason != otherReason }); i >= 0 {
		text += ", most often for “" + s.IgnoredReasons[i].Reason + "”"
	}
	return []string{text + "."}
}

func (s *Bot) leadFindings() (texts []string) {
	l := s.Lead
	if l == nil {
		return nil
	}
	in := func(n int) string { return "In " + share(n, l.Lost+l.NeverLed+l.NotBehind, "loss", "losses") }
	if l.Lost > 0 {
		texts = append(texts, fmt.Sprintf("%s it led, and then fell behind for good %s.", in(l.Lost), l.LostAt))
	}
	if l.NeverLed > 0 {
		texts = append(texts, fmt.Sprintf("%s it never led, and fell behind for good %s.", in(l.NeverLed), l.BehindFrom))
	}
	if l.NotBehind > 0 {
		texts = append(texts, in(l.NotBehind)+" it was not behind on score: a forfeit or a tie-break decided.")
	}
	return texts
}

func (q *Quartiles) String() string {
	if q.Low == q.High {
		return fmt.Sprintf("at step %d", q.Median)
	}
	return fmt.Sprintf("around step %d (the middle half: %d to %d)", q.Median, q.Low, q.High)
}

// share formats a part of a bot's matches or losses.
func share(n, total int, one, many string) string {
	switch {
	case total == 1:
		return "its one " + one
	case n == 2 && total == 2:
		return "both of its " + many
	case n == total:
		return fmt.Sprintf("all %d of its %s", total, many)
	}
	return fmt.Sprintf("%d of its %d %s", n, total, many)
}
