package dungeon

import (
	"math/bits"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon/internal/grid"
)

// ignite replaces every spawner, used or not, with corruption.
func (s *State) ignite(log *game.Log) {
	for y := range s.board.rows {
		r := &s.board.rows[y]
		for left := r.occupied; left != 0; left &= left - 1 {
			if at := grid.At(bits.TrailingZeros64(left), y); s.board.at(at).kind() == kindSpawner {
				s.board.remove(at)
				r.fire |= at.Bit()
			}
		}
	}
	log.Emit(game.Event{Type: eventFire, Seat: game.Nobody, Headline: "The spawners catch fire"})
}

// spreadFire corrupts every tile that is not a wall and neighbours a corrupt one.
func (s *State) spreadFire() {
	fire := s.board.fire()
	for y := range s.board.rows {
		s.board.rows[y].fire = fire.Grown(y) &^ s.level.walls[y]
	}
}

// burn damages whatever has hit points and stands on corruption.
func (s *State) burn(log *game.Log) {
	for y := range s.board.rows {
		r := &s.board.rows[y]
		for left := r.occupied & r.fire; left != 0; left &= left - 1 {
			at := grid.At(bits.TrailingZeros64(left), y)
			if hp := s.board.hpAt(at); hp != nil && *hp > 0 {
				s.damage(at, s.rules.CorruptionDamage, damageSource{eventBurn, at}, log)
			}
		}
	}
}
