package legacy

import (
	"cmp"
	"sort"
	"strconv"

	"github.com/bout-arena/bout/games/vinyl"
)

// The client keeps things in a table. Each seat's station and ships have fixed slots at its start.
const (
	slotsPerSeat      = 1 + vinyl.ShipsPerSeat
	firstAsteroidSlot = seats * slotsPerSeat
	slotCount         = 512
)

// slot is an asteroid's place in the client's table. It is kept for life, as bots hold pointers to it.
type slot struct {
	used bool
	id   int
	// asteroid is in the current view. It is nil if the slot is free or its asteroid has just gone.
	asteroid *vinyl.Asteroid
	name     [nameSize]byte
}

type slotTable struct {
	slots [slotCount]slot
	// end follows the highest slot in use.
	end int
	// placed tells, by place in the view, which asteroids have a slot.
	placed []bool
}

// update matches the slots with a view's asteroids, and leaves out those that there is no room for.
func (t *slotTable) update(asteroids []vinyl.Asteroid) {
	t.end = max(t.end, firstAsteroidSlot)
	t.placed = append(t.placed[:0], make([]bool, len(asteroids))...)
	for i := firstAsteroidSlot; i < t.end; i++ {
		s := &t.slots[i]
		s.asteroid = nil
		if index, found := find(asteroids, s.id); s.used && found {
			s.asteroid, t.placed[index] = &asteroids[index], true
		}
	}
	// A slot that has just been emptied is the last resort: to a bot that points to it, the old
	// asteroid would turn into the new one.
	t.place(asteroids)
	for i := firstAsteroidSlot; i < t.end; i++ {
		t.slots[i].used = t.slots[i].asteroid != nil
	}
	t.place(asteroids)
	for t.end > firstAsteroidSlot && !t.slots[t.end-1].used {
		t.end--
	}
}

func find(asteroids []vinyl.Asteroid, id int) (index int, found bool) {
	return sort.Find(len(asteroids), func(i int) int { return cmp.Compare(id, asteroids[i].ID) })
}

// place gives each asteroid without a slot the one after the highest in use, or else the lowest free one.
func (t *slotTable) place(asteroids []vinyl.Asteroid) {
	free := firstAsteroidSlot
	for index, placed := range t.placed {
		if placed {
			continue
		}
		if t.end < slotCount {
			t.slots[t.end].fill(&asteroids[index])
			t.end++
		} else {
			for free < slotCount && t.slots[free].used {
				free++
			}
			if free == slotCount {
				return
			}
			t.slots[free].fill(&asteroids[index])
		}
		t.placed[index] = true
	}
}

func (s *slot) fill(a *vinyl.Asteroid) {
	*s = slot{used: true, id: a.ID, asteroid: a}
	label := "Vinyl "
	if a.Material == vinyl.Uranium {
		label = "Urnm "
	}
	var buffer [32]byte
	copy(s.name[:nameSize-1], strconv.AppendFloat(append(buffer[:0], label...), a.Mass, 'f', 1, 64))
}
