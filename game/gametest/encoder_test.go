package gametest

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

// flawedEncoder is the toy's, with something done after each method.
type flawedEncoder struct {
	toy.Encoder
	spaces  func(*game.Spaces)
	observe func(*toy.View, []float32, []bool)
	act     func(*toy.Action)
	imitate func([]int)
}

func (f flawedEncoder) Spaces() game.Spaces {
	spaces := f.Encoder.Spaces()
	if f.spaces != nil {
		f.spaces(&spaces)
	}
	return spaces
}

func (f flawedEncoder) Observe(view *toy.View, observation []float32, mask []bool) {
	if f.Encoder.Observe(view, observation, mask); f.observe != nil {
		f.observe(view, observation, mask)
	}
}

func (f flawedEncoder) Act(view *toy.View, choices []int, into *toy.Action) {
	if f.Encoder.Act(view, choices, into); f.act != nil {
		f.act(into)
	}
}

func (f flawedEncoder) Imitate(view *toy.View, action *toy.Action, choices []int) {
	if f.Encoder.Imitate(view, action, choices); f.imitate != nil {
		f.imitate(choices)
	}
}

func TestFlawsInAnEncoderAreFound(t *testing.T) {
	for _, tc := range []struct {
		encoder flawedEncoder
		want    string
	}{
		{flawedEncoder{}, ""},
		{flawedEncoder{spaces: func(s *game.Spaces) { s.Action[0].Name = "grab" }}, "does not explain the encoder's `grab`"},
		{flawedEncoder{spaces: func(s *game.Spaces) { s.Action[0].Of = "table" }}, "such a part with 1 rows"},
		{flawedEncoder{spaces: func(s *game.Spaces) { s.Observation[0].Shape = nil }}, "a Shape"},
		{flawedEncoder{observe: func(v *toy.View, o []float32, _ []bool) { o[1] = float32(v.Turn) }}, `value 1 of the observation's part "table" is 2`},
		{flawedEncoder{observe: func(_ *toy.View, o []float32, _ []bool) { o[0] = float32(math.NaN()) }}, "is NaN"},
		{flawedEncoder{observe: func(_ *toy.View, o []float32, _ []bool) { o[0] = rand.Float32() }}, "not deterministic"},
		{flawedEncoder{observe: func(v *toy.View, _ []float32, _ []bool) { v.Die++ }}, "changed the view"},
		{flawedEncoder{observe: func(_ *toy.View, _ []float32, mask []bool) { mask[0] = false }}, "forbids choice 0"},
		{flawedEncoder{act: func(a *toy.Action) { a.Take = max(a.Take, 1) }}, "must leave the action zero"},
		{flawedEncoder{imitate: func(choices []int) { choices[0] = 4 }}, "head 0 (take) takes a choice from 0 to 3, not 4"},
	} {
		def := toy.Def()
		def.Files = fstest.MapFS{"rulebook.md": {Data: []byte("`table`, `take`")}}
		def.NewEncoder = func(game.Setup[toy.Rules]) game.Encoder[toy.View, toy.Action] { return tc.encoder }
		var found strings.Builder
		for _, c := range checksOf(newSubject(def, toy.House())) {
			if c.Name != "encoder" {
				continue
			}
			if err := c.Try(); err != nil {
				found.WriteString(err.Error())
			}
		}
		if got := found.String(); (got == "") != (tc.want == "") || !strings.Contains(got, tc.want) {
			t.Errorf("want a failure with %q, got %q", tc.want, got)
		}
	}
}
