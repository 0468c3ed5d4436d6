package conformance

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/tournament"
)

func (g *Subject) checkFinals() error {
	for i, stage := range g.Finals {
		if err := g.checkStage(stage); err != nil {
			return fmt.Errorf("in Finals[%d]: %w", i, err)
		}
	}
	return nil
}

func (g *Subject) checkStage(stage game.Stage) error {
	seats := cmp.Or(stage.Seats, max(2, g.MinSeats))
	rules, err := g.Rules(stage.Preset)
	if err = cmp.Or(err, g.CheckSeats(seats)); err != nil {
		return err
	}
	config := tournament.Config{
		Format: cmp.Or(tournament.Format(stage.Format), tournament.DefaultFinalsFormat(seats)), Players: seats, MinPlayers: rules.FewestSeats(seats),
		Advance: stage.Advance, Games: stage.Games,
	}
	for i := range cmp.Or(stage.Entrants, seats) {
		config.Entrants = append(config.Entrants, strconv.Itoa(i))
	}
	_, err = tournament.New(config)
	return err
}
