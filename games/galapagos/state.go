package galapagos

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/bout-arena/bout/games/internal/reuse"
)

// State is a match in progress. The zero State is only good as the target of CopyFrom.
type State struct {
	scalars
	// A creature that dies and a plant that is trampled keep their places until the next upkeep, so
	// that the indexes in squares hold for a whole turn.
	creatures []Creature
	plants    []Plant
	eggs      []Egg
	squares   []square
	// younger links each creature that began the turn in a stack to the next one there, by index.
	younger []int32

	// The rest is scratch memory.
	stacked []int32
	spare   position
	// indexHints holds a likely index for each creature's id. A wrong one only costs a search.
	indexHints []int32
}

// scalars is the part of a State that is copied by assignment.
type scalars struct {
	rules        Rules
	rng          rand.PCG
	turn, nextID int
	population   [seatCount]int
	anyTrampled  bool
	over         bool
	// luckySeat wins a finished match that nothing else decides.
	luckySeat int
	announced [seatCount]milestone
}

// square says what stands on one square of the map.
type square struct {
	// count is the number of creatures, or planted.
	count int32
	// index is that of the plant, or of the oldest creature that has stood here this turn.
	index int32
}

const planted = -1

func emptyState(rules Rules, rng rand.PCG) (*State, error) {
	if err := rules.check(); err != nil {
		return nil, err
	}
	return &State{
		scalars: scalars{rules: rules, rng: rng},
		squares: make([]square, rules.MapWidth*rules.MapHeight),
	}, nil
}

// CopyFrom makes s a copy of src that shares no memory with it.
func (s *State) CopyFrom(src *State) {
	s.scalars = src.scalars
	s.creatures = reuse.Copy(s.creatures, src.creatures)
	s.plants = reuse.Copy(s.plants, src.plants)
	s.eggs = reuse.Copy(s.eggs, src.eggs)
	s.squares = reuse.Copy(s.squares, src.squares)
	s.younger = reuse.Copy(s.younger, src.younger)
	s.resizeIndexHints()
}

var everySeat = [seatCount]int{0, 1}

// ToAct lists the seat whose turn it is, or none once the match is over.
func (s *State) ToAct() []int {
	if s.over {
		return everySeat[:0:0]
	}
	seat := s.seat()
	return everySeat[seat : seat+1 : seat+1]
}

func (s *State) seat() int { return s.turn & 1 }

// Creature returns the living creature with this id, or nil. Like the results of CreatureAt and
// PlantAt it is only to be read; it follows Apply, and is valid until any other change of s.
func (s *State) Creature(id int) *Creature {
	if i := s.find(id); i >= 0 {
		return &s.creatures[i]
	}
	return nil
}

// CreatureAt returns the creature that a bite at the square would hit, or nil.
func (s *State) CreatureAt(x, y int) *Creature {
	if !s.rules.onMap(x, y) || s.at(x, y).count <= 0 {
		return nil
	}
	return s.oldestAt(x, y)
}

// PlantAt returns the plant on the square, of whatever size, or nil.
func (s *State) PlantAt(x, y int) *Plant {
	if s.rules.onMap(x, y) {
		if sq := s.at(x, y); sq.count == planted {
			return &s.plants[sq.index]
		}
	}
	return nil
}

func (s *State) at(x, y int) *square { return &s.squares[y*s.rules.MapWidth+x] }

// find returns the index of a living creature, or -1.
func (s *State) find(id int) int {
	i := int(*s.indexHint(id))
	if i >= len(s.creatures) || s.creatures[i].ID != id {
		if i = s.search(id); i < 0 {
			return -1
		}
	}
	if s.creatures[i].dead() {
		return -1
	}
	return i
}

func (s *State) indexHint(id int) *int32 { return &s.indexHints[id&(len(s.indexHints)-1)] }

// resizeIndexHints keeps the table's length a power of two, and so far above the population that few ids share a place.
func (s *State) resizeIndexHints() {
	if wanted := max(4*len(s.creatures), 512); len(s.indexHints) < wanted {
		s.indexHints = make([]int32, 1<<bits.Len(uint(wanted)))
	}
}

// search is written out because slices.BinarySearchFunc copies a whole Creature for each comparison.
func (s *State) search(id int) int {
	all, i := s.creatures, 0
	for n := len(all); n > 1; n -= n / 2 {
		if middle := i + n/2; all[middle].ID <= id {
			i = middle
		}
	}
	if len(all) == 0 || all[i].ID != id {
		return -1
	}
	*s.indexHint(id) = int32(i)
	return i
}

// oldestAt returns the creature with the lowest id on a square that has some. Nobody can join a stack
// during a turn, so those that have left it or died are passed over once and for all.
func (s *State) oldestAt(x, y int) *Creature {
	for sq := s.at(x, y); ; sq.index = s.younger[sq.index] {
		if c := &s.creatures[sq.index]; !c.dead() && c.X == x && c.Y == y {
			return c
		}
	}
}

// settle records where the creature at index i stands, and reports whether it is alone there. The
// squares' counts are up to date. Call resizeIndexHints, then this by rising index, and then linkStacks.
func (s *State) settle(i int, c *Creature) bool {
	*s.indexHint(c.ID) = int32(i)
	sq := s.at(c.X, c.Y)
	if sq.count > 1 {
		s.stacked = append(s.stacked, int32(i))
		return false
	}
	sq.index = int32(i)
	return true
}

func (s *State) linkStacks() {
	s.younger = s.younger[:0]
	if len(s.stacked) == 0 {
		return
	}
	s.younger = slices.Grow(s.younger, len(s.creatures))[:len(s.creatures)]
	for _, i := range slices.Backward(s.stacked) {
		sq := s.at(s.creatures[i].X, s.creatures[i].Y)
		s.younger[i], sq.index = sq.index, i
	}
	s.stacked = s.stacked[:0]
}

// placePlants drops the trampled plants and records where the others stand.
func (s *State) placePlants() {
	if s.anyTrampled {
		s.plants, s.anyTrampled = withoutTrampled(s.plants), false
	}
	for i := range s.plants {
		*s.at(s.plants[i].X, s.plants[i].Y) = square{planted, int32(i)}
	}
}

// add puts a new creature on its square.
func (s *State) add(c Creature) {
	c.ID = s.nextID
	s.nextID++
	s.creatures = append(s.creatures, c)
	s.at(c.X, c.Y).count++
	s.population[c.Owner]++
}

// bury takes a creature with no health left off its square.
func (s *State) bury(c *Creature) {
	s.at(c.X, c.Y).count--
	s.population[c.Owner]--
}

func (c *Creature) dead() bool { return c.CurrentHealth <= 0 }

// trampledID replaces the id of a plant that is gone.
const trampledID = 0

func withoutDead(creatures []Creature) []Creature {
	return slices.DeleteFunc(creatures, func(c Creature) bool { return c.dead() })
}

func withoutTrampled(plants []Plant) []Plant {
	return slices.DeleteFunc(plants, func(p Plant) bool { return p.ID == trampledID })
}
