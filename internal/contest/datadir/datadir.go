// Package datadir is the files of a contest's data folder: in place, how they are written, and
// how much room is left for them.
package datadir

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"sync"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/match/replay"
)

const (
	botsFolder    = "bots"
	replaysFolder = "replays"
	// scratchFolder holds files on their way in or out, and is emptied at each start.
	scratchFolder = "tmp"
	// replaysPerFolder keeps a million replays from sharing one folder.
	replaysPerFolder = 1000
)

// BotFile returns the name of a pushed file within the folder.
func BotFile(hash string) string { return botsFolder + "/" + hash }

// ReplayFile returns the name of a match's replay within the folder.
func ReplayFile(id api.MatchID) string {
	return replaysFolder + "/" + strconv.FormatInt(int64(id/replaysPerFolder), 10) + "/" + id.String() + replay.Extension
}

// Dir is a data folder.
type Dir struct {
	// Root is its absolute path.
	Root string
	// Reserve is how many bytes of the disk are to stay free. Room is made once Headroom more are not.
	// Once the folder is in use, only SetReserve changes them.
	Reserve, Headroom int64
	Log               *slog.Logger

	mu sync.Mutex
}

// Path returns the path of a name within the folder.
func (d *Dir) Path(name string) string { return filepath.Join(d.Root, filepath.FromSlash(name)) }

// Scratch returns the path of the folder for temporary files.
func (d *Dir) Scratch() string { return d.Path(scratchFolder) }

// Prepare makes the subfolders, and empties the scratch folder.
func (d *Dir) Prepare() error {
	if err := os.RemoveAll(d.Scratch()); err != nil {
		return err
	}
	for _, name := range []string{botsFolder, replaysFolder, scratchFolder} {
		if err := os.MkdirAll(d.Path(name), 0o700); err != nil {
			return fmt.Errorf("make the data folder: %w", err)
		}
	}
	return nil
}

// Stage writes a scratch file that only this user can read, and returns its path once it is on disk.
func (d *Dir) Stage(write func(io.Writer) error) (path string, err error) {
	file, err := os.CreateTemp(d.Scratch(), "")
	if err != nil {
		return "", err
	}
	if err = write(file); err == nil {
		err = file.Sync()
	}
	if err = cmp.Or(err, file.Close()); err != nil {
		_ = os.Remove(file.Name())
		return "", err
	}
	return file.Name(), nil
}

// Place gives a staged file its name, durably.
func (d *Dir) Place(staged, name string) error {
	if err := os.Rename(staged, d.Path(name)); err != nil {
		return err
	}
	// Windows cannot sync a folder.
	if parent, err := os.Open(filepath.Dir(d.Path(name))); err == nil {
		_ = parent.Sync()
		_ = parent.Close()
	}
	return nil
}

// Remove deletes a file that no row names any more, and logs that, or the failure.
func (d *Dir) Remove(name string) {
	if err := os.Remove(d.Path(name)); err == nil {
		d.Log.Info("deleted a file", "file", name)
	} else if !errors.Is(err, fs.ErrNotExist) {
		d.Log.Warn("cannot delete a file", "error", err)
	}
}

// Download is a file that a caller may have. It has to be closed.
type Download struct {
	io.ReadCloser
	// Name is a safe name to save it under.
	Name string
	Size int64
}

// Open opens a file for a caller, who is to save it as saveAs.
func (d *Dir) Open(name, saveAs string) (*Download, error) {
	file, err := os.Open(d.Path(name))
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		_ = file.Close()
		return nil, err
	}
	return &Download{ReadCloser: file, Name: saveAs, Size: info.Size()}, nil
}
