package datadir

import (
	"os"

	"github.com/bout-arena/bout/internal/bot/gamepack"
)

// GameFile returns the name of a copy of the game within the folder.
func GameFile(hash string) string { return "games/" + hash + ".zip" }

// ReadGame reads a copy of the game, and checks it against its hash.
func (d *Dir) ReadGame(hash string) (*gamepack.Pack, error) {
	file, err := os.Open(d.Path(GameFile(hash)))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return gamepack.Unzip(file, hash)
}
