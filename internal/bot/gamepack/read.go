package gamepack

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/bot/archive"
	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/fileio"
)

// Read packs what the patterns name in a game's folder, but never Strays, what is in skip, or a file that holds a token.
// Unless they are named in full, it also keeps back what .gitignore names, links that lead out, and what may hold secrets.
// leftOut names what a referee might miss.
func Read(dir string, patterns []string, skip ...string) (p *Pack, leftOut []string, err error) {
	p = newPack()
	set, err := list(dir, patterns, skip)
	if err == nil {
		leftOut, err = p.addAll(set, patterns)
	}
	if errors.Is(err, fileset.ErrTooLarge) || errors.Is(err, errTooLarge) {
		err = fmt.Errorf("%w; name less under include in game.toml, or name what the game does not need in .gitignore", errTooLarge)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("the game in %s: %w", dir, err)
	}
	return p, leftOut, nil
}

func list(dir string, patterns, skip []string) (*fileset.Set, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	set := fileset.New(dir)
	set.Options = fileset.Options{AnySize: true, Contained: true, Gitignore: true, KeepOutput: true}
	never := append(Strays(dir), skip...)
	isNever := func(name string) bool {
		return slices.ContainsFunc(never, func(other string) bool { return !fileset.Within(other, dir) && fileset.Within(other, set.Path(name)) })
	}
	passOver := slices.Clone(never)
	// The organiser's other folders may be of any size.
	for _, entry := range entries {
		if name := entry.Name(); entry.IsDir() && !isNever(name) && !mayLeadTo(name, patterns) {
			passOver = append(passOver, set.Path(name))
			set.Omit(name, fileset.Unlisted)
		}
	}
	for _, other := range passOver {
		if info, err := os.Stat(other); err == nil {
			set.Skip = append(set.Skip, info)
		}
	}
	set.Allow(".")
	err = set.Add(".")
	for _, name := range patterns {
		if err == nil && !set.Has(name) && !set.HasFolder(name) && !isNever(name) {
			set.Allow(name)
			err = set.Add(name)
		}
	}
	return set, err
}

func matches(pattern, name string) bool {
	matched, _ := path.Match(pattern, name) // Only a file's own name can be malformed.
	return matched || pattern == name
}

// isNamed reports whether a pattern matches a file, or a folder that it lies in.
func isNamed(name string, patterns []string) bool {
	return name != "." && (isNamed(path.Dir(name), patterns) || slices.ContainsFunc(patterns, func(pattern string) bool { return matches(pattern, name) }))
}

// mayLeadTo reports whether a pattern can match a folder at the top, or something in it.
func mayLeadTo(folder string, patterns []string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		top, _, _ := strings.Cut(pattern, "/")
		return matches(top, folder)
	})
}

// otherUses are the files that mark a folder as a bot's or a contest's.
var otherUses = []string{"bout.toml", "contest.toml", "contest.db"}

// Strays lists the hidden files and folders within a game's, and its bots and contests.
func Strays(dir string) (paths []string) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(dir, name)
		holds := func(mark string) bool { return fileio.Exists(filepath.Join(path, mark)) }
		isStray := func() bool {
			return strings.HasPrefix(entry.Name(), ".") || slices.Contains(otherUses, entry.Name()) || entry.IsDir() && slices.ContainsFunc(otherUses, holds)
		}
		if err != nil || name == "." || !isStray() {
			return nil // The set reports what cannot be read.
		}
		// A link must not take its target with it.
		if entry.Type()&fs.ModeSymlink == 0 {
			paths = append(paths, path)
		}
		if entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
	return paths
}

func (p *Pack) addAll(set *fileset.Set, patterns []string) (leftOut []string, err error) {
	leftOut = slices.Concat(set.OmittedFor(fileset.Unlisted), set.OmittedFor(fileset.Ignored), set.OmittedFor(fileset.LinksOut))
	leftOut = slices.DeleteFunc(leftOut, set.HasFolder)
	for _, name := range set.Names() {
		if !isNamed(name, patterns) || isHidden(name) || mayHoldSecrets(name) && !slices.Contains(patterns, name) {
			leftOut = append(leftOut, name)
			continue
		}
		if !isPlainName(name) {
			return nil, fmt.Errorf("%q is not a name that every system takes; rename it", name)
		}
		err := set.Read(name, func(r io.Reader, _ int64, mode fs.FileMode) error {
			content, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
			if err != nil {
				return err
			}
			if contestToken.Match(content) {
				leftOut = append(leftOut, name+" (which holds a token, and so never ships)")
				return nil
			}
			return p.add(name, content, mode&0o100 != 0)
		})
		if err != nil {
			return nil, err
		}
	}
	slices.Sort(leftOut)
	return leftOut, nil
}

// contestToken matches the token of a team, a worker or the organiser, which may have been saved under any name.
var contestToken = regexp.MustCompile(`bout_[a-z2-7]{26}\b`)

// mayHoldSecrets goes by what an organiser's commands and editor leave in the folder where they are run: backups,
// keys, and earlier copies of settings and of secret maps.
func mayHoldSecrets(name string) bool {
	_, isArchive := archive.Stem(name)
	return isArchive || slices.Contains([]string{".token", ".pem", ".key", ".env", ".previous", ".upgraded", ".bak", ".orig"}, fileset.Ext(name))
}
