package house

import (
	"github.com/bout-arena/bout/games/dungeon"
	"github.com/bout-arena/bout/games/dungeon/internal/grid"
	"github.com/bout-arena/bout/games/dungeon/internal/survey"
)

// sightingTurns is the longest that an adventurer is remembered where it was seen.
const sightingTurns = 12

// knownMap is what a team has learnt of the dungeon. Every round has the same map, so it keeps the layout.
type knownMap struct {
	round int
	// floor holds the tiles known not to be walls, and explored those whose contents have been seen.
	walls, floor, explored grid.Set
	spikes                 grid.Set
	// first holds the things as they were first seen, and now as they were last seen in this round.
	first, now things
	fire       grid.Set
	// adventurers holds those of any team that were seen lately. Forgetting one as soon as it is out of
	// sight would mean turning back and forth at a corner.
	adventurers grid.Set
}

type things struct {
	// fixtures are heals and spawners.
	chests, vases, doors, portals, fixtures, gold grid.Set
	// amount is the hit points that a solid has lost, or else the gold of a pile.
	amount [grid.Max * grid.Max]int32
}

func (t *things) forget(y int, tiles uint64) {
	for _, set := range [...]*grid.Set{&t.chests, &t.vases, &t.doors, &t.portals, &t.fixtures, &t.gold} {
		set[y] &^= tiles
	}
}

// update takes in a view.
func (a *knownMap) update(view *dungeon.View) {
	entities := view.GameState.Entities
	if view.GameState.Round != a.round {
		a.round, a.now, a.fire = view.GameState.Round, a.first, grid.Set{}
	}
	var seen grid.Set
	for i := range entities {
		if at := grid.At(entities[i].X, entities[i].Y); entities[i].Type == dungeon.Wall {
			a.walls.Add(at)
		} else {
			a.floor.Add(at)
			seen.Add(at)
		}
	}
	for i := range entities {
		if e := &entities[i]; e.Type == dungeon.Adventurer && e.Team == view.You {
			survey.Extend(&seen, &a.floor, &a.walls, grid.At(e.X, e.Y), view.Rules.VisionLength)
		}
	}
	if view.GameState.Turn%sightingTurns == 1 {
		a.adventurers = grid.Set{}
	}
	for y, tiles := range seen {
		if tiles != 0 {
			a.now.forget(y, tiles)
			a.explored[y] |= tiles
			a.adventurers[y] &^= tiles
		}
	}
	for i := range entities {
		a.note(&entities[i], &view.Rules)
	}
}

func (a *knownMap) note(e *dungeon.Entity, rules *dungeon.PublicRules) {
	at := grid.At(e.X, e.Y)
	remember := func(first, now *grid.Set, lost int) {
		first.Add(at)
		now.Add(at)
		a.now.gold.Remove(at)
		a.now.amount[at.Index()] = int32(lost)
	}
	switch e.Type {
	case dungeon.Chest:
		remember(&a.first.chests, &a.now.chests, rules.ChestHP-e.HP)
	case dungeon.Vase:
		remember(&a.first.vases, &a.now.vases, rules.VaseHP-e.HP)
	case dungeon.Door:
		remember(&a.first.doors, &a.now.doors, rules.DoorHP-e.HP)
	case dungeon.Portal:
		remember(&a.first.portals, &a.now.portals, rules.PortalHP-e.HP)
	case dungeon.Heal, dungeon.Spawner:
		remember(&a.first.fixtures, &a.now.fixtures, 0)
	case dungeon.Gold:
		if !a.now.chests.Has(at) && !a.now.doors.Has(at) {
			a.now.gold.Add(at)
			a.now.amount[at.Index()] = int32(min(e.Gold, 1<<30))
		}
	case dungeon.Spikes:
		a.spikes.Add(at)
	case dungeon.Corruption:
		a.fire.Add(at)
	case dungeon.Adventurer:
		a.adventurers.Add(at)
	}
}

// hits returns how many hits it takes to break or open what is on a tile: 0 if there is nothing to
// hit, and never if hits do no damage.
func (a *knownMap) hits(at grid.Point, rules *dungeon.PublicRules) int {
	var hp int
	switch {
	case a.now.chests.Has(at):
		hp = rules.ChestHP
	case a.now.vases.Has(at):
		hp = rules.VaseHP
	case a.now.doors.Has(at):
		hp = rules.DoorHP
	case a.now.portals.Has(at):
		hp = rules.PortalHP
	default:
		return 0
	}
	switch hp -= int(a.now.amount[at.Index()]); {
	case hp == 0:
		return 0
	case rules.AdventurerDamage == 0:
		return unreachable
	}
	return (hp + rules.AdventurerDamage - 1) / rules.AdventurerDamage
}
