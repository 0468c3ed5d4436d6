package newgame

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/bout-arena/bout/internal/fileio"
)

// files holds the contents of a new game's files, by slash-separated path.
type files map[string][]byte

// Files lists the paths.
func (f files) Files() []string { return slices.Sorted(maps.Keys(f)) }

// Write puts the files into dir, which must be new, or empty but for a repository's .git. If it
// fails, it leaves nothing of its own behind.
func (f files) Write(dir string) error {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file; name a new or empty folder", dir)
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fileio.UnwritableFolder(err)
	}
	for _, entry := range entries {
		if entry.Name() != ".git" {
			return fmt.Errorf("%s is not empty (it has %s), so nothing was written; name a new or empty folder", dir, entry.Name())
		}
	}
	return fileio.CreateAll(dir, f)
}
