package bot

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/bout-arena/bout/internal/bot/cache"
	"github.com/bout-arena/bout/internal/bot/fileset"
)

// Freeze returns the bot as it is now, with its Hash. Its files are copied to the cache, where nothing
// changes them: it is built and run in a copy of that copy. The files and folders in leaveOut, such as
// a run's output, are no part of it; neither is any folder that holds a matches.jsonl.
func (s *Source) Freeze(ctx context.Context, leaveOut ...string) (*Source, error) {
	if s.Hash != "" {
		return s, nil
	}
	if !s.hasFiles() {
		frozen := *s
		frozen.Hash = s.hash(nil)
		return &frozen, nil
	}
	listed, files, err := s.withFiles(false)
	if err != nil {
		return nil, s.blame(err)
	}
	for _, unwanted := range leaveOut {
		if name, err := filepath.Rel(files.Dir, within("", unwanted)); err == nil && filepath.IsLocal(name) {
			prefix := filepath.ToSlash(name) + "/"
			files.Remove(func(name string) bool { return strings.HasPrefix(name+"/", prefix) })
		}
	}
	sums, err := files.Sums()
	if err != nil {
		return nil, s.blame(err)
	}
	home := filepath.FromSlash(files.Home())
	dir, err := cache.Folder(ctx, cache.Key("frozen", sums, home), nil, func(entry string) error {
		copied, err := files.Copy(filepath.Join(entry, home))
		if err == nil && !slices.Equal(copied, sums) {
			return errEdited
		}
		return err
	})
	if err != nil {
		return nil, s.blame(err)
	}
	dir = filepath.Join(dir, home)
	frozen := *listed
	frozen.Dir, frozen.fixed, frozen.Hash = dir, files.At(dir), listed.hash(sums)
	return &frozen, nil
}

// hash leaves out what differs between machines: modes, the form of accents, and the commands that
// follow from the files. A manifest counts by what it says, less the name.
func (s *Source) hash(sums []fileset.Sum) string {
	// The name of a lone file is its path.
	neutral := func(name string) string {
		if (s.form == loneFile || s.form == commandLine) && name == s.main {
			return copyMark + fileset.Ext(name)
		}
		return norm.NFC.String(name)
	}
	lines := []string{fmt.Sprintf("bot-1 %q %q %t %q", s.House, s.URL, s.Legacy, neutral(s.main))}
	if s.language != nil {
		lines = append(lines, "language "+s.language.Name)
	}
	if s.detected {
		lines = append(lines, "contest entry")
	} else if s.form != loneFile {
		run := slices.Clone(s.Launch.Run)
		for i, word := range run {
			if option, name, marked := strings.Cut(word, copyMark); marked {
				run[i] = option + neutral(name)
			}
		}
		lines = append(lines, fmt.Sprintf("commands %q %q", s.Launch.Build, run))
	}
	for _, sum := range sums {
		if sum.Name != s.manifest {
			lines = append(lines, fmt.Sprintf("file %q %x", neutral(sum.Name), sum.Content))
		}
	}
	slices.Sort(lines)
	sum := sha256.Sum256([]byte(strings.Join(lines, "\n")))
	return hex.EncodeToString(sum[:])
}

// IsHash reports whether text is a SHA-256 in hex, and so safe as a file's name.
func IsHash(text string) bool {
	sum, err := hex.DecodeString(text)
	return err == nil && len(sum) == sha256.Size
}
