package config

import (
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/referee"
)

// OpenGame reads a game's folder, and runs nothing. The caller must Close the game.
func OpenGame(dir string, options referee.Options) (*engine.Game, error) {
	return referee.Open(dir, Read, options)
}
