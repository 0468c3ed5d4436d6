package bot

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/bout-arena/bout/internal/bot/cache"
	"github.com/bout-arena/bout/internal/bot/fileset"
)

// frozenState is what Freeze has found.
type frozenState struct {
	sums []fileset.Sum
	// packages identifies those that the bot uses in place.
	packages string
	// fingerprint covers all that the bot plays with, of which Hash leaves some out.
	fingerprint string
}

// ForWorkers returns the bot as it may be sent to a contest's workers: with only what the user named.
func (s *Source) ForWorkers() *Source {
	sent := *s
	sent.destination = workers
	return &sent
}

// Freeze returns the bot as it is now, with its Hash. Its files are copied to the cache, where nothing
// changes them. The files and folders in leaveOut, such as a run's output, are no part of it. A bot that
// will be confined must be so before it is frozen.
func (s *Source) Freeze(ctx context.Context, leaveOut ...string) (*Source, error) {
	if s.Hash != "" {
		return s, nil
	}
	if !s.hasFiles() {
		frozen := *s
		frozen.Hash = s.hash(nil)
		frozen.fingerprint = frozen.Hash
		return &frozen, nil
	}
	listed, err := s.listed(ctx, leaveOut...)
	if err != nil {
		return nil, s.wrapError(err)
	}
	frozen := *listed
	if frozen.Dir, frozen.sums, err = snapshot(ctx, listed.files); err != nil {
		return nil, s.wrapError(err)
	}
	if frozen.packages, err = listed.packagesSum(); err != nil {
		return nil, s.wrapError(err)
	}
	frozen.files = listed.files.At(frozen.Dir)
	frozen.Hash = frozen.hash(frozen.hashedSums())
	frozen.fingerprint = cache.Key("bot", frozen.hash(frozen.sums), frozen.packages, frozen.environmentLinks())
	return &frozen, nil
}

func (s *Source) hashedSums() []fileset.Sum {
	return slices.DeleteFunc(slices.Clone(s.sums), func(sum fileset.Sum) bool { return !s.files.Hashed(sum.Name) })
}

// snapshot returns the folder of the cache's copy of some files, and their sums.
func snapshot(ctx context.Context, files *fileset.Set) (dir string, sums []fileset.Sum, err error) {
	if sums, err = files.Sums(); err != nil {
		return "", nil, err
	}
	home := filepath.FromSlash(files.Home())
	dir, err = cache.Folder(ctx, cache.Key("frozen", files.Digest(sums), home), nil, func(entry string) error {
		copied, err := files.Copy(filepath.Join(entry, home))
		if err == nil && !slices.Equal(copied, sums) {
			return errEdited
		}
		return err
	})
	// A file is being written, perhaps for hours. Whatever is copied is the bot, under a key that no other shares.
	if errors.Is(err, errEdited) {
		dir, err = cache.Folder(ctx, cache.Key("frozen", rand.Text()), nil, func(entry string) (err error) {
			sums, err = files.Copy(filepath.Join(entry, home))
			return err
		})
	}
	return filepath.Join(dir, home), sums, err
}

// hash leaves out what differs between machines: modes, the form of accents, and the commands that
// follow from the files. A manifest counts by what it says, less the name and the values of parameters, which
// a job carries. Runs store it, so it must not change.
func (s *Source) hash(sums []fileset.Sum) string {
	// The name of a file that the user named is no part of the bot, any more than a folder's is.
	neutral := func(name string) string {
		if (s.form == namedFile || s.form == commandLine) && name == s.main {
			return copyMark + fileset.Ext(name)
		}
		return norm.NFC.String(name)
	}
	lines := []string{fmt.Sprintf("bot-1 %q %q %t %q", s.House, s.URL, s.Legacy, neutral(s.main))}
	if s.language != nil {
		lines = append(lines, "language "+s.language.Name)
	}
	if len(s.Params) > 0 {
		lines = append(lines, fmt.Sprintf("params %q", s.Params.Names()))
	}
	if s.detected {
		lines = append(lines, "contest entry")
	} else if s.form != namedFile {
		run := slices.Clone(s.Launch.Run)
		for i, word := range run {
			if option, name, marked := strings.Cut(word, copyMark); marked {
				run[i] = option + neutral(name)
			} else if s.inCopy && filepath.ToSlash(filepath.Clean(word)) == s.main {
				run[i] = neutral(s.main)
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
	return hashText(strings.Join(lines, "\n"))
}

func hashText(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

// MakeHashesDistinct gives another Hash to each frozen bot that has an earlier one's, but differs from it in
// what a hash leaves out, such as its packages. Any source may be nil.
func MakeHashesDistinct(sources []*Source) {
	first := map[string]*Source{}
	for _, s := range sources {
		switch {
		case s == nil || s.Hash == "":
		case first[s.Hash] == nil:
			first[s.Hash] = s
		case first[s.Hash].fingerprint != s.fingerprint:
			s.Hash = hashText(s.fingerprint)
		}
	}
}

// IsHash reports whether text is a SHA-256 in hex, and so safe as a file's name.
func IsHash(text string) bool {
	sum, err := hex.DecodeString(text)
	return err == nil && len(sum) == sha256.Size
}
