package bot

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/fileio"
)

// readFolder works out how the bot in a folder starts. shown is the folder as the user wrote it.
func (s *Source) readFolder(g *engine.Game, shown string) (err error) {
	if s.Dir, err = filepath.Abs(shown); err != nil {
		return err
	}
	s.origin = s.Dir
	entries, err := os.ReadDir(shown)
	if err != nil {
		return fileio.Unreadable(shown, err)
	}
	entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool { return fileset.IsClutter(entry.Name()) })
	if manifest := manifestAmong(entries); manifest != "" {
		if err := s.readManifest(filepath.Join(shown, manifest)); err != nil || s.isKnown() {
			return err
		}
	}
	// A manifest may have given only a name, or a step that comes before the usual ones.
	first := s.Launch.Build
	defer func() { s.Launch.Build = slices.Concat(first, s.Launch.Build) }()
	s.Launch.Build = nil
	if err := s.detectLegacy(g); err != nil || s.isKnown() {
		return err
	}
	if inner := soleSubfolder(shown, entries); inner != "" {
		return s.readFolder(g, inner)
	}
	return s.detect(shown)
}

func (s *Source) isKnown() bool { return s.language != nil || len(s.Launch.Run) > 0 }

// findManifest returns the name of a folder's manifest, as it is spelt there, or "".
func findManifest(dir string) string {
	entries, _ := os.ReadDir(dir)
	return manifestAmong(entries)
}

func manifestAmong(entries []os.DirEntry) (name string) {
	for _, entry := range entries {
		// Notepad adds the second extension, and Explorer hides it.
		if lower := strings.ToLower(entry.Name()); lower == manifestName || lower == manifestName+".txt" && name == "" {
			name = entry.Name()
		}
	}
	return name
}

func (s *Source) detectLegacy(g *engine.Game) error {
	if g.Legacy == nil || g.Legacy.Detect == nil {
		return nil
	}
	launch, err := g.Legacy.Detect(os.DirFS(s.Dir))
	if err != nil {
		return s.wrapError(err)
	}
	if launch != nil {
		s.Legacy, s.Launch, s.detected = true, *launch, true
	}
	return nil
}

// soleSubfolder returns the one folder in dir, if nothing beside it could be part of a bot, or else "".
func soleSubfolder(dir string, entries []os.DirEntry) (inner string) {
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		switch {
		case strings.HasPrefix(name, ".") && name != ".venv", strings.HasPrefix(name, "readme"), strings.HasPrefix(name, "licen"):
		case !entry.IsDir(), inner != "", fileset.InEnvironment(name):
			return ""
		default:
			inner = filepath.Join(dir, entry.Name())
		}
	}
	return inner
}

// scanFolder lists the bot's folder for detection. It has no limit on bytes, since nothing is copied.
func (s *Source) scanFolder() (*fileset.Set, error) {
	files := fileset.New(s.Dir)
	files.AnySize = true
	err := files.Add(".")
	if errors.Is(err, fileset.ErrTooLarge) {
		err = fmt.Errorf("%s: %w", s.Dir, err)
	}
	return files, err
}
