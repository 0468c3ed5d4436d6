package galapagos

import "github.com/bout-arena/bout/games/internal/reuse"

// View is the whole position, as shown to one seat.
type View struct {
	PlayerID  int        `json:"playerID" bout:"required" doc:"Your seat, which is the owner of your creatures."`
	Turn      int        `json:"turn" bout:"required" doc:"The turn about to be played, from 0. Seat turn % 2 acts."`
	NextID    int        `json:"nextID" bout:"required" doc:"The id that the next baby takes."`
	Creatures []Creature `json:"creatures" bout:"required" doc:"Both seats' living creatures, by rising id."`
	Plants    []Plant    `json:"plants" bout:"required" doc:"The plants, by rising id."`
	Eggs      []Egg      `json:"eggs" bout:"required" doc:"Both seats' eggs, in the order laid."`
}

// position is a View that is shown to nobody.
type position struct {
	Turn      int        `json:"turn" bout:"required"`
	NextID    int        `json:"nextID" bout:"required"`
	Creatures []Creature `json:"creatures" bout:"required"`
	Plants    []Plant    `json:"plants" bout:"required"`
	Eggs      []Egg      `json:"eggs" bout:"required"`
}

// Creature is one animal of a tribe.
type Creature struct {
	ID            int  `json:"id" bout:"required" doc:"Shared with no other creature or plant, and never used again."`
	X             int  `json:"x" bout:"required" doc:"Its column, from 0."`
	Y             int  `json:"y" bout:"required" doc:"Its row, from 0."`
	Owner         int  `json:"owner" bout:"required" doc:"The seat that gives it orders."`
	MaxHealth     int  `json:"maxHealth" bout:"required" doc:"The health at which gains stop."`
	CurrentHealth int  `json:"currentHealth" bout:"required" doc:"It dies at 0."`
	Energy        int  `json:"energy" bout:"required" doc:"The stat that sets maxHealth."`
	Carnivorism   int  `json:"carnivorism" bout:"required" doc:"The stat that sets a bite's damage and the gain from a kill."`
	Herbivorism   int  `json:"herbivorism" bout:"required" doc:"The stat that sets the gain from a plant."`
	Speed         int  `json:"speed" bout:"required" doc:"The stat that sets its moves in a turn."`
	MovementLeft  int  `json:"movementLeft" bout:"required" doc:"The moves that it can still make this turn."`
	Defense       int  `json:"defense" bout:"required" doc:"The stat that lessens a bite's damage."`
	CanEat        bool `json:"canEat" bout:"required" doc:"Whether it can still eat this turn."`
	CanBreed      bool `json:"canBreed" bout:"required" doc:"Whether it can still breed this turn."`
	ParentID      int  `json:"parentID" bout:"required" doc:"The creature that laid its egg, or 0 for a starting creature."`
}

// Plant is food, and an obstacle while its size is above 0.
type Plant struct {
	ID               int `json:"id" bout:"required" doc:"Shared with no other creature or plant."`
	X                int `json:"x" bout:"required" doc:"Its column, from 0."`
	Y                int `json:"y" bout:"required" doc:"Its row, from 0."`
	Size             int `json:"size" bout:"required" doc:"The meals that it holds. At 0 it can be trampled."`
	GrowthRate       int `json:"growthRate" bout:"required" doc:"The turns from one growth to the next."`
	TurnsUntilGrowth int `json:"turnsUntilGrowth" bout:"required" doc:"The turns until it next grows; 0 or less if it has stalled."`
}

// Egg is a baby that appears at the start of its owner's next turn.
type Egg struct {
	X           int `json:"x" bout:"required" doc:"The column that it hatches in."`
	Y           int `json:"y" bout:"required" doc:"The row that it hatches in."`
	Owner       int `json:"owner" bout:"required" doc:"The seat of its parents."`
	Energy      int `json:"energy" bout:"required" doc:"The baby's energy."`
	Carnivorism int `json:"carnivorism" bout:"required" doc:"The baby's carnivorism."`
	Herbivorism int `json:"herbivorism" bout:"required" doc:"The baby's herbivorism."`
	Speed       int `json:"speed" bout:"required" doc:"The baby's speed."`
	Defense     int `json:"defense" bout:"required" doc:"The baby's defense."`
	ParentID    int `json:"parentID" bout:"required" doc:"The creature that laid it."`
}

// View overwrites into with the position, as it is after any calls of Apply.
func (s *State) View(seat int, into *View) {
	into.PlayerID, into.Turn, into.NextID = seat, s.turn, s.nextID
	into.Creatures = reuse.Copy(into.Creatures, s.creatures)
	into.Plants = reuse.Copy(into.Plants, s.plants)
	into.Eggs = reuse.Copy(into.Eggs, s.eggs)
	if len(s.creatures) > s.population[0]+s.population[1] {
		into.Creatures = withoutDead(into.Creatures)
	}
	if s.anyTrampled {
		into.Plants = withoutTrampled(into.Plants)
	}
}

// Position returns the position, as a value that encodes to JSON.
func (s *State) Position() any {
	v := View{Creatures: s.spare.Creatures, Plants: s.spare.Plants, Eggs: s.spare.Eggs}
	s.View(0, &v)
	s.spare = v.position()
	return &s.spare
}

func (v *View) position() position {
	return position{v.Turn, v.NextID, v.Creatures, v.Plants, v.Eggs}
}
