package tune

import (
	"maps"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/bot/param"
	"github.com/bout-arena/bout/internal/text/plain"
)

// method is stored with a run, which is resumed by feeding its results to a new search. Any change
// to what a search tries needs a new name.
const method = "spsa-1"

const (
	// The step of seed k is in proportion to (1 + k/gainDelay)^-gainDecay, which is Spall's exponent.
	gainDelay, gainDecay = 20, 0.602
	// A result counts in units of the root mean square of about the last scaleMemory, up to maxSignal of them.
	scaleMemory, maxSignal = 100, 3
	// The tries for a seed are chosen before the results of the minLag seeds ahead of it are in, or later of one in
	// lagShare so far, up to maxLag. So that many can be under way at once, and none depends on which finishes first.
	minLag, lagShare, maxLag = 8, 16, 2048
)

// search is simultaneous perturbation stochastic approximation (Spall, IEEE Transactions on Automatic Control
// 37, 1992). For each seed it makes two tries that differ in all parameters at once, and steps towards the
// better. It needs only their difference, so self-play serves as well as an opponent. Nothing in it depends
// on how long it will run.
type search struct {
	start game.Params
	axes  []axis
	rng   *rand.PCG
	// seeds counts the results so far, and planned holds the trials of the seeds that follow.
	seeds   int
	planned []trial
	// meanSquare is that of the recent results.
	meanSquare float64
}

// An axis is the search's belief about one parameter.
type axis interface {
	spec() *param.Spec
	// try returns two values for seed k, and the marks by which learn knows them.
	try(k int, uniform func() float64) (values [2]any, marks [2]float64)
	// learn takes the result of seed k, which is above 0 if the first try did better, and about 1 in size.
	learn(k int, marks [2]float64, signal float64)
	best() any
	// heights are the figures that a report plots.
	heights() []float64
}

type trial struct {
	values [2]game.Params
	// marks holds each axis's.
	marks [][2]float64
}

func newSearch(specs param.Specs, start game.Params, seed int64) *search {
	s := &search{start: start, rng: rand.NewPCG(uint64(seed), 0)}
	for _, spec := range specs {
		switch spec.Value = start[spec.Name]; {
		case !isFree(spec):
		case choicesOf(&spec) != nil:
			s.axes = append(s.axes, newChoice(spec))
		default:
			s.axes = append(s.axes, newNumber(spec))
		}
	}
	s.plan()
	return s
}

func (s *search) plan() {
	uniform := func() float64 { return float64(s.rng.Uint64()>>11) / (1 << 53) }
	for len(s.planned) < min(max(minLag, s.seeds/lagShare), maxLag) {
		t := trial{values: [2]game.Params{maps.Clone(s.start), maps.Clone(s.start)}}
		for _, a := range s.axes {
			values, marks := a.try(s.seeds+len(s.planned), uniform)
			t.values[0][a.spec().Name], t.values[1][a.spec().Name] = values[0], values[1]
			t.marks = append(t.marks, marks)
		}
		s.planned = append(s.planned, t)
	}
}

// tries returns the values to try on a seed, if they are chosen and its result is not yet in.
func (s *search) tries(seed int) (values [2]game.Params, ok bool) {
	if i := seed - s.seeds; i >= 0 && i < len(s.planned) {
		return s.planned[i].values, true
	}
	return values, false
}

// learn takes how much better the first try did on the next seed, in any units, and how many more matches it forfeited.
func (s *search) learn(difference float64, excessForfeits int) {
	s.meanSquare += (difference*difference - s.meanSquare) / float64(min(s.seeds+1, scaleMemory))
	var signal float64
	if s.meanSquare > 0 {
		signal = min(max(difference/math.Sqrt(s.meanSquare), -maxSignal), maxSignal)
	}
	// A forfeit can leave the scores level, or cost a match that was lost anyway.
	if excessForfeits > 0 {
		signal = min(signal, -1)
	} else if excessForfeits < 0 {
		signal = max(signal, 1)
	}
	for i, a := range s.axes {
		a.learn(s.seeds, s.planned[0].marks[i], signal)
	}
	s.seeds, s.planned = s.seeds+1, s.planned[1:]
	s.plan()
}

// decay falls from 1 as the search goes on.
func decay(k int, exponent float64) float64 { return math.Pow(1+float64(k)/gainDelay, -exponent) }

// best returns every parameter's value.
func (s *search) best() game.Params {
	values := maps.Clone(s.start)
	for _, a := range s.axes {
		values[a.spec().Name] = a.best()
	}
	return values
}

func (s *search) names() (names []string) {
	for _, a := range s.axes {
		names = append(names, a.spec().Name)
	}
	return names
}

// describe gives the best values in as much room as a progress bar has.
func (s *search) describe() string {
	var words []string
	for _, a := range s.axes {
		words = append(words, a.spec().Name+"="+param.Format(a.best()))
	}
	return plain.Shorten(strings.Join(words, " "), 40)
}
