package vinyl

import (
	"slices"
	"testing"
)

func TestEvents(t *testing.T) {
	for _, tc := range []struct {
		name  string
		scene scene
		order Order
		want  []string
	}{
		{"a launch", scene{ours: []Ship{flying(0, 256, 256, docked)}}, Order{Thrust: 5}, []string{
			`{"type":"launch","seat":0,"data":{"tick":0,"x":303,"y":256,"ship":0,"station":1}}`,
		}},
		{"a delivery", scene{ours: []Ship{flying(0, -310, -256, moving(30), cargo(12))}}, Order{}, []string{
			`{"type":"dock","seat":0,"headline":"takes the lead with a delivery of 12.0 tons","data":{"tick":3,"x":-292,"y":-256,"ship":0,"station":0,"tons":12}}`,
		}},
		{"a jettison", scene{ours: []Ship{flying(0, 0, 0)}}, Order{Jettison: Jettison{Uranium, 4}}, []string{
			`{"type":"jettison","seat":0,"data":{"tick":0,"x":20.93,"y":0,"ship":0,"asteroid":10,"material":"uranium","mass":4}}`,
		}},
		{"a pickup", scene{ours: []Ship{flying(0, 0, 0)}, asteroids: []Asteroid{{ID: 7, Material: Vinyl, Mass: 25, X: 26, VX: -10}}}, Order{}, []string{
			`{"type":"pickup","seat":0,"data":{"tick":2,"x":22,"y":0,"ship":0,"asteroid":7,"material":"vinyl","mass":25}}`,
			`{"type":"contact","seat":0,"data":{"tick":2,"x":0,"y":0,"ship":0,"with":{"kind":"asteroid","seat":-1,"id":7},"damage":0.25}}`,
		}},
		{"a bounce", scene{asteroids: []Asteroid{{ID: 7, Material: Vinyl, Mass: 25, X: 300, Y: 256, VX: -20}}}, Order{}, []string{
			`{"type":"bounce","seat":-1,"data":{"tick":1,"x":298,"y":256,"asteroid":7,"station":1}}`,
		}},
		{"a miss across the edge", scene{ours: []Ship{flying(0, 500, 0)}}, Order{Laser: 100}, []string{
			`{"type":"beam","seat":0,"data":{"tick":5,"x":500,"y":0,"ship":0,"x2":600,"y2":0}}`,
		}},
		{"a shattering", scene{ours: []Ship{flying(0, 0, 0)}, asteroids: []Asteroid{{ID: 7, Material: Vinyl, Mass: 30, X: 50}}}, Order{Laser: 100}, []string{
			`{"type":"beam","seat":0,"data":{"tick":5,"x":0,"y":0,"ship":0,"x2":50,"y2":0,"target":{"kind":"asteroid","seat":-1,"id":7},"damage":1.5}}`,
			`{"type":"shatter","seat":0,"data":{"tick":5,"x":50,"y":0,"asteroid":7,"material":"vinyl","mass":30,"fragments":[10,11,12]}}`,
		}},
		{"a kill", scene{ours: []Ship{flying(0, 0, 0)}, theirs: []Ship{flying(2, 50, 0, shield(1), cargo(5))}}, Order{Laser: 100}, []string{
			`{"type":"beam","seat":0,"data":{"tick":5,"x":0,"y":0,"ship":0,"x2":50,"y2":0,"target":{"kind":"ship","seat":1,"id":2},"damage":1.5}}`,
			`{"type":"wreck","seat":1,"headline":"loses ship 2 to a laser","data":{"tick":5,"x":50,"y":0,"ship":2,"cause":"laser","by":{"kind":"ship","seat":0,"id":0},"cargo":5}}`,
		}},
		{"a raid", scene{ours: []Ship{flying(0, 156, 256)}, vinyl: [2]float64{0, 11}}, Order{Laser: 500}, []string{
			`{"type":"beam","seat":0,"headline":"burns 11.0 tons of vinyl in the other station","data":{"tick":5,"x":156,"y":256,"ship":0,"x2":256,"y2":256,"target":{"kind":"station","seat":1,"id":0},"damage":12}}`,
		}},
	} {
		_, log := tc.scene.play(t, standardRules(), tc.order)
		var got []string
		for _, e := range log.Events {
			got = append(got, encoded(t, e))
		}
		if !slices.Equal(got, tc.want) {
			t.Errorf("%s:\n got %s\nwant %s", tc.name, got, tc.want)
		}
	}
}
