package champion_test

import (
	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon"
	"github.com/bout-arena/bout/games/dungeon/internal/grid"
	"github.com/bout-arena/bout/games/dungeon/internal/survey"
)

// style is how a sparring partner plays. All of them spawn, remember the map and hit an enemy in reach.
type style struct {
	// party is how many adventurers it buys, and leaveAt the turn on which they make for a portal.
	party, leaveAt int
	// chase is how many steps it goes after an enemy.
	chase int
	// pack keeps the party together. With block, all but the first stand guard at portals.
	pack, block bool
}

var styles = map[string]style{
	"looter":  {party: 3, leaveAt: 55},
	"rusher":  {party: 3, leaveAt: 30},
	"hunter":  {party: 3, leaveAt: 60, chase: 12},
	"pack":    {party: 3, leaveAt: 65, chase: 12, pack: true},
	"blocker": {party: 3, leaveAt: 55, block: true},
}

type sparrer struct {
	style
	round                  int
	walls, floor, explored grid.Set
	first, now             [grid.Max * grid.Max]dungeon.EntityType
	fire, taken            grid.Set
	friends, enemies       grid.Set
}

func (s style) new(game.Setup[dungeon.Rules]) game.Bot[dungeon.View, dungeon.Action] {
	return &sparrer{style: s}
}

func (s *sparrer) look(view *dungeon.View) (party []dungeon.Entity) {
	if view.GameState.Round != s.round {
		s.round, s.now, s.fire = view.GameState.Round, s.first, grid.Set{}
	}
	var seen grid.Set
	s.friends, s.enemies, s.taken = seen, seen, seen
	for _, e := range view.GameState.Entities {
		switch at := grid.At(e.X, e.Y); {
		case e.Type == dungeon.Wall:
			s.walls.Add(at)
		case e.Type == dungeon.Adventurer && e.Team == view.You:
			party = append(party, e)
			s.friends.Add(at)
			s.floor.Add(at)
		case e.Type == dungeon.Adventurer:
			s.enemies.Add(at)
		}
	}
	for at := range s.friends.All() {
		survey.Extend(&seen, &s.floor, &s.walls, at, view.Rules.VisionLength)
	}
	for at := range seen.All() {
		s.now[at.Index()] = ""
		s.explored.Add(at)
	}
	for _, e := range view.GameState.Entities {
		switch at := grid.At(e.X, e.Y); e.Type {
		case dungeon.Adventurer:
		case dungeon.Corruption:
			s.fire.Add(at)
		case dungeon.Gold:
			s.now[at.Index()] = e.Type
		default:
			s.first[at.Index()], s.now[at.Index()] = e.Type, e.Type
		}
	}
	return party
}

// seek returns the first move towards the nearest wanted tile within reach, and that tile. It crosses
// spikes and fire only if it must.
func (s *sparrer) seek(from grid.Point, reach int, wanted func(grid.Point) bool) (way int, goal grid.Point) {
	type step struct {
		at          grid.Point
		way, length int
	}
	for _, careful := range []bool{true, false} {
		var reached grid.Set
		reached.Add(from)
		for queue := []step{{from, -1, 0}}; len(queue) > 0 && queue[0].length < reach; queue = queue[1:] {
			for way, next := range queue[0].at.Neighbours() {
				if queue[0].way >= 0 {
					way = queue[0].way
				}
				if reached.Has(next) || !s.floor.Has(next) {
					continue
				}
				if reached.Add(next); wanted(next) && !s.taken.Has(next) {
					return way, next
				}
				what := s.now[next.Index()]
				solid := what == dungeon.Heal || what == dungeon.Spawner || what == dungeon.Portal
				if !solid && (!careful || what != dungeon.Spikes && !s.fire.Has(next)) {
					queue = append(queue, step{next, way, queue[0].length + 1})
				}
			}
		}
	}
	return -1, from
}

func (s *sparrer) Act(_ *game.Turn, view *dungeon.View, into *dungeon.Action) error {
	party, turn := s.look(view), view.GameState.Turn
	leader := dungeon.Entity{ID: 1 << 30}
	for _, e := range party {
		if e.ID < leader.ID {
			leader = e
		}
	}
	isPortal := func(at grid.Point) bool { return s.now[at.Index()] == dungeon.Portal }
	isLoot := func(at grid.Point) bool {
		what := s.now[at.Index()]
		return what == dungeon.Chest || what == dungeon.Vase || what == dungeon.Gold
	}
	isNew := func(at grid.Point) bool { return !s.explored.Has(at) }
	for _, e := range party {
		here, way, goal := grid.At(e.X, e.Y), -1, grid.Point{}
		try := func(when bool, reach int, wanted func(grid.Point) bool) {
			if when && way < 0 {
				way, goal = s.seek(here, reach, wanted)
			}
		}
		late, follower := turn >= s.leaveAt, e.ID != leader.ID
		try(true, 1, s.enemies.Has)
		try(!late, s.chase, s.enemies.Has)
		try(late || s.block && follower && turn > s.leaveAt/2, 99, isPortal)
		try(!late, 2, isLoot)
		try(!late && s.pack && follower, 99, func(at grid.Point) bool { return at == grid.At(leader.X, leader.Y) })
		try(!late, 12, isLoot)
		try(true, 99, func(at grid.Point) bool { return isNew(at) || !late && isLoot(at) })
		try(true, 99, isPortal)
		if way < 0 {
			continue
		}
		if !s.enemies.Has(goal) && !s.friends.Has(goal) {
			s.taken.Add(goal)
		}
		next := here.Neighbours()[way]
		if s.block && follower && isPortal(next) && !s.fire.Has(here) || s.friends.Has(next) && !late {
			continue
		}
		into.Moves = append(into.Moves, dungeon.Move{AdventurerID: e.ID, Direction: dungeon.Direction(dungeon.Up.Choices()[way])})
	}
	into.Spawn = turn < 20 && len(party) < s.party && view.GameState.TeamsGold[view.You] >= view.Rules.SpawnCost(len(party))
	return nil
}
