package mygame

import (
	"math/rand/v2"
	"slices"

	"github.com/bout-arena/bout/game"
)

// Step plays one turn, in the rulebook's order.
func (s *state) Step(actions []Action, log *game.Log) {
	for seat, action := range actions {
		s.obey(seat, action, log)
	}
	s.paint()
	s.burst(log)
	s.Turn++
	s.supply()
}

// obey drops and moves. An illegal order is no error: it is ignored, and the bot is told why.
func (s *state) obey(seat int, action Action, log *game.Log) {
	painter := &s.Painters[seat]
	if painter.Soaked > 0 {
		painter.Soaked--
		if action != (Action{}) {
			log.Reject(seat, "", game.Whole, "you are soaked, and miss this turn")
		}
		return
	}
	switch {
	case !action.Drop:
	case s.Carrying[seat] == 0:
		log.Reject(seat, "drop", game.Whole, "you have no balloon")
	default:
		s.Carrying[seat]--
		s.Balloons = append(s.Balloons, Balloon{Tile: painter.Tile, Seat: seat, Fuse: s.rules.Fuse})
	}
	if to := painter.towards(action.Move); s.rules.onFloor(to) {
		painter.Tile = to
	} else {
		log.Reject(seat, "move", game.Whole, "that is off the floor")
	}
}

// paint gives each painter its tile and the crate there. It skips a shared tile, so that no seat is favoured.
func (s *state) paint() {
	for seat, painter := range s.Painters {
		shared := func(other int) bool { return other != seat && s.Painters[other].Tile == painter.Tile }
		if painter.Soaked > 0 || slices.ContainsFunc(s.seats, shared) {
			continue
		}
		s.Floor[painter.Y][painter.X] = seat
		if i := slices.Index(s.Crates, painter.Tile); i >= 0 {
			s.Crates = slices.Delete(s.Crates, i, i+1)
			s.Carrying[seat]++
		}
	}
}

func (s *state) burst(log *game.Log) {
	var bursting []Balloon
	waiting := s.Balloons[:0]
	for _, balloon := range s.Balloons {
		if balloon.Fuse--; balloon.Fuse > 0 {
			waiting = append(waiting, balloon)
		} else {
			bursting = append(bursting, balloon)
		}
	}
	s.Balloons = waiting
	for _, balloon := range bursting {
		// Events tell the renderer what positions cannot. Bots never see them.
		log.Emit(game.Event{Type: "burst", Seat: balloon.Seat, Data: balloon.Tile})
		for _, tile := range s.rules.splashed(balloon.Tile) {
			rival := func(b Balloon) bool { return b.Seat != balloon.Seat && b.distance(tile) <= s.rules.Splash }
			if !slices.ContainsFunc(bursting, rival) {
				s.Floor[tile.Y][tile.X] = balloon.Seat
			}
		}
		for seat, painter := range s.Painters {
			if seat != balloon.Seat && painter.distance(balloon.Tile) <= s.rules.Splash {
				s.Painters[seat].Soaked = s.rules.Soak
				log.Emit(game.Event{Type: "soak", Seat: seat, Headline: "is soaked"})
			}
		}
	}
}

func (s *state) supply() {
	if s.Turn%s.rules.Supply != 0 {
		return
	}
	rng := rand.New(&s.rng)
	tile := Tile{X: rng.IntN(s.rules.Width), Y: rng.IntN(s.rules.Height)}
	if !slices.Contains(s.Crates, tile) {
		s.Crates = append(s.Crates, tile)
	}
}
