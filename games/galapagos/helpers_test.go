package galapagos

import (
	"math/rand/v2"
	"testing"

	"github.com/bout-arena/bout/game"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func start(rules Rules, seed uint64) *State { return must(New(rules, 2, *rand.NewPCG(seed, 0))) }

// animal has 100 of 130 health, and 3 in every stat.
func animal(id, owner, x, y int, changes ...func(*Creature)) Creature {
	c := Creature{
		ID: id, Owner: owner, X: x, Y: y, MaxHealth: 130, CurrentHealth: 100, MovementLeft: 3, CanEat: true, CanBreed: true,
		Energy: 3, Carnivorism: 3, Herbivorism: 3, Speed: 3, Defense: 3,
	}
	for _, change := range changes {
		change(&c)
	}
	return c
}

func health(n int) func(*Creature) { return func(c *Creature) { c.CurrentHealth = n } }

func shrub(id, x, y, size int) Plant {
	return Plant{ID: id, X: x, Y: y, Size: size, GrowthRate: 20, TurnsUntilGrowth: 20}
}

func island(t *testing.T, rules Rules, v View) *State {
	t.Helper()
	v.NextID = 100
	s, err := FromView(rules, &v, *rand.NewPCG(1, 0))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func look(s *State) (v View) {
	s.View(0, &v)
	return v
}

// play steps with the orders for whichever seat is to act.
func play(s *State, orders ...Order) *game.Log {
	log := &game.Log{Watched: true}
	s.Step([]Action{{Orders: orders}, {Orders: orders}}, log)
	return log
}

func move(id, x, y int) Order  { return Order{Type: Move, ID: id, X: x, Y: y} }
func eat(id, x, y int) Order   { return Order{Type: Eat, ID: id, X: x, Y: y} }
func breed(id, mate int) Order { return Order{Type: Breed, ID: id, Mate: mate} }
