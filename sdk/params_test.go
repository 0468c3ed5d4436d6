package sdk

import (
	"io"
	"math"
	"strings"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

func TestEachMatchHasItsOwnParamsAndStepsTheirMetrics(t *testing.T) {
	var replies strings.Builder
	s := session[toy.Rules, toy.View, toy.Action]{def: toy.Def(), replies: &replies, log: io.Discard}
	s.newBot = func(setup game.Setup[toy.Rules]) game.Bot[toy.View, toy.Action] {
		return game.BotFunc[toy.View, toy.Action](func(turn *game.Turn, _ *toy.View, into *toy.Action) error {
			into.Take, into.Note = setup.Params.Int("take", 1), setup.Params.Text("note", "")
			if setup.Params.Bool("measure", false) {
				turn.Metric("share", setup.Params.Float("share", 0))
				turn.Metric("broken", math.NaN())
			}
			return nil
		})
	}
	const start, step = `{"type":"start","game":"toy","gameVersion":1,"rules":{},"params":`, "}\n" + `{"type":"step","step":0,"view":{}}` + "\n"
	if err := s.serve(strings.NewReader(start + `{"take":3,"note":"a","measure":true,"share":0.5}` + step + start + "{}" + step)); err != nil {
		t.Fatal(err)
	}
	const ready = `{"ready":true,"reusable":true}` + "\n"
	want := ready + `{"step":0,"action":{"take":3,"note":"a"},"metrics":{"broken":null,"share":0.5}}` + "\n" + ready + `{"step":0,"action":{"take":1}}` + "\n"
	if replies.String() != want {
		t.Errorf("got\n%swant\n%s", &replies, want)
	}
}
