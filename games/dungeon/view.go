package dungeon

import (
	"encoding/json"
	"math/bits"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon/internal/grid"
)

// View is what a team is shown. Its keys are the contest's.
type View struct {
	You       int             `json:"you" doc:"Your team's id, which is your seat."`
	Rules     PublicRules     `json:"rules" doc:"The rules in force."`
	Teams     []int           `json:"teams" doc:"The teams' ids, in this round's order of play."`
	GameState GameState       `json:"gameState" doc:"The dungeon as your team sees it."`
	State     json.RawMessage `json:"state" bout:"nullable" doc:"What you last stored with an action, or null."`
}

// GameState is the part of a position that a team knows.
type GameState struct {
	Turn      int      `json:"turn" doc:"The turn within the round, from 1."`
	Round     int      `json:"round" doc:"The round, from 1."`
	TeamsGold []int    `json:"teamsGold" doc:"Banked gold, by team id."`
	Entities  Entities `json:"entities" doc:"Everything on the tiles that you see now, sorted by y, x and type. Bare floor is not listed."`
}

// View overwrites into with what a team sees, reusing into's memory.
func (s *State) View(seat int, into *View) {
	var seen grid.Set
	for _, a := range s.board.adventurers {
		if int(a.team) == seat {
			s.sights.look(&seen, s.level, a.at, s.rules.VisionLength)
		}
	}
	into.You, into.Rules = seat, s.rules
	into.Teams = append(into.Teams[:0], s.order[:s.teams]...)
	into.State = s.appendStored(into.State[:0], seat)
	shown := &into.GameState
	shown.Turn, shown.Round = s.turn, s.round
	shown.TeamsGold = append(shown.TeamsGold[:0], s.gold[:s.teams]...)
	if shown.Entities == nil {
		shown.Entities = make(Entities, 0, 128)
	}
	shown.Entities = shown.Entities[:0]
	for y, r := range s.board.rows {
		if seen[y] != 0 {
			s.board.listRow(&shown.Entities, y, seen[y], seen[y]&s.level.walls[y], r.fire)
		}
	}
}

// listRow adds, in order, the entities on some tiles of row y. Walls and corruption, which a position
// does not list, are taken from the arguments.
func (b *board) listRow(list *Entities, y int, tiles, walls, fire uint64) {
	r := &b.rows[y]
	for left := tiles & (walls | fire | r.occupied | r.spikes | r.gold); left != 0; left &= left - 1 {
		x, bit := bits.TrailingZeros64(left), left&-left
		if walls&bit != 0 {
			list.add(kindWall, x, y)
			continue
		}
		at := grid.At(x, y)
		kinds := 1<<b.at(at).kind() | fire>>x&1<<kindCorruption | r.gold>>x&1<<kindGold | r.spikes>>x&1<<kindSpikes
		for kinds &^= 1 << kindNone; kinds != 0; kinds &= kinds - 1 {
			k := kind(bits.TrailingZeros64(kinds))
			b.describe(list.add(k, x, y), k, at)
		}
	}
}

// add fills the entity in place, which is faster than appending a literal.
func (list *Entities) add(k kind, x, y int) *Entity {
	*list = append(*list, Entity{})
	e := &(*list)[len(*list)-1]
	e.Type, e.X, e.Y, e.Team = typeOfKind[k], x, y, game.Nobody
	return e
}

// describe fills in the fields that depend on an entity's kind.
func (b *board) describe(e *Entity, k kind, at grid.Point) {
	switch k {
	case kindAdventurer:
		a := b.adventurerAt(at)
		e.ID, e.Team, e.HP, e.Gold = a.id, int(a.team), int(a.hp), a.gold
	case kindSpawner:
		e.Team = b.at(at).number() - 1
	case kindGold:
		i, _ := b.findPile(at)
		e.Gold = b.piles[i].gold
	case kindChest, kindVase, kindDoor, kindPortal:
		e.HP = int(b.hp[b.at(at).number()])
	}
}

// solidEntity describes the solid on a tile that has one.
func (b *board) solidEntity(at grid.Point) Entity {
	k := b.at(at).kind()
	e := Entity{Type: typeOfKind[k], X: int(at.X), Y: int(at.Y), Team: game.Nobody}
	b.describe(&e, k, at)
	return e
}
