package tune

import (
	"math"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/bot/param"
)

// Lengths are shares of a parameter's range. These were chosen on the objectives of this package's tests.
const (
	// firstStep is how far a result of the usual size first moves the centre.
	firstStep = 0.06
	// The tries lie a radius to either side of the centre. It is wide, because a difference has to show through noise.
	maxRadius, minRadius, radiusDecay = 0.3, 0.01, 0.05
	// skew puts one try further out than the other by twice this share of the radius. Whether the nearer one does
	// better then shows if the radius is too wide, much as natural evolution strategies adapt theirs.
	skew = 0.3
	// radiusRate is how fast the radius follows that, and radiusPull the signal below which it grows back.
	radiusRate, radiusPull = 0.05, 0.03
	// edge is how near an end of the range counts as being at it.
	edge = 0.02
)

// number is the axis of an integer or a float. Its positions run from 0 at Min to 1 at Max.
type number struct {
	param.Spec
	centre, radius float64
	// mean averages the centre, which noise keeps moving, with weights that rise with time (after Polyak and Juditsky, 1992).
	mean float64
}

func newNumber(spec param.Spec) *number {
	n := &number{Spec: spec, radius: maxRadius}
	n.centre = n.position(n.start())
	n.mean = n.centre
	return n
}

func (n *number) spec() *param.Spec { return &n.Spec }
func (n *number) start() float64    { return n.Value.(float64) }

// position halves its terms, so that the widest range cannot overflow.
func (n *number) position(value float64) float64 { return (value/2 - n.Min/2) / (n.Max/2 - n.Min/2) }

func (n *number) at(position float64) float64 {
	position = min(max(position, 0), 1)
	return (1-position)*n.Min + position*n.Max
}

// value rounds an integer up if its fraction and dither add up to 1.
func (n *number) value(position, dither float64) float64 {
	if n.Kind == param.Integer {
		return min(max(math.Floor(n.at(position)+dither), n.Min), n.Max)
	}
	return batch.RoundWithin(n.at(position), n.Min, n.Max)
}

// try marks each value with its offset from the centre, in radii.
func (n *number) try(k int, uniform func() float64) (values [2]any, marks [2]float64) {
	direction, lean, dither := math.Copysign(1, uniform()-0.5), math.Copysign(skew, uniform()-0.5), uniform()
	radius := n.radius * decay(k, radiusDecay)
	// A try that is cut off at an end of the range pulls the centre towards that end, so the radius narrows
	// there, by up to half. It does so slowly, because a value that starts at an end must be able to leave.
	radius = max(min(radius, n.centre, 1-n.centre), radius*max(decay(k, gainDecay/2), 0.5))
	if n.Kind == param.Integer {
		radius = max(radius, 0.5/(n.Max-n.Min))
	}
	marks = [2]float64{direction + lean, -direction + lean}
	for i, offset := range marks {
		values[i] = n.value(n.centre+offset*radius, dither)
	}
	return values, marks
}

func (n *number) learn(k int, marks [2]float64, signal float64) {
	direction, further := (marks[0]-marks[1])/2, (math.Abs(marks[0])-math.Abs(marks[1]))/(2*skew)
	step := firstStep * decay(k, gainDecay) * math.Sqrt(n.radius/maxRadius)
	n.centre = min(max(n.centre+step*signal*direction, 0), 1)
	n.radius *= math.Exp(radiusRate * decay(k, gainDecay/2) * (signal*further + radiusPull))
	n.radius = min(max(n.radius, minRadius), maxRadius)
	n.mean += (n.centre - n.mean) * 2 / float64(k+2)
}

func (n *number) best() any {
	// Rounding must not change a value that the search has not moved.
	if n.mean == n.position(n.start()) {
		return n.Value
	}
	return n.value(n.mean, 0.5)
}

func (n *number) heights() []float64 { return []float64{n.at(n.mean), n.at(n.centre)} }

// atEdge reports whether the search has moved to an end of the range.
func (n *number) atEdge() bool {
	position := n.position(n.best().(float64))
	return n.best() != n.Value && min(position, 1-position) <= edge
}
