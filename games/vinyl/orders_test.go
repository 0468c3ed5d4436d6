package vinyl

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/game/wire"
)

func stepJSON(t *testing.T, s *State, action string) (errors []string) {
	t.Helper()
	actions := make([]Action, 2)
	if err := wire.Unmarshal([]byte(action), &actions[0]); err != nil {
		t.Fatal(err)
	}
	var log game.Log
	s.Step(actions, &log)
	for _, r := range log.Rejections {
		errors = append(errors, r.String())
	}
	return errors
}

func TestAcceptingOrders(t *testing.T) {
	ship, berthed := flying(0, 0, 0, cargo(10)), flying(0, -256, -256, docked)
	for _, tc := range []struct {
		name     string
		ship     Ship
		orders   string
		accepted string
		errors   []string
	}{
		{"huge orders are clamped", ship, `{"ship":0,"thrust":-1e308,"shield":1e308,"laser":1e308}`, `{"shield":20,"laser":512,"thrust":-60}`, nil},
		{"a huge turn", ship, `{"ship":0,"turn":1e308}`, `{"turn":6.283185307179586}`, nil},
		{"a huge jettison", ship, `{"ship":0,"jettison":{"material":"vinyl","tons":1e308}}`, `{"jettison":{"material":"vinyl","tons":10}}`, nil},
		{"denormals are orders", ship, `{"ship":0,"turn":5e-324,"thrust":1}`, `{"turn":5e-324}`, []string{"orders[0]: " + reasonThrustOverridden}},
		{"zeros are not", ship, `{"ship":0,"turn":-0.0,"thrust":1,"laser":0,"jettison":{}}`, `{"thrust":1}`, nil},
		{"an empty tank clamps silently", flying(0, 0, 0, fuel(0)), `{"ship":0,"turn":-1,"laser":9,"shield":1}`, `{}`, nil},
		{"a full shield", flying(0, 0, 0, shield(7999)), `{"ship":0,"shield":5}`, `{"shield":1}`, nil},
		{"negative orders", ship, `{"ship":0,"shield":-1,"laser":-1,"turn":1,"jettison":{"material":"vinyl","tons":-5}}`, `{"turn":1}`,
			[]string{"orders[0]: " + reasonNegativeShield, "orders[0]: " + reasonNegativeLaser, "orders[0]: " + reasonSmallJettison}},
		{"a docked ship", berthed, `{"ship":0,"laser":9,"turn":1,"jettison":{"material":"uranium","tons":5}}`, `{}`,
			[]string{"orders[0]: " + reasonDockedLaser, "orders[0]: " + reasonDockedJettison, "orders[0]: " + reasonTurnOverridden}},
		{"too little to jettison", flying(0, 0, 0, cargo(2)), `{"ship":0,"jettison":{"material":"vinyl","tons":5}}`, `{}`, []string{"orders[0]: " + reasonTooLittleHeld}},
		{"no material", ship, `{"ship":0,"jettison":{"tons":5}}`, `{}`, []string{"orders[0]: " + reasonNoMaterial}},
		{"no such ships", ship, `{"ship":1},{"ship":4},{"ship":0,"thrust":2}`, `{"thrust":2}`,
			[]string{"orders[0]: " + reasonNoShip, "orders[1]: " + reasonNoShip}},
		{"no ship named", ship, `{"number":0,"thrust":1},null,{"ship":0,"thrust":2}`, `{"thrust":2}`,
			[]string{"orders[0]: " + reasonUnnamedShip, "orders[1]: " + reasonUnnamedShip}},
		{"a second entry", ship, `{"ship":0},{"ship":0,"thrust":2}`, `{}`, []string{"orders[1]: " + reasonSecondEntry}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			s := scene{ours: []Ship{tc.ship}}.state(t, standardRules())
			if errors := stepJSON(t, s, `{"orders":[`+tc.orders+`]}`); !slices.Equal(errors, tc.errors) {
				t.Errorf("errors %q, want %q", errors, tc.errors)
			}
			if got := encoded(t, viewOf(s).Teams[0].Ships[0].LastOrders); got != tc.accepted {
				t.Errorf("accepted %s, want %s", got, tc.accepted)
			}
		})
	}
}

