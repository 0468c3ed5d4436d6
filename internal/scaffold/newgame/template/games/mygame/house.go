package mygame

import (
	"math/rand/v2"
	"slices"

	"github.com/bout-arena/bout/game"
)

type (
	setup = game.Setup[Rules]
	bot   = game.Bot[View, Action]
)

// House lists the built-in bots, weakest first. Like the engine they are pure: their chance comes from their seed.
func House() game.House[Rules, View, Action] {
	return game.House[Rules, View, Action]{
		{Name: "idle", Summary: "Stands still.", New: func(setup) bot { return idle{} }},
		{Name: "random", Summary: "Wanders, and drops balloons anywhere.", New: func(s setup) bot { return random{newPlayer(s)} }},
		{Name: "greedy", Summary: "Fetches crates, and saves balloons for a good spot.", New: func(s setup) bot { return greedy{newPlayer(s)} }},
	}
}

type idle struct{}

func (idle) Act(*game.Turn, *View, *Action) error { return nil }

type player struct {
	rules Rules
	rng   *rand.Rand
}

func newPlayer(s setup) player { return player{s.Rules, rand.New(rand.NewPCG(uint64(s.Seed), 0))} }

// moves lists the legal moves in a random order.
func (p player) moves(from Tile) []Direction {
	moves := slices.DeleteFunc(slices.Clone(directions), func(d Direction) bool { return !p.rules.onFloor(from.towards(d)) })
	p.rng.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	return moves
}

type random struct{ player }

func (r random) Act(_ *game.Turn, view *View, into *Action) error {
	if me := view.Painters[view.Seat]; me.Soaked == 0 {
		*into = Action{Move: r.moves(me.Tile)[0], Drop: view.Carrying > 0 && r.rng.IntN(8) == 0}
	}
	return nil
}

type greedy struct{ player }

func (g greedy) Act(turn *game.Turn, view *View, into *Action) error {
	me := view.Painters[view.Seat]
	if me.Soaked > 0 {
		return nil
	}
	// Its own balloons will paint these tiles, so they need no visit.
	for _, balloon := range view.Balloons {
		for _, tile := range g.rules.splashed(balloon.Tile) {
			view.Floor[tile.Y][tile.X] = view.Seat
		}
	}
	gain, reach := 0, g.rules.splashed(me.Tile)
	for _, tile := range reach {
		gain += worth(view, tile)
	}
	lastChance := g.rules.Turns-view.Turn < g.rules.Fuse+view.Carrying
	into.Drop = view.Carrying > 0 && (gain >= len(reach) || lastChance)

	goal, best := g.goal(view), -1
	for _, move := range g.moves(me.Tile) {
		to := me.towards(move)
		if to.distance(goal) < me.distance(goal) && worth(view, to) > best {
			into.Move, best = move, worth(view, to)
		}
	}
	turn.Draw(game.Shape{Type: "circle", X: float64(goal.X), Y: float64(goal.Y), Radius: 0.4})
	return nil
}

// worth is what painting a tile adds to the lead over its owner.
func worth(view *View, tile Tile) int {
	switch view.Floor[tile.Y][tile.X] {
	case view.Seat:
		return 0
	case bare:
		return 1
	}
	return 2
}

// goal is the tile that yields the most for each move towards it, of those that no rival can reach as soon.
func (g greedy) goal(view *View) Tile {
	const crateWorth = 14
	me := view.Painters[view.Seat].Tile
	// A random neighbour will do if nothing is better, or to get away from a shared tile.
	goal := me.towards(g.moves(me)[0])
	gain, moves := worth(view, goal), 1
	if slices.ContainsFunc(view.Painters[:view.Seat], func(p Painter) bool { return p.Tile == me }) {
		return goal
	}
	consider := func(tile Tile, value int) {
		beaten := func(p Painter) bool { return p.distance(tile) <= me.distance(tile) && p.Tile != me }
		if tile != me && value*moves > gain*me.distance(tile) && !slices.ContainsFunc(view.Painters, beaten) {
			goal, gain, moves = tile, value, me.distance(tile)
		}
	}
	for _, crate := range view.Crates {
		consider(crate, crateWorth)
	}
	for y, row := range view.Floor {
		for x := range row {
			consider(Tile{x, y}, worth(view, Tile{x, y}))
		}
	}
	return goal
}
