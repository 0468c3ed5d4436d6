package dungeon

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/game/wire"
	"github.com/bout-arena/bout/games/dungeon/internal/grid"
)

// maxGold bounds all the gold of a loaded position together, so that no sum can overflow.
const maxGold = 4e18

// loadedEntity tells an absent field from 0.
type loadedEntity struct {
	Type EntityType `json:"type" bout:"required"`
	X    int        `json:"x" bout:"required"`
	Y    int        `json:"y" bout:"required"`
	ID   *int       `json:"id"`
	Team *int       `json:"team"`
	HP   *int       `json:"hp" bout:"range=0..1000000000"`
	Gold *int       `json:"gold"`
}

// loader builds a State beside the one in play, which a refusal therefore leaves alone.
type loader struct {
	State
	from      position[[]loadedEntity]
	totalGold int
}

// Load replaces the position, map included, with one in the form that Position gives.
func (s *State) Load(data []byte) error {
	l := loader{State: State{rules: s.rules, progress: progress{teams: s.teams}}}
	if err := wire.Unmarshal(data, &l.from); err != nil {
		return err
	}
	for _, part := range []func() error{l.loadMap, l.loadTurn, l.loadTeams, l.loadEntities, l.loadCorruption} {
		if err := part(); err != nil {
			return err
		}
	}
	*s = l.State
	return nil
}

func (l *loader) loadMap() (err error) {
	if l.level, err = newLevel(l.from.Map, l.teams, &l.rules); err == nil {
		l.board = l.level.emptyBoard()
	}
	return err
}

func (l *loader) loadTurn() error {
	p := &l.from
	l.round, l.turn, l.nextID, l.over = p.Round, p.Turn, p.NextID, p.Active == nil
	switch {
	case p.Round < 1 || p.Round > l.rules.NbRounds:
		return fmt.Errorf("round must be from 1 to nbRounds (%d), not %d", l.rules.NbRounds, p.Round)
	case p.Turn < 1 || p.Turn > l.rules.MaxTurns:
		return fmt.Errorf("turn must be from 1 to maxTurns (%d), not %d", l.rules.MaxTurns, p.Turn)
	case l.over && p.Round < l.rules.NbRounds:
		return errors.New("active must be a seat; it is null only once the last round is over")
	}
	for team := range l.teams {
		if len(p.Order) != l.teams || !slices.Contains(p.Order, team) {
			return fmt.Errorf("order must list each seat from 0 to %d once", l.teams-1)
		}
	}
	copy(l.order[:], p.Order)
	if l.over {
		return nil
	}
	l.place = slices.Index(p.Order, *p.Active)
	return l.checkSeat("active", *p.Active)
}

func (l *loader) loadTeams() error {
	p := &l.from
	switch {
	case len(p.TeamsGold) != l.teams:
		return fmt.Errorf("teamsGold must have an item for each of the %d seats, not %d", l.teams, len(p.TeamsGold))
	// A replay's positions leave the states out.
	case p.States != nil && len(p.States) != l.teams:
		return fmt.Errorf("states must have an item for each of the %d seats, not %d", l.teams, len(p.States))
	}
	for team, gold := range p.TeamsGold {
		if err := l.countGold(gold, 0); err != nil {
			return fmt.Errorf("teamsGold[%d] %w", team, err)
		}
		l.gold[team] = gold
	}
	for team, state := range p.States {
		l.stored[team] = compactState(state)
	}
	return nil
}

func (l *loader) loadEntities() error {
	entities := l.from.Entities
	indexes := make([]int, len(entities))
	for i := range entities {
		indexes[i] = i
		if err := l.checkFields(&entities[i]); err != nil {
			return fmt.Errorf("entities[%d].%w", i, err)
		}
	}
	// The board takes adventurers in the order of their ids.
	slices.SortStableFunc(indexes, func(i, j int) int { return cmp.Compare(or(entities[i].ID, 0), or(entities[j].ID, 0)) })
	for _, i := range indexes {
		if err := l.loadEntity(&entities[i]); err != nil {
			return fmt.Errorf("entities[%d] %w", i, err)
		}
	}
	return nil
}

