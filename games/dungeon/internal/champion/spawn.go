package champion

import "slices"

const (
	// spawnShare is the part of its fair share of the loot that a new adventurer adds to the party's haul.
	spawnShare = 0.5
	// usualLoot is the gold for each team on a generated map, which stands in for what is not yet charted.
	usualLoot = 60
	// usableLoot is the most that a party has the time to gather, however rich the map.
	usableLoot = 160
	// errandTurns is the walking that it takes to fetch some loot and get to a portal.
	errandTurns = 30
)

// shouldSpawn decides, after the moves, whether another adventurer would earn its price.
func (b *bot) shouldSpawn(budget int) bool {
	w := &b.world
	size := 0
	for _, m := range b.party {
		if m.hp > 0 {
			size++
		}
	}
	price := w.rules.SpawnCost(size)
	if w.turn >= w.rules.CorruptionStartAt || w.home == nowhere || size >= maxParty || price > budget || !b.roomToSpawn() {
		return false
	}
	errand := errandTurns + w.hits(min(w.rules.ChestHP, w.rules.VaseHP)) + w.hits(w.rules.PortalHP)
	if w.turn+errand > w.rules.MaxTurns || w.rules.VisionLength == 0 {
		return false
	}
	loot := float64(w.loot)
	if w.round == 1 && w.rules.ChestGold+w.rules.VaseGold > 0 {
		loot = max(loot, float64(usualLoot*w.coin))
	}
	rivals := float64(b.rivals.alive) * b.rivals.weight
	return float64(price)*(float64(size+1)+float64(rivals)) < spawnShare*min(loot, usableLoot*w.coin)
}

func (b *bot) roomToSpawn() bool {
	return slices.ContainsFunc(sides[:], func(side tile) bool {
		return b.free(&member{adventurer: adventurer{hp: b.world.rules.AdventurerHP}}, b.world.home+side)
	})
}
