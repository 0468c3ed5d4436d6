package dungeon

import (
	"encoding/json"

	"github.com/bout-arena/bout/games/internal/reuse"
)

// position is a whole match as JSON. Its entities are written as Entities and read as loadedEntity.
type position[E any] struct {
	Map        []string          `json:"map" bout:"required" doc:"The map's rows: the walls now, and everything for the next round."`
	Round      int               `json:"round" bout:"required" doc:"The round, from 1."`
	Turn       int               `json:"turn" bout:"required" doc:"The turn within the round, from 1."`
	Order      []int             `json:"order" bout:"required" doc:"The teams in this round's order of play."`
	Active     *int              `json:"active" doc:"The team about to act, or null once the match is over."`
	TeamsGold  []int             `json:"teamsGold" bout:"required" doc:"Banked gold, by team id."`
	NextID     int               `json:"nextId" bout:"required,range=-1e15..1e15" doc:"The next adventurer's id."`
	Entities   E                 `json:"entities" bout:"required" doc:"Everything but walls and corruption, sorted by y, x and type."`
	Corruption [][2]int          `json:"corruption" doc:"The corrupt tiles as [x, y], sorted by y and x."`
	States     []json.RawMessage `json:"states" bout:"private" doc:"What each team has stored, or null."`
}

// Position returns the whole position, hidden parts included, as a value that encodes to JSON. The
// next call overwrites it.
func (s *State) Position() any {
	if s.shown == nil {
		s.shown = new(position[Entities])
	}
	p := s.shown
	*p = position[Entities]{
		Map: s.level.rows, Round: s.round, Turn: s.turn, NextID: s.nextID,
		Order: s.order[:s.teams], TeamsGold: s.gold[:s.teams],
		Entities: reuse.Resized(p.Entities, 0), Corruption: reuse.Resized(p.Corruption, 0), States: reuse.Resized(p.States, s.teams),
	}
	if !s.over {
		p.Active = &s.order[s.place]
	}
	for y := range s.board.rows {
		s.board.listRow(&p.Entities, y, ^uint64(0), 0, 0)
	}
	fire := s.board.fire()
	for at := range fire.All() {
		p.Corruption = append(p.Corruption, pair(at))
	}
	for team := range p.States {
		p.States[team] = s.appendStored(p.States[team][:0], team)
	}
	return p
}
