package galapagos

import (
	"slices"
	"sync"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/internal/feature"
)

// The rulebook's "Learning" describes the encoding.
const (
	// tribeRows is how many creatures can be given orders.
	tribeRows = 32
	// nearest is how many plants, foes and kin each of them is shown.
	nearest = 2

	worldSize, selfSize, plantSize, otherSize = 8, 10, 4, 6

	creatureSize = selfSize + nearest*(plantSize+2*otherSize)
)

// The kinds of thing that a creature is shown.
const (
	nearPlants = iota
	nearFoes
	nearKin
	nearKinds
)

// The choices of the heads "eat" and "then".
const (
	eatChoices = 1 + nearKinds*nearest

	firstStep   = 1
	firstDash   = firstStep + len(compass)
	firstMate   = firstDash + len(compass)
	thenChoices = firstMate + nearest
)

// compass is north, east, south and west, as seat 0 sees them.
var compass = [...]struct{ x, y int }{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}

type encoder struct {
	rules Rules
	// east is the way to the other seat's half, along x.
	east int
	// tribe holds the creatures that have a row.
	tribe  []member
	orders []Order
	*scratch
}

// scratch is memory that is borrowed for one call, and has no bearing on its result. One for each of
// hundreds of matches would not stay in the processor's cache.
type scratch struct {
	plants, foes, kins []spot
	model              State
}

var scratchPool = sync.Pool{New: func() any { return new(scratch) }}

func (e *encoder) borrowScratch() { e.scratch = scratchPool.Get().(*scratch) }

// returnScratch is not to be deferred, since a panic may leave the model inconsistent.
func (e *encoder) returnScratch() {
	scratchPool.Put(e.scratch)
	e.scratch = nil
}

// member names things by their indexes in the view.
type member struct {
	index int
	near  [nearKinds][nearest]feature.Ranked
}

// spot is compact, since each creature looks at them all.
type spot struct{ index, x, y int32 }

func newEncoder(setup game.Setup[Rules]) game.Encoder[View, Action] {
	return &encoder{rules: setup.Rules, east: 1 - 2*setup.Seat}
}

func (*encoder) Spaces() game.Spaces {
	return game.Spaces{
		Observation: []game.Part{{Name: "world", Shape: []int{worldSize}}, {Name: "tribe", Shape: []int{tribeRows, creatureSize}}},
		Action: []game.Heads{
			{Name: "eat", Count: tribeRows, Choices: eatChoices, Of: "tribe"},
			{Name: "then", Count: tribeRows, Choices: thenChoices, Of: "tribe"},
		},
	}
}

func (e *encoder) Observe(view *View, observation []float32, mask []bool) {
	e.borrowScratch()
	e.observeWorld(view, (*[worldSize]float32)(observation))
	e.tribe = slices.Grow(e.tribe[:0], min(len(e.kins), tribeRows))
	for _, self := range e.kins[:min(len(e.kins), tribeRows)] {
		row := len(e.tribe)
		e.tribe = append(e.tribe, member{index: int(self.index)})
		m := &e.tribe[row]
		m.near[nearPlants], m.near[nearFoes], m.near[nearKin] = rank(e.plants, self, -1), rank(e.foes, self, -1), rank(e.kins, self, self.index)
		e.observeCreature(view, m, observation[worldSize+row*creatureSize:][:creatureSize])
		e.allow(view, m, mask[row*eatChoices:][:eatChoices], mask[tribeRows*eatChoices+row*thenChoices:][:thenChoices])
	}
	e.returnScratch()
}

// observeWorld also sorts the view into plants, foes and kin.
func (e *encoder) observeWorld(view *View, out *[worldSize]float32) {
	e.plants, e.foes, e.kins = e.plants[:0], e.foes[:0], e.kins[:0]
	var meals int
	var statTotals, eggs [seatCount]int
	for i := range view.Plants {
		if p := &view.Plants[i]; p.Size > 0 {
			e.plants, meals = append(e.plants, spot{int32(i), int32(p.X), int32(p.Y)}), meals+p.Size
		}
	}
	for i := range view.Creatures {
		c := &view.Creatures[i]
		statTotals[c.Owner] += c.StatTotal()
		if at := (spot{int32(i), int32(c.X), int32(c.Y)}); c.Owner == view.PlayerID {
			e.kins = append(e.kins, at)
		} else {
			e.foes = append(e.foes, at)
		}
	}
	for i := range view.Eggs {
		eggs[view.Eggs[i].Owner]++
	}
	me, rival, bestStats := view.PlayerID, 1-view.PlayerID, statCount*e.rules.MaxStat
	*out = [...]float32{
		feature.Ratio(view.Turn, e.rules.TurnLimit), feature.Squash(meals, 50), feature.Squash(len(e.plants), 20),
		feature.Squash(len(e.kins), 16), feature.Ratio(statTotals[me], bestStats*len(e.kins)),
		feature.Squash(len(e.foes), 16), feature.Ratio(statTotals[rival], bestStats*len(e.foes)), feature.Squash(eggs[rival], 4),
	}
}

