package datadir

import (
	"os"
	"path/filepath"

	"github.com/bout-arena/bout/internal/bot/gamepack"
	"github.com/bout-arena/bout/internal/fileio"
)

const gamesFolder = "games"

// KeepsGame reports whether a data folder has copies of a game.
func KeepsGame(root string) bool { return fileio.Exists(filepath.Join(root, gamesFolder)) }

// GameFile returns the name of a copy of the game within the folder.
func GameFile(hash string) string { return gamesFolder + "/" + hash + ".zip" }

// ReadGame reads a copy of the game, and checks it against its hash.
func (d *Dir) ReadGame(hash string) (*gamepack.Pack, error) {
	file, err := os.Open(d.Path(GameFile(hash)))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return gamepack.Unzip(file, hash)
}
