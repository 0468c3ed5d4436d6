package dungeon

import (
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon/internal/grid"
)

// moveAll plays the moves one at a time, each seeing the results of the last.
func (s *State) moveAll(team int, moves []Move, log *game.Log) {
	for i := range s.board.adventurers {
		s.board.adventurers[i].moved = false
	}
	for i := range moves {
		move := &moves[i]
		if move.blank() {
			continue
		}
		mover := s.board.findAdventurer(move.AdventurerID)
		switch way := slices.Index(directions[:], move.Direction); {
		case way < 0:
			log.Reject(team, "moves", i, badDirection)
		case mover == nil || int(mover.team) != team:
			log.Reject(team, "moves", i, notYours)
		case mover.moved:
			log.Reject(team, "moves", i, alreadyMoved)
		default:
			mover.moved = true
			s.move(mover, mover.at.Neighbours()[way], log)
		}
	}
}

// move lets what is solid on the target tile decide the effect.
func (s *State) move(mover *adventurer, to grid.Point, log *game.Log) {
	from := mover.at
	switch target := s.board.at(to).kind(); {
	case target == kindNone:
		s.board.put(to, s.board.lift(from))
		mover.at = to
		s.enter(to, log)
	case target == kindHeal && mover.gold >= s.rules.HealCost:
		s.emitGold(log, eventHeal, from, to, s.rules.HealCost)
		mover.gold -= s.rules.HealCost
		mover.hp = int32(s.rules.AdventurerHP)
	case target == kindWall || target == kindSpawner || target == kindHeal:
		s.damage(from, s.rules.BlockDamage, damageSource{eventBump, to}, log)
	case target == kindAdventurer && s.board.adventurerAt(to).team == mover.team:
		s.emitGold(log, eventGive, from, to, mover.gold)
		s.board.adventurerAt(to).gold += mover.gold
		mover.gold = 0
	case target == kindPortal && *s.board.hpAt(to) == 0:
		s.emitGold(log, eventEscape, from, to, mover.gold)
		s.gold[mover.team] += mover.gold
		s.board.remove(from)
		s.board.remove(to)
	default:
		s.damage(to, s.rules.AdventurerDamage, damageSource{eventHit, from}, log)
	}
}

// enter gives an adventurer that has just arrived the gold on its tile, and then the spikes.
func (s *State) enter(at grid.Point, log *game.Log) {
	if gold := s.board.takePile(at); gold > 0 {
		s.emitGold(log, eventPickUp, at, at, gold)
		s.board.adventurerAt(at).gold += gold
	}
	if s.board.rows[at.Y].spikes&at.Bit() != 0 {
		s.damage(at, s.rules.SpikeDamage, damageSource{eventSpikes, at}, log)
	}
}

// damage lowers the hit points of the solid on a tile. At 0 a portal is open, and anything else is
// removed and drops its gold.
func (s *State) damage(at grid.Point, amount int, by damageSource, log *game.Log) {
	hp := s.board.hpAt(at)
	lost := min(int32(amount), *hp)
	*hp -= lost
	s.emitDamage(log, at, int(lost), by)
	if *hp == 0 && s.board.at(at).kind() != kindPortal {
		s.board.drop(at, s.loot(at))
		s.board.remove(at)
	}
}

// loot is the gold that the solid on a tile drops when it is destroyed.
func (s *State) loot(at grid.Point) int {
	switch s.board.at(at).kind() {
	case kindAdventurer:
		return s.board.adventurerAt(at).gold
	case kindChest:
		return s.rules.ChestGold
	case kindVase:
		return s.rules.VaseGold
	}
	return 0
}
