package starters

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/fileio"
)

// Files lists the starter's files, as slash-separated paths.
func (s *Starter) Files() []string { return slices.Sorted(maps.Keys(s.files)) }

// Write puts the starter into dir, which is made if need be. It never overwrites: if one of its
// files is there already, or cannot be written, it leaves none of them.
func (s *Starter) Write(dir string) error {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file; name a folder for the new bot", dir)
	}
	var present []string
	for _, name := range s.Files() {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			present = append(present, name)
		}
	}
	if len(present) > 0 {
		return fmt.Errorf("%s already has %s, so nothing was written; name a new folder", dir, strings.Join(present, ", "))
	}
	return fileio.CreateAll(dir, s.files)
}
