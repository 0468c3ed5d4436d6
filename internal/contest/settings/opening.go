package settings

import (
	"time"

	"github.com/bout-arena/bout/internal/api"
)

// CheckOpen returns the refusal to give out anything of the game, if it is too early for that.
func (s *Settings) CheckOpen(now time.Time) error {
	if now.Before(s.Opens.Time) {
		return api.NotOpenYet(s.Opens.Time)
	}
	return nil
}

func defaultTitle(game string) string { return "The " + game + " contest" }

// TitleBeforeOpening is the title, unless that is the default, which names the game.
func (s *Settings) TitleBeforeOpening() string {
	if s.Title == defaultTitle(s.Game) {
		return "The contest"
	}
	return s.Title
}