// rank finds the two nearest spots. A key holds a distance above an index, so that the loop needs no branch on it.
func rank(spots []spot, from spot, except int32) (ranking [nearest]feature.Ranked) {
	none := int64(feature.None.Distance)<<32 | int64(uint32(feature.None.Index))
	first, second := none, none
	for _, s := range spots {
		if s.index != except {
			key := int64(s.distance(from))<<32 | int64(s.index)
			first, second = min(first, key), min(second, max(first, key))
		}
	}
	return [...]feature.Ranked{{Index: int32(first), Distance: int32(first >> 32)}, {Index: int32(second), Distance: int32(second >> 32)}}
}

func (e *encoder) observeCreature(view *View, m *member, out []float32) {
	r, c := &e.rules, &view.Creatures[m.index]
	*(*[selfSize]float32)(out) = [...]float32{
		feature.Ratio(e.east*(2*c.X+1-r.MapWidth), r.MapWidth), feature.Ratio(2*c.Y+1-r.MapHeight, r.MapHeight),
		feature.Ratio(c.CurrentHealth, 2*r.BaseHealth), feature.Ratio(c.MaxHealth-c.CurrentHealth, r.BaseHealth),
		feature.Ratio(c.Carnivorism, r.MaxStat), feature.Ratio(c.Herbivorism, r.MaxStat), feature.Ratio(c.Defense, r.MaxStat),
		feature.Ratio(c.MovementLeft, r.MaxStat), feature.Flag(c.CanEat), feature.Flag(e.fertile(c)),
	}
	out = out[selfSize:]
	for _, near := range m.near[nearPlants] {
		if near.Index >= 0 {
			p := &view.Plants[near.Index]
			e.place(out, c, p.X, p.Y, near)
			out[3] = feature.Ratio(p.Size, r.PlantMaxSize)
		}
		out = out[plantSize:]
	}
	for kind := nearFoes; kind <= nearKin; kind++ {
		for _, near := range m.near[kind] {
			if near.Index >= 0 {
				other := &view.Creatures[near.Index]
				e.place(out, c, other.X, other.Y, near)
				out[3], out[4] = feature.Ratio(other.CurrentHealth, 2*r.BaseHealth), feature.Ratio(r.Damage(c, other), other.CurrentHealth)
				if kind == nearFoes {
					out[5] = feature.Ratio(r.Damage(other, c), c.CurrentHealth)
				} else {
					out[5] = feature.Ratio(other.StatTotal()-c.StatTotal(), r.MaxStat)
				}
			}
			out = out[otherSize:]
		}
	}
}

// place writes where a thing is, as seen from a creature.
func (e *encoder) place(out []float32, c *Creature, x, y int, near feature.Ranked) {
	nearness := 1 / float32(max(near.Distance, 1))
	out[0], out[1], out[2] = nearness, float32(e.east*(x-c.X))*nearness, float32(y-c.Y)*nearness
}

func (e *encoder) fertile(c *Creature) bool {
	return c.CanBreed && c.CurrentHealth > e.rules.HealthPerBreed
}

func (e *encoder) allow(view *View, m *member, eat, then []bool) {
	c := &view.Creatures[m.index]
	for kind := range m.near {
		for i, near := range m.near[kind] {
			eat[1+kind*nearest+i] = near.Index >= 0 && (c.MovementLeft > 0 || c.CanEat && near.Distance == 1)
		}
	}
	for way, d := range compass {
		free := c.MovementLeft > 0 && e.rules.onMap(c.X+e.east*d.x, c.Y+d.y)
		then[firstStep+way], then[firstDash+way] = free, free && c.MovementLeft > 1
	}
	// Health is not asked for, since a meal comes first.
	for i, near := range m.near[nearKin] {
		then[firstMate+i] = near.Index >= 0 && c.CanBreed && view.Creatures[near.Index].CanBreed
	}
}
