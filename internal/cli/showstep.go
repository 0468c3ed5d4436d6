package cli

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/text/plain"
)

// printStep treats all of the step as untrusted, since it may come from anyone's replay.
func (a *app) printStep(h *replay.Header, step *replay.Step) {
	a.printLine("%s, preset %s, seed %d, step %d (the match has %s)", h.Game, h.Preset, h.Seed, step.Step, count(h.Steps, "step"))
	for seat, name := range step.Players {
		score := ""
		if seat < len(step.ScoresBefore) {
			score = ", score " + formatScore(step.ScoresBefore[seat])
		}
		if seat < len(step.Scores) && score == "" {
			score = ", score " + formatScore(step.Scores[seat])
		} else if seat < len(step.Scores) {
			score += " -> " + formatScore(step.Scores[seat])
		}
		a.printf("\nseat %d: %s%s\n", seat, plain.Isolate(plain.Line(name)), score)
		if i := slices.IndexFunc(step.Seats, func(d match.Decision) bool { return d.Seat == seat }); i >= 0 {
			a.printDecision(&step.Seats[i], step.Type == match.StepFrame)
		} else {
			a.printf("  was not asked to act\n")
		}
	}
	if len(step.EventList) > 0 {
		a.printf("\nevents:\n")
	}
	for _, e := range step.EventList {
		words := []string{e.Type, string(e.Data)}
		if e.Seat >= 0 {
			words = slices.Insert(words, 0, step.Players[e.Seat]+":")
		}
		if e.Headline != "" {
			words = append(words, "("+e.Headline+")")
		}
		a.printLine("  %s", strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " "))
	}
	a.printPosition(step.State)
}

func (a *app) printDecision(d *match.Decision, acts bool) {
	item := func(label, text string) { a.printLine("  %-8s %s", label, text) }
	switch {
	case d.Forfeit != nil:
		item("forfeit", d.Forfeit.Error())
	case len(d.Action) > 0:
		item("action", string(d.Action))
	case acts:
		item("action", "a pass")
	}
	item("time", formatMs(d.ThinkMs))
	for _, text := range d.Errors {
		item("ignored", text)
	}
	if d.Rejected > 0 && len(d.Errors) == 0 {
		item("ignored", count(d.Rejected, "order"))
	}
	for _, name := range slices.Sorted(maps.Keys(d.Metrics)) {
		item("metric", name+" = "+strconv.FormatFloat(d.Metrics[name], 'g', -1, 64))
	}
	for line := range strings.Lines(d.Log) {
		a.printf("  %-8s %s\n", "log", plain.Text(strings.TrimRight(line, "\r\n")))
	}
}

// printPosition gives each of the position's keys a line.
func (a *app) printPosition(position []byte) {
	if position == nil {
		a.printf("\nForfeits left this step unplayed.\n")
		return
	}
	a.printf("\nposition afterwards:\n")
	var fields map[string]json.RawMessage
	if json.Unmarshal(position, &fields) != nil {
		a.printLine("  %s", position)
	}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		a.printLine("  %s: %s", key, fields[key])
	}
}
