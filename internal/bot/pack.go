package bot

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/bot/archive"
	"github.com/bout-arena/bout/internal/bot/cache"
	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/text/program"
)

const (
	packInfoName = "bout-pack.json"
	packVersion  = 1
)

// packInfo is the metadata at the top of an archive from Pack. It records how the bot's argument starts it.
type packInfo struct {
	Version int `json:"version"`
	// Folder is the bot's own, within the archive. What lies outside it is what it includes.
	Folder string `json:"folder"`
	Legacy bool   `json:"legacy,omitempty"`
	// File is set for a bot that starts from a named file, and Run for a command.
	File string   `json:"file,omitempty"`
	Run  []string `json:"run,omitempty"`
}

// Pack writes the bot as a .tar.gz, which Resolve and ResolveUntrusted read. The same files always give
// the same bytes. They are those of ForPush, unless the bot is frozen.
func (s *Source) Pack(w io.Writer) error {
	if !s.hasFiles() {
		return s.wrapError(errNoFiles)
	}
	s, err := s.ForPush(context.Background())
	if err != nil {
		return err
	}
	files := s.files
	l := packInfo{Version: packVersion, Folder: files.Home(), Legacy: s.Legacy}
	switch s.form {
	case namedFile:
		l.File = s.main
	case commandLine, packedCommand:
		for _, word := range s.Launch.Run {
			l.Run = append(l.Run, strings.Replace(word, copyMark, "./", 1))
		}
	}
	text, err := json.Marshal(l)
	if err != nil {
		return err
	}
	return archive.Write(w, files, packInfoName, text)
}

// ResolveUntrusted resolves an untrusted archive, as written by Pack or any zip or tar.gz of a bot.
// name is what messages call it, and names the bot unless a manifest does. The bot is never a URL or a
// house bot, has no file outside the archive, and uses none of this user's environments. Nothing of
// it is run but through the commands that Build makes. An *fs.PathError is this machine's failure.
func ResolveUntrusted(ctx context.Context, g *engine.Game, file, name string) (*Source, error) {
	s, err := resolveArchive(ctx, g, file, name)
	if err != nil {
		return nil, err
	}
	s.untrusted, s.origin, s.game = true, "", g
	for _, argv := range append(slices.Clone(s.Launch.Build), s.Launch.Run) {
		if _, argv := cutAssignments(argv); len(argv) > 0 && !filepath.IsLocal(argv[0]) {
			return nil, fmt.Errorf("%s: the program %.200s is outside the bot's folder; give only its name, such as python3", name, argv[0])
		}
	}
	return s, checkLegacy(g, s, name)
}

func resolveArchive(ctx context.Context, g *engine.Game, file, shown string) (*Source, error) {
	entry, err := unpack(ctx, file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", shown, err)
	}
	top := filepath.Join(entry.Dir, unpackedFolder)
	stem, _ := archive.Stem(filepath.Base(shown))
	s := &Source{Name: cleanName(stem), Dir: top, unpacked: true, archive: entry}
	if fileio.IsFile(filepath.Join(top, packInfoName)) {
		err = s.readPackInfo(g, top)
	} else {
		err = s.readFolder(g, top)
	}
	// The user knows the archive, not the cache.
	if err != nil && !fileio.IsPathError(err) {
		err = errors.New(strings.ReplaceAll(err.Error(), top, shown))
	}
	if err != nil {
		s.Close()
	}
	s.remedy = strings.ReplaceAll(s.remedy, top, shown)
	return s, err
}

// unpackedFolder holds an archive's files in its cache entry. One level down, a bot at the top has no siblings.
const unpackedFolder = "files"

func unpack(ctx context.Context, name string) (*cache.Entry, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, fileio.Unreadable("it", err)
	}
	defer file.Close()
	sum := sha256.New()
	size, err := io.Copy(sum, io.LimitReader(file, archive.MaxSize+1))
	if err != nil {
		return nil, err
	}
	return cache.Open(ctx, cache.Key("archive", sum.Sum(nil)), nil, func(entry string) error {
		return archive.Unpack(file, size, filepath.Join(entry, unpackedFolder))
	})
}

func (s *Source) readPackInfo(g *engine.Game, top string) error {
	var l packInfo
	file := filepath.Join(top, packInfoName)
	if err := config.Read(file, func(data []byte) error { return json.Unmarshal(data, &l) }); err != nil {
		return err
	}
	dir := filepath.Join(top, l.Folder)
	switch {
	case l.Version != packVersion:
		return fmt.Errorf("%s was packed in format %d, and this %s reads format %d; use the same bout on both sides", top, l.Version, program.Name(), packVersion)
	case !filepath.IsLocal(l.Folder), !fileio.Exists(dir), fileio.IsFile(dir), l.File != "" && (!isBare(l.File) || !fileio.IsFile(filepath.Join(dir, l.File))):
		return fmt.Errorf("%s names something that is not in the archive; pack the bot again", file)
	case l.File != "":
		s.useFile(filepath.Join(dir, l.File))
	case len(l.Run) > 0:
		s.Dir, s.origin, s.form, s.Launch.Run = dir, dir, packedCommand, l.Run
	default:
		if err := s.readFolder(g, dir); err != nil {
			return err
		}
	}
	if err := s.readNearbyParams(top); err != nil {
		return err
	}
	s.Legacy = s.Legacy || l.Legacy
	s.files, s.listedIn = fileset.New(s.Dir), s.Dir
	err := fs.WalkDir(os.DirFS(top), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == packInfoName {
			return err
		}
		relative, _ := filepath.Rel(s.Dir, filepath.Join(top, name))
		return s.files.Add(filepath.ToSlash(relative))
	})
	s.files.Contained = true // An unpacked archive has no links.
	return err
}