func TestNaNIsIgnored(t *testing.T) {
	view, log := scene{ours: []Ship{flying(0, 0, 0)}}.play(t, standardRules(), Order{Thrust: math.NaN()})
	if len(log.Rejections) != 1 || view.Teams[0].Ships[0].VX != 0 {
		t.Errorf("rejections %v, ship %+v", log.Rejections, view.Teams[0].Ships[0])
	}
}

func TestActionsOfTheWrongShapeNameTheField(t *testing.T) {
	for action, field := range map[string]string{
		`{"orders":[{"ship":0},{"ship":1,"thrust":"9"}]}`:                 "orders[1].thrust",
		`{"orders":[{"ship":0,"jettison":{"material":"gold","tons":5}}]}`: "orders[0].jettison.material",
		`{"orders":[7]}`: "orders[0]",
	} {
		if err := wire.Unmarshal([]byte(action), new(Action)); err == nil || !strings.HasPrefix(err.Error(), field+" ") {
			t.Errorf("%s: error %v, want one about %s", action, err, field)
		}
	}
}

func TestCapacitySplit(t *testing.T) {
	for setup, want := range map[string][2]float64{
		`{}`:                                     {30, 30},
		`null`:                                   {30, 30},
		`{"fuelCapacity":0}`:                     {0, 60},
		`{"cargoCapacity":45}`:                   {15, 45},
		`{"cargoCapacity":99}`:                   {0, 60},
		`{"fuelCapacity":-9}`:                    {0, 60},
		`{"fuelCapacity":50,"cargoCapacity":50}`: {50, 10},
		`{"fuelCapacity":10,"cargoCapacity":10}`: {10, 10},
	} {
		s := opening(t, standardRules(), 1)
		stepJSON(t, s, `{"ships":[`+setup+`]}`)
		if sh := viewOf(s).Teams[0].Ships[0]; sh.Fuel != want[0] || sh.FuelCapacity != want[0] || sh.CargoCapacity != want[1] {
			t.Errorf("%s gives %+v, want a full tank and a hold of %v", setup, sh, want)
		}
	}
}

func TestKeysBelongToOneKindOfStep(t *testing.T) {
	s, long := opening(t, standardRules(), 1), strings.Repeat("é", 600)
	action := `{"name":"` + long + `","stationName":"` + long + `","ships":[{"name":"` + long + `"},{},{},{},{}],` +
		`"orders":[{"ship":0,"shield":1}],"message":"` + long + `"}`
	want := []string{"orders: " + reasonNotInSetup, "message: " + reasonNotInSetup, "ships[4]: " + reasonNoShip}
	if errors := stepJSON(t, s, action); !slices.Equal(errors, want) || s.export().Teams[0].Message != "" {
		t.Errorf("set-up errors %q, want %q and no message", errors, want)
	}
	want = []string{"name: " + reasonOnlyInSetup, "stationName: " + reasonOnlyInSetup, "ships: " + reasonOnlyInSetup}
	if errors := stepJSON(t, s, action); !slices.Equal(errors, want) {
		t.Errorf("play errors %q, want %q", errors, want)
	}
	team := s.export().Teams[0]
	for text, length := range map[*string]int{&team.Name: 32, &team.Station.Name: 13, &team.Ships[0].Name: 13, &team.Message: 512} {
		if *text != strings.Repeat("é", length) {
			t.Errorf("%q should have been cut to %d characters", *text, length)
		}
	}
	expect(t, "shield", team.Ships[0].Shield, 16)
	if strings.Contains(encoded(t, viewOf(s)), "message") {
		t.Error("a view shows a message")
	}
	if stepJSON(t, s, `{}`); s.export().Teams[0].Message != "" {
		t.Error("a message outlived its step")
	}
}
