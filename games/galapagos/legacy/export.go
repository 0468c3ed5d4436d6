package legacy

import (
	"fmt"
	"io"
	"math/rand/v2"

	"github.com/dsnet/compress/bzip2"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/galapagos"
)

type record = game.Record[galapagos.Rules, galapagos.View, galapagos.Action]

// export writes a .glog: for each position a status and the animations that led to it, then the winner.
func export(w io.Writer, match record) error {
	compressed, err := bzip2.NewWriter(w, nil)
	if err != nil {
		return err
	}
	t := newTable(match.Rules, match.Players)
	var view galapagos.View
	look := func() {
		match.State.View(0, &view)
		view.PlayerID = view.Turn % 2
	}
	look()
	var a animator
	if a.model, err = galapagos.FromView(match.Rules, &view, rand.PCG{}); err != nil {
		return err
	}
	for id := range view.NextID {
		a.add("add", id)
	}
	out := a.flush(t.appendStatus([]byte(`("gameName" "Galapagos")`), &view))
	for _, actions := range match.Actions {
		if _, err := compressed.Write(out); err != nil {
			return err
		}
		if err := a.orders(&view, actions[view.PlayerID].Orders); err != nil {
			return err
		}
		match.State.Step(actions, nil)
		look()
		a.upkeep(&view)
		out = a.flush(t.appendStatus(out[:0], &view))
	}
	reason := t.reason(&view)
	if loser := 1 - winner(match.Result); loser < len(match.Forfeits) && match.Forfeits[loser] != "" {
		if reason = byDisconnect; match.Forfeits[loser] == "timeout" {
			reason = fmt.Sprintf(byClock, loser+1)
		}
	}
	if _, err := compressed.Write(t.appendWinner(out, match.Result, reason)); err != nil {
		return err
	}
	return compressed.Close()
}

// animator finds out what each order did by playing it on a model of the turn.
type animator struct {
	model *galapagos.State
	// played is the position after the orders and before the upkeep.
	played galapagos.View
	items  []byte
}

func (a *animator) add(name string, numbers ...int) {
	a.items = appendList(append(a.items, ' '), name, numbers...)
}

func (a *animator) death(id int) {
	a.add("remove", id)
	a.add("death", id)
}

func (a *animator) flush(out []byte) []byte {
	out = append(append(openList(out, "animations"), a.items...), ')')
	a.items = a.items[:0]
	return out
}

func (a *animator) orders(start *galapagos.View, orders []galapagos.Order) error {
	if err := a.model.LoadView(start); err != nil {
		return err
	}
	for _, o := range orders {
		a.order(o, start.PlayerID)
	}
	a.model.View(start.PlayerID, &a.played)
	return nil
}

func (a *animator) order(o galapagos.Order, seat int) {
	var fromX, fromY, plant, victim int
	if c := a.model.Creature(o.ID); c != nil {
		fromX, fromY = c.X, c.Y
	}
	if p := a.model.PlantAt(o.X, o.Y); p != nil {
		plant = p.ID
	} else if c := a.model.CreatureAt(o.X, o.Y); c != nil {
		victim = c.ID
	}
	if a.model.Apply(o) != "" {
		return
	}
	switch o.Type {
	case galapagos.Move:
		if a.model.Creature(o.ID) == nil {
			a.death(o.ID)
			return
		}
		if plant != 0 {
			a.add("remove", plant)
		}
		a.add("move", o.ID, fromX, fromY, o.X, o.Y)
	case galapagos.Eat:
		if victim != 0 && a.model.Creature(victim) == nil {
			a.death(victim)
		}
		a.add("eat", o.ID, max(plant, victim))
	case galapagos.Breed:
		a.add("breed", o.ID, o.Mate, 0)
	case galapagos.Talk:
		a.items = append(appendString(appendInts(openList(append(a.items, ' '), "playerTalk"), seat), o.Message), ')')
	}
}

// upkeep adds the births and then the deaths that lie between the orders and the next position.
func (a *animator) upkeep(next *galapagos.View) {
	for id := a.played.NextID; id < next.NextID; id++ {
		a.add("add", id)
	}
	survivors := next.Creatures
	for i := range a.played.Creatures {
		if id := a.played.Creatures[i].ID; len(survivors) > 0 && survivors[0].ID == id {
			survivors = survivors[1:]
		} else {
			a.death(id)
		}
	}
}
