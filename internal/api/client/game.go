package client

import (
	"context"
	"io"
	"os"
	"path/filepath"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/bot/gamepack"
	"github.com/bout-arena/bout/internal/fileio"
)

// Game fetches a version of a game that is a folder, or with 0 the ladder's. Unless hash is "", it must have it.
func (c *Client) Game(ctx context.Context, version int, hash string) (pack *gamepack.Pack, err error) {
	err = File{client: c, route: "/game" + query("version", version)}.fetch(ctx, func(_ string, zipped io.Reader) (err error) {
		pack, err = gamepack.Unzip(zipped, hash)
		return err
	})
	return pack, err
}

// gamesFile lies beside the logins. It holds, by server, the folder into which the ladder's game was last downloaded.
type gamesFile struct {
	Format  int               `json:"format"`
	Folders map[string]string `json:"folders"`
}

// readGames takes a file that is missing or damaged for an empty one, since it serves only for reminders.
func readGames() (path string, games gamesFile, err error) {
	if path, err = LoginsPath(); err != nil {
		return "", games, err
	}
	path = filepath.Join(filepath.Dir(path), "games.json")
	if data, err := os.ReadFile(path); err != nil || json.Unmarshal(data, &games) != nil || games.Format != 1 || games.Folders == nil {
		games = gamesFile{Format: 1, Folders: map[string]string{}}
	}
	return path, games, nil
}

// GameCopy returns where the contest's game was last downloaded to, and the hash of what is there, or two "".
func (c *Client) GameCopy() (dir, hash string) {
	_, games, _ := readGames()
	if dir = games.Folders[c.Server]; dir == "" || gamepack.Installed(dir) == "" {
		return "", ""
	}
	return dir, gamepack.Installed(dir)
}

// NoteGameCopy remembers a folder for GameCopy.
func (c *Client) NoteGameCopy(dir string) error {
	path, games, err := readGames()
	if err == nil {
		games.Folders[c.Server], err = filepath.Abs(dir)
	}
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err != nil {
		return err
	}
	return fileio.WritePrivate(path, func(w io.Writer) error { return json.NewEncoder(w).Encode(games) })
}
