package contest

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"github.com/bout-arena/bout/internal/match/replay"
)

// The files in a data folder that hold the organiser's and the workers' tokens.
const (
	AdminTokenFile  = "admin.token"
	WorkerTokenFile = "worker.token"
)

const (
	botsFolder    = "bots"
	replaysFolder = "replays"
	// scratchFolder holds files on their way in or out, and is emptied at each start.
	scratchFolder = "tmp"
	// replaysPerFolder keeps a million replays from sharing one folder.
	replaysPerFolder = 1000
)

// folder is a data folder's absolute path.
type folder string

func newFolder(dir string) (folder, error) {
	if dir == "" {
		return "", errors.New("a contest needs a data folder; name one with --data")
	}
	dir, err := filepath.Abs(dir)
	return folder(dir), err
}

func (f folder) path(name string) string { return filepath.Join(string(f), filepath.FromSlash(name)) }

func botName(hash string) string { return botsFolder + "/" + hash }

func replayName(id MatchID) string {
	return replaysFolder + "/" + strconv.FormatInt(int64(id/replaysPerFolder), 10) + "/" + id.String() + replay.Extension
}

func (f folder) prepare() error {
	if err := os.RemoveAll(f.path(scratchFolder)); err != nil {
		return err
	}
	for _, name := range []string{botsFolder, replaysFolder, scratchFolder} {
		if err := os.MkdirAll(f.path(name), 0o700); err != nil {
			return fmt.Errorf("make the data folder: %w", err)
		}
	}
	return nil
}

// stage writes a scratch file that only this user can read, and returns its path once it is on disk.
func (f folder) stage(write func(io.Writer) error) (path string, err error) {
	file, err := os.CreateTemp(f.path(scratchFolder), "")
	if err != nil {
		return "", err
	}
	if err = write(file); err == nil {
		err = file.Sync()
	}
	if closing := file.Close(); err == nil {
		err = closing
	}
	if err != nil {
		_ = os.Remove(file.Name())
		return "", err
	}
	return file.Name(), nil
}

// place gives a staged file its name for good.
func (f folder) place(staged, name string) error {
	if err := os.Rename(staged, f.path(name)); err != nil {
		return err
	}
	// Windows cannot sync a folder.
	if parent, err := os.Open(filepath.Dir(f.path(name))); err == nil {
		_ = parent.Sync()
		_ = parent.Close()
	}
	return nil
}

// lowOnDisk reports whether the reserve has been reached. If that cannot be told, writing will show.
func (c *Contest) lowOnDisk() bool {
	free, err := freeSpace(c.Dir())
	return err == nil && free < int64(c.settings.Limits.FreeDisk)
}
