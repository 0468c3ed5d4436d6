package dungeon

import (
	"strconv"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/game/wire"
)

// EntityType says what an Entity is.
type EntityType string

// The types of entity.
const (
	Adventurer EntityType = "adventurer"
	Chest      EntityType = "chest"
	Corruption EntityType = "corruption"
	Door       EntityType = "door"
	Gold       EntityType = "gold"
	Heal       EntityType = "heal"
	Portal     EntityType = "portal"
	Spawner    EntityType = "spawner"
	Spikes     EntityType = "spikes"
	Vase       EntityType = "vase"
	Wall       EntityType = "wall"
)

// kind is an EntityType as the engine stores it. Kinds are in alphabetical order, as a tile's
// entities are listed.
type kind uint8

const (
	kindNone kind = iota
	kindAdventurer
	kindChest
	kindCorruption
	kindDoor
	kindGold
	kindHeal
	kindPortal
	kindSpawner
	kindSpikes
	kindVase
	kindWall
)

var typeOfKind = [...]EntityType{"", Adventurer, Chest, Corruption, Door, Gold, Heal, Portal, Spawner, Spikes, Vase, Wall}

// Choices lists the types.
func (EntityType) Choices() []string {
	names := make([]string, 0, len(typeOfKind))
	for _, t := range typeOfKind[1:] {
		names = append(names, string(t))
	}
	return names
}

// Entity is one thing on one tile. In JSON it has only the fields of its type. In Go the others are
// 0, but for Team, which is game.Nobody.
type Entity struct {
	Type EntityType `json:"type" doc:"What it is."`
	X    int        `json:"x" doc:"Its column, from 0 at the left."`
	Y    int        `json:"y" doc:"Its row, from 0 at the top."`
	ID   int        `json:"id,omitempty" doc:"An adventurer's id, for its moves."`
	Team int        `json:"team,omitempty" bout:"nullable" doc:"An adventurer's or a spawner's team; null for an unused spawner."`
	HP   int        `json:"hp,omitempty" doc:"Hit points of an adventurer, chest, vase, door or portal. A portal at 0 is open."`
	Gold int        `json:"gold,omitempty" doc:"What an adventurer carries, or the size of a pile of gold."`
}

// fieldSet holds the fields that a type has beside type, x and y.
type fieldSet struct{ id, team, hp, gold bool }

func (t EntityType) fields() fieldSet {
	switch t {
	case Adventurer:
		return fieldSet{id: true, team: true, hp: true, gold: true}
	case Chest, Vase, Door, Portal:
		return fieldSet{hp: true}
	case Spawner:
		return fieldSet{team: true}
	case Gold:
		return fieldSet{gold: true}
	}
	return fieldSet{}
}

// Entities are sorted by y, then x, then type. The list has JSON methods of its own because tags
// cannot say that an entity's keys depend on its type, and one call for the list is fast.
type Entities []Entity

// MarshalJSON writes each entity with exactly the fields of its type.
func (list Entities) MarshalJSON() ([]byte, error) {
	const usualEntityBytes = 40
	return list.AppendJSON(make([]byte, 0, 64+usualEntityBytes*len(list))), nil
}

// AppendJSON adds what MarshalJSON returns to dst.
func (list Entities) AppendJSON(dst []byte) []byte {
	dst = append(dst, '[')
	for i := range list {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = list[i].appendJSON(dst)
	}
	return append(dst, ']')
}

func (e *Entity) appendJSON(out []byte) []byte {
	out = append(append(out, `{"type":"`...), e.Type...)
	out = appendInt(append(out, `","x":`...), e.X)
	out = appendInt(append(out, `,"y":`...), e.Y)
	has := e.Type.fields()
	if has.id {
		out = appendInt(append(out, `,"id":`...), e.ID)
	}
	if has.team && e.Team == game.Nobody {
		out = append(out, `,"team":null`...)
	} else if has.team {
		out = appendInt(append(out, `,"team":`...), e.Team)
	}
	if has.hp {
		out = appendInt(append(out, `,"hp":`...), e.HP)
	}
	if has.gold {
		out = appendInt(append(out, `,"gold":`...), e.Gold)
	}
	return append(out, '}')
}

// appendInt spares a call for the small numbers that fill a view.
func appendInt(out []byte, n int) []byte {
	switch {
	case n < 0 || n > 99:
		return strconv.AppendInt(out, int64(n), 10)
	case n > 9:
		return append(out, byte('0'+n/10), byte('0'+n%10))
	}
	return append(out, byte('0'+n))
}

// UnmarshalJSON reads an absent or null team as game.Nobody.
func (list *Entities) UnmarshalJSON(data []byte) error {
	var read []struct {
		Entity
		Team *int `json:"team"`
	}
	if err := wire.Unmarshal(data, &read); err != nil {
		return err
	}
	*list = make(Entities, len(read))
	for i, r := range read {
		r.Entity.Team = game.Nobody
		if r.Team != nil {
			r.Entity.Team = *r.Team
		}
		(*list)[i] = r.Entity
	}
	return nil
}
