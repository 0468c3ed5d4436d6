package dungeon

import (
	"fmt"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon/internal/grid"
)

const (
	eventSpawn    = "spawn"
	eventPickUp   = "pickUp"
	eventGive     = "give"
	eventHeal     = "heal"
	eventEscape   = "escape"
	eventHit      = "hit"
	eventBump     = "bump"
	eventSpikes   = "spikes"
	eventBurn     = "burn"
	eventFire     = "fire"
	eventRoundEnd = "roundEnd"
)

// eventTypes declares the events. The rulebook describes their data.
func eventTypes() []game.EventType {
	return []game.EventType{
		{Type: eventSpawn, Data: goldData{}, Doc: "An adventurer of the seat is created."},
		{Type: eventPickUp, Data: goldData{}, Doc: "An adventurer of the seat picks up the pile on its tile."},
		{Type: eventGive, Data: goldData{}, Doc: "An adventurer of the seat hands its gold to a friend."},
		{Type: eventHeal, Data: goldData{}, Doc: "An adventurer of the seat pays a heal."},
		{Type: eventEscape, Data: goldData{}, Doc: "An adventurer of the seat banks its gold, and is gone with the portal."},
		{Type: eventHit, Data: damageData{}, Doc: "An adventurer of the seat hits something."},
		{Type: eventBump, Data: damageData{}, Doc: "An adventurer of the seat walks into a wall, a spawner or a heal."},
		{Type: eventSpikes, Data: damageData{}, Doc: "An adventurer of the seat enters spikes."},
		{Type: eventBurn, Data: damageData{}, Doc: "Something stands in the fire at the end of a turn. The seat is its team, or -1."},
		{Type: eventFire, Doc: "The spawners become corruption. The seat is -1."},
		{Type: eventRoundEnd, Data: roundEndData{}, Doc: "A round ends. The seat is -1."},
	}
}

// goldData is something that an adventurer does with gold.
type goldData struct {
	ID int    `json:"id"`
	At [2]int `json:"at"`
	// To is the tile that it acts on, which may be its own.
	To   [2]int `json:"to"`
	Gold int    `json:"gold"`
}

// damageData is a loss of hit points, which may be 0.
type damageData struct {
	Victim EntityType `json:"victim"`
	// ID is an adventurer's.
	ID int    `json:"id,omitempty"`
	At [2]int `json:"at"`
	// From is where the damage came from: for spikes and fire, the victim's own tile.
	From   [2]int `json:"from"`
	Damage int    `json:"damage"`
	// HP is what is left. At 0 a portal has opened, and anything else is destroyed and drops Gold.
	HP   int `json:"hp"`
	Gold int `json:"gold,omitempty"`
}

// roundEndData is a round's last moment, which no position shows if another round follows.
type roundEndData struct {
	Round int `json:"round"`
	// Cause is "noAdventurers", "noPortals" or "maxTurns".
	Cause string `json:"cause"`
	// Stranded are the adventurers still on the map, whose gold is lost.
	Stranded Entities `json:"stranded"`
}

// damageSource is the cause of some damage.
type damageSource struct {
	event string
	from  grid.Point
}

func pair(p grid.Point) [2]int { return [2]int{int(p.X), int(p.Y)} }

// emitGold is called while the adventurer is on the tile at.
func (s *State) emitGold(log *game.Log, event string, at, to grid.Point, gold int) {
	if !log.WantsEvents() {
		return
	}
	actor := s.board.adventurerAt(at)
	e := game.Event{Type: event, Seat: int(actor.team), Data: goldData{ID: actor.id, At: pair(at), To: pair(to), Gold: gold}}
	if event == eventEscape && gold > 0 {
		e.Headline = fmt.Sprintf("escapes with %d gold", gold)
	}
	log.Emit(e)
}

// emitDamage is called once the victim has lost its hit points, and before it is removed.
func (s *State) emitDamage(log *game.Log, at grid.Point, lost int, by damageSource) {
	if !log.WantsEvents() {
		return
	}
	victim := s.board.solidEntity(at)
	data := damageData{Victim: victim.Type, ID: victim.ID, At: pair(at), From: pair(by.from), Damage: lost, HP: victim.HP}
	e := game.Event{Type: by.event, Seat: victim.Team}
	if by.event == eventHit {
		e.Seat = int(s.board.adventurerAt(by.from).team)
	}
	if victim.HP == 0 {
		data.Gold = s.loot(at)
		if victim.Type == Adventurer {
			e.Headline = deathHeadline(by.event, data.Gold)
		}
	}
	e.Data = data
	log.Emit(e)
}

// deathHeadline is the headline for an adventurer's death, or "" for an accident that costs no gold.
func deathHeadline(event string, gold int) string {
	switch {
	case event == eventHit && gold == 0:
		return "kills an adventurer"
	case event == eventHit:
		return fmt.Sprintf("kills an adventurer who carried %d gold", gold)
	case gold == 0:
		return ""
	case event == eventBurn:
		return fmt.Sprintf("loses an adventurer and %d gold to the fire", gold)
	}
	return fmt.Sprintf("loses an adventurer and %d gold by accident", gold)
}

func (s *State) emitRoundEnd(log *game.Log) {
	if !log.WantsEvents() {
		return
	}
	data := roundEndData{Round: s.round, Cause: "maxTurns", Stranded: Entities{}}
	switch {
	case len(s.board.adventurers) == 0:
		data.Cause = "noAdventurers"
	case s.board.portals == 0:
		data.Cause = "noPortals"
	}
	for _, a := range s.board.adventurers {
		data.Stranded = append(data.Stranded, s.board.solidEntity(a.at))
	}
	log.Emit(game.Event{Type: eventRoundEnd, Seat: game.Nobody, Headline: fmt.Sprintf("Round %d ends", s.round), Data: data})
}
