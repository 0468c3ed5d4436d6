package engine_test

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

type suit string

func (suit) Choices() []string { return []string{"hearts", "spades"} }

type card struct {
	Suit  suit `json:"suit"`
	Value int  `json:"value" bout:"range=1..13"`
	Bonus int  `json:"bonus,omitempty" bout:"range=2..3"`
}

type table struct {
	Hand  []card             `json:"hand" bout:"len=1..2"`
	Bets  map[string]float64 `json:"bets" bout:"range=0..9.5"`
	Grid  [][]uint           `json:"grid" bout:"range=0..1"`
	Name  string             `json:"name" bout:"len=0..3"`
	Trump *card              `json:"trump"`
}

// trusting has a Load that checks nothing.
type trusting struct {
	game.State[toy.View, toy.Action]
	table table
}

func (s *trusting) Position() any { return &s.table }
func (s *trusting) Load(data []byte) error {
	s.table = table{}
	return json.Unmarshal(data, &s.table)
}

func TestLoadIsHeldToTheTagsOfThePosition(t *testing.T) {
	def := toy.Def()
	def.New = func(toy.Rules, int, rand.PCG) (game.State[toy.View, toy.Action], error) {
		return &trusting{table: table{Hand: []card{{"hearts", 7, 0}}}}, nil
	}
	const hand = `"hand":[{"suit":"spades","value":13}]`
	for position, want := range map[string]string{
		`{` + hand + `,"bets":{"a":9.5},"grid":[[0,1]],"name":"äöü"}`: "",
		`{"hand":[{"suit":"spades","value":14}]}`:                     "hand[0].value must be from 1 to 13, not 14",
		`{"hand":[{"suit":"spades"}]}`:                                "hand[0].value must be from 1 to 13, not 0",
		`{"hand":[{"suit":"spades","value":1,"bonus":1}]}`:            "hand[0].bonus must be from 2 to 3, not 1",
		`{"hand":[{"suit":"spade","value":1}]}`:                       `hand[0].suit cannot be "spade"; did you mean "spades"? (choose from hearts, spades)`,
		`{}`:                                                          "hand must have from 1 to 2 items, not 0",
		`{` + hand + `,"bets":{"c":10,"b":-1,"a":0}}`:                 "bets.b must be from 0 to 9.5, not -1",
		`{` + hand + `,"grid":[[0],[1,2]]}`:                           "grid[1][1] must be from 0 to 1, not 2",
		`{` + hand + `,"name":"four"}`:                                "name must have from 0 to 3 characters, not 4",
		`{` + hand + `,"trump":{"suit":"hearts","value":-1}}`:         "trump.value must be from 1 to 13, not -1",
	} {
		state := must(must(engine.New(def, nil, nil).Rules("")).NewState(2, 1))
		before := string(must(codec.Append(nil, state.Position())))
		err := state.Load([]byte(position))
		after := string(must(codec.Append(nil, state.Position())))
		switch {
		case want == "" && (err != nil || after == before):
			t.Errorf("%s was not loaded: %v", position, err)
		case want != "" && (err == nil || err.Error() != want || after != before):
			t.Errorf("%s: got %v and the position %s, want %s", position, err, after, want)
		}
	}
}
