package legacy_test

import (
	"bytes"
	"fmt"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon"
	"github.com/bout-arena/bout/games/dungeon/legacy"
)

// scripted stands for the connection to a bot that always answers with one line.
type scripted struct {
	bytes.Buffer
	answer string
}

func (s *scripted) ReadLine() ([]byte, error)        { return []byte(s.answer), nil }
func (s *scripted) Wait(time.Duration) (bool, error) { return true, nil }

// The contest's bots are sent a bare view, and answer with a bare action.
func ExampleAdapter() {
	bot, err := legacy.Adapter().Open(&scripted{answer: `{"spawn":true}`}, game.Setup[dungeon.Rules]{})
	if err != nil {
		panic(err)
	}
	var action dungeon.Action
	if err := bot.Act(new(game.Turn), new(dungeon.View), &action); err != nil {
		panic(err)
	}
	fmt.Println("spawn:", action.Spawn)
	// Output: spawn: true
}
