package schema_test

import (
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine/schema"
)

func TestAvoidingRenamesACopy(t *testing.T) {
	type Turn struct{ Next *Turn }
	type view struct{ Turns map[int][]Turn }
	model, err := schema.FromGo(game.Def[struct{}, view, int]{Name: "maze"})
	check(t, err)
	turn := func(m *schema.Model) *schema.Def { return m.View.Def.Fields[0].Type.Elem.Elem.Def }
	renamed := turn(model.Avoiding("Turn", "View"))
	if renamed.Name != "MazeTurn" || renamed.Fields[0].Type.Def != renamed || turn(model).Name != "Turn" {
		t.Errorf("the copy has %+v, and the original %+v", renamed, turn(model))
	}
	if model.JSON().View.Properties["Turns"].Keys == nil {
		t.Error("the schema lets any string be an integer key")
	}
}
