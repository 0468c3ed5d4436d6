package game_test

import (
	"fmt"
	"math/rand/v2"
	"testing/fstest"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/game/wire"
)

type Rules struct {
	Sticks int `json:"sticks" bout:"range=1..100" doc:"sticks at the start"`
}

type View struct {
	Sticks int `json:"sticks" bout:"range=0..100" doc:"sticks left"`
	Mover  int `json:"mover" bout:"range=0..1" doc:"the seat to act"`
}

type Action struct {
	Extra int `json:"extra" doc:"sticks to take beyond the first, up to 2"`
}

// nim hides nothing, so its position is its view.
type nim struct{ position View }

func (n *nim) ToAct() []int {
	if n.position.Sticks == 0 {
		return nil
	}
	return []int{n.position.Mover}
}

func (n *nim) View(_ int, into *View) { *into = n.position }

func (n *nim) Step(actions []Action, log *game.Log) {
	p := &n.position
	extra := actions[p.Mover].Extra
	if extra < 0 || extra > 2 || extra >= p.Sticks {
		log.Reject(p.Mover, "extra", game.Whole, "you cannot take that many")
		extra = 0
	}
	p.Sticks, p.Mover = p.Sticks-1-extra, 1-p.Mover
}

func (n *nim) Result() game.Result {
	scores := make([]float64, 2)
	if n.position.Sticks == 0 {
		scores[1-n.position.Mover] = 1
	}
	return game.Result{Scores: scores, Ranks: game.Ranks(2, func(a, b int) bool { return scores[a] > scores[b] })}
}

func (n *nim) Position() any { return n.position }

func (n *nim) Load(data []byte) error {
	var p View
	err := wire.Unmarshal(data, &p)
	if err == nil {
		n.position = p
	}
	return err
}

var def = game.Def[Rules, View, Action]{
	Name: "nim", Summary: "Take the last stick", Version: 1, MinSeats: 2, MaxSeats: 2,
	Presets: map[string]func() Rules{"standard": func() Rules { return Rules{Sticks: 6} }},
	Clock:   func(Rules) game.Clock { return game.Clock{Startup: 10 * time.Second, Step: time.Second} },
	New: func(rules Rules, _ int, _ rand.PCG) (game.State[View, Action], error) {
		return &nim{View{Sticks: rules.Sticks}}, nil
	},
	Files: fstest.MapFS{"rulebook.md": {Data: []byte("Take one to three sticks in turn. The last stick wins.")}},
}

// A whole game, played as the platform would play it. Seat 0 leaves a multiple of four, and seat 1 asks for too much.
func Example() {
	state, err := def.New(def.Presets["standard"](), 2, *rand.NewPCG(1, 2))
	if err != nil {
		panic(err)
	}
	var log game.Log
	for len(state.ToAct()) > 0 {
		var view View
		state.View(0, &view)
		state.Step([]Action{{Extra: view.Sticks%4 - 1}, {Extra: 5}}, &log)
	}
	fmt.Println(log.Rejections)
	fmt.Println(state.Result().Ranks)
	// Output:
	// [extra: you cannot take that many]
	// [1 2]
}
