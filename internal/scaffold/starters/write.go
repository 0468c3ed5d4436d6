package starters

import (
	"archive/zip"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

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

// Zip writes the starter as an archive that holds one folder of that name.
func (s *Starter) Zip(w io.Writer, folder string) error {
	archive := zip.NewWriter(w)
	for _, name := range s.Files() {
		header := &zip.FileHeader{Name: folder + "/" + name, Method: zip.Deflate, Modified: time.Now()}
		header.SetMode(0o644)
		file, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := file.Write(s.files[name]); err != nil {
			return err
		}
	}
	return archive.Close()
}
