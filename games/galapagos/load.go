package galapagos

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/bout-arena/bout/game/wire"
	"github.com/bout-arena/bout/games/internal/reuse"
)

// Bounds on a loaded position: far beyond what play reaches, and small enough that nothing overflows.
const (
	maxLoadedNumber = 2_000_000_000
	maxLoadedStat   = 1_000_000
)

// FromView builds the position that a view shows. rng is used only to settle a dead heat.
func FromView(rules Rules, view *View, rng rand.PCG) (*State, error) {
	s, err := emptyState(rules, rng)
	if err != nil {
		return nil, err
	}
	if err := s.LoadView(view); err != nil {
		return nil, err
	}
	return s, nil
}

// Load replaces the position with one in the form that Position gives. After an error s is unchanged.
func (s *State) Load(data []byte) error {
	var p position
	if err := wire.Unmarshal(data, &p); err != nil {
		return err
	}
	return s.load(p)
}

// LoadView is FromView into the memory of s, which keeps its rules and its generator. After an error
// s is unchanged.
func (s *State) LoadView(view *View) error { return s.load(view.position()) }

func (s *State) load(p position) error {
	if err := s.rules.checkNumbers(&p); err != nil {
		return err
	}
	next := &s.spare
	next.Creatures = reuse.Copy(next.Creatures, p.Creatures)
	next.Plants = reuse.Copy(next.Plants, p.Plants)
	if err := sortByID(next.Creatures, next.Plants); err != nil {
		return err
	}
	s.clearSquares(s.creatures, s.plants)
	err := s.checkSquares(&p)
	if err == nil {
		s.creatures, next.Creatures = next.Creatures, s.creatures
		s.plants, next.Plants = next.Plants, s.plants
		s.eggs = reuse.Copy(s.eggs, p.Eggs)
		s.scalars = scalars{rules: s.rules, rng: s.rng, turn: p.Turn, nextID: p.NextID}
	} else {
		s.clearSquares(nil, p.Plants)
		s.creatures = withoutDead(s.creatures)
	}
	s.placePlants()
	s.placeCreatures()
	return err
}

// clearSquares visits only what is on the map, so that its cost does not depend on the area.
func (s *State) clearSquares(creatures []Creature, plants []Plant) {
	for i := range creatures {
		*s.at(creatures[i].X, creatures[i].Y) = square{}
	}
	for i := range plants {
		*s.at(plants[i].X, plants[i].Y) = square{}
	}
}

func (s *State) placeCreatures() {
	s.population = [seatCount]int{}
	for i := range s.creatures {
		c := &s.creatures[i]
		s.at(c.X, c.Y).count++
		s.population[c.Owner]++
	}
	s.resizeIndexHints()
	for i := range s.creatures {
		s.settle(i, &s.creatures[i])
	}
	s.linkStacks()
}

// checkSquares marks the plants on an empty map, and refuses anything else on their squares.
func (s *State) checkSquares(p *position) error {
	shared := func(list string, i, x, y int) error {
		return fmt.Errorf("%s[%d] is at (%d, %d), but so is plants[%d], and a plant shares its square with nothing",
			list, i, x, y, s.at(x, y).index)
	}
	for i := range p.Plants {
		plant := &p.Plants[i]
		sq := s.at(plant.X, plant.Y)
		if sq.count == planted {
			return shared("plants", i, plant.X, plant.Y)
		}
		*sq = square{planted, int32(i)}
	}
	for i := range p.Creatures {
		if c := &p.Creatures[i]; s.at(c.X, c.Y).count == planted {
			return shared("creatures", i, c.X, c.Y)
		}
	}
	for i := range p.Eggs {
		if e := &p.Eggs[i]; s.at(e.X, e.Y).count == planted {
			return shared("eggs", i, e.X, e.Y)
		}
	}
	return nil
}

