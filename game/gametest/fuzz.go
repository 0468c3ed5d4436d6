package gametest

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/game"
)

// Fuzz is the body of a fuzz target that loads a position and plays an action on it. Neither may
// cause a panic, and the action must play the same once it has been through a replay.
func Fuzz[R, V, A any](f *testing.F, def game.Def[R, V, A]) {
	f.Helper()
	c := testCase{game: newSubject(def, nil), seats: def.MinSeats}
	open := func(t testing.TB) *testMatch {
		opened, err := c.open(1, nil)
		if err != nil {
			t.Fatal(err)
		}
		return opened
	}
	rng, example := rand.New(rand.NewPCG(1, 1)), open(f)
	for i := 0; i < 12 && !example.over(); i++ {
		action := encode(randomValue(rng, c.game.actionType, 0))
		f.Add(encode(example.Position()), action)
		for _, seat := range example.ToAct() {
			example.setAction(seat, action)
		}
		if err := example.step(false); err != nil {
			f.Fatal(err)
		}
	}
	f.Fuzz(func(t *testing.T, position, action []byte) {
		sent, recorded := open(t), open(t)
		if sent.Load(position) != nil || recorded.Load(position) != nil || sent.over() || !jsonv1.Valid(action) {
			return
		}
		actions := make([]json.RawMessage, c.seats)
		for seat := range actions {
			actions[seat] = action
		}
		if err := stepAsRecorded(sent, recorded, actions); err != nil {
			t.Fatal(err)
		}
		encode(sent.view(0))
		if err := sent.checkResult(); err != nil {
			t.Fatal(err)
		}
	})
}
