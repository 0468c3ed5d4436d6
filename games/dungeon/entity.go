package dungeon

import (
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
// cannot say that an entity's keys depend on its type.
type Entities []Entity

// entityJSON is an Entity in which a field that its type lacks is nil.
type entityJSON struct {
	Type EntityType `json:"type"`
	X    int        `json:"x"`
	Y    int        `json:"y"`
	ID   *int       `json:"id,omitempty"`
	// Team holds an *int, which is nil for an unused spawner.
	Team any  `json:"team,omitempty"`
	HP   *int `json:"hp,omitempty"`
	Gold *int `json:"gold,omitempty"`
}

// MarshalJSON writes each entity with exactly the fields of its type.
func (list Entities) MarshalJSON() ([]byte, error) {
	written := make([]entityJSON, len(list))
	for i := range list {
		e := &list[i]
		has := e.Type.fields()
		written[i] = entityJSON{Type: e.Type, X: e.X, Y: e.Y, ID: onlyIf(has.id, &e.ID), HP: onlyIf(has.hp, &e.HP), Gold: onlyIf(has.gold, &e.Gold)}
		if has.team {
			written[i].Team = onlyIf(e.Team != game.Nobody, &e.Team)
		}
	}
	return wire.Append(nil, &written)
}

func onlyIf(present bool, field *int) *int {
	if present {
		return field
	}
	return nil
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
