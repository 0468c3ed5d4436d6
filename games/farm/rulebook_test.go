package farm_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/bout-arena/bout/game/wire"
	"github.com/bout-arena/bout/games/farm"
)

var rulebook = string(must(fs.ReadFile(farm.Def().Files, "rulebook.md")))

func TestTheRulebookNamesEverything(t *testing.T) {
	want := []string{"`crops`"}
	for name, value := range decode(encode(preset("standard")), map[string]json.RawMessage{}) {
		switch {
		case string(value) == "false" && name != "droneSells":
			want = append(want, "| `"+name+"` |")
		case name != "crops":
			want = append(want, fmt.Sprintf("| `%s` | %s |", name, value))
		}
	}
	for id, title := range farm.Def().Achievements {
		want = append(want, fmt.Sprintf("| `%s` | %s |", id, title))
	}
	var view farm.View
	midMatch().View(0, &view)
	for _, key := range regexp.MustCompile(`"(\w+)":`).FindAllStringSubmatch(encode(view), -1) {
		want = append(want, "`"+key[1]+"`")
	}
	for _, name := range append(farm.Item("").Choices(), farm.Upgrade("").Choices()...) {
		want = append(want, "| `"+name+"` |")
	}
	for _, text := range want {
		if !strings.Contains(rulebook, text) {
			t.Errorf("the rulebook lacks %s", text)
		}
	}
}

// The rulebook's least and most values are the contest's published ones, but for the peanut's 5.00.
func TestTheRulebooksCropTable(t *testing.T) {
	for _, name := range []string{"standard", "original"} {
		r := preset(name)
		for _, kind := range farm.Kinds() {
			k, most := r.Crops.Of(kind), 0.0
			for turn := 1; turn <= r.Turns; turn++ {
				most = max(most, r.RipeValue(kind, 20, turn))
			}
			row := fmt.Sprintf("| `%s` | %v | %v | %v | %v | %.2f | %.2f |",
				kind, k.Price, k.GrowthTime, k.ValuePerTurn, k.FertilitySensitivity, r.RipeValue(kind, 40, 1), math.Round(most*100)/100)
			if !strings.Contains(rulebook, row) {
				t.Errorf("under %s, the rulebook lacks %s", name, row)
			}
		}
	}
}

func TestRipeValueForetellsPlay(t *testing.T) {
	for _, name := range []string{"standard", "original"} {
		r := preset(name)
		for turn := 30; turn < 60; turn++ {
			s, _ := scene{preset: name, turn: turn, first: `"seeds":{"joganFruit":1}`, actions: [2]string{`{"plant":[{"crop":"joganFruit","x":5,"y":10}]}`}}.play(t)
			for range 2*r.Crops.JoganFruit.GrowthTime - 1 {
				s.Step(make([]farm.Action, 2), nil)
			}
			s.Step([]farm.Action{{Harvest: []farm.Tile{{X: 5, Y: 10}}}, {}}, nil)
			if got, want := r.RipeValue(farm.JoganFruit, 10, turn), position(s).Farmers[0].Harvested[0].Value; got != want {
				t.Errorf("%s, planted on turn %d: got %v, but play gives %v", name, turn, got, want)
			}
		}
	}
}

func TestTheRulebooksExamplesDecode(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```json\n(.*?)```").FindAllStringSubmatch(rulebook, -1)
	if len(blocks) < 2 {
		t.Fatal("the rulebook has no examples")
	}
	if err := opening(preset("standard")).Load([]byte(blocks[0][1])); err != nil {
		t.Errorf("the view: %v", err)
	}
	for _, block := range blocks[1:] {
		for line := range strings.Lines(block[1]) {
			var action farm.Action
			if err := wire.Unmarshal([]byte(line), &action); err != nil || encode(action) != strings.TrimSpace(line) {
				t.Errorf("%s reads as %s, with error %v", line, encode(action), err)
			}
		}
	}
}
