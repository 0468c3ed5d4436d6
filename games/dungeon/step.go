package dungeon

import (
	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon/internal/grid"
)

// Step plays the active team's action: its moves, its spawn, then its state. The last team's step
// also ends the turn, and starts the next turn or round.
func (s *State) Step(actions []Action, log *game.Log) {
	if s.over {
		return
	}
	team := s.order[s.place]
	action := &actions[team]
	s.moveAll(team, action.Moves, log)
	if action.Spawn {
		s.spawn(team, log)
	}
	s.store(team, action.State, log)
	if s.place++; s.place == s.teams {
		s.endTurn(log)
	}
}

func (s *State) endTurn(log *game.Log) {
	s.place = 0
	s.burn(log)
	if len(s.board.adventurers) > 0 && s.board.portals > 0 && s.turn < s.rules.MaxTurns {
		s.startTurn(log)
		return
	}
	s.emitRoundEnd(log)
	if s.round == s.rules.NbRounds {
		s.over = true
		return
	}
	first := s.order[0]
	copy(s.order[:], s.order[1:s.teams])
	s.order[s.teams-1] = first
	s.startRound(log)
}

func (s *State) startRound(log *game.Log) {
	s.round++
	s.turn = 0
	s.board.copyFrom(&s.level.opening)
	for place, team := range s.order[:s.teams] {
		s.board.addSpawner(s.level.start(place, s.teams), team)
	}
	for _, team := range s.order[:s.teams] {
		if tile, found := s.spawnTile(team); found {
			s.create(team, tile, 0, log)
		}
	}
	s.startTurn(log)
}

func (s *State) startTurn(log *game.Log) {
	s.turn++
	switch burning := s.turn - s.rules.CorruptionStartAt; {
	case burning == 0:
		s.ignite(log)
	case burning > 0 && burning%s.rules.CorruptionSpreadSpeed == 0:
		s.spreadFire()
	}
}

// spawn buys an adventurer. The price is checked first, so that a team that cannot pay learns nothing
// about a spawner that it does not see.
func (s *State) spawn(team int, log *game.Log) {
	count := 0
	for i := range s.board.adventurers {
		if int(s.board.adventurers[i].team) == team {
			count++
		}
	}
	cost := s.rules.SpawnCost(count)
	if s.gold[team] < cost {
		log.Reject(team, "spawn", game.Whole, tooLittleGold)
		return
	}
	if s.board.spawners[team] == noSpawner {
		log.Reject(team, "spawn", game.Whole, spawnerGone)
		return
	}
	tile, found := s.spawnTile(team)
	if !found {
		log.Reject(team, "spawn", game.Whole, noSpawnTile)
		return
	}
	s.gold[team] -= cost
	s.create(team, tile, cost, log)
}

// spawnTile returns the first neighbour of the team's spawner that holds nothing solid.
func (s *State) spawnTile(team int) (tile grid.Point, found bool) {
	for _, tile := range s.board.spawners[team].Neighbours() {
		if s.board.at(tile).kind() == kindNone {
			return tile, true
		}
	}
	return tile, false
}

func (s *State) create(team int, tile grid.Point, cost int, log *game.Log) {
	s.board.addAdventurer(adventurer{id: s.nextID, hp: int32(s.rules.AdventurerHP), at: tile, team: int8(team)})
	s.nextID++
	s.emitGold(log, eventSpawn, tile, tile, cost)
	s.enter(tile, log)
}
