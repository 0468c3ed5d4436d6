package dungeon

import "math"

// Rules are the constants of a match.
type Rules struct {
	PublicRules
	Map []string `json:"map,omitzero" doc:"The map's rows. Without it, a map is generated from the seed. Bots are never shown it."`
}

// PublicRules are the rules that bots are shown: all but the map.
type PublicRules struct {
	NbRounds              int `json:"nbRounds" bout:"range=1..100" doc:"Rounds in a match."`
	StartingGold          int `json:"startingGold" bout:"range=0..1000000" doc:"Each team's gold at the start of the match."`
	Timeout               int `json:"timeout" bout:"range=1..1000000" doc:"Seconds allowed for one step."`
	AdventurerHP          int `json:"adventurerHp" bout:"range=1..1000000" doc:"A new or healed adventurer's hit points."`
	AdventurerDamage      int `json:"adventurerDamage" bout:"range=0..1000000" doc:"Damage of an adventurer's hit."`
	AdventurerBaseCost    int `json:"adventurerBaseCost" bout:"range=1..1000000" doc:"A spawn costs this to the power of the team's adventurers on the map."`
	BlockDamage           int `json:"blockDamage" bout:"range=0..1000000" doc:"Damage for walking into a wall, a spawner, or a heal without its price."`
	VisionLength          int `json:"visionLength" bout:"range=0..1000000" doc:"How far an adventurer sees, in Manhattan distance."`
	CorruptionStartAt     int `json:"corruptionStartAt" bout:"range=1..1000000" doc:"The turn on which the spawners catch fire."`
	CorruptionSpreadSpeed int `json:"corruptionSpreadSpeed" bout:"range=1..1000000" doc:"Turns between spreads of the fire."`
	CorruptionDamage      int `json:"corruptionDamage" bout:"range=0..1000000" doc:"Damage at the end of a turn to whatever stands in the fire."`
	SpikeDamage           int `json:"spikeDamage" bout:"range=0..1000000" doc:"Damage for entering spikes."`
	PortalHP              int `json:"portalHp" bout:"range=0..1000000" doc:"A portal's hit points. At 0 it is open."`
	ChestHP               int `json:"chestHp" bout:"range=1..1000000" doc:"A chest's hit points."`
	ChestGold             int `json:"chestGold" bout:"range=0..1000000" doc:"Gold that a broken chest drops."`
	VaseHP                int `json:"vaseHp" bout:"range=1..1000000" doc:"A vase's hit points."`
	VaseGold              int `json:"vaseGold" bout:"range=0..1000000" doc:"Gold that a broken vase drops."`
	HealCost              int `json:"healCost" bout:"range=0..1000000" doc:"Carried gold that a heal takes."`
	DoorHP                int `json:"doorHp" bout:"range=1..1000000" doc:"A door's hit points."`
	MaxTurns              int `json:"maxTurns" bout:"range=1..10000" doc:"The most turns in a round."`
	MaxStateBytes         int `json:"maxStateBytes" bout:"range=0..1000000" doc:"The largest state that a team may store, as compact JSON."`
}

// preset returns the contest's rules, whose modes differ only in the number of rounds.
func preset(rounds int) func() Rules {
	return func() Rules {
		return Rules{PublicRules: PublicRules{
			NbRounds:              rounds,
			StartingGold:          3,
			Timeout:               300,
			AdventurerHP:          8,
			AdventurerDamage:      2,
			AdventurerBaseCost:    3,
			BlockDamage:           1,
			VisionLength:          10,
			CorruptionStartAt:     30,
			CorruptionSpreadSpeed: 4,
			CorruptionDamage:      1,
			SpikeDamage:           1,
			PortalHP:              10,
			ChestHP:               10,
			ChestGold:             12,
			VaseHP:                4,
			VaseGold:              3,
			HealCost:              2,
			DoorHP:                6,
			MaxTurns:              200,
			MaxStateBytes:         32768,
		}}
	}
}

// SpawnCost is the price of a new adventurer for a team that has this many on the map. A price too
// large for an int is math.MaxInt, which no team can pay.
func (r *PublicRules) SpawnCost(adventurers int) int {
	if r.AdventurerBaseCost <= 1 {
		return 1
	}
	cost := 1
	for range adventurers {
		if cost > math.MaxInt/r.AdventurerBaseCost {
			return math.MaxInt
		}
		cost *= r.AdventurerBaseCost
	}
	return cost
}

// fullHP is what a kind of furniture starts with, or 0 if it has no hit points.
func (r *PublicRules) fullHP(k kind) int {
	switch k {
	case kindChest:
		return r.ChestHP
	case kindVase:
		return r.VaseHP
	case kindDoor:
		return r.DoorHP
	case kindPortal:
		return r.PortalHP
	}
	return 0
}
