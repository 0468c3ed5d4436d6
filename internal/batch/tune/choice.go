package tune

import (
	"cmp"
	"math"
	"slices"

	"github.com/bout-arena/bout/internal/bot/param"
)

const (
	// firstShift is how far a result of the usual size first moves a preference.
	firstShift = 0.3
	// headStart keeps the starting value until there is evidence for another.
	headStart = 0.5
	// explore is the share of tries that ignore the preferences, so that a value which was unlucky can come back.
	explore = 0.2
)

// choice is the axis of a boolean or a list of choices, which have no order to step along. It is a gradient
// bandit (Sutton and Barto, "Reinforcement Learning", 2018, section 2.8) whose two tries are each other's baseline.
type choice struct {
	param.Spec
	values []any
	// preferences are the logarithms of the odds with which the values are tried.
	preferences []float64
}

// choicesOf returns nil for a number.
func choicesOf(spec *param.Spec) []any {
	if spec.Kind == param.Boolean {
		return []any{false, true}
	}
	return spec.Choices
}

func newChoice(spec param.Spec) *choice {
	c := &choice{Spec: spec, values: choicesOf(&spec)}
	c.preferences = make([]float64, len(c.values))
	c.preferences[max(slices.Index(c.values, spec.Value), 0)] = headStart
	return c
}

func (c *choice) spec() *param.Spec { return &c.Spec }

// heights returns the chance of trying each value, in per cent.
func (c *choice) heights() []float64 {
	chances, top, sum := make([]float64, len(c.values)), slices.Max(c.preferences), 0.0
	for i, preference := range c.preferences {
		chances[i] = math.Exp(preference - top)
		sum += chances[i]
	}
	for i := range chances {
		chances[i] = 100 * ((1-explore)*chances[i]/sum + explore/float64(len(chances)))
	}
	return chances
}

// try marks each value with its index.
func (c *choice) try(_ int, uniform func() float64) (values [2]any, marks [2]float64) {
	chances := c.heights()
	for side := range values {
		i := 0
		for left := 100*uniform() - chances[0]; left > 0 && i < len(chances)-1; left -= chances[i] {
			i++
		}
		values[side], marks[side] = c.values[i], float64(i)
	}
	return values, marks
}

func (c *choice) learn(k int, marks [2]float64, signal float64) {
	if first, second := int(marks[0]), int(marks[1]); first != second {
		shift := firstShift * decay(k, gainDecay/2) * signal
		c.preferences[first] += shift
		c.preferences[second] -= shift
	}
}

func (c *choice) best() any { return c.values[c.likeliest(1)[0]] }

// likeliest returns the indices of the n most preferred values, the best first.
func (c *choice) likeliest(n int) []int {
	order := make([]int, len(c.values))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(c.preferences[b], c.preferences[a]) })
	return order[:min(n, len(order))]
}