// sortByID puts both lists in order, and refuses an id that is used twice.
func sortByID(creatures []Creature, plants []Plant) error {
	if firstOutOfOrder(creatures, plants) == 0 {
		return nil
	}
	slices.SortFunc(creatures, func(a, b Creature) int { return cmp.Compare(a.ID, b.ID) })
	slices.SortFunc(plants, func(a, b Plant) int { return cmp.Compare(a.ID, b.ID) })
	if id := firstOutOfOrder(creatures, plants); id != 0 {
		return fmt.Errorf("id %d is used twice among the creatures and plants; each needs its own", id)
	}
	return nil
}

// firstOutOfOrder merges the lists, and returns the first id that is not above the one before it, or 0.
func firstOutOfOrder(creatures []Creature, plants []Plant) int {
	for previous := 0; len(creatures)+len(plants) > 0; {
		var id int
		if len(plants) == 0 || len(creatures) > 0 && creatures[0].ID < plants[0].ID {
			id, creatures = creatures[0].ID, creatures[1:]
		} else {
			id, plants = plants[0].ID, plants[1:]
		}
		if id <= previous {
			return id
		}
		previous = id
	}
	return 0
}

// fault is a number that is out of bounds. Of several, it keeps the first.
type fault struct {
	field            string
	value, low, high int
}

func (f *fault) need(field string, value, low, high int) {
	if (value < low || value > high) && f.field == "" {
		*f = fault{field, value, low, high}
	}
}

func (f *fault) needSquare(r *Rules, x, y int) {
	f.need("x", x, 0, r.MapWidth-1)
	f.need("y", y, 0, r.MapHeight-1)
}

func (f *fault) needAnimal(owner, parentID int, genes stats) {
	f.need("owner", owner, 0, seatCount-1)
	f.need("parentID", parentID, 0, maxLoadedNumber)
	for stat, value := range genes {
		f.need(statNames[stat], value, -maxLoadedStat, maxLoadedStat)
	}
}

var statNames = [statCount]string{"energy", "carnivorism", "herbivorism", "speed", "defense"}

func (f *fault) err(path string) error {
	hint := ""
	if f.field == "id" {
		hint = "; ids start at 2 and stay below nextID"
	}
	return fmt.Errorf("%s%s must be from %d to %d, not %d%s", path, f.field, f.low, f.high, f.value, hint)
}

func (r *Rules) checkNumbers(p *position) error {
	var f fault
	f.need("turn", p.Turn, 0, maxLoadedNumber)
	f.need("nextID", p.NextID, firstID, maxLoadedNumber)
	if f.field != "" {
		return f.err("")
	}
	for i := range p.Creatures {
		c := &p.Creatures[i]
		f.need("id", c.ID, firstID, p.NextID-1)
		f.needSquare(r, c.X, c.Y)
		f.need("maxHealth", c.MaxHealth, 1, maxLoadedNumber)
		f.need("currentHealth", c.CurrentHealth, 1, maxLoadedNumber)
		f.needAnimal(c.Owner, c.ParentID, c.stats())
		// A stat that starts below minStat can drift below 0, and movementLeft follows speed.
		f.need("movementLeft", c.MovementLeft, min(0, c.Speed), maxLoadedStat)
		if f.field != "" {
			return f.err(fmt.Sprintf("creatures[%d].", i))
		}
	}
	for i := range p.Plants {
		plant := &p.Plants[i]
		f.need("id", plant.ID, firstID, p.NextID-1)
		f.needSquare(r, plant.X, plant.Y)
		f.need("size", plant.Size, 0, maxLoadedNumber)
		f.need("growthRate", plant.GrowthRate, 0, maxLoadedNumber)
		f.need("turnsUntilGrowth", plant.TurnsUntilGrowth, -maxLoadedNumber, maxLoadedNumber)
		if f.field != "" {
			return f.err(fmt.Sprintf("plants[%d].", i))
		}
	}
	for i := range p.Eggs {
		e := &p.Eggs[i]
		f.needSquare(r, e.X, e.Y)
		f.needAnimal(e.Owner, e.ParentID, stats{e.Energy, e.Carnivorism, e.Herbivorism, e.Speed, e.Defense})
		if f.field != "" {
			return f.err(fmt.Sprintf("eggs[%d].", i))
		}
	}
	return nil
}
