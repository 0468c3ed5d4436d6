package stats

import (
	"bytes"
	"context"
	"regexp"
	"strings"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/batch/corpus"
	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/text/plain"
)

const (
	// maxNames bounds the types of event in a game, and a bot's reasons and its metrics.
	maxNames = 256
	// maxParts is the most values by which a type of event is divided.
	maxParts = 12
	// maxText is the most characters that are kept of a name, a reason or a value.
	maxText = 200
)

// The reasons of ignored orders that a replay does not explain.
const (
	redactedReason = "(redacted)"
	otherReason    = "(other reasons)"
)

// digest is what the statistics need of one match.
type digest struct {
	id, replay string
	// result is nil if err leaves nothing known of the match.
	result *match.Result
	err    error
	// seats is nil if only the result is known.
	seats []seatDigest
	// scores has the seats' scores in the opening position, and after each step.
	scores [][]float64
}

type seatDigest struct {
	events  map[string]*eventCount
	reasons map[string]*int
	metrics map[string]*mean
}

type eventCount struct {
	total int
	// parts stops growing once it is past maxParts.
	parts map[part]*int
}

type part struct{ field, value string }

func newDigest(ctx context.Context, m *corpus.Match, withReplay bool) *digest {
	d := &digest{id: m.ID, replay: m.Replay}
	if withReplay && m.Replay != "" {
		if d.err = d.read(ctx); d.err == nil {
			return d
		}
		d.seats, d.scores = nil, nil
	}
	// Even a replay that is cut short may have its result.
	var err error
	if d.result, err = m.Result(); err != nil {
		d.err = err
	} else if withReplay && m.Replay == "" {
		d.seats = make([]seatDigest, len(d.result.Players))
	}
	return d
}

func (d *digest) read(ctx context.Context) error {
	reader, err := replay.Open(d.replay)
	if err != nil {
		return err
	}
	defer reader.Close()
	d.result = &reader.Header.Result
	d.seats = make([]seatDigest, len(d.result.Players))
	return reader.Each(func(frame *match.Frame) error {
		if frame.State != nil {
			scores := make([]float64, len(d.seats))
			copy(scores, frame.Scores)
			d.scores = append(d.scores, scores)
		}
		for i := range frame.Seats {
			decision := &frame.Seats[i]
			d.seats[decision.Seat].addDecision(decision, reader.Header.IsRedacted(decision.Seat))
		}
		events, err := reader.Events(frame)
		if err != nil {
			return err
		}
		for _, e := range events {
			if e.Seat != game.Nobody {
				d.seats[e.Seat].addEvent(e)
			}
		}
		return ctx.Err()
	})
}

// orderIndex is the "[2]" of "plant[2]: the tile is occupied". See [game.Rejection.String].
var orderIndex = regexp.MustCompile(`^([^\s\[]+)\[\d+\]: `)

func (s *seatDigest) addDecision(d *match.Decision, redacted bool) {
	// In a list that was too long, the last line only counts the rest.
	errors := d.Errors[:min(len(d.Errors), match.MaxErrors)]
	for _, text := range errors {
		if strings.Contains(text, "]: ") {
			text = orderIndex.ReplaceAllString(text, "$1: ")
		}
		addReason(&s.reasons, plain.Shorten(text, maxText), 1)
	}
	if rest := d.Rejected - len(errors); rest > 0 && redacted {
		addReason(&s.reasons, redactedReason, rest)
	} else if rest > 0 {
		addReason(&s.reasons, otherReason, rest)
	}
	for name, value := range d.Metrics {
		if name = plain.Shorten(name, maxText); hasRoom(s.metrics, name, maxNames) {
			entry(&s.metrics, name).add(value)
		}
	}
}

func addReason(reasons *map[string]*int, reason string, count int) {
	if !hasRoom(*reasons, reason, maxNames) {
		reason = otherReason
	}
	*entry(reasons, reason) += count
}

func (s *seatDigest) addEvent(e replay.Event) {
	name := plain.Shorten(e.Type, maxText)
	if !hasRoom(s.events, name, maxNames) {
		return
	}
	count := entry(&s.events, name)
	count.total++
	eachPart(e.Data, func(p part) {
		if len(count.parts) <= maxParts {
			*entry(&count.parts, p)++
		}
	})
}

// eachPart visits the first text in an event's data. Failing that, it visits the first text of the first
// object in the data, or of each item of the first list of objects.
func eachPart(data []byte, visit func(part)) {
	p, found, inner := firstText(data)
	if found {
		visit(p)
		return
	}
	visitItem := func(item []byte) bool {
		if p, found, _ := firstText(item); found {
			visit(part{inner.name + "." + p.field, p.value})
		}
		return true
	}
	if bytes.HasPrefix(inner.value, []byte("[")) {
		_ = codec.Items(inner.value, visitItem) // The reader has found it valid.
	} else {
		visitItem(inner.value)
	}
}

type member struct {
	name  string
	value []byte
}

// firstText returns an object's first member that is text, and its first that is an object or a list of them.
func firstText(data []byte) (p part, found bool, inner member) {
	if !bytes.HasPrefix(data, []byte("{")) {
		return p, false, inner
	}
	_ = codec.Members(data, func(key, value []byte) { // The reader has found it valid.
		switch {
		case !found && value[0] == '"' && json.Unmarshal(value, &p.value) == nil:
			p, found = part{plain.Shorten(string(key), maxText), plain.Shorten(p.value, maxText)}, true
		case inner.value == nil && (value[0] == '{' || bytes.HasPrefix(value, []byte("[{"))):
			inner = member{plain.Shorten(string(key), maxText), value}
		}
	})
	return p, found, inner
}
