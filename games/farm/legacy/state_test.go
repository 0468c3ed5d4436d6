package legacy

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/farm/house"
	"github.com/bout-arena/bout/games/internal/alloctest"
)

func TestDoublesAreJavas(t *testing.T) {
	for x, want := range map[float64]string{
		0: "0.0", 300: "300.0", 2.5: "2.5", -2.5: "-2.5", 0.001: "0.001", 0.0005: "5.0E-4", 9999999.5: "9999999.5",
		1e7: "1.0E7", 12345678.9: "1.23456789E7", 5.684341886080802e-14: "5.684341886080802E-14", 1e100: "1.0E100",
	} {
		var got text
		if got.double("", x); string(got) != want {
			t.Errorf("%v: got %s, want %s", x, got, want)
		}
	}
}

func TestStringsAreGsons(t *testing.T) {
	var got text
	got.string("", "<a&b='c'>\"\\\b\t\n\v\f\r\x00é\u2028\xff")
	if want := `"\u003ca\u0026b\u003d\u0027c\u0027\u003e\"\\\b\t\n\u000b\f\r\u0000é\u2028` + "\uFFFD\""; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

type parsedState struct {
	P1, P2  json.RawMessage
	TileMap struct{ Tiles [][]json.RawMessage }
}

func stateOf(t *testing.T, w *stateWriter, position string) (state parsedState) {
	t.Helper()
	var (
		view farm.View
		out  bytes.Buffer
	)
	s := opening(*w.rules)
	if err := s.Load([]byte(position)); err != nil {
		t.Fatal(err)
	}
	s.View(0, &view)
	if err := w.write(&out, &view, nil, ""); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(out.Bytes(), &state); err != nil {
		t.Fatal(err)
	}
	return state
}

func checkHas(t *testing.T, got json.RawMessage, want string) {
	t.Helper()
	if !strings.Contains(string(got), want) {
		t.Errorf("%s\nlacks %s", got, want)
	}
}

func TestItemsInAState(t *testing.T) {
	rules := original()
	rules.Width, rules.Height = 12, 16
	at := func(turn int, first, second string) parsedState {
		return stateOf(t, newStateWriter(&rules, players), fmt.Sprintf(`{"turn":%d,"phase":"move","farmers":[
			{"x":0,"y":0,"money":1,"item":%q,"itemUse":{"turn":45,"x":5,"y":10},"upgrade":"rabbitsFoot"},
			{"x":0,"y":0,"money":1,"item":%q,"itemUse":{"turn":45,"x":8,"y":10}}]}`, turn, first, second))
	}
	tiles := at(46, "scarecrow", "scarecrow").TileMap.Tiles
	for x, want := range map[int]int{2: -1, 3: 0, 6: 2, 10: 1} {
		checkHas(t, tiles[12][x], fmt.Sprintf(`"scarecrowEffect":%d}`, want))
	}
	for y, want := range map[int]string{2: "GRASS", 5: "ARID", 6: "F_BAND_OUTER", 9: "F_BAND_MID", 10: "F_BAND_INNER", 11: "F_BAND_MID", 14: "F_BAND_OUTER", 15: "SOIL"} {
		checkHas(t, tiles[y][0], `{"type":"`+want+`"`)
	}
	checkHas(t, at(46, "fertilityIdol", "rainTotem").TileMap.Tiles[8][6], `"rainTotemEffect":true,"fertilityIdolEffect":true`)
	checkHas(t, at(47, "fertilityIdol", "rainTotem").TileMap.Tiles[10][5], `"p1_item":"FERTILITY_IDOL","p2_item":"NONE","turnsLeftToGrow":0,"rainTotemEffect":false,"fertilityIdolEffect":false`)
	state := at(90, "coffeeThermos", "deliveryDrone")
	checkHas(t, state.P1, `"maxMovement":10,"doubleDropChance":0.05,"usedItem":true,"hasDeliveryDrone":false,"hasCoffeeThermos":true`)
	checkHas(t, state.P2, `"hasDeliveryDrone":true,"hasCoffeeThermos":false`)
	checkHas(t, state.TileMap.Tiles[10][8], `"p2_item":"DELIVERY_DRONE"`)
}

func TestATileRemembersItsLastPlanter(t *testing.T) {
	rules := original()
	rules.Width, rules.Height = 7, 21
	w := newStateWriter(&rules, players)
	for turn, tc := range []struct{ crop, planter string }{
		{`{"x":1,"y":20,"crop":"corn","owner":0,"turnsLeft":2}`, `"alice",1`},
		{`{"x":1,"y":20,"crop":"corn","owner":0,"turnsLeft":1}`, `"alice",1`},
		{`{"x":1,"y":20,"crop":"corn","owner":1,"turnsLeft":2}`, `"bob",3`},
		{`{"x":1,"y":20,"crop":"corn","owner":1,"turnsLeft":0}`, `"bob",3`},
		{`{"x":1,"y":20,"crop":"corn","owner":1,"turnsLeft":2}`, `"bob",5`},
		{``, `"bob",5`},
	} {
		state := stateOf(t, w, fmt.Sprintf(`{"turn":%[1]d,"phase":"move","farmers":[{"x":%[1]d,"y":0,"money":1},{"x":%[1]d,"y":0,"money":1}],"crops":[%s]}`, turn+1, tc.crop))
		checkHas(t, state.TileMap.Tiles[20][1], `"planter":{"name":`+strings.Replace(tc.planter, ",", `,"position":{"x":`, 1)+",")
	}
}

func TestALargeFieldIsWrittenInPieces(t *testing.T) {
	rules := original()
	rules.Width, rules.Height = 100, 120
	w := newStateWriter(&rules, players)
	tiles := stateOf(t, w, `{"turn":1,"phase":"move","farmers":[{"x":0,"y":0,"money":1},{"x":0,"y":0,"money":1}]}`).TileMap.Tiles
	if len(tiles) != 120 || len(tiles[119]) != 100 || cap(w.out) > 2*flushSize {
		t.Errorf("got %d rows, with a buffer of %d bytes", len(tiles), cap(w.out))
	}
}

// greedyViews returns every view of seat 0 in a match between greedy bots.
func greedyViews(rules farm.Rules) (views []*farm.View) {
	var bots [2]game.Bot[farm.View, farm.Action]
	for seat := range bots {
		bots[seat] = house.Bots()[2].New(game.Setup[farm.Rules]{Seat: seat, Rules: rules})
	}
	for s := opening(rules); len(s.ToAct()) > 0; {
		actions := make([]farm.Action, 2)
		for seat, b := range bots {
			view := new(farm.View)
			s.View(seat, view)
			if err := b.Act(&game.Turn{}, view, &actions[seat]); err != nil {
				panic(err)
			}
			if seat == 0 && view.Phase != farm.PhaseLoadout {
				views = append(views, view)
			}
		}
		s.Step(actions, nil)
	}
	return views
}

func TestAStateAllocatesNothing(t *testing.T) {
	rules := original()
	w, view := newStateWriter(&rules, players), greedyViews(rules)[200]
	if n := alloctest.Count(5, func() { _ = w.write(io.Discard, view, nil, "\n") }); n != 0 {
		t.Errorf("a state makes %v allocations", n)
	}
}

// BenchmarkMatchOfStates writes all the states that two bots are sent in a match.
func BenchmarkMatchOfStates(b *testing.B) {
	rules := original()
	views := greedyViews(rules)
	reader, pipe, err := os.Pipe()
	if err != nil {
		b.Fatal(err)
	}
	drained := make(chan error)
	go func() { _, err := io.Copy(io.Discard, reader); drained <- err }()
	for _, sink := range []struct {
		name string
		to   io.Writer
	}{{"discarded", io.Discard}, {"piped", pipe}} {
		b.Run(sink.name, func(b *testing.B) {
			for b.Loop() {
				for range players {
					w := newStateWriter(&rules, players)
					for _, view := range views {
						if err := w.write(sink.to, view, nil, "\n"); err != nil {
							b.Fatal(err)
						}
					}
				}
			}
		})
	}
	pipe.Close()
	if err := <-drained; err != nil {
		b.Fatal(err)
	}
	reader.Close()
}
