package galapagos

import (
	"errors"
	"fmt"
)

// Rules holds every constant of a match.
type Rules struct {
	TurnLimit int `json:"turnLimit" bout:"range=0..100000" doc:"The number of the last turn; turns count from 0."`
	StartTime int `json:"startTime" bout:"range=0..86400" doc:"Seconds in each seat's bank at the start."`
	TimeInc   int `json:"timeInc" bout:"range=0..3600" doc:"Seconds added to a seat's bank as each of its turns begins."`

	MapWidth          int `json:"mapWidth" bout:"range=1..400" doc:"Squares from left to right."`
	MapHeight         int `json:"mapHeight" bout:"range=1..400" doc:"Squares from top to bottom."`
	StartingCreatures int `json:"startingCreatures" bout:"range=0..5000" doc:"Creatures that each seat starts with."`
	TotalStartStats   int `json:"totalStartStats" bout:"range=5..5000" doc:"The sum of a starting creature's five stats."`
	MaxStartStat      int `json:"maxStartStat" bout:"range=1..1000" doc:"The highest stat that a starting creature can have."`

	BaseHealth           int `json:"baseHealth" bout:"range=1..1000000" doc:"A baby's health, and maxHealth before energy is counted."`
	HealthPerEnergy      int `json:"healthPerEnergy" bout:"range=0..1000" doc:"maxHealth added by each point of energy."`
	HealthPerMove        int `json:"healthPerMove" bout:"range=0..1000000" doc:"Health paid for each square moved."`
	HealthPerTurn        int `json:"healthPerTurn" bout:"range=0..1000000" doc:"Health that every creature loses on every turn, the other seat's too."`
	HealthPerBreed       int `json:"healthPerBreed" bout:"range=0..1000000" doc:"Health that each parent pays for an egg."`
	HealthPerHerbivorism int `json:"healthPerHerbivorism" bout:"range=0..1000" doc:"Health gained from a plant for each point of herbivorism."`
	HealthPerCarnivorism int `json:"healthPerCarnivorism" bout:"range=0..1000" doc:"Health gained from a kill for each point of carnivorism."`
	DamageMul            int `json:"damageMul" bout:"range=0..1000" doc:"Damage for each point of carnivorism above the victim's defense, and the least that a bite does."`
	MinStat              int `json:"minStat" bout:"range=0..1000" doc:"Breeding does not lower a stat that is at this value."`
	MaxStat              int `json:"maxStat" bout:"range=1..1000" doc:"Breeding does not raise a stat that is at this value."`

	PlantMaxSize  int     `json:"plantMaxSize" bout:"range=0..10000" doc:"The size at which a plant stops growing."`
	PlantModifier float64 `json:"plantModifier" bout:"range=0..100" doc:"The chance of a plant on a square at the map's centre; it falls to 0 at the corners."`
	MinGrowthRate int     `json:"minGrowthRate" bout:"range=1..100000" doc:"The lowest growthRate that a plant is given."`
	MaxGrowthRate int     `json:"maxGrowthRate" bout:"range=1..100000" doc:"The highest growthRate that a plant is given."`

	PlayLastTurn    bool      `json:"playLastTurn" doc:"Whether turn turnLimit is played, or the match ends after its upkeep."`
	StatTieBreak    TieBreak  `json:"statTieBreak" doc:"Who wins when the tribes are of one size and their stat totals differ."`
	StatLimit       StatLimit `json:"statLimit" doc:"Where a baby's raise or drop goes when the chosen stat is at its limit."`
	FullPlantStalls bool      `json:"fullPlantStalls" doc:"Whether a plant that is full when it is due to grow never grows again."`
}

// TieBreak says who wins when the tribes are of one size and their stat totals differ.
type TieBreak string

// The values of Rules.StatTieBreak.
const (
	TieBreakHigher TieBreak = "higher"
	TieBreakSeat0  TieBreak = "seat0"
)

// Choices lists the values.
func (TieBreak) Choices() []string { return []string{string(TieBreakHigher), string(TieBreakSeat0)} }

// StatLimit says where a baby's raise or drop goes when the chosen stat is at its limit.
type StatLimit string

// The values of Rules.StatLimit.
const (
	StatLimitCycle    StatLimit = "cycle"
	StatLimitNextBest StatLimit = "nextBest"
)

// Choices lists the values.
func (StatLimit) Choices() []string {
	return []string{string(StatLimitCycle), string(StatLimitNextBest)}
}

// standard is the game as the contest wrote it down.
func standard() Rules {
	return Rules{
		TurnLimit: 499, StartTime: 10, TimeInc: 1,
		MapWidth: 30, MapHeight: 20, StartingCreatures: 7, TotalStartStats: 15, MaxStartStat: 7,
		BaseHealth: 100, HealthPerEnergy: 10, HealthPerMove: 1, HealthPerTurn: 2, HealthPerBreed: 55,
		HealthPerHerbivorism: 5, HealthPerCarnivorism: 10, DamageMul: 10, MinStat: 1, MaxStat: 10,
		PlantMaxSize: 10, PlantModifier: 0.15, MinGrowthRate: 10, MaxGrowthRate: 29,
		PlayLastTurn: true, StatTieBreak: TieBreakHigher, StatLimit: StatLimitCycle,
	}
}

// original is the game as the contest's server played it.
func original() Rules {
	r := standard()
	r.PlayLastTurn = false
	r.StatTieBreak = TieBreakSeat0
	r.StatLimit = StatLimitNextBest
	r.FullPlantStalls = true
	return r
}

// check refuses the combinations that the struct tags cannot.
func (r *Rules) check() error {
	switch room := r.MapWidth / 2 * r.MapHeight; {
	case r.MapWidth < 1 || r.MapHeight < 1:
		return fmt.Errorf("mapWidth and mapHeight must be 1 or more, not %d and %d", r.MapWidth, r.MapHeight)
	case r.TotalStartStats < statCount || r.TotalStartStats > statCount*r.MaxStartStat:
		return fmt.Errorf("totalStartStats must be from %d to %d, which is five times maxStartStat, not %d",
			statCount, statCount*r.MaxStartStat, r.TotalStartStats)
	case r.StartingCreatures > room:
		return fmt.Errorf("startingCreatures is %d, but half of the map has %d squares; lower it, or raise mapWidth or mapHeight",
			r.StartingCreatures, room)
	case r.MinGrowthRate < 1 || r.MinGrowthRate > r.MaxGrowthRate:
		return fmt.Errorf("minGrowthRate must be from 1 to maxGrowthRate (%d), not %d", r.MaxGrowthRate, r.MinGrowthRate)
	case r.MinStat > r.MaxStat:
		return fmt.Errorf("minStat must not be above maxStat (%d), but is %d", r.MaxStat, r.MinStat)
	case r.StartTime == 0 && r.TimeInc == 0:
		return errors.New("startTime and timeInc are both 0, so no bot has time to answer; raise one of them")
	}
	return nil
}

// Damage is the health that the victim loses to one bite.
func (r *Rules) Damage(eater, victim *Creature) int {
	return r.DamageMul * max(1, eater.Carnivorism-victim.Defense)
}

func (r *Rules) onMap(x, y int) bool {
	return uint(x) < uint(r.MapWidth) && uint(y) < uint(r.MapHeight)
}
