package batch

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/engine"
)

const (
	// maxDraws is how often a seed's rules are drawn again while they cannot be played together.
	maxDraws = 1000
	// maxEnd keeps the whole numbers of a range exact.
	maxEnd = 1e15
)

// Variation draws some of the rules at random for each seed. It is safe for concurrent use.
type Variation struct {
	base  *engine.Rules
	data  []byte
	seats int
	// ranges are in order of key.
	ranges []ruleRange
}

type ruleRange struct {
	key       string
	low, high float64
	whole     bool
}

// NewVariation reads settings of the form KEY=LOW..HIGH. It returns nil if there are none.
func NewVariation(base *engine.Rules, seats int, settings []string) (*Variation, error) {
	if len(settings) == 0 {
		return nil, nil
	}
	data, err := base.JSON()
	if err != nil {
		return nil, err
	}
	v := &Variation{base: base, data: data, seats: seats}
	for _, setting := range settings {
		if err := v.add(setting); err != nil {
			return nil, UsageError{fmt.Errorf("--vary %.80s: %w", setting, err)}
		}
	}
	slices.SortFunc(v.ranges, func(a, b ruleRange) int { return strings.Compare(a.key, b.key) })
	for _, r := range v.ranges {
		for _, end := range []float64{r.low, r.high} {
			if _, _, err := v.draw(0, map[string]float64{r.key: end}); err != nil {
				return nil, UsageError{fmt.Errorf("--vary: with %s, %w; narrow the range", Setting(r.key, end), err)}
			}
		}
	}
	return v, nil
}

func (v *Variation) add(setting string) error {
	r, err := parseRange(setting)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(v.ranges, func(other ruleRange) bool { return other.key == r.key }) {
		return fmt.Errorf("%s has a range already; give it one", r.key)
	}
	for _, end := range []float64{r.low, r.high} {
		rules, err := v.with(map[string]float64{r.key: end})
		if err != nil {
			return err
		}
		if rules.Clock() != v.base.Clock() {
			return fmt.Errorf("%s sets the clock, which is the same for a whole run; use --set", r.key)
		}
	}
	// The rule's type decides, not the spelling: a chance of 0..1 is not only 0 or 1.
	_, err = v.with(map[string]float64{r.key: r.low + min(0.5, (r.high-r.low)/2)})
	r.whole = err != nil
	v.ranges = append(v.ranges, r)
	return nil
}

func parseRange(setting string) (r ruleRange, err error) {
	key, ends, _ := strings.Cut(setting, "=")
	low, high, _ := strings.Cut(ends, "..")
	r.key = strings.TrimSpace(key)
	r.low, err = strconv.ParseFloat(strings.TrimSpace(low), 64)
	if err == nil {
		r.high, err = strconv.ParseFloat(strings.TrimSpace(high), 64)
	}
	switch {
	case err != nil || r.key == "" || strings.Contains(ends, "..."):
		return r, errors.New("write a rule and two numbers, as KEY=LOW..HIGH")
	case !(math.Abs(r.low) <= maxEnd && math.Abs(r.high) <= maxEnd):
		return r, fmt.Errorf("the ends must lie between -%g and %[1]g", maxEnd)
	case r.low > r.high:
		return r, errors.New("put the lower end first")
	}
	return r, nil
}

// Setting spells a rule's value as --set takes it.
func Setting(key string, value float64) string { return key + "=" + formatRule(value) }

func formatRule(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// Settings spells the ranges, in order of key. A nil Variation has none.
func (v *Variation) Settings() (settings []string) {
	if v == nil {
		return nil
	}
	for _, r := range v.ranges {
		settings = append(settings, Setting(r.key, r.low)+".."+formatRule(r.high))
	}
	return settings
}

// Draw returns all the rules of the matches on a seed, and those of them that it drew.
func (v *Variation) Draw(seed int64) (rules json.RawMessage, drawn map[string]float64, err error) {
	return v.draw(seed, nil)
}

// draw can never change what it gives for a seed, or a resumed run would split a pair between two sets of rules.
func (v *Variation) draw(seed int64, fixed map[string]float64) (data json.RawMessage, drawn map[string]float64, err error) {
	drawn = map[string]float64{}
	for attempt := range maxDraws {
		for _, r := range v.ranges {
			value, isFixed := fixed[r.key]
			if !isFixed {
				value = r.draw(seed, attempt)
			}
			drawn[r.key] = value
		}
		var rules *engine.Rules
		if rules, err = v.with(drawn); err == nil {
			err = rules.CheckPlayableWith(v.seats, seed)
		}
		if _, failed := errors.AsType[*engine.PanicError](err); failed {
			return nil, nil, err
		}
		if err == nil {
			data, err = rules.JSON()
			return data, drawn, err
		}
		if len(fixed) == len(v.ranges) {
			break
		}
	}
	return nil, nil, err
}

func (r *ruleRange) draw(seed int64, attempt int) float64 {
	stream := fnv.New64a()
	fmt.Fprint(stream, r.key, "/", attempt)
	share := float64(rand.NewPCG(uint64(seed), stream.Sum64()).Uint64()>>11) / (1 << 53)
	if r.whole {
		return r.low + math.Floor(share*(r.high-r.low+1))
	}
	// The conversion forbids fused multiply-add.
	return RoundWithin(r.low+float64(share*(r.high-r.low)), r.low, r.high)
}

// RoundWithin keeps a value of a range short, for a command or a file: to about a thousandth of that range.
func RoundWithin(x, low, high float64) float64 {
	places := 0
	for low < high && (high-low)*math.Pow10(places) < 1000 && places < 300 {
		places++
	}
	return min(max(Round(x, places), low), high)
}

// with returns a copy of the base rules that has these values.
func (v *Variation) with(values map[string]float64) (*engine.Rules, error) {
	rules, err := v.base.Game.RestoreRules(v.base.Preset, v.data)
	if err != nil {
		return nil, err
	}
	for key, value := range values {
		data, err := config.Assignment(Setting(key, value))
		if err == nil {
			err = rules.Merge(data)
		}
		if err != nil {
			return nil, err
		}
	}
	return rules, nil
}