// checkFields returns an error that starts with the field's name.
func (l *loader) checkFields(e *loadedEntity) error {
	if e.Type == Wall || e.Type == Corruption {
		return fmt.Errorf("type cannot be %q: walls are in map, and corruption has its own list", e.Type)
	}
	has := e.Type.fields()
	for _, field := range []struct {
		name   string
		wanted bool
		value  *int
	}{{"id", has.id, e.ID}, {"team", has.team, e.Team}, {"hp", has.hp, e.HP}, {"gold", has.gold, e.Gold}} {
		switch {
		case field.value != nil && !field.wanted:
			return fmt.Errorf("%s is not a field of the type %q", field.name, e.Type)
		case field.value == nil && field.wanted && e.Type != Spawner:
			return fmt.Errorf("%s is missing", field.name)
		}
	}
	switch {
	case has.id && *e.ID >= l.nextID:
		return fmt.Errorf("id must be below nextId (%d), not %d", l.nextID, *e.ID)
	case has.hp && *e.HP == 0 && e.Type != Portal:
		return errors.New("hp must be at least 1; only a portal can have 0")
	}
	if has.gold {
		least := 0
		if e.Type == Gold {
			least = 1
		}
		if err := l.countGold(*e.Gold, least); err != nil {
			return fmt.Errorf("gold %w", err)
		}
	}
	return l.checkSeat("team", or(e.Team, 0))
}

func (l *loader) loadEntity(e *loadedEntity) error {
	at, err := l.openTile(e.X, e.Y)
	if err != nil {
		return err
	}
	b, r, team := &l.board, &l.board.rows[at.Y], or(e.Team, game.Nobody)
	switch {
	case e.Type == Gold && r.gold&at.Bit() != 0, e.Type == Spikes && r.spikes&at.Bit() != 0:
		return fmt.Errorf("is a second entity of the type %q on (%d, %d)", e.Type, e.X, e.Y)
	case e.Type == Gold:
		b.drop(at, *e.Gold)
	case e.Type == Spikes:
		r.spikes |= at.Bit()
	case r.occupied&at.Bit() != 0:
		return fmt.Errorf("is a second solid entity on (%d, %d)", e.X, e.Y)
	case e.Type == Adventurer && b.findAdventurer(*e.ID) != nil:
		return fmt.Errorf("is a second adventurer with the id %d", *e.ID)
	case e.Type == Adventurer:
		b.addAdventurer(adventurer{id: *e.ID, gold: *e.Gold, hp: int32(*e.HP), at: at, team: int8(team)})
	case e.Type == Spawner && team != game.Nobody && b.spawners[team] != noSpawner:
		return fmt.Errorf("is a second spawner of team %d", team)
	case e.Type == Spawner:
		b.addSpawner(at, team)
	default:
		b.addFurniture(at, kind(slices.Index(typeOfKind[:], e.Type)), or(e.HP, 0))
	}
	return nil
}

func (l *loader) loadCorruption() error {
	for i, xy := range l.from.Corruption {
		at, err := l.openTile(xy[0], xy[1])
		if err != nil {
			return fmt.Errorf("corruption[%d] %w", i, err)
		}
		if l.board.rows[at.Y].fire&at.Bit() != 0 {
			return fmt.Errorf("corruption[%d] lists (%d, %d) a second time", i, at.X, at.Y)
		}
		l.board.rows[at.Y].fire |= at.Bit()
	}
	return nil
}

func (l *loader) openTile(x, y int) (grid.Point, error) {
	at := grid.At(x, y)
	switch {
	case x < 0 || y < 0 || x >= l.board.width || y >= len(l.board.rows):
		return at, fmt.Errorf("is at (%d, %d), which is off the map", x, y)
	case l.level.walls.Has(at):
		return at, fmt.Errorf("is at (%d, %d), which is a wall", x, y)
	}
	return at, nil
}

func (l *loader) checkSeat(field string, team int) error {
	if team < 0 || team >= l.teams {
		return fmt.Errorf("%s must be a seat from 0 to %d, not %d", field, l.teams-1, team)
	}
	return nil
}

func (l *loader) countGold(gold, least int) error {
	switch {
	case gold < least:
		return fmt.Errorf("must be at least %d, not %d", least, gold)
	case gold > maxGold-l.totalGold:
		return fmt.Errorf("is too large: a position holds at most %g gold in all", maxGold)
	}
	l.totalGold += gold
	return nil
}

// or returns what p points to, or absent if it is nil.
func or(p *int, absent int) int {
	if p == nil {
		return absent
	}
	return *p
}
